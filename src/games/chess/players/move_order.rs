//! What can be told of a move without searching it.

use super::evaluation::{Score, piece_value};
use crate::games::chess::position::Position;
use crate::games::chess::square::{Bitboard, Square};
use crate::games::chess::{ChessMove, PieceType, attacks};

/// By type of piece, the squares from which the side to move would give check. Discovered checks
/// are not seen.
pub(super) struct CheckingSquares([Bitboard; 6]);

impl CheckingSquares {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let enemy = position.turn.opponent();
        let occupied = position.board.occupied();
        let king = Square::first_of(position.board.pieces(enemy, PieceType::King));
        let bishop = attacks::bishop(king, occupied);
        let rook = attacks::rook(king, occupied);
        Self([
            enemy.pawn_attacks(king.bit()),
            attacks::knight(king),
            bishop,
            rook,
            bishop | rook,
            0,
        ])
    }

    #[inline(always)]
    pub(super) fn any(&self) -> Bitboard {
        self.0[PieceType::Knight as usize] | self.0[PieceType::Queen as usize]
    }

    #[inline(always)]
    pub(super) fn has(&self, position: &Position, next: ChessMove) -> bool {
        let kind = next.promotion.or(position.board.kind_on(next.start));
        kind.is_some_and(|kind| self.0[kind as usize] & next.end.bit() != 0)
    }
}

#[inline(always)]
pub(super) fn material_gain(position: &Position, next: ChessMove) -> Score {
    position.board.kind_on(next.end).map_or(0, piece_value) + next.promotion.map_or(0, piece_value)
}

/// Whether a move puts a piece on a defended square, and gains at least a pawn less than that piece
/// is worth. `after` is the position to which it leads.
#[inline(always)]
pub(super) fn loses_piece(
    position: &Position,
    after: &Position,
    next: ChessMove,
    gain: Score,
) -> bool {
    let risked = position.board.kind_on(next.start).map_or(0, piece_value);
    risked >= gain + piece_value(PieceType::Pawn)
        && after.board.is_attacked(next.end, position.turn)
}

/// It is highest for large captures by small pieces.
#[inline(always)]
pub(super) fn capture_order(position: &Position, next: ChessMove) -> Score {
    material_gain(position, next)
        - position.board.kind_on(next.start).map_or(0, |kind| kind as Score)
}

#[inline(always)]
pub(super) fn move_to_front(moves: &mut [ChessMove], wanted: ChessMove) {
    if let Some(place) = moves.iter().position(|&own| own == wanted) {
        moves.swap(0, place);
    }
}
