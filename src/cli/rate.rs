//! `replay rate SOURCE...`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::Jobs;
use super::output::{note, warn, write_file};
use super::{Status, files};
use crate::games::Registry;
use crate::ratings::RatingSpec;
use crate::record::plan::PlayerElo;
use crate::record::record_in;
use crate::report::Format;
use crate::support::write_guard::{FileKind, WriteGuard};

/// Fit one rating list to the games of result folders, records and PGN files
///
/// Example: replay rate results/league results/newcomer --anchor random=0
#[derive(clap::Args)]
pub(super) struct Args {
    /// Result folders, records or PGN files. A game that is given twice counts once
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Fix one player's rating [default: the mean of all ratings is 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<PlayerElo>,
    /// Rank without this player and its games
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// Treat players with the same name as one, even if their commands or settings differ
    #[arg(long)]
    trust_names: bool,
    /// Write a web page with the ranking and the cross-table
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let spec = RatingSpec {
        sources: args.sources.clone(),
        anchor: args.anchor.clone(),
        excluded: args.exclude.clone(),
        trusts_names: args.trust_names,
        jobs: args.jobs.jobs,
    };
    if let Some(path) = &args.html {
        let sources = args.sources.iter().flat_map(|source| [source.clone(), record_in(source)]);
        WriteGuard::reading(sources).claim("--html", path, FileKind::RATING_PAGE)?;
    }
    let ratings = spec.run_opening(registry, &files::games)?;
    for text in ratings.notes() {
        note(text);
    }
    for text in ratings.warnings() {
        warn(&text);
    }
    if let Some(path) = &args.html {
        write_file(path, &ratings.html())?;
    }
    let text = match args.format {
        Format::Text => ratings.to_string(),
        Format::Csv => ratings.csv(),
        Format::Json => ratings.json(),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Done)
}
