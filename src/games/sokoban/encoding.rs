//! Sokoban in numbers, as is usual for the Boxoban levels.

use super::tile::{Tile, TileContent};
use super::{Action, Sokoban};
use crate::game::{Encoding, Rules, Seat, Spaces};

const WALL: u8 = 1;
const GOAL: u8 = 2;
const PLAYER: u8 = 3;
const BOX: u8 = 4;
const OTHER_PLAYER: u8 = 5;
const OTHER_BOX: u8 = 6;
const SOLVED_REWARD: f64 = 10.0;

/// For each tile as seat 0 sees it: what can move, and then what cannot.
static PLANES: [[u8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let tile = Tile::from_byte(byte as u8);
        let is_own = tile.owner().index() == 0;
        let ground = if tile.is_goal() { GOAL } else { 0 };
        table[byte] = match tile.content() {
            TileContent::Void | TileContent::Wall => [0, WALL],
            TileContent::Free => [0, ground],
            TileContent::Player(_) => [if is_own { PLAYER } else { OTHER_PLAYER }, ground],
            TileContent::Box(_) => [if is_own { BOX } else { OTHER_BOX }, ground],
        };
        byte += 1;
    }
    table
};

pub(super) struct Boxoban;

impl Encoding<Sokoban> for Boxoban {
    fn spaces(&self, start: &Sokoban) -> Spaces {
        let highest = if start.seats().len() == 1 { BOX } else { OTHER_BOX };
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
        let tiles = game.board.tiles();
        if cells.len() > tiles.len() {
            cells.fill([0, WALL]);
        }
        let rows_of_tiles = tiles.chunks_exact(game.board.width());
        for (cells, tiles) in cells.chunks_exact_mut(spaces.width).zip(rows_of_tiles) {
            for (cell, tile) in cells.iter_mut().zip(tiles) {
                // The low bits hold the owner, so this makes the seat's own pieces those of seat 0.
                *cell = PLANES[usize::from(tile.byte() ^ seat.index() as u8)];
            }
        }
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
