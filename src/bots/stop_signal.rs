//! Telling a bot's own death from a signal to the whole job.

use std::thread;
use std::time::{Duration, Instant};

use crate::support::cancel::CancelToken;
use crate::support::stopwatch::{SLICE, Stopwatch};

/// How long the death of a bot waits for a signal that may have caused it.
const SIGNAL_WAIT: Duration = Duration::from_millis(250);

/// Slurm and CI systems signal every process of a job, and a bot may die before our own signal
/// comes. That is not the bot's fault, and must not be recorded as a forfeit.
pub(super) fn wait_for_own_signal(cancel: &CancelToken) {
    let mut stopwatch = Stopwatch::start(Instant::now());
    while !cancel.is_cancelled() && stopwatch.lap(Instant::now()) < SIGNAL_WAIT {
        thread::sleep(SLICE);
    }
}
