//! The thread of one input source.

use std::hint;
use std::time::{Duration, Instant};

use super::shared_game::SharedGame;
use crate::game::Rules;
use crate::replay::{FileId, Input, InputSource};
use crate::support::sync::Primitives;

/// How late a paced action may be and still be made up for by the next.
const PACE_SLACK: Duration = Duration::from_millis(2);

pub(super) fn run<P: Primitives, G: Rules>(
    shared: &SharedGame<P, G>,
    file: FileId,
    source: &mut dyn InputSource<G>,
    action_gap: Option<Duration>,
) {
    let _guard = shared.close_on_panic();
    let mut spinner = Spinner::new();
    let mut last_due = None;
    // If this thread queues its input before it sleeps, the next file need not wait for it to be
    // woken, which on a loaded machine takes far longer than the step.
    let queues_ahead = source.may_be_read_ahead() && action_gap.is_none() && !shared.is_race();
    shared.report_ready();
    loop {
        let is_allowed = || shared.seems_allowed(file);
        let has_turn = is_allowed() || spinner.spin_until(is_allowed);
        if !has_turn && !queues_ahead && !shared.await_turn(file) {
            return;
        }
        if let Some(gap) = action_gap {
            let due = next_due(last_due, Instant::now(), gap);
            last_due = Some(due);
            if !shared.sleep_until(file, due) {
                return;
            }
        }
        let input = source.next_input();
        if !shared.act(file, input) || input == Input::Exit {
            return;
        }
    }
}

/// When a paced file may next act. Deadlines follow each other without drift, but a file that
/// had to wait for its turn does not catch up in a burst.
pub(super) fn next_due(last: Option<Instant>, now: Instant, gap: Duration) -> Instant {
    let Some(last) = last else { return now + gap };
    let due = last + gap;
    if now > due + PACE_SLACK { now } else { due }
}

/// Polls briefly before a thread sleeps. On idle cores the turn comes back in well under a
/// microsecond, far sooner than a sleeper could be woken. On loaded ones it does not, so each
/// failure makes the next try rarer.
struct Spinner {
    skips_left: u32,
    skips_after_failure: u32,
}

impl Spinner {
    /// Longer than it takes to wake a sleeper, or two threads could never get back to polling.
    const TIMEOUT: Duration = Duration::from_micros(100);
    const POLLS_PER_CLOCK_READING: u32 = 64;
    /// Short games are over before polling could pay.
    const FIRST_SKIPS: u32 = 32;
    const MOST_SKIPS: u32 = 2_048;

    fn new() -> Self {
        Self { skips_left: Self::FIRST_SKIPS, skips_after_failure: Self::FIRST_SKIPS }
    }

    fn spin_until(&mut self, is_ready: impl Fn() -> bool) -> bool {
        if self.skips_left > 0 {
            self.skips_left -= 1;
            return false;
        }
        let mut began = None;
        loop {
            for _ in 0..Self::POLLS_PER_CLOCK_READING {
                if is_ready() {
                    self.skips_after_failure = self.skips_after_failure.saturating_sub(1);
                    return true;
                }
                hint::spin_loop();
            }
            if began.get_or_insert_with(Instant::now).elapsed() > Self::TIMEOUT {
                self.skips_left = self.skips_after_failure;
                self.skips_after_failure = (self.skips_left * 2 + 1).min(Self::MOST_SKIPS);
                return false;
            }
        }
    }
}
