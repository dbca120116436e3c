//! Sokoban in numbers, as is usual for the Boxoban levels.

use super::tile::Tile;
use super::{Action, Sokoban};
use crate::game::{Encoding, Rules, Seat, Spaces, TileBoard};

const WALL: u8 = 1;
const GOAL: u8 = 2;
const PLAYER: u8 = 3;
const BOX: u8 = 4;
/// Another seat's player or box is so much higher.
const OTHER: u8 = 2;
const SOLVED_REWARD: f64 = 10.0;

/// A tile as `seat` sees it: what can move, and then what cannot.
#[inline(always)]
fn planes_of(tile: Tile, seat: Seat) -> [u8; 2] {
    let piece = PLAYER * u8::from(tile.has_player()) + BOX * u8::from(tile.has_box());
    let other = OTHER * u8::from(piece != 0 && tile.owner() != seat);
    let ground = WALL * u8::from(!tile.is_floor()) + GOAL * u8::from(tile.is_goal());
    [piece + other, ground]
}

pub(super) struct Boxoban;

impl Encoding<Sokoban> for Boxoban {
    fn spaces(&self, start: &Sokoban) -> Spaces {
        let highest = if start.seats().len() == 1 { BOX } else { BOX + OTHER };
        Spaces::new([start.board.height(), start.board.width(), 2], highest, Action::STEPS.len())
    }

    fn action_id(&self, _game: &Sokoban, legal: Action) -> usize {
        match legal {
            Action::Up => 0,
            Action::Right => 1,
            Action::Down => 2,
            Action::Left => 3,
            Action::Undo => unreachable!("an undo is never listed"),
        }
    }

    fn observe(&self, game: &Sokoban, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        let (cells, _) = observation.as_chunks_mut();
        let board = TileBoard { tiles: game.board.tiles(), width: game.board.width() };
        board.observe(spaces, cells, [0, WALL], move |tile| planes_of(tile, seat));
    }

    fn worth(&self, game: &Sokoban, _seat: Seat) -> f64 {
        match game.empty_goals() {
            0 => SOLVED_REWARD,
            empty => -f64::from(empty),
        }
    }

    fn step_cost(&self) -> f64 {
        0.1
    }
}
