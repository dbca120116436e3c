//! The built-in players: `random`, and three levels of one search.

mod advantage;
mod candidates;
mod options;
mod random;
mod road_score;
mod search;
mod threat;

use self::options::{AllowedMoves, Strength};
use self::random::RandomMover;
use self::search::ThreatSearch;
use super::rules::Ysyl;
use crate::game::player::PlayerKind;
use crate::support::limits::YSYL_NODES;

pub(super) fn kinds() -> Vec<PlayerKind<Ysyl>> {
    vec![
        PlayerKind::built_in("random", |_| Ok(RandomMover)),
        searching("easy", Strength::Easy),
        searching("medium", Strength::Medium),
        searching("hard", Strength::Hard),
        searching("smart", Strength::Hard),
        PlayerKind::mcts(),
    ]
}

fn searching(name: &'static str, strength: Strength) -> PlayerKind<Ysyl> {
    let kind = PlayerKind::built_in(name, move |options| {
        let choices = [("all", AllowedMoves::All), ("place", AllowedMoves::Place)];
        let allowed_moves =
            options.settings.choice("moves", &choices)?.unwrap_or(AllowedMoves::All);
        let nodes = options.settings.number("nodes", 1..=YSYL_NODES)?;
        Ok(ThreatSearch::new(strength, allowed_moves, nodes.unwrap_or(strength.default_nodes())))
    });
    kind.with_settings(&["nodes", "moves"])
}

#[cfg(test)]
mod tests;
