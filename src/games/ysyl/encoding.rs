//! YSYL in numbers.

use super::board::PILE_SIZE;
use super::moves::Move;
use super::rules::Ysyl;
use super::square::{AREA, SIDE, WHOLE_BOARD, squares};
use crate::game::{Encoding, Seat, Spaces};

/// From its first square a path ends there, or elsewhere in that row or that column.
const ENDS_OF_A_PATH: usize = 2 * SIDE - 1;
const MOVES_FROM_A_SQUARE: usize = AREA * ENDS_OF_A_PATH * PILE_SIZE as usize;
/// The planes after those of a stack's pieces, which go from the top down.
const OWN_PILE: usize = 2 * PILE_SIZE as usize;
const OTHER_PILE: usize = OWN_PILE + 1;
const IS_OPENING: usize = OWN_PILE + 2;
const PLANES: usize = IS_OPENING + 1;

pub(super) struct StackPlanes;

impl Encoding<Ysyl> for StackPlanes {
    fn spaces(&self, _start: &Ysyl) -> Spaces {
        let actions = 2 * (AREA + AREA * MOVES_FROM_A_SQUARE);
        Spaces::new([SIDE, SIDE, PLANES], PILE_SIZE, actions)
    }

    /// The placements come first. The lowest bit tells whether the piece stands.
    fn action_id(&self, _game: &Ysyl, legal: Move) -> usize {
        let number = match legal.source() {
            None => legal.destination().index(),
            Some(source) => AREA + source.index() * MOVES_FROM_A_SQUARE + number_from_source(legal),
        };
        2 * number + legal.orientation() as usize
    }

    fn observe(&self, game: &Ysyl, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        for square in squares(WHOLE_BOARD) {
            let cell = spaces.cell(observation, square.y(), square.x());
            let height = game.board.stack(square).height();
            let bottom_up = cell[..height.into()].iter_mut().rev();
            for (plane, piece) in bottom_up.zip(game.board.pieces(square)) {
                *plane = 1 + 2 * u8::from(piece.colour != seat) + piece.orientation as u8;
            }
            cell[OWN_PILE] = game.board.pile(seat);
            cell[OTHER_PILE] = game.board.pile(seat.opponent());
            cell[IS_OPENING] = u8::from(game.in_opening());
        }
    }
}

/// Numbers the moves from one square by the two ends of their path, and then by their pieces.
#[inline]
fn number_from_source(legal: Move) -> usize {
    let first = legal.path().first();
    let last = legal.destination();
    let end = if first.y() == last.y() {
        last.x()
    } else {
        SIDE + last.y() - usize::from(last.y() > first.y())
    };
    let path = first.index() * ENDS_OF_A_PATH + end;
    path * usize::from(PILE_SIZE) + usize::from(legal.pieces() - 1)
}
