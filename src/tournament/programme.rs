//! A checked plan with its starts, and the arithmetic that turns an index into a game.

use super::plan::{Plan, Sides};
use super::setups::is_referees;
use crate::game::Digest;
use crate::record::Header;
use crate::rng::Rng;
use crate::text::InputError;

/// Keys of the streams that a round derives. Records depend on them, so they never change.
const CHANCE_STREAM: u64 = 0;
const OPENING_STREAM: u64 = 1;
const PLAYER_STREAM: u64 = 2;

/// A list of rounds. In each, every setup sees every pairing play one encounter.
#[derive(Clone, Debug)]
pub(super) struct Programme {
    pub(super) header: Header,
    pub(super) plan: Plan,
    pub(super) pairings: Vec<Sides>,
    /// The draws of each setup. They follow its own settings and not its place, so a row of a
    /// sweep is the same as a run of that setup alone.
    streams: Vec<Rng>,
}

/// One game's place in the plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) index: u64,
    pub(super) setup: usize,
    /// Its setup and pairing, counted through a round.
    pub(super) matchup: usize,
    /// Whether the pairing's second player has White.
    pub(super) is_swapped: bool,
    /// An index into the header's starts.
    pub(super) start: usize,
    pub(super) white: usize,
    pub(super) black: Option<usize>,
    /// For the game's own chance. It has 53 bits, which survive any JSON reader.
    pub(super) seed: u64,
    pub(super) opening_seed: u64,
    pub(super) player_seeds: [u64; 2],
}

/// How many games a tournament's finished record has. An SPRT does not say beforehand.
pub(crate) fn promised_games(header: &Header) -> Option<u64> {
    let programme = Programme::read(header.clone()).ok()?;
    programme.plan.gates.sprt.is_none().then(|| programme.games())
}

impl Programme {
    /// Puts `plan` into `header`, whose starts go through the setups for each round in turn.
    pub(super) fn new(mut header: Header, mut plan: Plan) -> Result<Self, InputError> {
        plan.check()?;
        if header.starts.len() as u64 != plan.starts_in_turn() * plan.setups.len() as u64 {
            return Err(InputError::new("the starts are not those of the plan"));
        }
        header.tournament = Some(serde_json::value::to_raw_value(&plan).expect("plain data"));
        let stream = |setup: &String| {
            let mut digest = Digest::new();
            let own = setup.split_terminator(';').filter(|setting| !is_referees(setting));
            own.for_each(|setting| digest.bytes(setting.as_bytes()));
            Rng::new(plan.seed).keyed(digest.finish().into())
        };
        let streams = plan.setups.iter().map(stream).collect();
        Ok(Self { header, pairings: plan.pairings(), plan, streams })
    }

    /// The programme that a record's header holds.
    pub(super) fn read(header: Header) -> Result<Self, InputError> {
        let stored = header.tournament.as_ref();
        let stored = stored.ok_or_else(|| InputError::new("it is not a tournament's record"))?;
        let plan = serde_json::from_str(stored.get())
            .map_err(|error| InputError::new(format!("its plan cannot be read: {error}")))?;
        Self::new(header, plan)
    }

    /// The same with a change to the plan that leaves the starts as they are.
    pub(super) fn amended(&self, change: impl FnOnce(&mut Plan)) -> Result<Self, InputError> {
        let mut plan = self.plan.clone();
        change(&mut plan);
        Self::new(self.header.clone(), plan)
    }

    pub(super) fn matchups(&self) -> usize {
        self.pairings.len() * self.plan.setups.len()
    }

    /// The games of the whole plan, whatever this run's share.
    pub(super) fn all_games(&self) -> u64 {
        self.plan.games * self.matchups() as u64
    }

    /// The games of this run's share.
    pub(super) fn games(&self) -> u64 {
        self.plan.share().count_before(self.all_games(), self.plan.encounter_games())
    }

    /// The game that this run plays at `position`.
    pub(super) fn slot_at(&self, position: u64) -> Slot {
        let width = self.plan.encounter_games();
        let index = self.plan.share().index_at(position, width);
        let (encounter, matchups) = (index / width, self.matchups() as u64);
        let (round, matchup) = (encounter / matchups, (encounter % matchups) as usize);
        let (setup, pairing) = (matchup / self.pairings.len(), matchup % self.pairings.len());
        let (Sides { first, second }, leg) = (self.pairings[pairing], index % width);
        let (white, black) = match second {
            Some(second) if leg == 1 => (second, Some(first)),
            _ => (first, second),
        };
        let draws = self.streams[setup].keyed(round);
        let players = draws.keyed(PLAYER_STREAM).keyed(pairing as u64).keyed(leg);
        Slot {
            index,
            setup,
            matchup,
            is_swapped: leg == 1,
            start: (round % self.plan.starts_in_turn()) as usize * self.plan.setups.len() + setup,
            white,
            black,
            seed: draws.keyed(CHANCE_STREAM).next_u64() >> 11,
            opening_seed: draws.keyed(OPENING_STREAM).next_u64(),
            player_seeds: [0, 1].map(|seat| players.keyed(seat).next_u64()),
        }
    }

    /// White's name, and Black's if there is one.
    pub(super) fn names(&self, slot: &Slot) -> (&str, Option<&str>) {
        let name = |player: usize| self.plan.players[player].name.as_str();
        (name(slot.white), slot.black.map(name))
    }
}
