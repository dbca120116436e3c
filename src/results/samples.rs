//! The samples behind a pairing's intervals and its SPRT.
//!
//! A sample is an encounter: a pair of games from one start, or a single game where colours are
//! not swapped. Players without chance play the same encounter whenever its opening comes up
//! again, and that repeat is no new evidence.

use rustc_hash::FxHashSet;

use crate::plan::PlayerRecord;
use crate::statistics::Counts;
use crate::statistics::rating::Meeting;

/// Whether an encounter that repeats an earlier one, move for move, is a new sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// They are, since the seed decides the games and a repeat is chance.
    Count,
    /// They are not.
    Ignore,
    /// They are not, until one opening has led to two different encounters. That shows that a
    /// player draws on its seed, and all of them count after all.
    IgnoreUntilVaried,
}

impl Repeats {
    /// An outside bot is sent a seed too, but nothing shows whether it is the seed that makes its games
    /// differ. The record does not say which other players draw on theirs, so their games must show it.
    pub(crate) fn between(players: [Option<&PlayerRecord>; 2], has_chance: bool) -> Self {
        if players.iter().all(|player| player.is_some_and(|player| player.outside)) {
            Self::Ignore
        } else if has_chance || players.iter().flatten().any(|player| player.kind == "random") {
            Self::Count
        } else {
            Self::IgnoreUntilVaried
        }
    }
}

/// One encounter, from the first player's side.
pub(crate) struct Encounter {
    /// The half points of each game.
    pub(crate) half_points: [Option<usize>; 2],
    /// Equal for equal starts and random openings.
    pub(crate) opening: u64,
    /// Equal for equal starts and moves.
    pub(crate) moves: u64,
}

/// Counts of the encounters that are samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SampleCounts {
    /// Losses, draws or unfinished games, and wins.
    pub(crate) games: [u64; 3],
    pairs: [u64; 5],
    /// Those of the games that are in no pair.
    singles: [u64; 3],
}

impl SampleCounts {
    pub(crate) fn counts(&self, is_paired: bool) -> Counts {
        if is_paired { Counts::Pairs(self.pairs) } else { Counts::Games(self.games) }
    }

    fn add(&mut self, half_points: [Option<usize>; 2]) {
        half_points.into_iter().flatten().for_each(|points| self.games[points] += 1);
        match half_points {
            [Some(first), Some(second)] => self.pairs[first + second] += 1,
            _ => half_points.into_iter().flatten().for_each(|points| self.singles[points] += 1),
        }
    }
}

/// The samples of one pairing on one setup.
pub(crate) struct Samples {
    repeats: Repeats,
    all: SampleCounts,
    first_seen: SampleCounts,
    openings: FxHashSet<u64>,
    encounters: FxHashSet<u64>,
    /// How many encounters are remembered. Past that, only repeats of those are noticed.
    capacity: usize,
    repeats_in_a_row: u64,
}

impl Samples {
    pub(crate) fn new(repeats: Repeats, capacity: usize) -> Self {
        let (all, first_seen, openings, encounters) = Default::default();
        Self { repeats, all, first_seen, openings, encounters, capacity, repeats_in_a_row: 0 }
    }

    pub(crate) fn ignores_repeats(&self) -> bool {
        self.repeats != Repeats::Count
    }

    pub(crate) fn counted(&self) -> &SampleCounts {
        if self.ignores_repeats() { &self.first_seen } else { &self.all }
    }

    /// What a rating fit needs to know of all the `games` between two `players`.
    pub(crate) fn meeting(&self, players: [usize; 2], games: [u64; 3]) -> Meeting {
        let &SampleCounts { singles, pairs, .. } = self.counted();
        Meeting { players, games, singles, pairs }
    }

    /// How many of the latest encounters were ignored as repeats.
    pub(crate) fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }

    pub(crate) fn add(&mut self, encounter: &Encounter) {
        self.all.add(encounter.half_points);
        if !self.ignores_repeats() {
            return;
        } else if self.encounters.contains(&encounter.moves) {
            self.repeats_in_a_row += 1;
            return;
        } else if self.openings.contains(&encounter.opening) {
            *self = Self { all: self.all, ..Self::new(Repeats::Count, 0) };
            return;
        }
        self.repeats_in_a_row = 0;
        self.first_seen.add(encounter.half_points);
        if self.encounters.len() < self.capacity {
            self.encounters.insert(encounter.moves);
            if self.repeats == Repeats::IgnoreUntilVaried {
                self.openings.insert(encounter.opening);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many pairs count after encounters with these openings and moves.
    fn pairs(repeats: Repeats, encounters: &[(u64, u64)]) -> u64 {
        let mut samples = Samples::new(repeats, 100);
        for &(opening, moves) in encounters {
            samples.add(&Encounter { half_points: [Some(2), Some(1)], opening, moves });
        }
        samples.counted().pairs[3]
    }

    #[test]
    fn repeats_count_only_where_the_seed_decides_the_games() {
        let (unvaried, varied) =
            ([(1, 10), (2, 20), (1, 10)], [(1, 10), (1, 10), (1, 11), (1, 10)]);
        let kinds = [Repeats::Count, Repeats::Ignore, Repeats::IgnoreUntilVaried];
        assert_eq!(kinds.map(|repeats| pairs(repeats, &unvaried)), [3, 2, 2]);
        assert_eq!(kinds.map(|repeats| pairs(repeats, &varied)), [4, 2, 4]);
    }
}
