//! A checked plan with its starts, and the arithmetic that turns an index into a game.

use super::{Plan, PlayerRecord, Sides};
use crate::bots::{Secrets, time_control_in_seconds};
use crate::game::Outcome;
use crate::game::player::Note;
use crate::record::{Header, LineHeading, MatchLine};
use crate::support::rng::Rng;
use crate::support::text::{InputError, list};

/// Keys of the streams that a round derives. Records depend on them, so they never change.
const CHANCE_STREAM: u64 = 0;
const OPENING_STREAM: u64 = 1;
const PLAYER_STREAM: u64 = 2;

/// A list of rounds. In each, every setup sees every pairing play one encounter.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedPlan {
    pub(crate) header: Header,
    pub(crate) plan: Plan,
    pub(crate) pairings: Vec<Sides>,
    /// Each player's, as an export writes it.
    time_controls: Vec<Option<String>>,
    /// The draws of each setup.
    streams: Vec<Rng>,
}

/// One game's place in the plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) index: u64,
    pub(crate) setup: usize,
    /// Its setup and pairing, counted through a round.
    pub(crate) matchup: usize,
    /// Whether the pairing's second player has White.
    pub(crate) is_swapped: bool,
    /// An index into the header's starts.
    pub(crate) start: usize,
    pub(crate) white: usize,
    pub(crate) black: Option<usize>,
    /// For the game's own chance. It has 53 bits, which survive any JSON reader.
    pub(crate) seed: u64,
    pub(crate) opening_seed: u64,
    pub(crate) player_seeds: [u64; 2],
}

impl Slot {
    /// The places of its players in the plan, by seat.
    pub(crate) fn players(&self) -> impl Iterator<Item = usize> + use<> {
        [self.white].into_iter().chain(self.black)
    }
}

impl ResolvedPlan {
    /// Puts `plan` into `header`, whose starts are those of each round in turn.
    pub(crate) fn new(mut header: Header, mut plan: Plan) -> Result<Self, InputError> {
        plan.check()?;
        if header.starts.len() as u64 != plan.starts_in_turn() * plan.starts_per_round() as u64 {
            return Err(InputError::new("the starts are not those of the plan"));
        }
        header.tournament = Some(serde_json::value::to_raw_value(&plan).expect("plain data"));
        let streams =
            plan.setups.iter().map(|setup| Rng::new(plan.seed).keyed(setup.seed_key())).collect();
        let clocks =
            plan.players.iter().map(|player| time_control_in_seconds(player.settings.get("tc")?));
        Ok(Self {
            header,
            pairings: plan.pairings(),
            time_controls: clocks.collect(),
            plan,
            streams,
        })
    }

    /// The plan that a record's header holds.
    pub(crate) fn read(header: Header) -> Result<Self, InputError> {
        Self::read_with_secrets(header).map(|(resolved, _)| resolved)
    }

    /// The same, and the values of the bots' variables if it is an older record, which spelt them out.
    pub(crate) fn read_with_secrets(header: Header) -> Result<(Self, Secrets), InputError> {
        let stored = header.tournament.as_ref();
        let stored = stored.ok_or_else(|| InputError::new("it is not a tournament's record"))?;
        let mut plan: Plan = serde_json::from_str(stored.get())
            .map_err(|error| InputError::new(format!("its plan cannot be read: {error}")))?;
        let values: Vec<String> =
            plan.players.iter_mut().flat_map(PlayerRecord::conceal_variables).collect();
        Ok((Self::new(header, plan)?, Secrets::new(values.iter().map(String::as_str))))
    }

    /// The same with a change to the plan that leaves the starts as they are.
    pub(crate) fn amended(&self, change: impl FnOnce(&mut Plan)) -> Result<Self, InputError> {
        let mut plan = self.plan.clone();
        change(&mut plan);
        Self::new(self.header.clone(), plan)
    }

    pub(crate) fn matchups(&self) -> usize {
        self.pairings.len() * self.plan.setups.len()
    }

    /// The games of the whole plan, whatever this run's share.
    pub(crate) fn all_games(&self) -> u64 {
        self.plan.games * self.matchups() as u64
    }

    /// The games of this run's share.
    pub(crate) fn games(&self) -> u64 {
        self.plan.share().count_before(self.all_games(), self.plan.encounter_games())
    }

    /// The games of this run's share, up to and with the one at `index`.
    pub(crate) fn games_through(&self, index: u64) -> u64 {
        let next = index.saturating_add(1).min(self.all_games());
        self.plan.share().count_before(next, self.plan.encounter_games())
    }

    /// The game that this run plays at `position`.
    pub(crate) fn slot_at(&self, position: u64) -> Slot {
        let width = self.plan.encounter_games();
        let index = self.plan.share().index_at(position, width);
        let encounter = index / width;
        let leg = index % width;
        let matchups = self.matchups() as u64;
        let round = encounter / matchups;
        let matchup = (encounter % matchups) as usize;
        let setup = matchup / self.pairings.len();
        let pairing = matchup % self.pairings.len();
        let Sides { first, second } = self.pairings[pairing];
        let (white, black) = match second {
            Some(second) if leg == 1 => (second, Some(first)),
            _ => (first, second),
        };
        let draws = self.streams[setup].keyed(round);
        let per_round = self.plan.starts_per_round();
        let start = (round % self.plan.starts_in_turn()) as usize * per_round + setup % per_round;
        let players = draws.keyed(PLAYER_STREAM).keyed(pairing as u64).keyed(leg);
        Slot {
            index,
            setup,
            matchup,
            is_swapped: leg == 1,
            start,
            white,
            black,
            seed: draws.keyed(CHANCE_STREAM).next_u64() >> 11,
            opening_seed: draws.keyed(OPENING_STREAM).next_u64(),
            player_seeds: [0, 1].map(|seat| players.keyed(seat).next_u64()),
        }
    }

    /// The place in the plan of `line`, which must be that of the game at `position` of this run.
    /// `verify`, a resume and a merge all hold a record to its plan by this.
    pub(crate) fn check_line(&self, position: u64, line: &LineHeading) -> Result<Slot, InputError> {
        let slot = self.slot_at(position);
        let index = line.index;
        if position >= self.games() {
            return Err(InputError::new(format!(
                "game {index} comes after the last one of the plan"
            )));
        }
        if index != slot.index {
            return Err(Self::out_of_place(index, slot.index));
        }
        match self.misfit(&slot, line) {
            Some(misfit) => Err(InputError::new(format!(
                "game {index} is not the plan's game of that index: it has {misfit}"
            ))),
            None => Ok(slot),
        }
    }

    /// What `line` has that the game at `slot` has not.
    fn misfit(&self, slot: &Slot, line: &LineHeading) -> Option<String> {
        let (white, black) = self.names(slot);
        if line.white.as_deref() != Some(white) || line.black.as_deref() != black {
            let spelt = |white, black: Option<&str>| {
                list([white].into_iter().chain(black).map(|name| format!("`{name}`")), "against")
            };
            let found = spelt(line.white.as_deref().unwrap_or_default(), line.black.as_deref());
            Some(format!("{found}, where the plan has {}", spelt(white, black)))
        } else if line.start != slot.start || line.seed != Some(slot.seed) {
            Some("another start or seed".into())
        } else if line.max_plies != self.own_max_plies(slot) {
            Some("another ply limit".into())
        } else {
            None
        }
    }

    /// The ply at which the game at `slot` is cut off.
    pub(crate) fn max_plies(&self, slot: &Slot) -> Option<u32> {
        self.own_max_plies(slot).or(self.header.starts[slot.start].max_plies)
    }

    /// That ply, if it is not the one that the header gives the game's start.
    fn own_max_plies(&self, slot: &Slot) -> Option<u32> {
        let of_setup = self.plan.setups[slot.setup].max_plies();
        let of_start = self.header.starts[slot.start].max_plies;
        if self.plan.shared_starts && of_setup != of_start { of_setup } else { None }
    }

    pub(crate) fn out_of_place(index: u64, due: u64) -> InputError {
        InputError::new(format!("game {index} stands where game {due} is due"))
    }

    /// What a record says of the game at `slot`, beside its moves.
    pub(crate) fn line<'a>(
        &'a self,
        slot: &Slot,
        outcome: Outcome,
        reason: Option<&'a str>,
        notes: Option<&'a [Note]>,
    ) -> MatchLine<'a> {
        let clock = |player: usize| self.time_controls[player].as_deref();
        let time_controls = [clock(slot.white), slot.black.and_then(clock)];
        let (white, black) = self.names(slot);
        MatchLine {
            index: slot.index,
            start: slot.start,
            max_plies: self.own_max_plies(slot),
            setup: self.plan.setups[slot.setup].settings(),
            seed: Some(slot.seed),
            white,
            black,
            outcome,
            reason,
            notes,
            time_controls,
        }
    }

    /// White's name, and Black's if there is one.
    pub(crate) fn names(&self, slot: &Slot) -> (&str, Option<&str>) {
        let name = |player: usize| self.plan.players[player].name.as_str();
        (name(slot.white), slot.black.map(name))
    }
}
