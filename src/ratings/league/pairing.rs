//! The games of two players on one setup, joined into pairs where they share an opening.

use rustc_hash::FxHashMap;

use super::read::RatedGame;
use crate::game::Seat;
use crate::statistics::rating::Meeting;
use crate::statistics::{Encounter, Evidence, SeatedGame};
use crate::support::limits::REMEMBERED_ENCOUNTERS_OF_ROW;
use crate::support::rng::mix;

pub(super) struct Pairing {
    /// The first player's losses, draws and wins.
    games: [u64; 3],
    evidence: Evidence,
    /// By opening: the first game of a pair, until its second comes.
    open_pairs: FxHashMap<u64, SeatedGame>,
}

impl Default for Pairing {
    fn default() -> Self {
        Self {
            games: [0; 3],
            evidence: Evidence::new(REMEMBERED_ENCOUNTERS_OF_ROW),
            open_pairs: FxHashMap::default(),
        }
    }
}

impl Pairing {
    /// Adds a game in which the first player had this `seat`. An opening or moves that are not known
    /// must be like no others, so the game's `number` stands in for them.
    pub(super) fn add(&mut self, game: &RatedGame, seat: Seat, number: u64) {
        let is_swapped = seat == Seat::BLACK;
        let seated = SeatedGame {
            seat: is_swapped.into(),
            half_points: if is_swapped { 2 - game.half_points } else { game.half_points },
            moves: game.moves.unwrap_or(mix(number)),
        };
        self.games[usize::from(seated.half_points)] += 1;
        match game.opening {
            Some(opening) if game.may_be_paired => self.add_to_pair(opening, seated),
            opening => self.evidence.add(Encounter::new(opening.unwrap_or(mix(number)), &[seated])),
        }
    }

    fn add_to_pair(&mut self, opening: u64, game: SeatedGame) {
        let Some(first) = self.open_pairs.insert(opening, game) else { return };
        if first.seat == game.seat {
            self.evidence.add(Encounter::new(opening, &[first]));
        } else {
            self.open_pairs.remove(&opening);
            self.evidence.add(Encounter::new(opening, &[first, game]));
        }
    }

    /// Counts each game that has found no second as an encounter by itself.
    pub(super) fn close_pairs(&mut self) {
        for (opening, game) in std::mem::take(&mut self.open_pairs) {
            self.evidence.add(Encounter::new(opening, &[game]));
        }
    }

    pub(super) fn meeting(&self, players: [usize; 2]) -> Meeting<'_> {
        Meeting { players, games: self.games, evidence: &self.evidence }
    }
}
