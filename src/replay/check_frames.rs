//! Whether the frames that a program printed can come from a race.

mod apart;
mod mixed;
mod picture;
mod read;
mod search;

use apart::GroupCells;
pub(crate) use picture::Picture;
use picture::PictureStepper;
pub(crate) use read::PrintedFrames;
use search::{Attempt, Search};

use super::stepper::{Scope, TypedStepper};
use super::{Mode, Replay, Schedule, TooManyStates};
use crate::game::Notation;
use crate::support::text::plural;

/// The budget of a search that only looks for the cause of a fault.
const STATES_FOR_DETAIL: u64 = 200_000;

pub(crate) struct FrameVerdict {
    pub(crate) frames: usize,
    pub(crate) games: usize,
    /// Whether any two frames show different boards.
    pub(crate) shows_change: bool,
    /// A schedule that shows the frames of the first game, or else the first fault of any game.
    pub(crate) finding: Result<Schedule, Box<FrameFault>>,
}

pub(crate) struct FrameFault {
    /// Which frame it is, from 1. It is one past the last if the end was never drawn.
    pub(crate) number: usize,
    /// The line on which that frame begins, or else the game's last frame.
    pub(crate) line: Option<usize>,
    pub(crate) why: String,
    /// That frame.
    pub(crate) printed: Option<Picture>,
    /// What could have been drawn instead, and differs from it least.
    pub(crate) nearest: Picture,
}

impl<G: Notation> Replay<G> {
    /// The replay's order tells the mode. The budget is for each game.
    pub(crate) fn check_frames(
        &self,
        printed: &PrintedFrames,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates> {
        let mode = if self.takes_turns() { Mode::RoundRobin } else { Mode::FreeRace };
        let stepper = &mut TypedStepper::new(self);
        let mut checker = Checker::new(stepper, mode, self.may_have_groups(), max_states);
        let finding = match &printed.games[..] {
            [frames] if printed.mixed > 1 && !frames.is_empty() => {
                checker.check_mixed(frames, printed.mixed)?
            }
            _ => checker.check(printed)?,
        };
        Ok(FrameVerdict {
            frames: printed.count(),
            games: printed.games.len() * printed.mixed,
            shows_change: printed.show_a_change(),
            finding,
        })
    }
}

struct Checker<'a> {
    stepper: &'a mut dyn PictureStepper,
    start: Picture,
    /// Whether it is still worth looking for those groups.
    may_have_groups: bool,
    groups: Option<GroupCells>,
    mode: Mode,
    max_states: u64,
}

impl<'a> Checker<'a> {
    fn new(
        stepper: &'a mut dyn PictureStepper,
        mode: Mode,
        may_have_groups: bool,
        max_states: u64,
    ) -> Self {
        let start = stepper.picture();
        Self { stepper, start, may_have_groups, groups: None, mode, max_states }
    }

    fn check(
        &mut self,
        printed: &PrintedFrames,
    ) -> Result<Result<Schedule, Box<FrameFault>>, TooManyStates> {
        let (mut schedule, mut fault) = (None, None::<FrameFault>);
        for game in &printed.games {
            let frames: Vec<Picture> = game.iter().map(|frame| frame.picture.clone()).collect();
            let attempt = self.attempt(&frames, self.search())?;
            if attempt.is_finished {
                schedule.get_or_insert(Schedule(attempt.steps));
                continue;
            }
            let number = game.get(attempt.matched).map_or(printed.count() + 1, |bad| bad.number);
            if fault.as_ref().is_none_or(|earlier| number < earlier.number) {
                let shown = game.get(attempt.matched).or(game.last());
                fault = Some(FrameFault {
                    number,
                    line: shown.map(|frame| frame.line),
                    why: self.explain(&frames, &attempt),
                    printed: shown.map(|frame| frame.picture.clone()),
                    nearest: attempt.nearest,
                });
            }
        }
        Ok(fault.map(Box::new).map_or(Ok(schedule.unwrap_or_default()), Err))
    }

    /// The search for a whole game.
    fn search(&self) -> Search {
        Search { mode: self.mode, max_states: self.max_states, needs_end: true }
    }

    fn attempt(&mut self, frames: &[Picture], search: Search) -> Result<Attempt, TooManyStates> {
        if frames.first().is_none_or(|first| self.start.distance(first) > 0) {
            return Ok(Attempt::none(self.start.clone()));
        }
        let is_race = search.mode == Mode::FreeRace;
        if is_race && std::mem::take(&mut self.may_have_groups) {
            self.groups = GroupCells::find(self.stepper, self.start.clone(), search.max_states);
        }
        if let Some(groups) = self.groups.as_ref().filter(|_| is_race)
            && let Some(attempt) = groups.attempt(self.stepper, frames, search)?
        {
            return Ok(attempt);
        }
        search.run(self.stepper, Scope::Whole, frames)
    }

    fn explain(&mut self, frames: &[Picture], attempt: &Attempt) -> String {
        let (matched, start, mode) = (attempt.matched, self.start.clone(), self.mode);
        let Some(bad) = frames.get(matched) else {
            return match matched {
                0 => "the file holds no board of this map".into(),
                _ => "the end was never drawn: the last frame is not a finished game".into(),
            };
        };
        // These searches only add detail, so one that is too large counts as a no.
        let mut is_possible = |frames: &[Picture], mode| {
            let max_states = self.max_states.min(STATES_FOR_DETAIL);
            let search = Search { mode, max_states, needs_end: false };
            self.attempt(frames, search).is_ok_and(|attempt| attempt.matched == frames.len())
        };
        if bad.rows.len() != start.rows.len() {
            format!(
                "it has {}, but the map has {}",
                plural(bad.rows.len(), "row"),
                start.rows.len()
            )
        } else if matched == 0 {
            "the first frame must be the start".into()
        } else if is_possible(&[start, bad.clone()], mode) {
            "it can occur, but not after the frames before it".into()
        } else if let Some(quota) = bad.quota.as_ref().filter(|_| bad.rows == attempt.nearest.rows)
        {
            format!("its board can occur here, but not with the undo quota {quota}")
        } else if mode == Mode::RoundRobin && is_possible(&frames[..=matched], Mode::FreeRace) {
            "it can occur in a FREE_RACE, but not when the files take turns".into()
        } else {
            "no schedule shows it here; it may have been drawn in the middle of a step".into()
        }
    }
}
