//! The endings of a race in which too many rejected actions are an ending of their own.
//!
//! `explore` merges schedules that differ in their rejections, so it cannot bound them. Here the
//! count is a part of each state.

use std::{iter, mem};

use rustc_hash::FxHashMap;

use super::any::AnyWitness;
use super::stepper::{SavedState, Stepper, TypedStepper};
use super::trail::{StepId, Trail};
use super::{Budget, Replay, TooManyStates};
use crate::game::{Game, Rules};

/// Some schedules of one length, which all lead to the same place.
#[derive(Clone, Copy)]
struct Reached {
    rejected: u64,
    probability: f64,
    /// The last step of one of them.
    step: Option<StepId>,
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
    trail: Trail,
    endings: States,
    /// The states to go on from, which have all taken the same number of steps.
    layer: States,
    saved: Vec<SavedState>,
    layer_bytes: usize,
}

impl<G: Game> Replay<G> {
    /// A game for each way in which the race can end with at `most` so many rejected actions, and
    /// one for all that have more, each with its probability. The likeliest comes first.
    pub(super) fn endings_by_rejections(
        &self,
        most: u64,
        budget: Budget,
    ) -> Result<Vec<AnyWitness>, TooManyStates> {
        let mut search = RejectionSearch {
            stepper: TypedStepper::new(self),
            most,
            budget,
            trail: Trail::default(),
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
        let mut endings = search.endings.reached;
        endings.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let beginning = self.followed_beginning();
        let witness = |ending: &Reached| {
            let steps = [beginning.steps(), &search.trail.steps_to(ending.step)].concat();
            AnyWitness { game: Box::new(self.play_from(&steps)), probability: ending.probability }
        };
        Ok(endings.iter().map(witness).collect())
    }
}

impl<G: Rules> RejectionSearch<'_, G> {
    /// Takes every possible step from every state of the layer.
    fn advance(&mut self) -> Result<(), TooManyStates> {
        let layer = mem::take(&mut self.layer).reached;
        let layer_bytes = mem::take(&mut self.layer_bytes);
        for (from, saved) in iter::zip(layer, mem::take(&mut self.saved)) {
            self.stepper.load(&saved);
            let candidates = self.stepper.candidates();
            for file in candidates.iter() {
                self.stepper.load(&saved);
                let before = self.stepper.rejections();
                self.stepper.step(file);
                let step = self.trail.add(from.step, file);
                self.visit(Reached {
                    rejected: from.rejected + self.stepper.rejections() - before,
                    probability: from.probability / candidates.len() as f64,
                    step: Some(step),
                })?;
            }
            self.stepper.discard(saved);
        }
        self.budget.free(layer_bytes);
        Ok(())
    }

    /// Counts the stepper's state as an ending, or keeps it to go on from.
    fn visit(&mut self, reached: Reached) -> Result<(), TooManyStates> {
        self.budget.spend(0, Trail::STEP_BYTES)?;
        // All games with too many rejections share the empty key.
        let mut key = Vec::new();
        if reached.rejected > self.most {
            self.endings.add(key, reached);
            return Ok(());
        }
        self.stepper.write_key(&mut key);
        if self.stepper.candidates().is_empty() {
            self.endings.add(key, reached);
            return Ok(());
        }
        key.push(reached.rejected);
        let bytes = self.stepper.state_bytes() + 2 * size_of_val(&key[..]);
        let is_new = self.layer.add(key, reached);
        if is_new {
            self.saved.push(self.stepper.save());
            self.layer_bytes += bytes;
            self.budget.spend(1, bytes)?;
        }
        Ok(())
    }
}
