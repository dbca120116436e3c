//! What exploring a race needs of the rules.

use super::{Action, CellIndex, Sokoban, Tile};
use crate::game::{Footprint, Seat};

/// So many actions are counted by a few vector instructions.
const COUNTED_AT_ONCE: usize = 64;

impl Sokoban {
    /// The number of undos among the `upcoming` actions, as far as the quota allows them. Any beyond
    /// one more than the stack's depth reach nothing new, so counting stops there.
    #[inline]
    pub(super) fn undos_that_matter(&self, upcoming: &[&[Action]]) -> usize {
        let quota = self.undo_quota.map_or(usize::MAX, |quota| quota as usize);
        let most = quota.min(self.undo_stack.depth() + 1);
        if most == 0 {
            return 0;
        }
        let mut undos = 0;
        for actions in upcoming {
            for chunk in actions.chunks(COUNTED_AT_ONCE) {
                let in_chunk: u8 =
                    chunk.iter().map(|&action| u8::from(action == Action::Undo)).sum();
                undos += usize::from(in_chunk);
                if undos >= most {
                    return most;
                }
            }
        }
        undos
    }

    /// Sets the board to the one that gave these `words`. Most of it is as it was, so only the tiles
    /// that differ are written.
    #[inline]
    pub(super) fn return_to_tiles(&mut self, words: &[u64]) {
        for (place, word) in words.iter().enumerate() {
            let first_spot = place as CellIndex * 8;
            let wanted = word.to_le_bytes().map(Tile::from_byte);
            let mut changed = self.board.word(place) ^ word;
            while changed != 0 {
                let offset = changed.trailing_zeros() / 8;
                self.replace_tile(first_spot + offset, wanted[offset as usize]);
                changed &= !(0xFF << (offset * 8));
            }
        }
    }

    /// While a board is half rewritten, the count of empty goals may wrap below zero.
    #[inline]
    fn replace_tile(&mut self, spot: CellIndex, tile: Tile) {
        let placed = |tile: Tile| u32::from(tile.is_goal() && tile.has_box());
        self.empty_goals = self.empty_goals.wrapping_add(placed(self.board[spot]));
        self.empty_goals = self.empty_goals.wrapping_sub(placed(tile));
        self.board[spot] = tile;
        if tile.has_player() {
            self.spots[tile.owner().index()] = spot;
        }
    }

    pub(super) fn step_footprint(&self, seat: Seat, step: Action) -> Footprint {
        let Some(from) = self.spot_of(seat) else { return Footprint::default() };
        let to = self.board.next(from, step);
        if !self.board[to].has_box_of(seat) {
            return self.footprint_on(&[from, to], 0);
        }
        let beyond = self.board.next(to, step);
        let goals = |spot| i32::from(self.board[spot].is_goal());
        let progress = if self.board[beyond].is_free() { goals(beyond) - goals(to) } else { 0 };
        self.footprint_on(&[from, to, beyond], progress)
    }

    /// Walls never change, so they are left out.
    fn footprint_on(&self, spots: &[CellIndex], progress: i32) -> Footprint {
        let floor = spots.iter().copied().filter(|&spot| self.board[spot].is_floor());
        Footprint::new(floor.map(u64::from), progress)
    }
}
