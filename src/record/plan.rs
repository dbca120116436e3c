//! The plan as a record's header keeps it: all that decides the games, and nothing of how they
//! are run. Every later release reads it.

mod difference;
mod gates;
mod order;
mod player;
mod resolved;
mod setup;
mod share;

use serde::{Deserialize, Serialize};

pub(crate) use self::difference::differences;
pub(crate) use self::gates::{Gates, MinRate, PlayerElo, parse_rate};
pub use self::order::BookOrder;
pub(crate) use self::player::PlayerRecord;
pub(crate) use self::resolved::{ResolvedPlan, Slot};
pub(crate) use self::setup::Setup;
pub(crate) use self::share::{Shard, Share};
use crate::game::StateHash;
use crate::game::player::NoteKind;
use crate::support::limits::{TOURNAMENT_GAMES, TOURNAMENT_MATCHUPS, TOURNAMENT_PLAYERS};
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, plural};

/// Two outside bots may have no chance of their own, and would then repeat one game.
const OPENING_PLIES_BETWEEN_BOTS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// For each pairing and setup.
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) players: Vec<PlayerRecord>,
    pub(crate) pairing: Pairing,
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
    /// The games that a pairing plays from one start: an encounter.
    pub(crate) fn encounter_games(&self) -> u64 {
        if self.swap { 2 } else { 1 }
    }

    pub(crate) fn rounds(&self) -> u64 {
        self.games / self.encounter_games()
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
        let is_outside = |player: usize| self.players[player].outside;
        let has_book = self.map.is_some() || self.drawn_starts.get(slot.setup) > Some(&0);
        let needs_variety =
            !has_book && is_outside(slot.white) && slot.black.is_some_and(is_outside);
        let default = if needs_variety { OPENING_PLIES_BETWEEN_BOTS } else { 0 };
        self.setups[slot.setup].opening_plies().unwrap_or(default)
    }

    /// How many starts each setup goes through, in turn.
    pub(crate) fn starts_in_turn(&self) -> u64 {
        self.starts().min(self.rounds())
    }

    pub(crate) fn share(&self) -> Share {
        self.only.map(Share::Only).or(self.shard.map(Share::Shard)).unwrap_or(Share::Whole)
    }

    pub(crate) fn pairings(&self) -> Vec<Sides> {
        let count = self.players.len();
        // All that were swept from a gauntlet's first player stand for it.
        let first = self.players.first().and_then(|player| player.swept_from.as_deref());
        let firsts = first
            .map_or(1, |name| self.players.iter().take_while(|it| it.answers_to(name)).count());
        let (hosts, guests) = match self.pairing {
            Pairing::Alone => {
                return (0..count).map(|first| Sides { first, second: None }).collect();
            }
            Pairing::AllPlayAll => (0..count, 0),
            Pairing::Gauntlet if firsts < count => (0..firsts, firsts),
            Pairing::Gauntlet => (0..1, 1),
        };
        let meet = |first: usize| {
            (guests.max(first + 1)..count).map(move |other| Sides { first, second: Some(other) })
        };
        hosts.flat_map(meet).collect()
    }

    /// Refuses what cannot be played, and spells the gates' players as the plan does. Plans from
    /// files pass through here too, so all arithmetic on a checked plan is safe.
    pub(crate) fn check(&mut self) -> Result<(), InputError> {
        self.check_field()?;
        self.check_size()?;
        let names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let swept = self.players.iter().filter_map(|player| player.swept_from.as_deref());
        let mut gated = Vec::from_iter(names.iter().copied().chain(swept));
        gated.dedup();
        for (flag, player) in self.gates.players_mut() {
            gated[find_player(&gated, player).map_err(|error| error.within(flag))?]
                .clone_into(player);
        }
        if self.pairing == Pairing::Alone && !self.gates.min_elo.is_empty() {
            return Err(InputError::new(
                "--min-elo compares two opponents, and this is a game for one",
            ));
        }
        let obstacle = match (self.pairing, names.len(), self.setups.len()) {
            _ if self.gates.sprt.is_none() => return Ok(()),
            (Pairing::Alone, ..) => "compares two opponents, and this is a game for one".into(),
            (_, 2, 1) => return Ok(()),
            (_, 2, setups) => format!("needs one setup, and the sweep has {setups}"),
            (_, players, _) => format!("needs exactly two players, not {players}"),
        };
        Err(InputError::new(format!("--sprt {obstacle}")))
    }

    fn check_field(&self) -> Result<(), InputError> {
        let least = if self.pairing == Pairing::Alone { 1 } else { 2 };
        if !(least..=TOURNAMENT_PLAYERS).contains(&self.players.len()) {
            let error = InputError::new(format!(
                "a tournament of this game takes {least} to {TOURNAMENT_PLAYERS} players, not {}",
                self.players.len()
            ));
            let is_short = self.players.len() < least;
            return Err(if is_short {
                error.with_hint("add an opponent, such as `random`")
            } else {
                error
            });
        }
        let is_plain = |name: &String| {
            name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\', ':'])
        };
        let is_sound = self.export.iter().all(is_plain)
            && self.map.iter().all(|map| map.starts > 0)
            && !self.setups.is_empty()
            && !(self.swap && self.pairing == Pairing::Alone);
        is_sound.then_some(()).ok_or_else(|| InputError::new("the plan contradicts itself"))
    }

    fn check_size(&self) -> Result<(), InputError> {
        let (games, pairings) = (self.games, self.pairings().len());
        let matchups = pairings * self.setups.len();
        if matchups > TOURNAMENT_MATCHUPS {
            let (pairings, setups) =
                (plural(pairings, "pairing"), plural(self.setups.len(), "setup"));
            let cause =
                format!("{pairings} on {setups} are past the limit of {TOURNAMENT_MATCHUPS}");
            return Err(InputError::new(cause));
        }
        let most = TOURNAMENT_GAMES / matchups as u64;
        if !(1..=most).contains(&games) {
            return Err(InputError::new(format!("--games must be from 1 to {most}, not {games}")));
        }
        if self.swap && games % 2 == 1 {
            let cause =
                format!("--games {games} is odd, but each start is played with both colours");
            let hint = format!("use --games {}, or --no-swap", games + 1);
            return Err(InputError::new(cause).with_hint(hint));
        }
        let last = games * matchups as u64 - 1;
        match (self.only, self.shard) {
            (Some(_), Some(_)) => Err(InputError::new("--only and --shard do not go together")),
            (Some(only), _) if only > last => {
                let cause = format!("--only {only} is past the plan, whose games are 0 to {last}");
                Err(InputError::new(cause).with_hint("give the --games of the run it came from"))
            }
            _ => Ok(()),
        }
    }
}

/// The place of the player called `name`, in other letter case if none is spelt just so.
pub(crate) fn find_player(names: &[&str], name: &str) -> Result<usize, InputError> {
    let exact = names.iter().position(|own| *own == name);
    let found = exact.or_else(|| names.iter().position(|own| same_name(own, name)));
    found.ok_or_else(|| unknown_name("player", name, names))
}
