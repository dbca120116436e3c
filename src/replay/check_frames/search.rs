//! Searching for a schedule that shows some frames in order.
//!
//! A schedule is credited with each frame as soon as it shows it. Of the schedules that reach one
//! state, only the one with the most frames matters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::{Picture, PictureStepper};
use crate::replay::budget::Budget;
use crate::replay::file_id::FileSet;
use crate::replay::stepper::{SavedState, Scope};
use crate::replay::trail::{StepId, Trail};
use crate::replay::{FileId, FilePicker, Mode, TooManyStates};

/// The schedule that comes closest to showing the frames.
pub(super) struct Attempt {
    /// How many frames it shows.
    pub(super) matched: usize,
    /// Whether it shows all, and ends on the last.
    pub(super) is_finished: bool,
    pub(super) steps: Vec<FileId>,
    /// Where the steps lead: as near as can be to the next frame, or to an end on the last.
    pub(super) nearest: Picture,
}

impl Attempt {
    pub(super) fn none(start: Picture) -> Self {
        Self { matched: 0, is_finished: false, steps: Vec::new(), nearest: start }
    }
}

/// How many `frames` are shown once `picture` follows the first `matched`.
pub(super) fn credit(picture: &Picture, frames: &[Picture], matched: usize) -> usize {
    matched + frames[matched..].iter().take_while(|frame| picture.distance(frame) == 0).count()
}

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) mode: Mode,
    pub(super) max_states: u64,
    /// Whether the last frame must show the end of the game.
    pub(super) needs_end: bool,
}

impl Search {
    /// There is at least one frame.
    pub(super) fn run(
        self,
        stepper: &mut dyn PictureStepper,
        scope: Scope,
        frames: &[Picture],
    ) -> Result<Attempt, TooManyStates> {
        stepper.restart(scope);
        let mut progress = Progress {
            frames,
            is_race: self.mode == Mode::FreeRace && stepper.may_race(),
            needs_end: self.needs_end,
            budget: Budget::new(self.max_states),
            best: None,
            key: Vec::new(),
            seen: FxHashMap::default(),
            trail: Trail::default(),
            waiting: BTreeMap::new(),
        };
        progress.visit(stepper, 0, None)?;
        let mut round = 0;
        while let Some(Waiting { saved, matched, step }) = progress.next_waiting(round) {
            stepper.load(&saved);
            for file in progress.files_to_try(stepper.candidates(), step).iter() {
                stepper.load(&saved);
                stepper.step(file);
                progress.visit(stepper, matched, Some(Step { file, previous: step }))?;
            }
            stepper.discard(saved);
            round += 1;
        }
        Ok(progress.into_attempt())
    }
}

#[derive(Clone, Copy)]
struct Step {
    file: FileId,
    previous: Option<StepId>,
}

/// A state to go on from.
struct Waiting {
    saved: SavedState,
    matched: usize,
    step: Option<StepId>,
}

/// The state that shows the most frames, and of those the nearest to the next.
struct Closest {
    matched: usize,
    distance: usize,
    step: Option<StepId>,
    picture: Picture,
}

struct Progress<'a> {
    frames: &'a [Picture],
    /// Without a race there is one schedule, and nothing to remember.
    is_race: bool,
    needs_end: bool,
    budget: Budget,
    best: Option<Closest>,
    key: Vec<u64>,
    /// The most frames with which each state was reached.
    seen: FxHashMap<Box<[u64]>, usize>,
    trail: Trail,
    /// The states to go on from, by their number of frames.
    waiting: BTreeMap<usize, VecDeque<Waiting>>,
}

impl Progress<'_> {
    /// Those of the `candidates` that may act after `last_step`.
    fn files_to_try(&self, candidates: FileSet, last_step: Option<StepId>) -> FileSet {
        if self.is_race {
            return candidates;
        }
        let last_file = last_step.map(|step| self.trail.file(step));
        let due = FilePicker::InTurn.pick(candidates, last_file.as_slice());
        due.map_or(FileSet::NONE, FileSet::only)
    }

    /// Notes the stepper's state, which `step` has reached after `matched` frames.
    fn visit(
        &mut self,
        stepper: &mut dyn PictureStepper,
        matched: usize,
        step: Option<Step>,
    ) -> Result<(), TooManyStates> {
        if self.is_race {
            self.key.clear();
            stepper.write_key(&mut self.key);
            if self.seen.get(&self.key[..]).is_some_and(|&most| most >= matched) {
                return Ok(());
            }
        }
        let picture = stepper.picture();
        let matched = credit(&picture, self.frames, matched);
        if self.is_race {
            self.seen.insert(self.key[..].into(), matched);
            self.budget.spend(1, 2 * (size_of_val(&self.key[..]) + Trail::STEP_BYTES))?;
        }
        let step = step.map(|step| self.trail.add(step.previous, step.file));
        let is_over = stepper.candidates().is_empty();
        if let Some(wanted) = self.wanted_frame(matched, is_over) {
            let distance = picture.distance(wanted);
            self.keep_if_closer(Closest { matched, distance, step, picture });
        }
        if !is_over {
            let waiting = Waiting { saved: stepper.save(), matched, step };
            self.waiting.entry(matched).or_default().push_back(waiting);
        }
        Ok(())
    }

    /// The frame that a state should show after `matched` frames. When all are shown it is the
    /// last, unless the game must yet end.
    fn wanted_frame(&self, matched: usize, is_over: bool) -> Option<&Picture> {
        match self.frames.get(matched) {
            None if is_over || !self.needs_end => self.frames.last(),
            next => next,
        }
    }

    fn keep_if_closer(&mut self, found: Closest) {
        let closeness = |state: &Closest| (state.matched, Reverse(state.distance));
        if self.best.as_ref().is_none_or(|best| closeness(&found) > closeness(best)) {
            self.best = Some(found);
        }
    }

    fn is_finished(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.distance == 0)
    }

    /// Every other round goes to the states with the most frames. The others go round the rest,
    /// since a frame may have been reached first by a schedule that leads nowhere.
    fn next_waiting(&mut self, round: usize) -> Option<Waiting> {
        if self.is_finished() {
            return None;
        }
        let (&most, _) = self.waiting.last_key_value()?;
        let least = if round.is_multiple_of(2) { most } else { round / 2 % (most + 1) };
        let (&matched, states) = self.waiting.range_mut(least..).next()?;
        let state = states.pop_front()?;
        if states.is_empty() {
            self.waiting.remove(&matched);
        }
        Some(state)
    }

    fn into_attempt(self) -> Attempt {
        let is_finished = self.is_finished();
        let best = self.best.expect("every schedule has an end");
        let steps = self.trail.steps_to(best.step);
        Attempt { matched: best.matched, is_finished, steps, nearest: best.picture }
    }
}
