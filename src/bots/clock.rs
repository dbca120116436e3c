//! Chess clocks: a budget of time for many moves.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use crate::matches::TimeLeft;
use crate::support::limits::BOT_WAIT;
use crate::support::settings::same_name;
use crate::support::text::InputError;

/// The value of `tc`: `[MOVES/]TIME[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeControl {
    /// After this many moves, `time` is given again.
    moves: Option<NonZeroU32>,
    time: Duration,
    increment: Duration,
}

impl FromStr for TimeControl {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read_time_control(text).ok_or_else(|| {
            InputError::new(format!("tc must be [MOVES/]TIME[+INCREMENT], not `{text}`")).with_hint(
                "for example `10s+100ms`, or in seconds `10+0.1` or `40/60`; `inf` is no clock",
            )
        })
    }
}

fn read_time_control(text: &str) -> Option<TimeControl> {
    let (moves, rest) = match text.split_once('/') {
        Some((moves, rest)) => (Some(moves.trim().parse().ok()?), rest),
        None => (None, text),
    };
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    let time = clock_time(time)?;
    let increment = clock_time(increment)?;
    if time.is_zero() && increment.is_zero() {
        return None;
    }
    Some(TimeControl { moves, time, increment })
}

/// Whether a value of `tc` stands for no clock and no limit of time.
pub(super) fn is_unlimited(text: &str) -> bool {
    ["inf", "infinite"].iter().any(|word| same_name(word, text.trim()))
}

/// A value of `tc` as PGN writes it, such as `40/60+0.5`.
pub(crate) fn time_control_in_seconds(text: &str) -> Option<String> {
    let TimeControl { moves, time, increment } = text.parse().ok()?;
    let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
    let mut written = match moves {
        Some(moves) => format!("{moves}/{}", seconds(time)),
        None => seconds(time).to_string(),
    };
    if !increment.is_zero() {
        written += &format!("+{}", seconds(increment));
    }
    Some(written)
}

pub(super) fn parse_duration(text: &str) -> Option<Duration> {
    // In lower case, since `M` would be a month.
    let parsed = humantime::parse_duration(&text.trim().to_ascii_lowercase());
    parsed.ok().filter(|duration| *duration <= BOT_WAIT)
}

/// A duration, or as other chess programs write it: `SECONDS` or `MINUTES:SECONDS`.
fn clock_time(text: &str) -> Option<Duration> {
    let text = text.trim();
    match text.split_once(':') {
        Some((minutes, seconds)) => parse_duration(&format!("{minutes}m {seconds}s")),
        None if text.ends_with(char::is_numeric) => parse_duration(&format!("{text}s")),
        None => parse_duration(text),
    }
}

/// One side's clock in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    control: TimeControl,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        // With nothing but an increment, the first move gets it in advance.
        let left = if control.time.is_zero() { control.increment } else { control.time };
        Self { control, left, moves_made: 0 }
    }

    pub(super) fn left(self) -> Duration {
        self.left
    }

    pub(super) fn increment(self) -> Duration {
        self.control.increment
    }

    pub(super) fn reading(self) -> TimeLeft {
        TimeLeft { left: self.left, increment: self.control.increment }
    }

    /// How many moves until more time is given, if it ever is.
    pub(super) fn moves_to_go(self) -> Option<u32> {
        self.control.moves.map(|moves| moves.get() - self.moves_made % moves)
    }

    /// Charges one move that took `time`.
    pub(super) fn spend(&mut self, time: Duration) {
        let refill = if self.moves_to_go() == Some(1) { self.control.time } else { Duration::ZERO };
        self.left = self.left.saturating_sub(time) + self.control.increment + refill;
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(text: &str) -> TimeControl {
        text.parse().unwrap()
    }

    #[test]
    fn a_time_control_reads_in_durations_and_in_seconds() {
        assert_eq!(control("10+0.1"), control(" 10s + 100ms "));
        assert_eq!(control("40/1:30"), control("40/90s+0"));
        for text in ["", "0", "0+0", "+1", "0/60", "-1", "1+", "fast", "1e99", "9999999999999999h"]
        {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_refilled_after_its_moves() {
        let mut clock = Clock::new(control("2/10+1"));
        let readings = [4, 4, 20].map(|seconds| {
            clock.spend(Duration::from_secs(seconds));
            (clock.left().as_secs(), clock.moves_to_go())
        });
        assert_eq!(readings, [(7, Some(1)), (14, Some(2)), (1, Some(1))]);
    }
}
