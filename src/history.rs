//! The win rates of many runs in a row, and the drops among them that chance does not explain.

pub(crate) mod run;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::str::FromStr;

use self::run::{RateRow, Run};
use crate::plan::parse_rate;
use crate::statistics::Wins;
use crate::text::InputError;

/// A run is held against at most so many of those before it.
const BASELINE_RUNS: usize = 30;
/// The chance of a false alarm at a pairing's second run. At its third it is half that, and so on,
/// which adds up to under 4% in 30 runs and about 5% in a year. No mark depends on later runs.
const FIRST_FALSE_ALARM: f64 = 0.008;

/// `[NAME=]R`.
#[derive(Clone, Debug)]
pub(crate) struct MaxDrop {
    pub(crate) player: Option<String>,
    pub(crate) rate: f64,
}

impl FromStr for MaxDrop {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (player, rate) = text
            .rsplit_once('=')
            .map_or((None, text), |(name, rate)| (Some(name.trim().into()), rate));
        let expected = || InputError::new("expected a rate from 0 to 1, such as 0.05 or smart=5%");
        Ok(Self { player, rate: parse_rate(rate.trim()).ok_or_else(expected)? })
    }
}

/// Runs in the order given, with a series for each player that is followed.
pub(crate) struct History<'a> {
    pub(crate) runs: &'a [Run],
    pub(crate) series: Vec<Series<'a>>,
}

/// One player against one opponent on one setup, run after run.
pub(crate) struct Series<'a> {
    /// At least one.
    pub(crate) points: Vec<Point<'a>>,
}

pub(crate) struct Point<'a> {
    /// The place of its run.
    pub(crate) run: usize,
    pub(crate) row: &'a RateRow,
    /// The earlier runs together, without those that dropped.
    pub(crate) baseline: Wins,
    /// Whether it is further below them than chance explains.
    pub(crate) is_drop: bool,
}

impl Point<'_> {
    /// How far it lies below the earlier runs, if there are any.
    pub(crate) fn fall(&self) -> Option<f64> {
        (self.baseline.games > 0).then(|| self.baseline.rate() - self.row.win_rate)
    }
}

impl<'a> History<'a> {
    /// Follows `player`, or else one side of each pairing: as one side's rate rises, the other's falls.
    pub(crate) fn new(runs: &'a [Run], player: Option<&str>) -> Self {
        let (mut series, mut places) = (Vec::<Series>::new(), HashMap::new());
        for (run, Run { rows, .. }) in runs.iter().enumerate() {
            // The built-in `random` is never the one under test, even where it is named first.
            let mut rows = Vec::from_iter(rows);
            rows.sort_by_key(|row| row.player == "random");
            for row in rows.into_iter().filter(|row| player.is_none_or(|name| name == row.player)) {
                let key = |player, opponent| (&row.game, &row.setup, player, opponent);
                if row.player == row.opponent
                    || !places.contains_key(&key(&row.opponent, &row.player))
                {
                    let place =
                        *places.entry(key(&row.player, &row.opponent)).or_insert(series.len());
                    series
                        .resize_with(series.len().max(place + 1), || Series { points: Vec::new() });
                    series[place].points.push(Point {
                        run,
                        row,
                        baseline: Wins::default(),
                        is_drop: false,
                    });
                }
            }
        }
        let false_alarm = FIRST_FALSE_ALARM / series.len() as f64;
        series.iter_mut().for_each(|series| series.mark_drops(false_alarm));
        Self { runs, series }
    }

    /// The points of the last run.
    pub(crate) fn latest(&self) -> impl Iterator<Item = &Point<'a>> {
        let lasts = self.series.iter().filter_map(|series| series.points.last());
        lasts.filter(|point| point.run + 1 == self.runs.len())
    }
}

impl Series<'_> {
    fn mark_drops(&mut self, first_false_alarm: f64) {
        for place in 1..self.points.len() {
            let level = self.points[..place].iter().rev().filter(|point| !point.is_drop);
            let baseline = level.take(BASELINE_RUNS).fold(Wins::default(), |sum, point| Wins {
                wins: sum.wins + point.row.evidence.wins,
                games: sum.games + point.row.evidence.games,
            });
            let point = &mut self.points[place];
            point.is_drop =
                point.row.evidence.chance_of_so_few(baseline) < first_false_alarm / place as f64;
            point.baseline = baseline;
        }
    }
}

impl MaxDrop {
    /// A drop fails if it is both larger than allowed and more than chance.
    pub(crate) fn is_broken_by(&self, point: &Point) -> bool {
        // The rates are rounded, so a fall of just the allowed size may look a little larger.
        point.is_drop && point.fall().is_some_and(|fall| fall > self.rate + 1e-9)
    }
}
