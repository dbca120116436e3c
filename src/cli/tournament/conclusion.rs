//! What `tournament`, `merge` and `tune` share: how a run's end is told.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use crate::cli::Status;
use crate::cli::junit::Junit;
use crate::record::plan::Gates;
use crate::report::Format;
use crate::support::text::printable;
use crate::support::write_guard::WriteGuard;
use crate::terminal::{Stream, notice};
use crate::tournament::TournamentError;
use crate::tournament::report::text::ResultsText;
use crate::tournament::results::Results;
use crate::tuning::TuningResults;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct OutputFlags {
    /// What is printed; for a tournament, csv is what win_rates.csv holds
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    junit: Junit,
}

impl OutputFlags {
    /// Claims the JUnit file, and finds out before a long run whether it can be written.
    pub(in crate::cli) fn claim(&self, guard: &mut WriteGuard) -> anyhow::Result<()> {
        self.junit.claim(guard)
    }

    /// Prints the results and gives their status.
    pub(in crate::cli) fn conclude(
        &self,
        results: &Results,
        folder: Option<&Path>,
    ) -> anyhow::Result<Status> {
        print(&match self.format {
            Format::Text => coloured_text(results),
            Format::Csv => results.csv(),
            Format::Json => results.json(),
        })?;
        self.judge(results, folder)
    }

    /// The same for a tuning, whose check has the gates.
    pub(in crate::cli) fn conclude_tuning(
        &self,
        results: &TuningResults,
        folder: Option<&Path>,
    ) -> anyhow::Result<Status> {
        print(&match self.format {
            Format::Text => results.text_of_tuning(),
            Format::Csv => results.csv(),
            Format::Json => results.json(),
        })?;
        let Some(check) = results.check() else { return Ok(Status::Interrupted) };
        if self.format == Format::Text {
            print(&coloured_text(check))?;
        }
        self.judge(check, folder)
    }

    /// Tells what the printed results leave out, and gives their status.
    fn judge(&self, results: &Results, folder: Option<&Path>) -> anyhow::Result<Status> {
        self.junit.write(&results.junit())?;
        if self.format != Format::Text {
            for warning in results.warnings() {
                notice(format_args!("warning: {}", printable(&warning)));
            }
            let gates = ResultsText { results, is_coloured: false }.gates();
            for line in gates.lines() {
                notice(line);
            }
        }
        if let Some(note) = results.top_of_book_note() {
            notice(format_args!("note: {}", printable(&note)));
        }
        if results.is_interrupted {
            return Ok(Status::Interrupted);
        }
        if results.plan.shard.is_some() && results.plan.gates != Gates::default() {
            notice("note: a shard judges no gate; `replay merge` does");
        }
        if let Some(folder) = folder {
            notice(format_args!("results are in {}", printable(&folder.to_string_lossy())));
        }
        Ok(results.verdict().into())
    }
}

fn coloured_text(results: &Results) -> String {
    ResultsText { results, is_coloured: Stream::Stdout.wants_colour() }.text()
}

/// A reader that has gone away must not turn a failed gate into a success.
fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the results"),
    }
}

/// Unwraps a tournament's error, so that its cause decides the status.
pub(in crate::cli) fn failure(error: TournamentError) -> anyhow::Error {
    match error {
        TournamentError::Input(error) => error.into(),
        TournamentError::Io(error) => error.into(),
    }
}
