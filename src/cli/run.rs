//! `replay run SCENARIO_OR_FOLDER...`

mod folder_list;
mod lookup;

use std::io::{self, Write};
use std::path::PathBuf;

use self::folder_list::FolderList;
use self::lookup::ScenarioLookup;
use super::junit::Junit;
use super::options::Jobs;
use super::progress::ProgressDisplay;
use super::{Status, status};
use crate::games::Registry;
use crate::report::Format;
use crate::scenario::{
    PreparedScenarios, ScenarioError, ScenarioObserver, ScenarioResults, ScenarioRow,
    ScenarioStatus,
};
use crate::support::cancel::CancelToken;
use crate::terminal::notice;
use crate::tournament::Observer;

/// Run the replays, explorations and tournaments of TOML files, and check what they expect
///
/// Example: replay run scenarios --junit scenarios.xml
#[derive(clap::Args)]
pub(super) struct Args {
    /// TOML files, or folders of them
    #[arg(required = true, value_name = "SCENARIO_OR_FOLDER")]
    paths: Vec<PathBuf>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    junit: Junit,
    #[command(flatten)]
    jobs: Jobs,
    /// List the result folders, for the GitHub action of this same release
    #[arg(long, value_name = "FILE", hide = true)]
    folder_list: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let mut lookup = ScenarioLookup::default();
    let scenarios = PreparedScenarios::new(lookup.read_all(&args.paths)?);
    args.claim_outputs(&scenarios, registry)?;
    let mut printer =
        RowPrinter { format: args.format, first_error: None, folders: FolderList::default() };
    let printed = printer.run(&scenarios, registry, args.jobs);
    if let Some(path) = &args.folder_list {
        printer.folders.write(path)?;
    }
    let results = match printed {
        Ok(results) => results,
        Err(error) => return status::of_unfinished_check(error.into()),
    };
    args.junit.write(&results.junit())?;
    Ok(match results.status() {
        ScenarioStatus::Passed => Status::Done,
        ScenarioStatus::Failed => Status::Failed,
        ScenarioStatus::Undecided => Status::Undecided,
        ScenarioStatus::NotRun => printer.first_error.unwrap_or(Status::Aborted),
    })
}

impl Args {
    fn claim_outputs(
        &self,
        scenarios: &PreparedScenarios,
        registry: &Registry,
    ) -> anyhow::Result<()> {
        if !self.junit.is_given() && self.folder_list.is_none() {
            return Ok(());
        }
        let mut guard = scenarios.guard_of_all_files(registry);
        self.junit.claim(&mut guard)?;
        if let Some(path) = &self.folder_list {
            FolderList::claim(path, &mut guard)?;
        }
        Ok(())
    }
}

/// Prints each row as soon as it is ready.
struct RowPrinter {
    format: Format,
    /// The status of the first scenario that could not be run.
    first_error: Option<Status>,
    folders: FolderList,
}

impl RowPrinter {
    fn run(
        &mut self,
        scenarios: &PreparedScenarios,
        registry: &Registry,
        jobs: Jobs,
    ) -> io::Result<ScenarioResults> {
        if self.format == Format::Csv {
            io::stdout().write_all(ScenarioRow::CSV_HEADER.as_bytes())?;
        }
        let results = scenarios.run(registry, jobs.jobs, self)?;
        match self.format {
            Format::Text => writeln!(io::stdout(), "\n{}", results.totals())?,
            Format::Csv | Format::Json => notice(results.totals()),
        }
        Ok(results)
    }
}

impl ScenarioObserver for RowPrinter {
    fn row(&mut self, row: &ScenarioRow) -> io::Result<()> {
        if row.status() == ScenarioStatus::NotRun
            && let Some(error) = row.error()
        {
            let status = status::report(&failure(error));
            self.first_error.get_or_insert(status);
        }
        self.folders.add(row);
        io::stdout().write_all(row.line(self.format).as_bytes())
    }

    fn tournament(&mut self) -> Box<dyn Observer> {
        Box::new(ProgressDisplay::new(CancelToken::new()))
    }
}

/// Unwraps the error, so that its cause decides the status.
fn failure(error: &ScenarioError) -> anyhow::Error {
    match error {
        ScenarioError::Input(error) => error.clone().into(),
        ScenarioError::Io(error) => anyhow::anyhow!("{error}"),
    }
}
