//! Searching for a schedule that shows some frames in order.
//!
//! A schedule is credited with each frame as soon as it shows it. Of the schedules that reach one
//! state, only the one with the most frames matters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::iter;

use rustc_hash::FxHashMap;

use super::{Picture, PictureStepper};
use crate::replay::budget::Budget;
use crate::replay::file_id::FileSet;
use crate::replay::stepper::{SavedState, Scope};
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
            steps: Vec::new(),
            waiting: BTreeMap::new(),
        };
        progress.visit(stepper, 0, None)?;
        let mut round = 0;
        while let Some((matched, Waiting { saved, step })) = progress.next_waiting(round) {
            stepper.load(&saved);
            let mut candidates = stepper.candidates();
            if !progress.is_race {
                let last = step.map(|step| progress.steps[step].file);
                let due = FilePicker::InTurn.pick(candidates, last.as_slice());
                candidates = due.map_or(FileSet::NONE, FileSet::only);
            }
            for file in candidates.iter() {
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
    /// A place in the list of all steps.
    previous: Option<usize>,
}

struct Waiting {
    saved: SavedState,
    step: Option<usize>,
}

struct Closest {
    matched: usize,
    distance: usize,
    step: Option<usize>,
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
    steps: Vec<Step>,
    /// The states to go on from, by their number of frames.
    waiting: BTreeMap<usize, VecDeque<Waiting>>,
}

impl Progress<'_> {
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
            self.budget.spend(1, size_of_val(&self.key[..]) * 2 + size_of::<Step>() * 2)?;
        }
        self.steps.extend(step);
        let (step, is_over) = (step.map(|_| self.steps.len() - 1), stepper.candidates().is_empty());
        let last = self.frames.last().filter(|_| is_over || !self.needs_end);
        if let Some(wanted) = self.frames.get(matched).or(last) {
            let distance = picture.distance(wanted);
            let is_closer = |best: &Closest| {
                (matched, Reverse(distance)) > (best.matched, Reverse(best.distance))
            };
            if self.best.as_ref().is_none_or(is_closer) {
                self.best = Some(Closest { matched, distance, step, picture });
            }
        }
        if !is_over {
            let waiting = Waiting { saved: stepper.save(), step };
            self.waiting.entry(matched).or_default().push_back(waiting);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.distance == 0)
    }

    /// Every other round goes to the states with the most frames. The others go round the rest,
    /// since a frame may have been reached first by a schedule that leads nowhere.
    fn next_waiting(&mut self, round: usize) -> Option<(usize, Waiting)> {
        let most = *self.waiting.last_key_value().filter(|_| !self.is_finished())?.0;
        let least = if round.is_multiple_of(2) { most } else { round / 2 % (most + 1) };
        let (&matched, states) = self.waiting.range_mut(least..).next()?;
        let state = states.pop_front()?;
        if states.is_empty() {
            self.waiting.remove(&matched);
        }
        Some((matched, state))
    }

    fn into_attempt(self) -> Attempt {
        let is_finished = self.is_finished();
        let best = self.best.expect("every schedule has an end");
        let backwards = iter::successors(best.step, |&step| self.steps[step].previous);
        let mut steps: Vec<_> = backwards.map(|step| self.steps[step].file).collect();
        steps.reverse();
        Attempt { matched: best.matched, is_finished, steps, nearest: best.picture }
    }
}
