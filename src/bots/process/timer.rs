//! The time that a bot is charged for one answer.

use std::time::{Duration, Instant};

use crate::support::stopwatch::Stopwatch;

/// How long a bot may be stopped while the runner is not. Slurm can stop the processes of a job
/// two seconds apart; but a bot that has stopped itself must time out in the end.
const EXCUSED_STOP: Duration = Duration::from_secs(5);

pub(super) struct AnswerTimer {
    stopwatch: Stopwatch,
    total: Duration,
    excused: Duration,
}

impl AnswerTimer {
    pub(super) fn start(now: Instant) -> Self {
        Self { stopwatch: Stopwatch::start(now), total: Duration::ZERO, excused: Duration::ZERO }
    }

    /// As [`Stopwatch::lap`], and also without the laps that found the bot stopped.
    pub(super) fn lap(&mut self, now: Instant, is_bot_stopped: bool) -> Duration {
        let total = self.stopwatch.lap(now);
        let lap = total - self.total;
        self.total = total;
        if is_bot_stopped {
            self.excused = EXCUSED_STOP.min(self.excused + lap);
        }
        self.total - self.excused
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::stopwatch::SLICE;

    #[test]
    fn a_stopped_bot_is_not_charged_until_it_has_been_stopped_for_long() {
        let mut now = Instant::now();
        let mut timer = AnswerTimer::start(now);
        let mut run_for = |seconds: u32, is_bot_stopped| {
            let laps = (0..seconds * 50).map(|_| {
                now += SLICE;
                timer.lap(now, is_bot_stopped)
            });
            laps.max().unwrap().as_secs()
        };
        let totals = [run_for(1, false), run_for(2, true), run_for(1, false), run_for(10, true)];
        assert_eq!(totals, [1, 1, 2, 9]);
    }
}
