//! Holding each run against those before it.
//!
//! A score can fall only if the wins do, or the games that were not lost. Fisher's exact test
//! watches both.

use super::rate_row::RateRow;
use super::{Series, SeriesPoint};
use crate::statistics::Successes;

/// A run is held against at most so many of those before it.
const BASELINE_RUNS: usize = 30;
/// The chance of a false alarm at a pairing's second run. At its third it is half that, and so on,
/// which adds up to under 4% in 30 runs and about 5% in a year. No mark depends on later runs.
const FIRST_FALSE_ALARM: f64 = 0.008;

/// What may drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    WinRate,
    Score,
}

/// One measure of a run, beside that of the earlier runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fall {
    pub(super) measure: Measure,
    pub(super) before: f64,
    pub(super) now: f64,
    /// Whether it is further below them than chance explains.
    pub(super) is_drop: bool,
}

impl Fall {
    /// Negative for a rise.
    pub(super) fn size(&self) -> f64 {
        self.before - self.now
    }
}

/// The independent games that some rows are worth.
#[derive(Clone, Copy, Default)]
struct Games {
    won: Successes,
    /// In a game for one only a win scores, so these are the wins too.
    not_lost: Successes,
}

impl Games {
    fn of(row: &RateRow) -> Self {
        let games = row.independent_games;
        let share = |count: u64| count as f64 / row.games.max(1) as f64;
        let not_lost = if row.opponent.is_empty() { row.wins } else { row.games - row.losses };
        Self {
            won: Successes { successes: share(row.wins) * games, games },
            not_lost: Successes { successes: share(not_lost) * games, games },
        }
    }

    fn has_draws(self) -> bool {
        self.won != self.not_lost
    }

    fn win_rate(self) -> f64 {
        self.won.successes / self.won.games
    }

    fn score(self) -> f64 {
        self.won.successes.midpoint(self.not_lost.successes) / self.won.games
    }
}

/// Fills in the falls of every point.
pub(super) fn mark(all: &mut [Series]) {
    let first_false_alarm = FIRST_FALSE_ALARM / all.len() as f64;
    for series in all {
        for place in 1..series.points.len() {
            let before = baseline(&series.points[..place]);
            let false_alarm = first_false_alarm / place as f64;
            let point = &mut series.points[place];
            point.falls = falls(Games::of(&point.row), before, false_alarm);
        }
    }
}

/// The latest of the `earlier` runs together, without those that dropped.
fn baseline(earlier: &[SeriesPoint]) -> Games {
    let mut sum = Games::default();
    for point in earlier.iter().rev().filter(|point| !point.is_drop()).take(BASELINE_RUNS) {
        let games = Games::of(&point.row);
        sum.won += games.won;
        sum.not_lost += games.not_lost;
    }
    sum
}

fn falls(now: Games, before: Games, false_alarm: f64) -> Vec<Fall> {
    if now.won.games == 0.0 || before.won.games == 0.0 {
        return Vec::new();
    }
    // Without draws the two tests are one.
    let tests = if now.has_draws() || before.has_draws() { 2.0 } else { 1.0 };
    let wins_fell = now.won.chance_of_so_few(before.won) < false_alarm / tests;
    let losses_rose = now.not_lost.chance_of_so_few(before.not_lost) < false_alarm / tests;
    vec![
        Fall {
            measure: Measure::WinRate,
            before: before.win_rate(),
            now: now.win_rate(),
            is_drop: wins_fell,
        },
        Fall {
            measure: Measure::Score,
            before: before.score(),
            now: now.score(),
            is_drop: (wins_fell || losses_rose) && now.score() < before.score(),
        },
    ]
}
