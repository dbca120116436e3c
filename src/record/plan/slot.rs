//! The arithmetic that turns an index into a game.

use sha2::{Digest, Sha256};

use super::{ResolvedPlan, Sides};
use crate::game::BySeat;
use crate::support::rng::Rng;

/// Keys of the streams that a round derives. Records depend on them, so they never change.
const CHANCE_STREAM: u64 = 0;
const OPENING_STREAM: u64 = 1;
const PLAYER_STREAM: u64 = 2;
const SECRET_STREAM: u64 = 3;

/// So many bits survive any JSON reader.
const SEED_BITS: u32 = 53;
/// So many fit the signed integer that other programs take for a seed.
const OUTSIDE_SEED_BITS: u32 = 31;

/// One game's place in the plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) index: u64,
    pub(crate) setup: usize,
    /// Its pairing or its table, among those of its round and setup.
    encounter: usize,
    /// How many games of its encounter come before it. Each moves the players on by a seat.
    leg: usize,
    /// An index into the header's starts.
    pub(crate) start: usize,
    /// The places of its players in the plan, by seat.
    pub(crate) players: BySeat<usize>,
    /// For the game's own chance.
    pub(crate) seed: u64,
    pub(crate) opening_seed: u64,
    pub(crate) player_seeds: BySeat<u64>,
}

/// Two players of one game, who get a win, a draw or a loss against each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatedPairing {
    /// Their setup and pairing, counted through all of the plan's.
    pub(crate) matchup: usize,
    /// Those of the pairing's first player and of its second. In a game for one, the second is
    /// the game itself.
    pub(crate) seats: [usize; 2],
}

impl ResolvedPlan {
    /// The game that this run plays at `position`.
    pub(crate) fn slot_at(&self, position: u64) -> Slot {
        self.slot_of(self.plan.share().index_at(position, self.plan.encounter_games()))
    }

    /// The game with this `index`, which is below [`all_games`](Self::all_games).
    pub(crate) fn slot_of(&self, index: u64) -> Slot {
        let width = self.plan.encounter_games();
        let leg = (index % width) as usize;
        let round = self.round_of(index);
        let in_round = (index / width % self.encounters_a_round()) as usize;
        let setup = in_round / self.encounters_of_a_setup;
        let encounter = in_round % self.encounters_of_a_setup;
        let mut players = self.players_of(round, encounter);
        players.rotate_right(leg);

        let of_round = self.streams[setup].keyed(round);
        let of_game = |stream| of_round.keyed(stream).keyed(encounter as u64).keyed(leg as u64);
        let outside = self.header.outside.as_ref();
        // A bot could remember what it was dealt in another seat.
        let is_hidden = outside.is_some_and(|outside| outside.hidden);
        let draws = if is_hidden { of_game(SECRET_STREAM) } else { of_round.clone() };
        let seed_bits = if outside.is_some() { OUTSIDE_SEED_BITS } else { SEED_BITS };
        let of_players = of_game(PLAYER_STREAM);
        let player_seed = |seat: usize| {
            let seed = of_players.keyed(seat as u64).next_u64();
            if outside.is_some() { one_way(seed) } else { seed }
        };
        let per_round = self.plan.starts_per_round();
        Slot {
            index,
            setup,
            encounter,
            leg,
            start: (round % self.starts_in_turn) as usize * per_round + setup % per_round,
            seed: draws.keyed(CHANCE_STREAM).next_u64() >> (u64::BITS - seed_bits),
            opening_seed: draws.keyed(OPENING_STREAM).next_u64(),
            player_seeds: (0..players.len()).map(player_seed).collect(),
            players,
        }
    }

    /// By seat, in the first game of an `encounter`.
    fn players_of(&self, round: u64, encounter: usize) -> BySeat<usize> {
        if let Some(tables) = &self.tables {
            return tables.players(round, encounter);
        }
        let Sides { first, second } = self.pairings[encounter];
        [first].into_iter().chain(second).collect()
    }

    /// Shows `visit` each two players of the game at `slot`.
    pub(crate) fn for_each_pairing(&self, slot: &Slot, mut visit: impl FnMut(SeatedPairing)) {
        let of_setup = slot.setup * self.pairings.len();
        if self.tables.is_none() {
            let seats = [slot.leg, 1 - slot.leg];
            return visit(SeatedPairing { matchup: of_setup + slot.encounter, seats });
        }
        let count = self.plan.players.len();
        for (first_seat, &first) in slot.players.iter().enumerate() {
            for (second_seat, &second) in slot.players.iter().enumerate() {
                if first < second {
                    let of_earlier_players = first * (2 * count - first - 1) / 2;
                    let matchup = of_setup + of_earlier_players + (second - first - 1);
                    visit(SeatedPairing { matchup, seats: [first_seat, second_seat] });
                }
            }
        }
    }
}

/// The steps of [`Rng`] can be undone, so a bot could work out the game's seed from its own.
fn one_way(seed: u64) -> u64 {
    let digest = Sha256::digest(seed.to_le_bytes());
    Rng::new(u64::from_le_bytes(*digest.first_chunk().expect("a digest has 32 bytes"))).next_u64()
}
