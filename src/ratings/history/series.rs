//! One side of one pairing, from run to run.

use std::collections::HashMap;

use super::Run;
use super::drops::Fall;
use super::rate_row::RateRow;
use crate::statistics::Interval;

/// One player against one opponent on one setup, run after run. The names are spelt as in
/// `win_rates.csv`.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) points: Vec<SeriesPoint>,
}

/// The result of one run in a [`Series`].
#[derive(Clone, Debug)]
pub struct SeriesPoint {
    pub(super) run: usize,
    pub(super) row: RateRow,
    /// How its win rate and its score stand to the earlier runs. Empty if there are none.
    pub(super) falls: Vec<Fall>,
}

impl Series {
    /// The game's name.
    pub fn game(&self) -> &str {
        &self.first_row().game
    }

    /// What tells its games from those with other settings of the game. It may be empty.
    pub fn setup(&self) -> &str {
        &self.first_row().setup
    }

    /// The player that is followed.
    pub fn player(&self) -> &str {
        &self.first_row().player
    }

    /// Its opponent. A game for one has none.
    pub fn opponent(&self) -> Option<&str> {
        self.first_row().opponent()
    }

    /// A point for each run that has this pairing, the oldest first. There is at least one.
    pub fn points(&self) -> &[SeriesPoint] {
        &self.points
    }

    pub(super) fn first_row(&self) -> &RateRow {
        &self.points[0].row
    }

    pub(super) fn drops(&self) -> usize {
        self.points.iter().filter(|point| point.is_drop()).count()
    }
}

impl SeriesPoint {
    /// The place of its run among the [runs](super::History::runs).
    pub fn run(&self) -> usize {
        self.run
    }

    /// The games that were played.
    pub fn games(&self) -> u64 {
        self.row.games
    }

    /// The share of them that the player won. It is 0 if there are none.
    pub fn win_rate(&self) -> f64 {
        self.row.win_rate()
    }

    /// The 95% interval of the win rate, unless there are no games.
    pub fn win_rate_interval(&self) -> Option<Interval> {
        self.row.interval()
    }

    /// Whether the win rate or the score lies further below the earlier runs than chance explains.
    pub fn is_drop(&self) -> bool {
        self.first_drop().is_some()
    }

    pub(super) fn first_drop(&self) -> Option<&Fall> {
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

/// The series of `player`. Without one, those of the players that the latest run was about.
pub(super) fn follow(runs: &[Run], player: Option<&str>) -> Vec<Series> {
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
            if !is_followed {
                continue;
            }
            let place = *places.entry(SeriesKey::of(row)).or_insert(series.len());
            if place == series.len() {
                series.push(Series { points: Vec::new() });
            }
            series[place].points.push(SeriesPoint { run, row: row.clone(), falls: Vec::new() });
        }
    }
    series
}
