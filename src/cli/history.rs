//! `replay history DIR...`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::{Status, status};
use crate::ratings::history::page::history_page;
use crate::ratings::history::{History, MaxDrop, Run, report};
use crate::report::Format;
use crate::support::text::printable;
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};
use crate::terminal::notice;
use crate::tournament::report::REPORT_FILES;

/// Follow the win rates of result folders from run to run
///
/// Example: replay history nights/* --html history.html --max-drop 0.05
#[derive(clap::Args)]
pub(super) struct Args {
    /// Result folders, the oldest first; win_rates.csv and run.json are all that is needed
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write a page that plots each rate
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Fail if a win rate or a score of the last run is more than R below those before it, beyond chance
    #[arg(long, value_name = "[NAME=]R")]
    max_drop: Option<MaxDrop>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let runs = Run::read_all(&args.folders)?;
    let player = args.max_drop.as_ref().map(|gate| gate.player(&runs)).transpose()?.flatten();
    let history = History::new(&runs, player);
    let gate = args.max_drop.as_ref().map(|gate| gate.judge(&history));
    if let Some(path) = &args.html {
        let inputs =
            args.folders.iter().flat_map(|folder| REPORT_FILES.map(|name| folder.join(name)));
        WriteGuard::reading(inputs).claim("--html", path, FileKind::HISTORY_PAGE)?;
        let written = OutputFile::write(path, &history_page(&history, gate.as_ref()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut text = match args.format {
        Format::Text => report::text(&history),
        Format::Csv => report::csv(&history),
        Format::Json => report::json(&history),
    };
    let line = gate
        .as_ref()
        .map(|it| printable(&format!("{}  {}: {}", it.verdict, it.name, it.finding)).into_owned());
    match line {
        Some(line) if args.format == Format::Text => text += &format!("\n{line}\n"),
        line => line.into_iter().for_each(notice),
    }
    match (io::stdout().write_all(text.as_bytes()), gate) {
        (Err(error), Some(_)) => status::of_unfinished_check(error.into()),
        (printed, gate) => Ok(printed.map(|()| gate.map_or(Status::Done, |it| it.verdict.into()))?),
    }
}
