//! Jeson Mor in numbers.

use super::board::Kind;
use super::knight::JUMPS;
use super::rules::JesonMor;
use super::square::{Move, Square};
use crate::game::{Encoding, Point, Seat, Spaces};

/// The planes after those of the own knights and archers, and the other side's.
const CENTRE: usize = 4;
const REGION: usize = 5;
const PROTECTION_LEFT: usize = 6;
const HAS_LOWER_SCORE: usize = 7;
const PLANES: usize = HAS_LOWER_SCORE + 1;

/// A jump, a file to slide to, or a rank.
const fn moves_from_a_square(game: &JesonMor) -> usize {
    JUMPS.len() + 2 * game.size()
}

pub(super) struct BoardPlanes;

impl Encoding<JesonMor> for BoardPlanes {
    fn spaces(&self, start: &JesonMor) -> Spaces {
        let size = start.size();
        let actions = size * size * moves_from_a_square(start);
        // Libraries take bytes that go up to 255 for pixels, and would scale each 1 down to nothing.
        let highest = start.protection().clamp(1, u8::MAX.into()) as u8;
        Spaces::new([size, size, PLANES], highest, actions)
    }

    fn action_id(&self, game: &JesonMor, Move { from, to }: Move) -> usize {
        let files = to.file() as i16 - from.file() as i16;
        let ranks = to.rank() as i16 - from.rank() as i16;
        let slide = if from.rank() == to.rank() { to.file() } else { game.size() + to.rank() };
        let jump = JUMPS.iter().position(|&jump| jump == (files, ranks));
        let square = from.rank() * game.size() + from.file();
        square * moves_from_a_square(game) + jump.unwrap_or(JUMPS.len() + slide)
    }

    fn observe(&self, game: &JesonMor, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        let scores = game.scores();
        let has_lower_score = scores[seat.index()] < scores[seat.opponent().index()];
        let protection_left = game.protection_left().min(u8::MAX.into()) as u8;
        for rank in 0..game.size() {
            for file in 0..game.size() {
                let square = Square::new(file, rank);
                let Point { row, column } = game.point(square);
                let cell = spaces.cell(observation, row, column);
                if let Some(piece) = game.position().placement(square) {
                    let plane = 2 * usize::from(piece.side != seat)
                        + usize::from(piece.kind == Kind::Archer);
                    cell[plane] = 1;
                }
                cell[CENTRE] = u8::from(square == game.centre());
                cell[REGION] = u8::from(game.in_region(square));
                cell[PROTECTION_LEFT] = protection_left;
                cell[HAS_LOWER_SCORE] = u8::from(has_lower_score);
            }
        }
    }
}
