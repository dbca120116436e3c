//! What came of a scenario, as a line of text, CSV or JSON, or a JUnit case.

use std::io::{self, Write};

use serde::Serialize;

use super::ScenarioError;
use crate::game::{Outcome, StateHash};
use crate::replay::AnyPlayed;
use crate::report::Format;
use crate::report::cells::text_cell;
use crate::report::junit::{Case, CaseStatus};
use crate::support::text::{json_line, printable};

/// How a scenario came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    Passed,
    Failed,
    Undecided,
    /// It could not be run.
    Error,
}

impl Grade {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
            Self::Error => "not run",
        }
    }
}

/// One run of a scenario.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) grade: Grade,
    /// The first game that failed, or else the first game.
    pub(super) sample: Option<GameFigures>,
    pub(super) detail: String,
    /// Whether an error ended the run.
    pub(crate) is_broken: bool,
}

impl Finding {
    pub(crate) fn broken(grade: Grade, error: &ScenarioError) -> Self {
        let detail = match error {
            ScenarioError::Input(error) => error.summary(),
            ScenarioError::Aborted(cause) => cause.clone(),
        };
        Self { grade, sample: None, detail, is_broken: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GameFigures {
    outcome: Outcome,
    actions: usize,
    rejected: u64,
    hash: StateHash,
}

impl GameFigures {
    pub(super) fn of(played: &dyn AnyPlayed) -> Self {
        Self {
            outcome: played.ending().outcome(),
            actions: played.schedule().len(),
            rejected: played.rejected(),
            hash: played.hash(),
        }
    }
}

/// A finding as it is printed.
#[derive(Debug, Serialize)]
pub(crate) struct ScenarioRow {
    scenario: String,
    folder: Option<String>,
    ok: bool,
    status: Grade,
    outcome: Option<Outcome>,
    actions: Option<usize>,
    rejected: Option<u64>,
    hash: Option<StateHash>,
    detail: String,
}

impl ScenarioRow {
    pub(crate) const CSV_HEADER: &str =
        "scenario,folder,ok,status,outcome,actions,rejected,hash,detail";

    pub(crate) fn new(scenario: &str, folder: Option<String>, finding: Finding) -> Self {
        let Finding { grade, sample, detail, .. } = finding;
        Self {
            scenario: scenario.into(),
            folder,
            ok: grade == Grade::Passed,
            status: grade,
            outcome: sample.map(|game| game.outcome),
            actions: sample.map(|game| game.actions),
            rejected: sample.map(|game| game.rejected),
            hash: sample.map(|game| game.hash),
            detail,
        }
    }

    pub(crate) fn case(&self) -> Case {
        let status = match self.status {
            Grade::Passed => CaseStatus::Passed,
            Grade::Failed => CaseStatus::Failed,
            Grade::Undecided | Grade::Error => CaseStatus::Error,
        };
        Case {
            name: self.folder.as_ref().unwrap_or(&self.scenario).clone(),
            status,
            details: self.detail.clone(),
        }
    }

    pub(crate) fn line(self, format: Format) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        match format {
            Format::Text => {
                let mark = if self.ok { "ok".into() } else { self.status.name().to_uppercase() };
                let folder = self.folder.map(|folder| format!(" [{folder}]")).unwrap_or_default();
                writeln!(
                    line,
                    "{}",
                    printable(&format!("{mark:7} {}{folder}: {}", self.scenario, self.detail))
                )?;
            }
            Format::Json => line.extend(json_line(&self).bytes()),
            Format::Csv => {
                let cell = |text: String| text_cell(&text).into_owned();
                let row = Self {
                    scenario: cell(self.scenario),
                    folder: self.folder.map(cell),
                    detail: cell(self.detail),
                    ..self
                };
                let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(&mut line);
                table.serialize(row)?;
                table.flush()?;
            }
        }
        Ok(line)
    }
}
