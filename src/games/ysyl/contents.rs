//! What is on the board and in the piles, for programs that use the library.

use super::board::PILE_SIZE;
use super::piece::StackPiece;
use super::rules::Ysyl;
use super::square::{SIDE, Square, WHOLE_BOARD, squares};
use crate::game::Seat;

/// All the pieces of both colours can be on one square.
const MAX_HEIGHT: usize = 2 * PILE_SIZE as usize;

/// The board as a 5 × 5 × 42 array, indexed as `[x][y][z]`: the column from the left, the row from
/// the top, and the height from the bottom of the stack. An entry is 0 where there is no piece,
/// and otherwise the piece's [`code`](StackPiece::code).
pub type BoardArray = [[[u8; MAX_HEIGHT]; SIDE]; SIDE];

impl Ysyl {
    /// How many plies have been played, including those before the start position.
    pub const fn ply(&self) -> u32 {
        self.ply
    }

    /// How many pieces of `colour` are not on the board yet. A seat other than White and Black
    /// has none.
    pub fn pile(&self, colour: Seat) -> u8 {
        if colour <= Seat::BLACK { self.board.pile(colour) } else { 0 }
    }

    /// The pieces on `square`, bottom first.
    pub fn stack(&self, square: Square) -> impl Iterator<Item = StackPiece> {
        self.board.pieces(square)
    }

    /// The whole board, in the shape that the game's specification gives it.
    ///
    /// ```
    /// use replay::games::ysyl::{Move, Orientation, Ysyl};
    /// use replay::prelude::*;
    ///
    /// // In the opening each side places a piece of the other's.
    /// let mut game = Ysyl::default();
    /// game.play(Seat::WHITE, Move::place("c1".parse()?, Orientation::Flat))?;
    /// game.play(Seat::BLACK, Move::place("c1".parse()?, Orientation::Standing))?;
    ///
    /// let black_flat = 3;
    /// let white_standing = 2;
    /// assert_eq!(game.board_array()[2][0][..3], [black_flat, white_standing, 0]);
    /// assert_eq!(game.board_array()[0][2], [0; 42]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board_array(&self) -> BoardArray {
        let mut array = [[[0; MAX_HEIGHT]; SIDE]; SIDE];
        for square in squares(WHOLE_BOARD) {
            let column = &mut array[square.x()][square.y()];
            for (entry, piece) in column.iter_mut().zip(self.stack(square)) {
                *entry = piece.code();
            }
        }
        array
    }
}
