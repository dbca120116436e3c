//! The results of each two players of a league.

use std::collections::HashMap;

use crate::statistics::rating::Meeting;

#[derive(Clone, Debug)]
pub(super) struct CrossTable {
    places: HashMap<String, usize>,
    /// The first player's losses, draws and wins.
    results: HashMap<[usize; 2], [u64; 3]>,
}

impl CrossTable {
    /// The `meetings` know their players by their places in `names`.
    pub(super) fn new(names: &[&str], meetings: &[Meeting]) -> Self {
        let mut results = HashMap::<_, [u64; 3]>::new();
        for meeting in meetings {
            let totals = results.entry(meeting.players).or_default();
            for (total, games) in totals.iter_mut().zip(meeting.games) {
                *total += games;
            }
        }
        Self { places: names.iter().map(|&name| name.into()).zip(0..).collect(), results }
    }

    /// The losses, draws and wins of `player` against `opponent`, if they have met.
    pub(super) fn results(&self, player: &str, opponent: &str) -> Option<[u64; 3]> {
        let player = *self.places.get(player)?;
        let opponent = *self.places.get(opponent)?;
        let from_other_side = || {
            let &[losses, draws, wins] = self.results.get(&[opponent, player])?;
            Some([wins, draws, losses])
        };
        self.results.get(&[player, opponent]).copied().or_else(from_other_side)
    }
}
