//! What a check of a bot has found.

use serde::Serialize;

use crate::report::Format;
use crate::report::cells::quoted_cell;
use crate::support::text::json_line;
use crate::tournament::results::Verdict;

/// What a [`BotCheck`](super::BotCheck) has found.
#[derive(Clone, Debug)]
pub struct BotReport {
    pub(super) rows: Vec<CheckRow>,
}

/// One thing that was checked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckRow {
    /// Its name, such as `protocol` or `repeats`.
    pub check: &'static str,
    /// Whether the bot passed. It is `None` if the check could not be made.
    pub ok: Option<bool>,
    /// What was found.
    pub detail: String,
}

impl BotReport {
    /// Each check, in the order in which they were made.
    pub fn rows(&self) -> &[CheckRow] {
        &self.rows
    }

    /// A bot fails by any fault, and is undecided if not one check could be made.
    pub fn verdict(&self) -> Verdict {
        if self.rows.iter().any(CheckRow::has_failed) {
            Verdict::Failed
        } else if self.rows.iter().all(|row| row.ok.is_none()) {
            Verdict::Undecided
        } else {
            Verdict::Passed
        }
    }

    /// The report as the command prints it.
    pub fn text(&self, format: Format) -> String {
        let header = if format == Format::Csv { "check,ok,detail\n" } else { "" };
        let lines: String = self.rows.iter().map(|row| row.line(format)).collect();
        format!("{header}{lines}")
    }
}

impl CheckRow {
    /// It has failed if there is a `fault`.
    pub(super) fn new(
        check: &'static str,
        fault: Option<String>,
        passed: impl Into<String>,
    ) -> Self {
        match fault {
            Some(fault) => Self::failed(check, fault),
            None => Self { check, ok: Some(true), detail: passed.into() },
        }
    }

    pub(super) fn failed(check: &'static str, fault: String) -> Self {
        Self { check, ok: Some(false), detail: fault }
    }

    pub(super) fn skipped(check: &'static str, why: &str) -> Self {
        Self { check, ok: None, detail: format!("not checked, since {why}") }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.ok == Some(false)
    }

    fn line(&self, format: Format) -> String {
        let Self { check, ok, detail } = self;
        match format {
            Format::Text => {
                let mark = ok.map_or("skipped", |ok| if ok { "ok" } else { "FAILED" });
                format!("{mark:7} {check}: {detail}\n")
            }
            Format::Csv => {
                let ok = ok.map(|ok| ok.to_string()).unwrap_or_default();
                format!("{check},{ok},{}\n", quoted_cell(detail))
            }
            Format::Json => json_line(self),
        }
    }
}
