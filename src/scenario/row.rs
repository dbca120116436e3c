//! What came of a scenario, and its line of text, CSV or JSON.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::finding::Finding;
use super::{ScenarioError, ScenarioFile, ScenarioStatus};
use crate::game::{Outcome, StateHash};
use crate::report::Format;
use crate::report::cells::text_cell;
use crate::report::junit::{Case, CaseStatus};
use crate::support::text::{json_line, printable};

/// What came of one scenario, or of one of the folders that its key `each` matches.
///
/// The figures of a game are those of the first game that failed, or else of the first game.
/// A tournament and a check of frames have none.
#[derive(Debug)]
pub struct ScenarioRow {
    scenario: String,
    folder: Option<String>,
    result_folder: Option<PathBuf>,
    finding: Finding,
}

/// The columns of CSV, which are the keys of JSON too.
#[derive(Serialize)]
struct Cells<'a> {
    scenario: Cow<'a, str>,
    folder: Option<Cow<'a, str>>,
    ok: bool,
    status: ScenarioStatus,
    outcome: Option<Outcome>,
    actions: Option<usize>,
    rejected: Option<u64>,
    hash: Option<StateHash>,
    detail: Cow<'a, str>,
}

impl ScenarioRow {
    pub(crate) const CSV_HEADER: &str =
        "scenario,folder,ok,status,outcome,actions,rejected,hash,detail\n";

    pub(super) fn new(file: &ScenarioFile, folder: Option<&Path>, finding: Finding) -> Self {
        let scenario = file.scenario.as_ref().ok();
        Self {
            scenario: file.name.clone(),
            folder: folder.map(|folder| folder.display().to_string()),
            result_folder: scenario.and_then(|scenario| scenario.result_folder(folder)),
            finding,
        }
    }

    /// The path of the scenario's file.
    pub fn scenario(&self) -> &str {
        &self.scenario
    }

    /// The folder under `each`, relative to the scenario's own.
    pub fn folder(&self) -> Option<&str> {
        self.folder.as_deref()
    }

    /// How it came out.
    pub fn status(&self) -> ScenarioStatus {
        self.finding.status
    }

    /// What was found, in words.
    pub fn detail(&self) -> &str {
        &self.finding.detail
    }

    /// What ended it, if it came to no verdict.
    pub fn error(&self) -> Option<&ScenarioError> {
        self.finding.error.as_ref()
    }

    /// How the game ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.finding.game.map(|game| game.outcome)
    }

    /// How many actions the game has, with those that were rejected.
    pub fn actions(&self) -> Option<usize> {
        self.finding.game.map(|game| game.actions)
    }

    /// How many of the game's actions were rejected.
    pub fn rejected(&self) -> Option<u64> {
        self.finding.game.map(|game| game.rejected)
    }

    /// The hash of the game's last position.
    pub fn hash(&self) -> Option<StateHash> {
        self.finding.game.map(|game| game.hash)
    }

    /// The `out` of a tournament. If the row has an [`error`](Self::error), that folder may be
    /// missing or hold an earlier run.
    pub fn result_folder(&self) -> Option<&Path> {
        self.result_folder.as_deref()
    }

    /// The scenario, and then any folder in brackets.
    pub(crate) fn label(&self) -> String {
        match &self.folder {
            Some(folder) => format!("{} [{folder}]", self.scenario),
            None => self.scenario.clone(),
        }
    }

    /// It ends with a line break.
    pub(crate) fn line(&self, format: Format) -> String {
        match format {
            Format::Text => self.text_line(),
            Format::Csv => self.csv_line(),
            Format::Json => json_line(&self.cells(Cow::Borrowed)),
        }
    }

    fn text_line(&self) -> String {
        let mark = match self.status() {
            ScenarioStatus::Passed => "ok".into(),
            other => other.to_string().to_uppercase(),
        };
        let line = format!("{mark:7} {}: {}", self.label(), self.detail());
        printable(&line).into_owned() + "\n"
    }

    fn csv_line(&self) -> String {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        table.serialize(self.cells(text_cell)).expect("a row is plain data");
        let bytes = table.into_inner().expect("memory takes it all");
        String::from_utf8(bytes).expect("all cells are text")
    }

    /// `spell` makes a cell of users' text.
    fn cells<'a>(&'a self, spell: fn(&'a str) -> Cow<'a, str>) -> Cells<'a> {
        Cells {
            scenario: spell(self.scenario()),
            folder: self.folder().map(spell),
            ok: self.status() == ScenarioStatus::Passed,
            status: self.status(),
            outcome: self.outcome(),
            actions: self.actions(),
            rejected: self.rejected(),
            hash: self.hash(),
            detail: spell(self.detail()),
        }
    }

    pub(super) fn junit_case(&self) -> Case {
        let status = match self.status() {
            ScenarioStatus::Passed => CaseStatus::Passed,
            ScenarioStatus::Failed => CaseStatus::Failed,
            ScenarioStatus::Undecided | ScenarioStatus::NotRun => CaseStatus::Error,
        };
        let name = self.folder().unwrap_or(self.scenario());
        Case { name: name.into(), status, details: self.detail().into() }
    }
}
