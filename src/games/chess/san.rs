//! Between a written move and a legal one: which is meant, and how SAN spells it.

use super::action::{ChessAction, Pattern, Spelling, castle_text};
use super::castling::Castle;
use super::moves::{ChessMove, InvalidMove};
use super::piece::PieceType;
use super::position::Position;
use super::square::{BACK_RANKS, Bitboard, FILE_A, RANK_1, Square, Squares, several};

impl Position {
    /// The one legal move that `action` stands for.
    pub(super) fn resolve(&self, action: ChessAction) -> Result<ChessMove, InvalidMove> {
        match action.0 {
            Spelling::Pattern(pattern) => self.find(pattern),
            Spelling::Squares(exact) => {
                let is_legal = self.movers_to(exact.end, exact.start.bit()) != 0;
                if is_legal { self.check_promotion(exact) } else { Err(self.fault_of(exact)) }
            }
            Spelling::Castle(wing) => {
                let castle = Castle { color: self.turn, wing };
                let ChessMove { start, end, .. } = castle.king_move();
                let is_legal = self.rights.allow(castle) && self.movers_to(end, start.bit()) != 0;
                is_legal.then_some(castle.king_move()).ok_or(InvalidMove::CannotCastle(self.turn))
            }
        }
    }

    /// Those of `starts` from which a legal move leads to `end`.
    fn movers_to(&self, end: Square, starts: Bitboard) -> Bitboard {
        let mut movers = 0;
        self.moves().starting_on(starts).ending_on(end.bit()).for_each_set(
            #[inline(always)]
            |set| movers |= set.starts(),
        );
        movers
    }

    #[inline]
    fn find(&self, pattern: Pattern) -> Result<ChessMove, InvalidMove> {
        let Pattern { kind, file, rank, end, promotion } = pattern;
        let candidates = self.board.pieces(self.turn, kind)
            & file.map_or(Bitboard::MAX, |file| FILE_A << file)
            & rank.map_or(Bitboard::MAX, |rank| RANK_1 << (rank * 8));
        let from = |start| ChessMove::new(start, end, promotion);
        let mut fitting = Squares(self.movers_to(end, candidates)).map(from);
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => self.check_promotion(only),
            (Some(one), Some(other)) => Err(InvalidMove::Ambiguous(one, other)),
            (None, _) => Err(Squares(candidates)
                .map(|start| self.fault_of(from(start)))
                .find(|fault| matches!(fault, InvalidMove::KingInCheck(_)))
                .unwrap_or(InvalidMove::NoSuchMove(self.turn, kind, end))),
        }
    }

    /// Checks the promotion of a move whose squares are legal.
    #[inline]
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
    pub(super) fn fault_of(&self, illegal: ChessMove) -> InvalidMove {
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

    fn shortest_pattern(&self, kind: PieceType, legal: ChessMove) -> Pattern {
        let ChessMove { start, end, promotion } = legal;
        let alike = self.board.pieces(self.turn, kind);
        let (names_file, names_rank) = if kind == PieceType::Pawn {
            (true, false)
        } else if several(alike) {
            let rivals = self.movers_to(end, alike & !start.bit());
            let share_file = rivals & FILE_A << start.file() != 0;
            let share_rank = rivals & RANK_1 << (start.rank() * 8) != 0;
            (rivals != 0 && (share_rank || !share_file), share_file)
        } else {
            (false, false)
        };
        let (file, rank) = (names_file.then_some(start.file()), names_rank.then_some(start.rank()));
        Pattern { kind, file, rank, end, promotion }
    }
}
