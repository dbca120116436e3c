//! The bounds on a search through a race.

use std::num::NonZeroUsize;

use crate::support::cancel::CancelToken;
use crate::support::limits::EXPLORE_BYTES;
use crate::support::parallel;

/// The budget of states when none is given: a few seconds' work.
pub(crate) const DEFAULT_MAX_STATES: u64 = 5_000_000;

/// A race that was too large to explore whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooManyStates {
    /// It has more states than the budget.
    #[error("the race has more than {0} states, so it was not explored to its end")]
    Budget(u64),
    /// Its states need too much memory.
    #[error(
        "the race's states need more than {} GiB, so it was not explored to its end",
        EXPLORE_BYTES >> 30
    )]
    Memory,
}

/// What a search has used so far.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    max_states: u64,
    states: u64,
    bytes: usize,
    /// Once this is cancelled, the budget counts as spent.
    cancel: CancelToken,
    /// By default, the cores.
    jobs: Option<NonZeroUsize>,
}

impl Budget {
    pub(crate) fn new(max_states: u64) -> Self {
        Self { max_states, states: 0, bytes: 0, cancel: CancelToken::new(), jobs: None }
    }

    pub(crate) fn until(self, cancel: &CancelToken) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    pub(crate) fn with_jobs(self, jobs: Option<NonZeroUsize>) -> Self {
        Self { jobs, ..self }
    }

    /// The threads that the search may use.
    pub(super) fn jobs(&mut self) -> NonZeroUsize {
        *self.jobs.get_or_insert_with(parallel::cores)
    }

    /// Counts more `states`, or work that takes as long, and about so many more `bytes`.
    pub(super) fn spend(&mut self, states: u64, bytes: usize) -> Result<(), TooManyStates> {
        self.states = self.states.saturating_add(states);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.states > self.max_states || self.cancel.is_cancelled() {
            Err(TooManyStates::Budget(self.max_states))
        } else if self.bytes > EXPLORE_BYTES {
            Err(TooManyStates::Memory)
        } else {
            Ok(())
        }
    }

    pub(super) const fn max_states(&self) -> u64 {
        self.max_states
    }

    pub(super) fn free(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }
}
