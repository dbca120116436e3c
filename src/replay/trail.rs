//! The steps that a search has taken, from which it reads a schedule back.

use std::iter;

use super::FileId;

/// A step's place in a [`Trail`]. Where it is optional, `None` is the start of the search.
pub(super) type StepId = usize;

#[derive(Clone, Copy)]
struct Step {
    file: FileId,
    previous: Option<StepId>,
}

/// Many schedules, which share the steps with which they begin.
#[derive(Default)]
pub(super) struct Trail(Vec<Step>);

impl Trail {
    pub(super) const STEP_BYTES: usize = size_of::<Step>();

    /// Adds a step of `file` after the `previous` one.
    pub(super) fn add(&mut self, previous: Option<StepId>, file: FileId) -> StepId {
        self.0.push(Step { file, previous });
        self.0.len() - 1
    }

    pub(super) fn file(&self, step: StepId) -> FileId {
        self.0[step].file
    }

    /// The schedule that ends with the step `last`.
    pub(super) fn steps_to(&self, last: Option<StepId>) -> Vec<FileId> {
        let backwards = iter::successors(last, |&step| self.0[step].previous);
        let mut steps: Vec<FileId> = backwards.map(|step| self.file(step)).collect();
        steps.reverse();
        steps
    }
}
