//! Between a written move and a legal one: which is meant, and how SAN spells it.

use super::action::{ChessAction, SanPattern, WrittenMove, castle_text};
use super::castling::Castle;
use super::king_safety::KingSafety;
use super::moves::{ChessMove, InvalidMove};
use super::piece::PieceType;
use super::position::Position;
use super::square::{BACK_RANKS, Bitboard, EVERYWHERE, FILE_A, RANK_1, Square, Squares, several};

/// What a written move asks of a legal one.
struct Constraints {
    /// The squares on which it may start.
    starts: Bitboard,
    end: Square,
    promotion: Option<PieceType>,
}

impl Position {
    /// The one legal move that `action` stands for.
    #[inline(always)]
    pub(super) fn resolve(
        &self,
        action: ChessAction,
        safety: KingSafety,
    ) -> Result<ChessMove, InvalidMove> {
        let Constraints { starts, end, promotion } = self.constraints_of(action);
        let movers = self.moves_under(safety).starting_on(starts).ending_on(end.bit()).starts();
        if movers == 0 || several(movers) {
            return Err(self.why_refused(action, movers));
        }
        self.check_promotion(ChessMove::new(Square::first_of(movers), end, promotion))
    }

    #[inline(always)]
    fn constraints_of(&self, ChessAction(written): ChessAction) -> Constraints {
        match written {
            WrittenMove::Squares(ChessMove { start, end, promotion }) => {
                Constraints { starts: start.bit(), end, promotion }
            }
            WrittenMove::San(SanPattern { kind, file, rank, end, promotion }) => {
                // A table, because a jump on the type would mispredict.
                let starts = PieceType::ALL.map(|kind| self.board.all(kind))[kind as usize]
                    & file.map_or(EVERYWHERE, |file| FILE_A << file)
                    & rank.map_or(EVERYWHERE, |rank| RANK_1 << (rank * 8));
                Constraints { starts, end, promotion }
            }
            WrittenMove::Castle(wing) if self.rights.is_chess960() => {
                let castle = Castle { color: self.turn, wing };
                let king = self.board.pieces(self.turn, PieceType::King);
                let starts = if self.rights.allow(castle) { king } else { 0 };
                Constraints { starts, end: self.rights.rook(castle), promotion: None }
            }
            WrittenMove::Castle(wing) => {
                let ChessMove { start, end, .. } = Castle { color: self.turn, wing }.king_move();
                let starts = start.bit() & self.board.all(PieceType::King);
                Constraints { starts, end, promotion: None }
            }
        }
    }

    /// Why `action` is refused, if the legal moves that fit it start on `movers`: none or several.
    #[cold]
    fn why_refused(&self, action: ChessAction, movers: Bitboard) -> InvalidMove {
        let Constraints { starts, end, promotion } = self.constraints_of(action);
        let from = |start| ChessMove::new(start, end, promotion);
        let mut fitting = Squares(movers).map(from);
        if let Some(one) = fitting.next()
            && let Some(other) = fitting.next()
        {
            return InvalidMove::Ambiguous(one, other);
        }
        let ChessAction(written) = action;
        match written {
            WrittenMove::Squares(exact) => self.why_illegal(exact),
            WrittenMove::Castle(_) => InvalidMove::CannotCastle(self.turn),
            WrittenMove::San(pattern) => Squares(starts)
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
        match candidate.promotion {
            None | Some(PieceType::Pawn | PieceType::King) if promotes => {
                Err(InvalidMove::MustPromote(candidate.end))
            }
            Some(_) if !promotes => Err(InvalidMove::CannotPromote),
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
        let kind = match self.board.kind_on(legal.start) {
            Some(kind) if !legal.is_null() => kind,
            _ => return text.push_str("--"),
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
        let mut pattern = SanPattern { kind, file: None, rank: None, end, promotion };
        if kind == PieceType::Pawn {
            return SanPattern { file: Some(start.file()), ..pattern };
        }
        let alike = self.board.pieces(self.turn, kind);
        if !several(alike) {
            return pattern;
        }
        let rivals = self.moves().starting_on(alike & !start.bit()).ending_on(end.bit()).starts();
        let share_file = rivals & FILE_A << start.file() != 0;
        let share_rank = rivals & RANK_1 << (start.rank() * 8) != 0;
        if rivals != 0 && (share_rank || !share_file) {
            pattern.file = Some(start.file());
        }
        if share_file {
            pattern.rank = Some(start.rank());
        }
        pattern
    }
}
