//! The built-in players.

mod random;

use super::rules::Chess;
use crate::player::PlayerKind;
use random::Random;

pub(super) fn kinds() -> Vec<PlayerKind<Chess>> {
    vec![PlayerKind::new("random", |_| Ok(Random::new()))]
}
