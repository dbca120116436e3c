//! What a tournament prints, and the files of its result folder.

mod junit;
pub(crate) mod pages;
mod places;
pub(crate) mod ranking;
pub(crate) mod rates;
pub(crate) mod text;

use std::num::NonZeroUsize;
use std::path::Path;
use std::{fmt, io};

use self::text::ResultsText;
use super::forfeit_file::StoredForfeits;
use super::results::{Results, RunFacts};
use crate::erased::AnyGame;
use crate::support::text::json_line;

/// The files that a result folder holds beside the games, in the order in which they appear. The
/// last one is therefore the sign of a finished run.
pub(crate) const REPORT_FILES: [&str; 4] = ["report.html", SUMMARY_FILE, FACTS_FILE, RATES_FILE];
pub(crate) const FACTS_FILE: &str = "run.json";
pub(crate) const SUMMARY_FILE: &str = "summary.md";
pub(crate) const RATES_FILE: &str = "win_rates.csv";

/// The text of each of the [`REPORT_FILES`]. The page shows some games of the finished `record`.
pub(crate) fn report_texts(
    results: &Results,
    game: &dyn AnyGame,
    record: &Path,
    forfeits: &StoredForfeits,
    jobs: Option<NonZeroUsize>,
) -> io::Result<[String; REPORT_FILES.len()]> {
    Ok([
        pages::page(results, game, record, forfeits, jobs)?,
        pages::summary(results, forfeits),
        json_line(&RunFacts::of(results)),
        results.csv(),
    ])
}

impl Results {
    /// The text of `win_rates.csv`, which `--format csv` prints.
    pub fn csv(&self) -> String {
        rates::csv(self)
    }

    /// One JSON object for each row, a line each, as `--format json` prints them.
    pub fn json(&self) -> String {
        rates::json(self)
    }

    /// The text of `ratings.csv`, with the players of the [ranking](Self::ranking).
    pub fn ratings_csv(&self) -> String {
        ranking::csv(&self.ranking)
    }

    /// The text of `places.csv`, if the games had three or more seats.
    pub fn places_csv(&self) -> Option<String> {
        Some(places::csv(&self.ranking, self.plan.seats?))
    }

    /// The gates as JUnit XML, which `--junit` writes.
    pub fn junit(&self) -> String {
        crate::report::junit::xml(&[junit::suite(self)])
    }
}

/// The table for people that `replay tournament` prints, without colour.
impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&ResultsText { results: self, is_coloured: false }.text())
    }
}
