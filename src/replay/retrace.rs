//! A race played again, to learn what a record keeps of it and a run need not.

use super::input::EXIT;
use super::{Input, Played, Replay, Schedule, Script};
use crate::game::{AnyState, Ending, Game, StateHash};
use crate::support::limits::ACTION_FILES;
use crate::support::text::push_plain_strings;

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
        let scripts = replay.scripts();
        let seats = scripts.iter().map(Script::seat).collect();
        let mut played = Played::new(replay.start(), seats).expect("the scripts have been played");
        let mut done = [0; ACTION_FILES];
        let mut rejected = Vec::new();
        let mut actions = String::with_capacity(4 * schedule.len() + 2);
        push_plain_strings(&mut actions, schedule.steps(), |&file, text| {
            let input: Input<_> = scripts[file.index()].input(done[file.index()]);
            done[file.index()] += 1;
            input.write::<G>(text);
            if let Some(Err(_)) = played.step(file, input) {
                rejected.push(played.schedule().len());
            }
        });
        let hash = StateHash::of(played.game());
        Self { schedule, actions, rejected, ending: played.ending(), hash }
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
