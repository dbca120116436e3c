//! Between a written move and a legal one: which is meant, and how SAN spells it.

use super::action::{ChessAction, SanPattern, WrittenMove, castle_text};
use super::castling::Castle;
use super::king_safety::KingSafety;
use super::moves::{ChessMove, InvalidMove};
use super::piece::PieceType;
use super::position::Position;
use super::square::{BACK_RANKS, Bitboard, EVERYWHERE, FILE_A, RANK_1, Square, Squares, several};

impl Position {
    /// The one legal move that `action` stands for.
    #[inline(always)]
    pub(super) fn resolve(
        &self,
        action: ChessAction,
        safety: KingSafety,
    ) -> Result<ChessMove, InvalidMove> {
        let (starts, end, promotion) = self.constraints_of(action);
        let movers = self.moves_under(safety).starting_on(starts).ending_on(end.bit()).starts();
        if movers == 0 || several(movers) {
            return Err(self.why_refused(action, movers));
        }
        self.check_promotion(ChessMove::new(Square::first_of(movers), end, promotion))
    }

    /// The squares on which `action` may start, its end, and its promotion.
    #[inline(always)]
    fn constraints_of(&self, action: ChessAction) -> (Bitboard, Square, Option<PieceType>) {
        match action.0 {
            WrittenMove::Squares(exact) => (exact.start.bit(), exact.end, exact.promotion),
            WrittenMove::San(SanPattern { kind, file, rank, end, promotion }) => {
                // A table, because a jump on the type would mispredict.
                let starts = PieceType::ALL.map(|kind| self.board.all(kind))[kind as usize]
                    & file.map_or(EVERYWHERE, |file| FILE_A << file)
                    & rank.map_or(EVERYWHERE, |rank| RANK_1 << (rank * 8));
                (starts, end, promotion)
            }
            WrittenMove::Castle(wing) if self.rights.is_chess960() => {
                let castle = Castle { color: self.turn, wing };
                let king = self.board.pieces(self.turn, PieceType::King);
                (if self.rights.allow(castle) { king } else { 0 }, self.rights.rook(castle), None)
            }
            WrittenMove::Castle(wing) => {
                let ChessMove { start, end, .. } = Castle { color: self.turn, wing }.king_move();
                (start.bit() & self.board.all(PieceType::King), end, None)
            }
        }
    }

    /// Why `action` is refused, if the legal moves that fit it start on `movers`: none or several.
    #[cold]
    fn why_refused(&self, action: ChessAction, movers: Bitboard) -> InvalidMove {
        let (starts, end, promotion) = self.constraints_of(action);
        let from = |start| ChessMove::new(start, end, promotion);
        let mut fitting = Squares(movers).map(from);
        match (action.0, fitting.next().zip(fitting.next())) {
            (_, Some((one, other))) => InvalidMove::Ambiguous(one, other),
            (WrittenMove::Squares(exact), _) => self.why_illegal(exact),
            (WrittenMove::Castle(_), _) => InvalidMove::CannotCastle(self.turn),
            (WrittenMove::San(pattern), _) => Squares(starts)
                .map(|start| self.why_illegal(from(start)))
                .find(|fault| matches!(fault, InvalidMove::KingInCheck(_)))
                .unwrap_or(InvalidMove::NoSuchMove(self.turn, pattern.kind, end)),
        }
    }

    /// Checks the promotion of a move whose squares are legal.
    #[inline(always)]
    pub(super) fn check_promotion(&self, candidate: ChessMove) -> Result<ChessMove, InvalidMove> {
        let promotes = candidate.end.bit() & BACK_RANKS != 0
            && self.board.all(PieceType::Pawn) & candidate.start.bit() != 0;
        match (promotes, candidate.promotion) {
            (true, None | Some(PieceType::Pawn | PieceType::King)) => {
                Err(InvalidMove::MustPromote(candidate.end))
            }
            (false, Some(_)) => Err(InvalidMove::CannotPromote),
            _ => Ok(candidate),
        }
    }

    /// Why no legal move has the squares of this one.
    #[cold]
    pub(super) fn why_illegal(&self, illegal: ChessMove) -> InvalidMove {
        let ChessMove { start, end, .. } = illegal;
        if illegal == ChessMove::NULL {
            return InvalidMove::Pass;
        }
        let Some(piece) = self.board.piece(start) else { return InvalidMove::NoPiece(start) };
        if piece.team_color() != self.turn {
            InvalidMove::WrongTurn(start)
        } else if self.castle_by(illegal).is_some() {
            InvalidMove::CannotCastle(self.turn)
        } else if self.piece_moves(start).iter().any(|possible| possible.end == end) {
            InvalidMove::KingInCheck(illegal)
        } else {
            InvalidMove::Unreachable(piece.piece_type(), start, end)
        }
    }

    /// Appends a legal move, or the null move, in SAN.
    pub(super) fn write_san(&self, legal: ChessMove, text: &mut String) {
        let Some(kind) = self.board.kind_on(legal.start).filter(|_| !legal.is_null()) else {
            return text.push_str("--");
        };
        match self.castle_by(legal) {
            Some(castle) => text.push_str(castle_text(castle.wing)),
            None => self.shortest_pattern(kind, legal).write(self.is_capture(legal), text),
        }
        let next = self.after(legal);
        if next.in_check() {
            text.push(if next.moves().is_empty() { '#' } else { '+' });
        }
    }

    fn shortest_pattern(&self, kind: PieceType, legal: ChessMove) -> SanPattern {
        let ChessMove { start, end, promotion } = legal;
        let alike = self.board.pieces(self.turn, kind);
        let (names_file, names_rank) = if kind == PieceType::Pawn {
            (true, false)
        } else if several(alike) {
            let rivals =
                self.moves().starting_on(alike & !start.bit()).ending_on(end.bit()).starts();
            let share_file = rivals & FILE_A << start.file() != 0;
            let share_rank = rivals & RANK_1 << (start.rank() * 8) != 0;
            (rivals != 0 && (share_rank || !share_file), share_file)
        } else {
            (false, false)
        };
        let (file, rank) = (names_file.then_some(start.file()), names_rank.then_some(start.rank()));
        SanPattern { kind, file, rank, end, promotion }
    }
}
