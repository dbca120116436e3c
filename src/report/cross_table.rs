//! Each player's results against each other one. `parts.html` draws them.

use super::labels::name;
use super::numbers::{grouped, percent};

/// One player's line.
pub(crate) struct CrossRow {
    pub(crate) player: String,
    /// Against each player in turn, if they met.
    pub(crate) meetings: Vec<Option<CrossCell>>,
}

pub(crate) struct CrossCell {
    pub(crate) score: String,
    /// Won, neither, lost.
    pub(crate) games: String,
    /// From -100, all lost, to 100.
    pub(crate) lead: i64,
}

/// `results` gives a player's losses, level games and wins against an opponent.
pub(crate) fn cross_rows<'a>(
    players: &[&'a str],
    results: impl Fn(&'a str, &'a str) -> Option<[u64; 3]>,
) -> Vec<CrossRow> {
    let line = |&player: &&'a str| {
        let meeting = |&opponent| results(player, opponent).and_then(CrossCell::new);
        CrossRow { player: name(player), meetings: players.iter().map(meeting).collect() }
    };
    players.iter().map(line).collect()
}

impl CrossCell {
    fn new([losses, level, wins]: [u64; 3]) -> Option<Self> {
        let games = losses + level + wins;
        if games == 0 {
            return None;
        }
        let lead = (wins as f64 - losses as f64) / games as f64;
        Some(Self {
            score: percent((games + wins - losses) as f64 / 2.0 / games as f64),
            games: [wins, level, losses].map(grouped).join(" · "),
            lead: (lead * 100.0).round() as i64,
        })
    }
}
