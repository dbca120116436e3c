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

pub(super) struct StackPlanes;

impl Encoding<Ysyl> for StackPlanes {
    fn spaces(&self, _start: &Ysyl) -> Spaces {
        Spaces::new(
            [SIDE, SIDE, IS_OPENING + 1],
            PILE_SIZE,
            2 * (AREA + AREA * MOVES_FROM_A_SQUARE),
        )
    }

    /// The placements come first. The lowest bit tells whether the piece stands.
    fn action_id(&self, _game: &Ysyl, legal: Move) -> usize {
        let (first, last) = (legal.path().first(), legal.destination());
        let end = if first.y() == last.y() {
            last.x()
        } else {
            SIDE + last.y() - usize::from(last.y() > first.y())
        };
        let carried = (first.index() * ENDS_OF_A_PATH + end) * usize::from(PILE_SIZE)
            + usize::from(legal.pieces() - 1);
        let number = legal
            .source()
            .map_or(first.index(), |source| AREA + source.index() * MOVES_FROM_A_SQUARE + carried);
        2 * number + legal.orientation() as usize
    }

    fn observe(&self, game: &Ysyl, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        for square in squares(WHOLE_BOARD) {
            let (cell, height) = (
                spaces.cell(observation, square.y(), square.x()),
                game.board.stack(square).height(),
            );
            for (plane, (colour, orientation)) in
                cell[..height.into()].iter_mut().rev().zip(game.board.pieces(square))
            {
                *plane = 1 + 2 * u8::from(colour != seat) + orientation as u8;
            }
            [cell[OWN_PILE], cell[OTHER_PILE]] =
                [seat, seat.opponent()].map(|colour| game.board.pile(colour));
            cell[IS_OPENING] = u8::from(game.in_opening());
        }
    }
}
