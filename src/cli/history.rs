//! `replay history DIR...`

use std::io::{self, Write};
use std::path::PathBuf;

use super::output::write_file;
use super::{Status, status};
use crate::ratings::HistorySpec;
use crate::ratings::history::MaxDrop;
use crate::report::Format;
use crate::support::write_guard::{FileKind, WriteGuard};
use crate::terminal::notice;

/// Follow the win rates of result folders from run to run
///
/// Example: replay history nights/* --html history.html --max-drop 0.05
#[derive(clap::Args)]
pub(super) struct Args {
    /// Result folders, the oldest first. Each needs only its win_rates.csv and run.json
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write a web page that plots each win rate
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Fail if the last run's win rate or score lies more than R below the earlier runs, and chance
    /// does not explain that. With NAME, follow only that player
    #[arg(long, value_name = "[NAME=]R")]
    max_drop: Option<MaxDrop>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let spec = HistorySpec { folders: args.folders.clone(), max_drop: args.max_drop.clone() };
    let history = spec.run()?;
    if let Some(path) = &args.html {
        WriteGuard::reading(spec.inputs()).claim("--html", path, FileKind::HISTORY_PAGE)?;
        write_file(path, &history.html())?;
    }
    let text = match args.format {
        Format::Text => history.to_string(),
        Format::Csv => history.csv(),
        Format::Json => history.json(),
    };
    if args.format != Format::Text
        && let Some(line) = history.gate_line()
    {
        notice(line);
    }
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => Ok(history.verdict().into()),
        Err(error) if history.gate().is_some() => status::of_unfinished_check(error.into()),
        Err(error) => Err(error.into()),
    }
}
