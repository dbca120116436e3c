//! What came of all the scenarios of a run.

use std::fmt::{self, Display};
use std::ops::Range;

use super::ScenarioStatus::{Failed, NotRun, Passed, Undecided};
use super::{ScenarioRow, ScenarioStatus};
use crate::report::Format;
use crate::report::junit::{self, Suite};
use crate::support::text::{list, plural};

/// What came of some scenarios. It displays as the text that `replay run` prints.
#[derive(Debug)]
pub struct ScenarioResults {
    rows: Vec<ScenarioRow>,
    /// The places of each file's rows. Every file has at least one.
    files: Vec<Range<usize>>,
}

impl ScenarioResults {
    pub(super) fn empty() -> Self {
        Self { rows: Vec::new(), files: Vec::new() }
    }

    pub(super) fn add_file(&mut self, rows: Vec<ScenarioRow>) {
        let first = self.rows.len();
        self.rows.extend(rows);
        self.files.push(first..self.rows.len());
    }

    /// A row for each scenario, or for each of its folders, in the order in which they were run.
    pub fn rows(&self) -> &[ScenarioRow] {
        &self.rows
    }

    /// The worst status of any row. From the worst, they are not run, failed, undecided and passed.
    pub fn status(&self) -> ScenarioStatus {
        let worst_first = [NotRun, Failed, Undecided];
        worst_first.into_iter().find(|&status| self.count(status) > 0).unwrap_or(Passed)
    }

    /// How many rows have this `status`.
    pub fn count(&self, status: ScenarioStatus) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// What `--format csv` prints.
    pub fn csv(&self) -> String {
        ScenarioRow::CSV_HEADER.to_owned() + &self.lines(Format::Csv)
    }

    /// What `--format json` prints: an object for each row, one a line.
    pub fn json(&self) -> String {
        self.lines(Format::Json)
    }

    /// What `--junit` writes: a suite for each scenario, and a case for each row.
    pub fn junit(&self) -> String {
        let mut suites = Vec::new();
        for places in &self.files {
            let rows = &self.rows[places.clone()];
            let cases = rows.iter().map(ScenarioRow::junit_case).collect();
            suites.push(Suite { name: rows[0].scenario().into(), cases });
        }
        junit::xml(&suites)
    }

    /// Such as `3 scenarios: 2 passed and 1 failed`.
    pub(crate) fn totals(&self) -> String {
        let mut counts = Vec::new();
        for status in [Passed, Failed, Undecided, NotRun] {
            let count = self.count(status);
            if count > 0 {
                counts.push(format!("{count} {status}"));
            }
        }
        format!("{}: {}", plural(self.rows.len(), "scenario"), list(counts, "and"))
    }

    fn lines(&self, format: Format) -> String {
        self.rows.iter().map(|row| row.line(format)).collect()
    }
}

impl Display for ScenarioResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n{}", self.lines(Format::Text), self.totals())
    }
}
