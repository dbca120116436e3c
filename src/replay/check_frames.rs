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

/// A schedule that shows the frames of the first game, or else the first fault of any game.
type Finding = Result<Schedule, Box<FrameFault>>;

pub(crate) struct FrameVerdict {
    pub(crate) frames: usize,
    pub(crate) games: usize,
    /// Whether any two frames show different boards.
    pub(crate) shows_change: bool,
    pub(crate) finding: Finding,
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
    /// Checks the frames against the replay's mode. Each game has a budget of `max_states`.
    pub(crate) fn check_frames(
        &self,
        printed: &PrintedFrames,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates> {
        let stepper = &mut TypedStepper::new(self);
        let mut checker = Checker::new(stepper, self.mode(), self.may_have_groups(), max_states);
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
    /// Whether the files may form independent groups that have not been looked for yet.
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

    fn check(&mut self, printed: &PrintedFrames) -> Result<Finding, TooManyStates> {
        let mut first_schedule = None;
        let mut first_fault: Option<FrameFault> = None;
        for game in &printed.games {
            let frames: Vec<Picture> = game.iter().map(|frame| frame.picture.clone()).collect();
            let attempt = self.attempt(&frames, self.search())?;
            if attempt.is_finished {
                first_schedule.get_or_insert(Schedule(attempt.steps));
                continue;
            }
            let bad = game.get(attempt.matched);
            let number = bad.map_or(printed.count() + 1, |bad| bad.number);
            if first_fault.as_ref().is_none_or(|earlier| number < earlier.number) {
                let shown = bad.or(game.last());
                first_fault = Some(FrameFault {
                    number,
                    line: shown.map(|frame| frame.line),
                    why: self.explain(&frames, &attempt),
                    printed: shown.map(|frame| frame.picture.clone()),
                    nearest: attempt.nearest,
                });
            }
        }
        Ok(match first_fault {
            Some(fault) => Err(Box::new(fault)),
            None => Ok(first_schedule.unwrap_or_default()),
        })
    }

    /// The search for a whole game.
    fn search(&self) -> Search {
        Search { mode: self.mode, max_states: self.max_states, needs_end: true }
    }

    fn attempt(&mut self, frames: &[Picture], search: Search) -> Result<Attempt, TooManyStates> {
        if frames.first().is_none_or(|first| self.start.distance(first) > 0) {
            return Ok(Attempt::none(self.start.clone()));
        }
        if search.mode == Mode::FreeRace
            && let Some(attempt) = self.attempt_in_groups(frames, search)?
        {
            return Ok(attempt);
        }
        search.run(self.stepper, Scope::Whole, frames)
    }

    /// `None` if the race must be searched whole.
    fn attempt_in_groups(
        &mut self,
        frames: &[Picture],
        search: Search,
    ) -> Result<Option<Attempt>, TooManyStates> {
        if self.may_have_groups {
            self.may_have_groups = false;
            self.groups = GroupCells::find(self.stepper, self.start.clone(), search.max_states);
        }
        match &self.groups {
            Some(groups) => groups.attempt(self.stepper, frames, search),
            None => Ok(None),
        }
    }

    /// Why the best `attempt` does not show all of the `frames`.
    fn explain(&mut self, frames: &[Picture], attempt: &Attempt) -> String {
        let matched = attempt.matched;
        let Some(bad) = frames.get(matched) else {
            return match matched {
                0 => "the file holds no board of this map".into(),
                _ => "the end was never drawn: the last frame is not a finished game".into(),
            };
        };
        let map_rows = self.start.rows.len();
        if bad.rows.len() != map_rows {
            format!("it has {}, but the map has {map_rows}", plural(bad.rows.len(), "row"))
        } else if matched == 0 {
            "the first frame must be the start".into()
        } else if self.is_possible(&[self.start.clone(), bad.clone()], self.mode) {
            "it can occur, but not after the frames before it".into()
        } else if let Some(quota) = &bad.quota
            && bad.rows == attempt.nearest.rows
        {
            format!("its board can occur here, but not with the undo quota {quota}")
        } else if self.mode == Mode::RoundRobin
            && self.is_possible(&frames[..=matched], Mode::FreeRace)
        {
            "it can occur in a FREE_RACE, but not when the files take turns".into()
        } else {
            "no schedule shows it here; it may have been drawn in the middle of a step".into()
        }
    }

    /// Whether a game can begin with `frames`. The answer only adds detail to a fault, so a search
    /// that is too large counts as a no.
    fn is_possible(&mut self, frames: &[Picture], mode: Mode) -> bool {
        let max_states = self.max_states.min(STATES_FOR_DETAIL);
        let search = Search { mode, max_states, needs_end: false };
        self.attempt(frames, search).is_ok_and(|attempt| attempt.matched == frames.len())
    }
}
