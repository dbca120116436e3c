//! A checked plan with its starts.

use super::tables::Tables;
use super::{Plan, PlayerRecord, Sides, Slot};
use crate::bots::{Secrets, time_control_in_seconds};
use crate::game::player::Note;
use crate::game::{BySeat, Outcome};
use crate::record::{Header, LineHeading, MatchLine};
use crate::support::rng::Rng;
use crate::support::text::{InputError, list};

/// The key of the stream that draws the tables. No setup has it but by a chance of 1 in 2⁶⁴.
const TABLES_STREAM: u64 = u64::MAX - 1;

/// A list of rounds. In each, every setup sees every pairing play one encounter, or with three or
/// more seats one table.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedPlan {
    pub(crate) header: Header,
    pub(crate) plan: Plan,
    pub(crate) pairings: Vec<Sides>,
    /// Each player's, as an export writes it.
    time_controls: Vec<Option<String>>,
    /// The draws of each setup.
    pub(super) streams: Vec<Rng>,
    /// Present with three or more seats.
    pub(super) tables: Option<Tables>,
    pub(super) encounters_of_a_setup: usize,
    pub(super) starts_in_turn: u64,
}

impl ResolvedPlan {
    /// Puts `plan` into `header`, whose starts are those of each round in turn.
    pub(crate) fn new(mut header: Header, mut plan: Plan) -> Result<Self, InputError> {
        plan.check()?;
        if plan.seats.is_some() && header.outside.is_none() {
            return Err(InputError::new("only a game that is another program has over two seats"));
        }
        if header.starts.len() as u64 != plan.starts_in_turn() * plan.starts_per_round() as u64 {
            return Err(InputError::new("the starts are not those of the plan"));
        }
        header.tournament = Some(serde_json::value::to_raw_value(&plan).expect("plain data"));
        let streams =
            plan.setups.iter().map(|setup| Rng::new(plan.seed).keyed(setup.seed_key())).collect();
        let clocks =
            plan.players.iter().map(|player| time_control_in_seconds(player.settings.get("tc")?));
        let table_draws = Rng::new(plan.seed).keyed(TABLES_STREAM);
        Ok(Self {
            header,
            tables: plan.table_shape().map(|it| Tables::draw(it, plan.rounds(), table_draws)),
            encounters_of_a_setup: plan.encounters_of_a_setup(),
            starts_in_turn: plan.starts_in_turn(),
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

    pub(crate) fn encounters_a_round(&self) -> u64 {
        (self.encounters_of_a_setup * self.plan.setups.len()) as u64
    }

    /// The round of the game at `index`, from 0.
    pub(crate) fn round_of(&self, index: u64) -> u64 {
        index / self.plan.encounter_games() / self.encounters_a_round()
    }

    /// The games of the whole plan, whatever this run's share.
    pub(crate) fn all_games(&self) -> u64 {
        self.plan.rounds() * self.encounters_a_round() * self.plan.encounter_games()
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

    /// The place in the plan of `line`, which must be that of the game at `position` of this run.
    /// `verify`, a resume and a merge all hold a record to its plan by this.
    pub(crate) fn check_line(&self, position: u64, line: &LineHeading) -> Result<Slot, InputError> {
        let index = line.index;
        if position >= self.games() {
            return Err(InputError::new(format!(
                "game {index} comes after the last one of the plan"
            )));
        }
        let slot = self.slot_at(position);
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
        let names = self.names(slot);
        if line.players[..] != names[..] {
            let found = list(line.players.iter().map(|name| format!("`{name}`")), "against");
            let planned = list(names.iter().map(|name| format!("`{name}`")), "against");
            Some(format!("{found}, where the plan has {planned}"))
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
        let clock = |seat: usize| self.time_controls[*slot.players.get(seat)?].as_deref();
        MatchLine {
            index: slot.index,
            start: slot.start,
            max_plies: self.own_max_plies(slot),
            setup: self.plan.setups[slot.setup].settings(),
            seed: Some(slot.seed),
            players: self.names(slot),
            outcome,
            reason,
            notes,
            time_controls: [clock(0), clock(1)],
        }
    }

    /// The names of its players, by seat.
    pub(crate) fn names(&self, slot: &Slot) -> BySeat<&str> {
        self.plan.names(&slot.players)
    }
}
