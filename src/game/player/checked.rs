//! Holding a library user's player to the rules.

use super::{Decision, Forfeit, Note, Player, PlayerCommand, Turn};
use crate::game::{Grid, Rules, Seat};
use crate::support::text::InputError;

/// A player that forfeits where the one inside it chooses a move that is not listed as legal.
pub(super) struct CheckedPlayer<G: Rules> {
    player: Box<dyn Player<G>>,
    legal: Vec<G::Move>,
}

impl<G: Rules> CheckedPlayer<G> {
    pub(super) fn new(player: Box<dyn Player<G>>) -> Self {
        Self { player, legal: Vec::new() }
    }
}

impl<G: Rules> Player<G> for CheckedPlayer<G> {
    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
        let decision = self.player.choose(turn);
        let Decision::Play(chosen) = decision else { return decision };
        self.legal.clear();
        turn.game.legal_moves(turn.seat(), &mut self.legal);
        if self.legal.contains(&chosen) {
            decision
        } else {
            Decision::Forfeit(Forfeit::IllegalMove)
        }
    }

    fn note(&self, turn: &Turn<G>) -> Note {
        self.player.note(turn)
    }

    fn begin_game(&mut self, start: &G, seat: Seat) {
        self.player.begin_game(start, seat);
    }

    fn end_game(&mut self) {
        self.player.end_game();
    }

    fn commands(&self) -> &'static [PlayerCommand] {
        self.player.commands()
    }

    fn obey(&mut self, game: &G, command: &str, argument: &str) -> Result<String, InputError> {
        self.player.obey(game, command, argument)
    }

    fn annotate(&self, game: &G, grid: &mut Grid) {
        self.player.annotate(game, grid);
    }
}
