//! The line that tells a log, such as a CI job's, how a long run stands.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::report::numbers::{fixed, grouped, signed};
use crate::statistics::{Elo, Interval};
use crate::tournament::{Activity, Progress};

const INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct Standings {
    last_line: Mutex<Instant>,
}

impl Standings {
    pub(super) fn new(began: Instant) -> Self {
        Self { last_line: Mutex::new(began) }
    }

    /// The line for `progress`, if it is time for one.
    pub(super) fn due(&self, progress: &Progress, now: Instant) -> Option<String> {
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if now.duration_since(*last_line) < INTERVAL {
            return None;
        }
        *last_line = now;
        Some(line(progress))
    }
}

pub(super) fn verb(activity: Activity) -> &'static str {
    match activity {
        Activity::Reading => "reading",
        Activity::Playing => "playing",
        Activity::Tuning => "tuning",
    }
}

fn line(progress: &Progress) -> String {
    let [games, planned] = [progress.games, progress.planned_games].map(grouped);
    let mut line = format!("{}: {games} of {planned} games", verb(progress.activity));
    if let Some(standing) = progress.standing {
        let [losses, draws, wins] = standing.map(grouped);
        line += &format!(" (+{wins} ={draws} -{losses})");
    }
    if let Some(Elo { difference, interval: Interval { low, high }, .. }) = progress.elo {
        line += &format!(", Elo {} ({} to {})", signed(difference), signed(low), signed(high));
    }
    if let Some(llr) = progress.llr {
        line += &format!(", LLR {}", fixed(llr, 2));
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standing_is_told_once_a_minute() {
        let interval = Interval { low: -3.0, high: 27.5 };
        let progress = Progress {
            activity: Activity::Playing,
            games: 1_200,
            planned_games: 100_000,
            standing: Some([379, 400, 421]),
            elo: Some(Elo { difference: 12.17, interval, superiority: 0.94, normalized: None }),
            llr: Some(0.731),
        };
        let began = Instant::now();
        let standings = Standings::new(began);
        let lines =
            [59, 61, 120, 121].map(|it| standings.due(&progress, began + Duration::from_secs(it)));
        let line =
            "playing: 1,200 of 100,000 games (+421 =400 -379), Elo +12.2 (-3.0 to +27.5), LLR 0.73";
        assert_eq!(lines, [None, Some(line.into()), None, Some(line.into())]);
    }
}
