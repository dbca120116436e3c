//! `replay history DIR...`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::{Status, status};
use crate::history::run::Run;
use crate::history::{History, MaxDrop};
use crate::plan::find_player;
use crate::report::pages::history_page;
use crate::report::tournament::REPORT_FILES;
use crate::report::{Format, history as report};
use crate::results::Verdict;
use crate::text::printable;
use crate::view::notice;
use crate::write_guard::{FileKind, OutputFile, WriteGuard};

/// Follow the win rates of result folders from run to run
///
/// Example: replay history nights/* --html history.html --max-drop 0.05
#[derive(clap::Args)]
pub(super) struct Args {
    /// Result folders, the oldest first; win_rates.csv and summary.md are all that is read
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write a page that plots each rate
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Fail if a win rate of the last run is more than R below those before it, beyond chance
    #[arg(long, value_name = "[NAME=]R")]
    max_drop: Option<MaxDrop>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let runs =
        args.folders.iter().map(|folder| Run::read(folder)).collect::<Result<Vec<_>, _>>()?;
    let mut names = Vec::from_iter(
        runs.last().into_iter().flat_map(|run| &run.rows).map(|row| row.player.as_str()),
    );
    names.sort_unstable();
    names.dedup();
    let named = args.max_drop.as_ref().and_then(|gate| gate.player.as_deref());
    let player = named
        .map(|name| find_player(&names, name))
        .transpose()
        .map_err(|error| error.within("--max-drop"))?;
    let history = History::new(&runs, player.map(|place| names[place]));
    let gate = args.max_drop.as_ref().map(|most| report::gate(&history, most));
    if let Some(path) = &args.html {
        let inputs =
            args.folders.iter().flat_map(|folder| REPORT_FILES.map(|name| folder.join(name)));
        WriteGuard::reading(inputs).claim("--html", path, FileKind::WEB_PAGE)?;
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
        (printed, gate) => Ok(printed
            .map(|()| Status::of_check(gate.is_none_or(|it| it.verdict == Verdict::Passed)))?),
    }
}
