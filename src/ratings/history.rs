//! The results of many runs in a row, and the drops among them that chance does not explain.

mod drops;
mod folders;
mod gate;
pub(crate) mod page;
pub(crate) mod rate_row;
pub(crate) mod report;
mod run;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(crate) use self::drops::{Fall, Measure};
pub(crate) use self::gate::MaxDrop;
use self::rate_row::RateRow;
pub(crate) use self::run::Run;

/// Runs in order, with a series for each player that is followed.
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
    /// How its win rate and its score stand to the earlier runs. Empty if there are none.
    pub(crate) falls: Vec<Fall>,
}

impl Point<'_> {
    /// The first of its falls that chance does not explain.
    pub(crate) fn drop(&self) -> Option<&Fall> {
        self.falls.iter().find(|fall| fall.is_drop)
    }
}

/// What the rows of one series share.
#[derive(PartialEq, Eq, Hash)]
struct SeriesKey<'a> {
    game: &'a str,
    setup: &'a str,
    player: &'a str,
    opponent: &'a str,
}

impl<'a> SeriesKey<'a> {
    fn of(row: &'a RateRow) -> Self {
        Self { game: &row.game, setup: &row.setup, player: &row.player, opponent: &row.opponent }
    }

    fn of_opponent(row: &'a RateRow) -> Self {
        Self { player: &row.opponent, opponent: &row.player, ..Self::of(row) }
    }
}

impl<'a> History<'a> {
    /// Follows `player`. Without one, it follows those that the latest run was about.
    pub(crate) fn new(runs: &'a [Run], player: Option<&str>) -> Self {
        let followed = match player {
            Some(name) => Some(vec![name.to_owned()]),
            None => runs.iter().rev().find_map(Run::players_under_test),
        };
        let mut series: Vec<Series> = Vec::new();
        let mut places = HashMap::new();
        for (run, Run { rows, .. }) in runs.iter().enumerate() {
            // The built-in `random` is never the one under test, even where it is named first.
            let mut rows = Vec::from_iter(rows);
            rows.sort_by_key(|row| row.player == "random");
            for row in rows {
                let is_followed = match &followed {
                    Some(names) => names.contains(&row.player),
                    // One side of a pairing will do, since its rise is the other's fall.
                    None => !places.contains_key(&SeriesKey::of_opponent(row)),
                };
                if is_followed {
                    let place = *places.entry(SeriesKey::of(row)).or_insert_with(|| {
                        series.push(Series { points: Vec::new() });
                        series.len() - 1
                    });
                    series[place].points.push(Point { run, row, falls: Vec::new() });
                }
            }
        }
        drops::mark(&mut series);
        Self { runs, series }
    }

    /// The points of the last run.
    pub(crate) fn latest(&self) -> impl Iterator<Item = &Point<'a>> {
        let lasts = self.series.iter().filter_map(|series| series.points.last());
        lasts.filter(|point| point.run + 1 == self.runs.len())
    }
}
