//! The rule of evidence: how many independent encounters some results are worth.
//!
//! They are worth no more than the encounters that differ, and less if the opening goes far to
//! decide them. Estimates come from all games. Intervals and tests weigh them by this rule.

mod scatter;

use rustc_hash::{FxHashMap, FxHashSet};

use self::scatter::{Cluster, Scatter, Variation};
use super::Counts;
use crate::support::rng::mix;

/// The low bits of an encounter's key, which tell who played which side.
const SEATING_BITS: u32 = 16;

/// One game of an [`Encounter`], from one player's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatedGame {
    pub(crate) seat: u8,
    pub(crate) half_points: u8,
    /// Equal for games with one start and the same moves.
    pub(crate) moves: u64,
}

/// The games that two players play from one opening: a pair, a rotation or a single game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter {
    opening: u64,
    games: u8,
    half_points: u8,
    /// Equal for the same games in the same seats. Above the [`SEATING_BITS`] the seats play no part.
    key: u64,
    /// Equal for equal results in equal seats, if nothing else is known of its games.
    bare_results: Option<u64>,
}

impl Encounter {
    /// `opening` is equal for equal starts with equal random first moves.
    pub(crate) fn new(opening: u64, games: &[SeatedGame]) -> Self {
        let mut moves = opening;
        let mut seating = 0_u64;
        for game in games {
            moves = moves.wrapping_add(mix(game.moves));
            seating = seating.wrapping_add(mix(game.moves ^ mix(u64::from(game.seat) + 1)));
        }
        Self {
            opening,
            games: games.len() as u8,
            half_points: games.iter().map(|game| game.half_points).sum(),
            key: (mix(moves) << SEATING_BITS) | (seating >> (u64::BITS - SEATING_BITS)),
            bare_results: None,
        }
    }

    /// One of which only the results are known: no moves, and no seed. Such encounters may all be
    /// the same, so they count as one for as long as all have had the same results.
    pub(crate) fn of_bare_results(opening: u64, games: &[SeatedGame]) -> Self {
        let result =
            |game: &SeatedGame| mix(mix(u64::from(game.seat) + 1) ^ u64::from(game.half_points));
        let results = games.iter().map(result).fold(0, u64::wrapping_add);
        Self { bare_results: Some(results), ..Self::new(opening, games) }
    }
}

/// Results, with the weight that the rule gives them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) counts: Counts,
    /// What every count is multiplied by. It is 1 for independent encounters.
    pub(crate) weight: f64,
}

impl Sample {
    /// The number of independent encounters that it is worth.
    pub(crate) fn evidence(&self) -> f64 {
        self.counts.encounters() as f64 * self.weight
    }

    /// The same results from the opponent's side.
    pub(crate) fn reversed(&self) -> Self {
        Self { counts: self.counts.reversed(), weight: self.weight }
    }
}

/// The encounters of one pairing, from the side of its first player.
///
/// It remembers a limited number of different encounters and openings. Past that, the weight of
/// the encounters that it can follow holds for all.
#[derive(Debug)]
pub(crate) struct Evidence {
    counts: Counts,
    capacity: usize,
    keys: FxHashSet<u64>,
    /// The encounters whose key is remembered.
    keyed_encounters: u64,
    repeats_in_a_row: u64,
    /// The bare results that all encounters so far have had, if there are such.
    sole_results: Option<u64>,
    openings: FxHashMap<u64, Cluster>,
    /// Both are of the encounters whose opening is remembered.
    by_opening: Scatter,
    by_encounter: Scatter,
    /// The losses, draws and wins that are known to be like no others, and so need no remembering.
    unrelated: [u64; 3],
}

impl Evidence {
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            counts: Counts::default(),
            capacity,
            keys: FxHashSet::default(),
            keyed_encounters: 0,
            repeats_in_a_row: 0,
            sole_results: None,
            openings: FxHashMap::default(),
            by_opening: Scatter::default(),
            by_encounter: Scatter::default(),
            unrelated: [0; 3],
        }
    }

    pub(crate) fn add(&mut self, encounter: Encounter) {
        if self.keyed_encounters == 0 {
            self.sole_results = encounter.bare_results;
        } else if self.sole_results != encounter.bare_results {
            self.sole_results = None;
        }
        self.counts.add(encounter.games, encounter.half_points, 1);
        self.add_key(encounter.key);
        self.add_to_opening(encounter);
    }

    /// Adds single games that share neither their moves nor their opening with any other. They are
    /// given as losses, draws and wins.
    pub(crate) fn add_unrelated(&mut self, results: [u64; 3]) {
        for (half_points, count) in (0..).zip(results).filter(|&(_, count)| count > 0) {
            self.sole_results = None;
            self.repeats_in_a_row = 0;
            self.counts.add(1, half_points, count);
            self.keyed_encounters += count;
            self.by_opening.add_single_games(half_points, count);
            self.by_encounter.add_single_games(half_points, count);
            self.unrelated[usize::from(half_points)] += count;
        }
    }

    fn unrelated_games(&self) -> u64 {
        self.unrelated.iter().sum()
    }

    fn add_key(&mut self, key: u64) {
        let has_room = self.keys.len() < self.capacity;
        let is_repeat = if has_room { !self.keys.insert(key) } else { self.keys.contains(&key) };
        self.keyed_encounters += u64::from(has_room || is_repeat);
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
    }

    fn add_to_opening(&mut self, encounter: Encounter) {
        if self.openings.len() >= self.capacity && !self.openings.contains_key(&encounter.opening) {
            return;
        }
        let own =
            Cluster { games: encounter.games.into(), half_points: encounter.half_points.into() };
        self.by_encounter.grow(&mut Cluster::default(), own);
        self.by_opening.grow(self.openings.entry(encounter.opening).or_default(), own);
    }

    pub(crate) fn counts(&self) -> &Counts {
        &self.counts
    }

    /// How many of the latest encounters were the same as earlier ones.
    pub(crate) fn repeats_in_a_row(&self) -> u64 {
        if self.sole_results.is_some() {
            self.counts.encounters() - 1
        } else {
            self.repeats_in_a_row
        }
    }

    pub(crate) fn sample(&self) -> Sample {
        Sample { counts: self.counts.clone(), weight: self.weight() }
    }

    pub(super) fn weight(&self) -> f64 {
        let score = self.by_encounter.score();
        let between = self.by_opening.around(score);
        let within = self.by_encounter.around(score);
        let different = match self.sole_results {
            Some(_) => 1,
            None => self.keys.len() as u64 + self.unrelated_games(),
        };
        weight(different, self.keyed_encounters as f64, between, within)
    }
}

/// One pairing of a player in a league.
pub(super) struct Opposition<'a> {
    pub(super) evidence: &'a Evidence,
    /// Whether the player is the pairing's first.
    pub(super) is_first: bool,
    /// The score that the ratings expect of the pairing's first player.
    pub(super) expected: f64,
}

/// The rule applied to all of one player's encounters together, so that the same games against
/// copies of one opponent count once.
pub(super) fn weight_of_player(pairings: &[Opposition]) -> f64 {
    let mut keys = FxHashSet::default();
    let mut keyed_encounters = 0.0;
    let mut surplus_by_opening = FxHashMap::<u64, f64>::default();
    let mut unrelated = Variation::default();
    let mut within = Variation::default();
    for &Opposition { evidence, is_first, expected } in pairings {
        keys.extend(evidence.keys.iter().map(|key| key >> SEATING_BITS));
        keyed_encounters += evidence.keyed_encounters as f64 * share_of_table(&evidence.counts);
        let sign = if is_first { 1.0 } else { -1.0 };
        for (&opening, cluster) in &evidence.openings {
            *surplus_by_opening.entry(opening).or_default() += sign * cluster.surplus(expected);
        }
        unrelated += Variation::of_single_games(evidence.unrelated, expected);
        within += evidence.by_encounter.around(expected);
    }
    let mut between = Variation {
        clusters: surplus_by_opening.len() as u64,
        squares: surplus_by_opening.values().map(|surplus| surplus * surplus).sum(),
    };
    between += unrelated;
    weight(keys.len() as u64 + unrelated.clusters, keyed_encounters, between, within)
}

/// A rotation at a table of N is an encounter with each of N − 1 others, all under one key. Results
/// that come from one ranking hang together, but never so much that they would count as more than
/// N / 2 repeats. This is the share of those that each opponent's encounter takes.
fn share_of_table(counts: &Counts) -> f64 {
    let seats = (counts.games() as f64 / counts.encounters() as f64).max(2.0);
    seats / 2.0 / (seats - 1.0)
}

/// The rule itself. Of some `encounters`, so many are `different`. Results vary `between` their
/// openings, and `within` is how they vary from one encounter to the next.
fn weight(different: u64, encounters: f64, between: Variation, within: Variation) -> f64 {
    if encounters == 0.0 {
        return 1.0;
    }
    let design_effect = match (between.variance(), within.variance()) {
        (Some(between), Some(within)) => (between / within).max(1.0),
        _ => 1.0,
    };
    (different as f64 / encounters).min(1.0 / design_effect)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The weight of `rounds` single games from a book of `starts`, between players without chance.
    fn weight_of_book(starts: u64, rounds: u64, capacity: usize) -> f64 {
        let mut evidence = Evidence::new(capacity);
        for opening in (0..starts).cycle().take(rounds as usize) {
            let game = SeatedGame { seat: 0, half_points: (opening % 3) as u8, moves: opening };
            evidence.add(Encounter::new(opening, &[game]));
        }
        evidence.weight()
    }

    #[test]
    fn past_its_capacity_the_weight_is_that_of_what_is_remembered() {
        assert_eq!(weight_of_book(4_000, 4_000, 100), 1.0);
        let cycled = weight_of_book(1_000, 4_000, 100);
        assert!((0.24..=0.25).contains(&cycled), "{cycled}");
    }

    #[test]
    fn unrelated_games_weigh_as_if_each_had_been_remembered() {
        let game = |half_points, moves| SeatedGame { seat: 0, half_points, moves };
        let results = [5, 2, 9];
        let mut remembered = Evidence::new(100);
        let mut counted = Evidence::new(100);
        for round in 0..30 {
            let opening = round % 3;
            let encounter = Encounter::new(opening, &[game(opening as u8, round % 12)]);
            remembered.add(encounter);
            counted.add(encounter);
        }
        let mut number = 100;
        for (half_points, count) in (0..).zip(results) {
            for _ in 0..count {
                number += 1;
                remembered.add(Encounter::new(number, &[game(half_points, number)]));
            }
        }
        counted.add_unrelated(results);
        assert!(counted.weight() < 0.5);
        assert_eq!(counted.sample(), remembered.sample());
        let of_player =
            |evidence| weight_of_player(&[Opposition { evidence, is_first: false, expected: 0.4 }]);
        assert!((of_player(&counted) - of_player(&remembered)).abs() < 1e-12);
    }

    #[test]
    fn the_same_two_games_in_other_seats_are_another_encounter() {
        let game = |seat, moves| SeatedGame { seat, half_points: 1, moves };
        let mut evidence = Evidence::new(10);
        evidence.add(Encounter::new(0, &[game(0, 1), game(1, 2)]));
        evidence.add(Encounter::new(0, &[game(0, 2), game(1, 1)]));
        assert_eq!(evidence.repeats_in_a_row(), 0);
        evidence.add(Encounter::new(0, &[game(1, 2), game(0, 1)]));
        assert_eq!(evidence.repeats_in_a_row(), 1);
    }
}
