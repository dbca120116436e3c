//! One piece: its colour, and how it lies.

use super::moves::Orientation;
use crate::game::Seat;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StackPiece {
    pub(super) colour: Seat,
    pub(super) orientation: Orientation,
}

impl StackPiece {
    /// The side whose piece it is.
    pub const fn colour(self) -> Seat {
        self.colour
    }

    /// How it lies. Only the top piece of a stack can stand.
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    /// Its entry in a [`BoardArray`](super::BoardArray): 1 for white and flat, 2 for white and
    /// standing, 3 for black and flat, and 4 for black and standing.
    pub const fn code(self) -> u8 {
        1 + 2 * self.colour.index() as u8 + self.orientation as u8
    }

    /// Its letter in a position file.
    pub(super) const fn letter(self) -> char {
        let flat = ['w', 'b'][self.colour.index()];
        match self.orientation {
            Orientation::Flat => flat,
            Orientation::Standing => flat.to_ascii_uppercase(),
        }
    }
}
