//! The plan as a record's header keeps it: all that decides the games, and nothing of how they
//! are run. Every later release reads it.

mod check;
mod difference;
mod gates;
mod order;
mod player;
mod resolved;
mod setup;
mod share;
mod slot;
mod tables;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use self::difference::differences;
pub(crate) use self::gates::{Gates, MinRate, PlayerElo, parse_rate};
pub use self::order::BookOrder;
pub use self::player::Disqualified;
pub(crate) use self::player::PlayerRecord;
pub(crate) use self::resolved::ResolvedPlan;
pub(crate) use self::setup::Setup;
pub(crate) use self::share::{Shard, Share};
pub(crate) use self::slot::Slot;
use self::tables::TableShape;
use crate::game::player::NoteKind;
use crate::game::{BySeat, StateHash};
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::InputError;

/// Two outside bots may have no chance of their own, and would then repeat one game.
pub(crate) const OPENING_PLIES_BETWEEN_BOTS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// For each pairing and setup. With three or more seats, for each player and setup.
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) players: Vec<PlayerRecord>,
    /// The entries of a contest that do not take part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) disqualified: Vec<Disqualified>,
    pub(crate) pairing: Pairing,
    /// The seats of a table, if there are three or more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seats: Option<usize>,
    /// Whether the game has no random first moves by default, as one with chance has no need of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) without_opening: bool,
    /// Whether each start is played twice, with the colours swapped.
    pub(crate) swap: bool,
    pub(crate) setups: Vec<Setup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) map: Option<MapSummary>,
    /// Whether several setups take the map's starts from one list. The first release stored a start
    /// again for each setup.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) shared_starts: bool,
    /// Without a map: for each setup, the number of starts among which the seed draws.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) drawn_starts: Vec<u64>,
    #[serde(default, skip_serializing_if = "BookOrder::is_file")]
    pub(crate) order: BookOrder,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) notes: Option<NoteKind>,
    /// The name of the file in the game's own format.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) export: Option<String>,
    #[serde(default)]
    pub(crate) gates: Gates,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) only: Option<u64>,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pairing {
    /// A game for one.
    Alone,
    AllPlayAll,
    Gauntlet,
}

/// The file that the starts come from. The header holds only those that the plan reaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MapSummary {
    /// Without its folder.
    pub(crate) name: String,
    pub(crate) starts: u64,
    /// Of all its starts.
    pub(crate) hash: StateHash,
}

/// The players of one pairing, as indexes into [`Plan::players`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides {
    pub(crate) first: usize,
    pub(crate) second: Option<usize>,
}

impl Plan {
    /// The names of one game's players, who have these `places` in the plan.
    pub(crate) fn names(&self, places: &BySeat<usize>) -> BySeat<&str> {
        places.iter().map(|&place| self.players[place].name.as_str()).collect()
    }

    /// The games that a pairing plays from one start: an encounter.
    pub(crate) fn encounter_games(&self) -> u64 {
        if self.swap { self.seats_of_a_game() as u64 } else { 1 }
    }

    pub(crate) fn seats_of_a_game(&self) -> usize {
        if self.pairing == Pairing::Alone { 1 } else { self.seats.unwrap_or(2) }
    }

    pub(crate) fn rounds(&self) -> u64 {
        match self.table_shape() {
            Some(shape) => shape.rounds(self.games),
            None => self.games / self.encounter_games(),
        }
    }

    /// The lowest `--games` that has this `round`, counted from 0.
    pub(crate) fn games_to_reach(&self, round: u64) -> u64 {
        match self.table_shape() {
            Some(shape) => shape.games_to_reach(round),
            None => round.saturating_add(1).saturating_mul(self.encounter_games()),
        }
    }

    /// The encounters that a round has on each setup.
    fn encounters_of_a_setup(&self) -> usize {
        self.table_shape().map_or_else(|| self.pairings().len(), TableShape::tables_a_round)
    }

    fn table_shape(&self) -> Option<TableShape> {
        let hosts = if self.pairing == Pairing::Gauntlet { self.gauntlet_hosts() } else { 0 };
        let guests = self.players.len().saturating_sub(hosts);
        Some(TableShape { seats: self.seats?, hosts, guests })
    }

    /// How many starts there are to choose from.
    pub(crate) fn starts(&self) -> u64 {
        let of_map = self.map.iter().map(|map| map.starts);
        of_map.chain(self.drawn_starts.iter().copied()).fold(1, u64::max)
    }

    /// How many starts a record's header holds for each round.
    pub(crate) fn starts_per_round(&self) -> usize {
        if self.shared_starts { 1 } else { self.setups.len() }
    }

    /// How many random moves the game at `slot` begins with.
    pub(crate) fn opening_plies(&self, slot: &Slot) -> u32 {
        let is_outside = |player: &usize| self.players[*player].outside;
        let is_between_bots = slot.players.len() > 1 && slot.players.iter().all(is_outside);
        let needs_variety = is_between_bots && self.lacks_variety(slot.setup);
        let default = if needs_variety { OPENING_PLIES_BETWEEN_BOTS } else { 0 };
        self.setups[slot.setup].opening_plies().unwrap_or(default)
    }

    /// Whether only the players or a random opening can make the games of a `setup` differ.
    pub(crate) fn lacks_variety(&self, setup: usize) -> bool {
        let has_drawn_starts = self.drawn_starts.get(setup).is_some_and(|&count| count > 0);
        self.map.is_none() && !has_drawn_starts && !self.without_opening
    }

    /// How many starts each setup goes through, in turn.
    pub(crate) fn starts_in_turn(&self) -> u64 {
        self.starts().min(self.rounds())
    }

    pub(crate) fn share(&self) -> Share {
        match self.only {
            Some(index) => Share::Only(index),
            None => self.shard.map_or(Share::Whole, Share::Shard),
        }
    }

    pub(crate) fn pairings(&self) -> Vec<Sides> {
        let count = self.players.len();
        let meetings = |first: usize, others: Range<usize>| {
            others.map(move |other| Sides { first, second: Some(other) })
        };
        match self.pairing {
            Pairing::Alone => (0..count).map(|first| Sides { first, second: None }).collect(),
            // At a larger table, a gauntlet's guests also meet each other.
            Pairing::Gauntlet if self.seats.is_none() => {
                let hosts = self.gauntlet_hosts();
                (0..hosts).flat_map(|first| meetings(first, hosts..count)).collect()
            }
            Pairing::AllPlayAll | Pairing::Gauntlet => {
                (0..count).flat_map(|first| meetings(first, first + 1..count)).collect()
            }
        }
    }

    /// How many players stand for a gauntlet's first: all that were swept from it, unless that
    /// would leave them no opponent.
    fn gauntlet_hosts(&self) -> usize {
        let Some(name) = self.players.first().and_then(|first| first.swept_from.as_deref()) else {
            return 1;
        };
        let swept = self.players.iter().take_while(|player| player.answers_to(name)).count();
        if swept < self.players.len() { swept } else { 1 }
    }
}

/// The place of the player called `name`, in other letter case if none is spelt just so.
pub(crate) fn find_player(names: &[&str], name: &str) -> Result<usize, InputError> {
    let exact = names.iter().position(|own| *own == name);
    let found = exact.or_else(|| names.iter().position(|own| same_name(own, name)));
    found.ok_or_else(|| unknown_name("player", name, names))
}
