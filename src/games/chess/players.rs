//! The built-in players.

mod evaluation;
mod move_order;
mod node;
mod random;
mod search;
mod smart;

use random::RandomMover;
use smart::AlphaBetaPlayer;

use super::rules::Chess;
use crate::game::player::PlayerKind;

pub(super) fn kinds() -> Vec<PlayerKind<Chess>> {
    vec![
        PlayerKind::built_in("random", |_| Ok(RandomMover::new())),
        PlayerKind::built_in("smart", |options| AlphaBetaPlayer::new(&options.settings))
            .with_settings(&["nodes", "depth"]),
        PlayerKind::mcts(),
    ]
}
