//! Timing a wait without the time in which this process was stopped, by Ctrl-Z or by a cluster's
//! scheduler.
//!
//! No clock of the system leaves that time out. So a wait is cut into short slices, and a slice
//! that comes back far too late is taken for a pause.

use std::time::{Duration, Instant};

/// The longest that a caller may wait between two laps.
pub(crate) const SLICE: Duration = Duration::from_millis(20);
/// A lap that takes longer than this held a pause, or the machine was too busy to run us.
const LONGEST_LAP: Duration = Duration::from_millis(60);

/// Adds up the time in which this process was running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    last_lap: Instant,
    counted: Duration,
}

impl Stopwatch {
    pub(crate) fn start(now: Instant) -> Self {
        Self { last_lap: now, counted: Duration::ZERO }
    }

    /// Counts the time since the last lap, unless it held a pause, and gives the total.
    pub(crate) fn lap(&mut self, now: Instant) -> Duration {
        let lap = now.saturating_duration_since(self.last_lap);
        self.last_lap = now;
        if lap <= LONGEST_LAP {
            self.counted += lap;
        }
        self.counted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_not_counted() {
        let began = Instant::now();
        let mut stopwatch = Stopwatch::start(began);
        let totals = [20, 45, 5_045, 5_050]
            .map(|at_ms| stopwatch.lap(began + Duration::from_millis(at_ms)).as_millis());
        assert_eq!(totals, [20, 45, 45, 50]);
    }
}
