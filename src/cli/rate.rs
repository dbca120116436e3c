//! `replay rate SOURCE...`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::Jobs;
use super::{Status, files};
use crate::games::Registry;
use crate::ratings::league::{League, LeagueOptions};
use crate::record::plan::PlayerElo;
use crate::record::{GameFile, record_in};
use crate::report::Format;
use crate::support::text::{has_extension, list, name_when_open, printable};
use crate::support::write_guard::is_same_file;
use crate::terminal::notice;
use crate::tournament::report::ranking;

/// Fit one rating list to the games of result folders, records and PGN files
///
/// Example: replay rate results/league results/newcomer --anchor random=0
#[derive(clap::Args)]
pub(super) struct Args {
    /// Result folders, records or PGN files; a game that is given twice counts once
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Fix one player's rating [default: the mean is 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<PlayerElo>,
    /// Rate players of one name as one, even where the records give them other commands or settings
    #[arg(long)]
    trust_names: bool,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let is_pgn = |path: &PathBuf| has_extension(&name_when_open(path), "pgn");
    let mut paths: Vec<PathBuf> = Vec::new();
    for path in args.sources.iter().map(|source| record_in(source)) {
        // Games without moves cannot be known again, but their file can.
        if is_pgn(&path) && paths.iter().any(|earlier| is_same_file(earlier, &path)) {
            notice(format_args!(
                "note: {} is given twice, and read once",
                printable(&path.to_string_lossy())
            ));
        } else {
            paths.push(path);
        }
    }
    let mut league = League::new(LeagueOptions {
        has_records: paths.len() > 1 && !paths.iter().all(is_pgn),
        trusts_names: args.trust_names,
        jobs: args.jobs.or_cores(),
    });
    for path in &paths {
        league.add(GameFile::open(files::games(path)?)?, registry)?;
    }
    let ranking = league.ranking(args.anchor.as_ref())?;
    league.notes().iter().for_each(|note| notice(format_args!("note: {}", printable(note))));
    let groups =
        ranking::groups(&ranking).map(|group| list(group.iter().map(|it| &it.player), "and"));
    if let groups @ [_, _, ..] = &Vec::from_iter(groups)[..] {
        let groups = printable(&groups.join("; ")).into_owned();
        notice(format_args!(
            "warning: these groups never met, so their ratings cannot be compared: {groups}"
        ));
    }
    let text = match args.format {
        Format::Text => ranking::text(&ranking),
        Format::Csv => ranking::csv(&ranking),
        Format::Json => ranking::json(&ranking),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Done)
}
