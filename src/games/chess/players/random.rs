//! A player to which every legal move is as likely.

use crate::games::chess::kernel::accelerated;
use crate::games::chess::move_set::MoveSet;
use crate::games::chess::{Chess, ChessMove};
use crate::player::{Decision, Player, Turn};

/// More than any board gives: two for each queen, and a few for the pawns.
const SETS: usize = 256;

/// Picks the move that the generic `random` would pick from the list, without making the list.
pub(super) struct Random {
    sets: [MoveSet; SETS],
    /// For each set, the number of moves in those before it.
    firsts: [u32; SETS],
}

impl Random {
    pub(super) fn new() -> Self {
        Self { sets: [MoveSet::default(); SETS], firsts: [0; SETS] }
    }

    #[inline(always)]
    fn pick(&mut self, turn: &Turn<Chess>) -> Option<ChessMove> {
        let (mut length, mut total) = (0, 0);
        turn.game.position.moves().for_each_set(
            #[inline(always)]
            |set| {
                (self.sets[length % SETS], self.firsts[length % SETS]) = (set, total);
                length += usize::from(!set.is_empty());
                total += set.len();
            },
        );
        let index = turn.rng().below(total as usize) as u32;
        let place =
            self.firsts[..length].partition_point(|&first| first <= index).checked_sub(1)?;
        Some(self.sets[place].get(index - self.firsts[place]))
    }
}

impl Player<Chess> for Random {
    fn choose(&mut self, turn: &Turn<Chess>) -> Decision<ChessMove> {
        accelerated(
            #[inline(always)]
            || self.pick(turn).into(),
        )
    }
}
