//! The endings of a race in which too many rejected actions are an ending of their own.
//!
//! `explore` merges schedules that differ in their rejections, so it cannot bound them. Here the
//! count is a part of each state.

use std::iter;

use rustc_hash::FxHashMap;

use super::stepper::{SavedState, Stepper, TypedStepper};
use super::{Budget, FileId, Played, Replay, TooManyStates};
use crate::game::Rules;

/// Some schedules of one length, which all lead to the same place.
#[derive(Clone, Copy)]
struct Reached {
    rejected: u64,
    probability: f64,
    /// The last step of one of them, as a place in the list of all steps.
    step: Option<usize>,
}

#[derive(Clone, Copy)]
struct Step {
    file: FileId,
    previous: Option<usize>,
}

/// States with distinct keys, in the order in which they were found.
#[derive(Default)]
struct States {
    places: FxHashMap<Vec<u64>, usize>,
    reached: Vec<Reached>,
}

impl States {
    /// Says whether the state is new.
    fn add(&mut self, key: Vec<u64>, reached: Reached) -> bool {
        let place = *self.places.entry(key).or_insert(self.reached.len());
        let is_new = place == self.reached.len();
        if is_new {
            self.reached.push(reached);
        } else {
            self.reached[place].probability += reached.probability;
        }
        is_new
    }
}

struct RejectionSearch<'a, G: Rules> {
    stepper: TypedStepper<'a, G>,
    most: u64,
    budget: Budget,
    steps: Vec<Step>,
    endings: States,
    /// The states to go on from, which have all taken the same number of steps.
    layer: States,
    saved: Vec<SavedState>,
    layer_bytes: usize,
}

impl<G: Rules> Replay<G> {
    /// A game for each way in which the race can end with at `most` so many rejected actions, and
    /// one for all that have more, each with its probability. The likeliest comes first.
    pub(crate) fn endings_by_rejections(
        &self,
        most: u64,
        budget: Budget,
    ) -> Result<Vec<(Played<G>, f64)>, TooManyStates> {
        let mut search = RejectionSearch {
            stepper: TypedStepper::new(self),
            most,
            budget,
            steps: Vec::new(),
            endings: States::default(),
            layer: States::default(),
            saved: Vec::new(),
            layer_bytes: 0,
        };
        let rejected = search.stepper.rejections();
        search.visit(Reached { rejected, probability: 1.0, step: None })?;
        while !search.saved.is_empty() {
            search.advance()?;
        }
        let mut endings = search.endings.reached.clone();
        endings.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let beginning = self.followed_beginning();
        let witness = |ending: &Reached| {
            let steps = [beginning.steps(), &search.steps_to(ending)].concat();
            (self.play_from(&steps), ending.probability)
        };
        Ok(endings.iter().map(witness).collect())
    }
}

impl<G: Rules> RejectionSearch<'_, G> {
    /// Takes every possible step from every state of the layer.
    fn advance(&mut self) -> Result<(), TooManyStates> {
        let layer = std::mem::take(&mut self.layer).reached;
        let layer_bytes = std::mem::take(&mut self.layer_bytes);
        for (from, saved) in iter::zip(layer, std::mem::take(&mut self.saved)) {
            self.stepper.load(&saved);
            let candidates = self.stepper.candidates();
            for file in candidates.iter() {
                self.stepper.load(&saved);
                let before = self.stepper.rejections();
                self.stepper.step(file);
                self.steps.push(Step { file, previous: from.step });
                self.visit(Reached {
                    rejected: from.rejected + self.stepper.rejections() - before,
                    probability: from.probability / candidates.len() as f64,
                    step: Some(self.steps.len() - 1),
                })?;
            }
            self.stepper.discard(saved);
        }
        self.budget.free(layer_bytes);
        Ok(())
    }

    fn visit(&mut self, reached: Reached) -> Result<(), TooManyStates> {
        let mut key = Vec::new();
        let mut bytes = 0;
        if reached.rejected > self.most {
            self.endings.add(key, reached);
        } else if self.stepper.candidates().is_empty() {
            self.stepper.write_key(&mut key);
            self.endings.add(key, reached);
        } else {
            self.stepper.write_key(&mut key);
            key.push(reached.rejected);
            let state_bytes = self.stepper.state_bytes() + 2 * size_of_val(&key[..]);
            if self.layer.add(key, reached) {
                self.saved.push(self.stepper.save());
                bytes = state_bytes;
            }
        }
        self.layer_bytes += bytes;
        self.budget.spend(u64::from(bytes > 0), bytes + size_of::<Step>())
    }

    fn steps_to(&self, ending: &Reached) -> Vec<FileId> {
        let backwards = iter::successors(ending.step, |&step| self.steps[step].previous);
        let mut steps: Vec<FileId> = backwards.map(|step| self.steps[step].file).collect();
        steps.reverse();
        steps
    }
}
