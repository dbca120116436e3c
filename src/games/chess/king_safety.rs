//! The checks and pins that restrict the moves of the side to move.

use super::attacks;
use super::piece::PieceType;
use super::position::Position;
use super::square::{Bitboard, EVERYWHERE, Square, Squares, several};

/// The checks and pins on one king of the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct KingSafety {
    /// One square, or none.
    pub(super) king: Bitboard,
    /// Where another piece must land to answer a check; everywhere if there is none.
    pub(super) check_evasions: Bitboard,
    /// The lines from the king to enemy sliders, those included, that at most one piece blocks.
    pub(super) diagonal_pins: Bitboard,
    pub(super) straight_pins: Bitboard,
}

impl KingSafety {
    /// Without a king, every move is safe.
    pub(super) const NONE: Self =
        Self { king: 0, check_evasions: EVERYWHERE, diagonal_pins: 0, straight_pins: 0 };

    /// For a side to move that has at most one king.
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        Self::of_king(position, position.board.pieces(position.turn, PieceType::King))
    }

    /// For `king`, a set of at most one square.
    #[inline(always)]
    pub(super) fn of_king(position: &Position, king: Bitboard) -> Self {
        let mut safety = Self { king, ..Self::NONE };
        if king == 0 {
            return safety;
        }
        let board = &position.board;
        let square = Square::first_of(king);
        let steppers = board.stepping_attackers(square, position.turn);
        if steppers != 0 {
            safety.check_evasions = if several(steppers) { 0 } else { steppers };
        }
        let theirs = board.side(position.turn.opponent());
        let diagonal = attacks::diagonals(square) & board.diagonal_sliders() & theirs;
        let straight = attacks::straights(square) & board.straight_sliders() & theirs;
        // One loop for both kinds, since each loop's end is hard to predict.
        for slider in Squares(diagonal | straight) {
            let path = attacks::between(square, slider);
            let blockers = path & board.occupied();
            let line = path | slider.bit();
            safety.check_evasions &= if blockers == 0 { line } else { EVERYWHERE };
            let pin = if several(blockers) { 0 } else { line };
            safety.diagonal_pins |= pin & attacks::diagonals(square);
            safety.straight_pins |= pin & attacks::straights(square);
        }
        safety
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        self.check_evasions != EVERYWHERE
    }
}
