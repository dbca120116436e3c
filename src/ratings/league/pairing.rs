//! The games of two players on one setup, joined into pairs where they share an opening, and into
//! rotations at larger tables.

use rustc_hash::FxHashMap;

use super::read::RatedGame;
use crate::game::{BySeat, half_points};
use crate::statistics::rating::Meeting;
use crate::statistics::{Encounter, Evidence, SeatedGame};
use crate::support::limits::REMEMBERED_ENCOUNTERS_OF_ROW;
use crate::support::rng::mix;

pub(super) struct Pairing {
    /// The first player's losses, draws and wins.
    games: [u64; 3],
    /// Those of the present source of which not even the opening is known.
    unrelated: [u64; 3],
    evidence: Evidence,
    /// By opening: the first game of a pair, until its second comes.
    open_pairs: FxHashMap<u64, SeatedGame>,
    open_rotation: Option<Rotation>,
    /// Whether its latest game shows nothing but its result.
    shows_only_results: bool,
}

/// The games of a rotation that have come so far.
struct Rotation {
    number: u64,
    opening: u64,
    games: BySeat<SeatedGame>,
}

impl Default for Pairing {
    fn default() -> Self {
        Self {
            games: [0; 3],
            unrelated: [0; 3],
            evidence: Evidence::new(REMEMBERED_ENCOUNTERS_OF_ROW),
            open_pairs: FxHashMap::default(),
            open_rotation: None,
            shows_only_results: false,
        }
    }
}

impl Pairing {
    /// Adds a game in which its first player and its second had these `seats`. Moves that are not
    /// known must be like no others, so the game's `number` stands in for them.
    pub(super) fn add(&mut self, game: &RatedGame, [seat, other]: [usize; 2], number: u64) {
        let half_points = half_points(game.ranks[seat], game.ranks[other]);
        self.games[usize::from(half_points)] += 1;
        let Some(opening) = game.opening else {
            self.unrelated[usize::from(half_points)] += 1;
            return;
        };
        let moves = game.moves.unwrap_or(mix(number));
        let seated = SeatedGame { seat: seat as u8, half_points, moves };
        self.shows_only_results = game.shows_only_results;
        match game.rotation {
            Some(rotation) => self.add_to_rotation(rotation, opening, seated),
            None if game.may_be_paired => self.add_to_pair(opening, seated),
            None => self.add_encounter(opening, &[seated]),
        }
    }

    fn add_to_pair(&mut self, opening: u64, game: SeatedGame) {
        let Some(first) = self.open_pairs.insert(opening, game) else { return };
        if first.seat == game.seat {
            self.add_encounter(opening, &[first]);
        } else {
            self.open_pairs.remove(&opening);
            self.add_encounter(opening, &[first, game]);
        }
    }

    fn add_to_rotation(&mut self, number: u64, opening: u64, game: SeatedGame) {
        if self.open_rotation.as_ref().is_some_and(|it| it.number != number || it.games.is_full()) {
            self.close_rotation();
        }
        let rotation =
            self.open_rotation.get_or_insert(Rotation { number, opening, games: BySeat::new() });
        rotation.games.push(game);
    }

    fn close_rotation(&mut self) {
        if let Some(Rotation { opening, games, .. }) = self.open_rotation.take() {
            self.add_encounter(opening, &games);
        }
    }

    fn add_encounter(&mut self, opening: u64, games: &[SeatedGame]) {
        self.evidence.add(if self.shows_only_results {
            Encounter::of_bare_results(opening, games)
        } else {
            Encounter::new(opening, games)
        });
    }

    /// Ends a source. Each game that has found no second counts as an encounter by itself.
    pub(super) fn close_encounters(&mut self) {
        self.close_rotation();
        self.evidence.add_unrelated(std::mem::take(&mut self.unrelated));
        for (opening, game) in std::mem::take(&mut self.open_pairs) {
            self.add_encounter(opening, &[game]);
        }
    }

    pub(super) fn meeting(&self, players: [usize; 2]) -> Meeting<'_> {
        Meeting { players, games: self.games, evidence: &self.evidence }
    }
}
