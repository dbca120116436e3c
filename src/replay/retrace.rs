//! A race played again by its schedule, to learn what a run does not keep: the action of each step,
//! and what came of it.

use std::ops::Range;

use super::input::EXIT;
use super::race_state::RaceState;
use super::{Replay, Schedule, TakenStep};
use crate::game::{AnyState, Ending, Game, Rules, StateHash};
use crate::support::text::push_plain_strings;

/// The JSON of a step whose action is one letter, with its quotes and its comma.
const BYTES_PER_ACTION: usize = r#""L","#.len();

impl<G: Rules> Replay<G> {
    /// Those of the `wanted` steps of `schedule` that the game takes.
    pub(super) fn take_steps(
        &self,
        schedule: &Schedule,
        wanted: Range<usize>,
    ) -> Vec<TakenStep<G>> {
        let mut race = RaceState::new(self);
        let mut taken = Vec::new();
        for (place, &file) in schedule.steps().iter().enumerate().take(wanted.end) {
            if !race.played.candidates().contains(file) {
                break;
            }
            let step = race.step(self, file);
            if place >= wanted.start {
                taken.push(step);
            }
        }
        taken
    }
}

/// What a record says of a race.
pub(crate) struct RetracedRace<'a> {
    pub(crate) schedule: &'a Schedule,
    /// The action of each step, as an array of JSON strings.
    pub(crate) actions: String,
    /// The steps that were rejected, from 1.
    pub(crate) rejected: Vec<usize>,
    pub(crate) ending: Ending,
    pub(crate) hash: StateHash,
}

impl<'a> RetracedRace<'a> {
    /// `schedule` is one that the files of `replay` can follow to the end.
    pub(crate) fn new<G: Game>(replay: &Replay<G>, schedule: &'a Schedule) -> Self {
        let mut race = RaceState::new(replay);
        let mut rejected = Vec::new();
        let mut actions = String::with_capacity(BYTES_PER_ACTION * schedule.len() + "[]".len());
        push_plain_strings(&mut actions, schedule.steps(), |&file, text| {
            let step = race.step(replay, file);
            step.input.write::<G>(text);
            if step.rejection.is_some() {
                rejected.push(race.played.schedule().len());
            }
        });
        let hash = StateHash::of(race.played.game());
        Self { schedule, actions, rejected, ending: race.played.ending(), hash }
    }

    /// The moves of `state` as a race. Those steps of `schedule` that come after them are exits.
    pub(crate) fn of_moves(state: &dyn AnyState, schedule: &'a Schedule) -> Self {
        let mut steps = state.moves();
        steps.resize(schedule.len(), EXIT.into());
        let mut actions = String::new();
        push_plain_strings(&mut actions, &steps, |step, text| text.push_str(step));
        let ending = state.ending().unwrap_or(Ending::UNFINISHED);
        Self { schedule, actions, rejected: Vec::new(), ending, hash: state.hash() }
    }
}
