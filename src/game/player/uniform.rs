//! `random`: the player to which every legal move is as likely.

use super::{Decision, Player, Turn};
use crate::game::Rules;

pub(super) struct Uniform<G: Rules> {
    /// The legal moves, in a buffer that is used again.
    moves: Vec<G::Move>,
}

impl<G: Rules> Uniform<G> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new() }
    }
}

impl<G: Rules> Player<G> for Uniform<G> {
    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
        self.moves.clear();
        turn.game.legal_moves(turn.seat(), &mut self.moves);
        turn.restrict(&mut self.moves);
        turn.rng().pick(&self.moves).copied().into()
    }
}
