//! What the counting of results must know of the game that was played.

use crate::erased::AnyGame;
use crate::record::Header;
use crate::support::rng::mix;
use crate::support::text::Source;

/// What a game's starts show of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameHabits {
    /// Whether the game itself draws on the seed.
    pub(super) has_chance: bool,
    /// Whether neither its moves nor a seed tell one of its games from another.
    pub(crate) shows_only_results: bool,
    /// Where its games are cut off, unless a run says otherwise.
    pub(super) usual_max_plies: u32,
}

impl GameHabits {
    /// From the first start in a record's `header`.
    pub(crate) fn of(game: &dyn AnyGame, header: &Header) -> Self {
        if let Some(outside) = &header.outside {
            let shows_only_results = outside.shows_only_results();
            return Self { has_chance: outside.chance, shows_only_results, usual_max_plies: 0 };
        }
        let first = header.starts.first().map(|start| Source::new("start", &start.text));
        let Some(mut start) = first.and_then(|source| game.parse(&source).ok()) else {
            return Self::default();
        };
        let mut under_seed = |seed| {
            start.reseed(seed);
            (start.start_text(), start.hash())
        };
        let has_chance = under_seed(1) != under_seed(2);
        let usual_max_plies = start.history().default_max_plies();
        Self { has_chance, shows_only_results: false, usual_max_plies }
    }

    /// What a game's `seed` adds to its moves. With chance, the same moves under another seed are
    /// another game.
    pub(crate) fn chance(self, seed: u64) -> u64 {
        if self.has_chance { mix(seed) } else { 0 }
    }
}
