//! A player that picks uniformly among the legal moves.

use crate::game::player::{Decision, Player, Turn};
use crate::games::chess::move_set::MoveSet;
use crate::games::chess::{Chess, ChessMove};
use crate::support::cpu_features::with_fast_bit_ops;

/// More than any board gives: two for each queen, and a few for the pawns.
const SETS: usize = 256;
/// More than any board gives: at most 16 pieces can reach a square.
const MOVES: usize = 1_024;
/// The largest set: eight pawns with four promotions each.
const SET_MOVES: usize = 32;

/// Picks the move that the generic `random` would pick from the list, without making the list.
pub(super) struct RandomMover {
    sets: [NumberedSet; SETS],
    /// For each move, the place of its set. One wide store a set is cheaper than a search.
    places: [u8; MOVES + SET_MOVES],
}

#[derive(Clone, Copy, Default)]
struct NumberedSet {
    set: MoveSet,
    /// The number of moves in the sets before it.
    first: u32,
}

impl RandomMover {
    pub(super) fn new() -> Self {
        Self { sets: [NumberedSet::default(); SETS], places: [0; MOVES + SET_MOVES] }
    }

    #[inline(always)]
    fn pick(&mut self, turn: &Turn<Chess>) -> Option<ChessMove> {
        let mut place = 0;
        let mut total = 0;
        turn.game.moves().for_each_set(
            #[inline(always)]
            |set| {
                self.sets[usize::from(place)] = NumberedSet { set, first: total };
                self.places[total as usize % MOVES..][..SET_MOVES].fill(place);
                place += 1;
                total += set.len();
            },
        );
        if total == 0 {
            return None;
        }
        let index = turn.rng().below(total as usize);
        let NumberedSet { set, first } = self.sets[usize::from(self.places[index])];
        Some(set.get(index as u32 - first))
    }
}

impl Player<Chess> for RandomMover {
    fn choose(&mut self, turn: &Turn<Chess>) -> Decision<ChessMove> {
        with_fast_bit_ops(
            #[inline(always)]
            || self.pick(turn).into(),
        )
    }
}
