//! PacMan's built-in players.

mod dead_ends;
mod forecast;
mod ghost_odds;
mod paths;
mod reachable;
mod route;
mod search;
mod smart;
#[cfg(test)]
mod tests;

use smart::Smart;

use super::{Action, PacMan};
use crate::game::Seat;
use crate::game::player::{Decision, Note, Player, PlayerKind, Turn};
use crate::support::limits::PACMAN_NODES;

const NODES: &str = "nodes";
const DEFAULT_NODES: u64 = 5_000;

pub(super) fn kinds() -> Vec<PlayerKind<PacMan>> {
    let smart = PlayerKind::built_in("smart", |options| {
        let nodes = options.settings.number(NODES, 1..=PACMAN_NODES)?;
        Ok(Smart::new(nodes.unwrap_or(DEFAULT_NODES) as usize))
    });
    vec![
        PlayerKind::built_in("random", |_| Ok(Random)),
        smart.with_settings(&[NODES]),
        PlayerKind::mcts(),
    ]
}

/// Plays the games of [`PlayerKind::random`], without listing the same five moves at every turn.
struct Random;

impl Player<PacMan> for Random {
    fn choose(&mut self, turn: &Turn<PacMan>) -> Decision<Action> {
        turn.rng().pick(&Action::TIMED).copied().into()
    }
}

impl Player<PacMan> for Smart {
    /// The planner is handed the scene alone, which holds no generator.
    fn choose(&mut self, turn: &Turn<PacMan>) -> Decision<Action> {
        self.plan(&turn.game.scene, turn.moves.len()).into()
    }

    fn note(&self, _: &Turn<PacMan>) -> Note {
        let depth = self.horizon().map(|plies| plies as u32);
        Note { depth, ..Note::default() }
    }

    fn begin_game(&mut self, _start: &PacMan, _seat: Seat) {
        self.forget();
    }
}
