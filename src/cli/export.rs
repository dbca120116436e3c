//! `replay export FILE...`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{Status, files};
use crate::games::Registry;
use crate::record::Reader;
use crate::report::ply_rows::{self, PlyFormat};
use crate::support::text::ErrorKind;
use crate::terminal::notice;

/// Print a row for each move of stored games, with the position before it
///
/// Example: replay export results/nightly --format json
#[derive(clap::Args)]
pub(super) struct Args {
    /// Records, result folders, PGN files, or Sokoban collections with solutions
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The game, where a file does not tell it
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: PlyFormat,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let (out, mut is_sound) = (&mut BufWriter::new(io::stdout().lock()), true);
    for (place, path) in args.files.iter().enumerate() {
        let (game, file) = files::game_file(path, args.game.as_deref(), registry)?;
        let (name, games) = (file.name().to_owned(), Reader::of_file(&*game, file)?);
        if place == 0 && args.format == PlyFormat::Csv {
            writeln!(out, "{}", ply_rows::COLUMNS)?;
        }
        for (position, game) in (0..).zip(games) {
            match game.fault() {
                Some(cut) if cut.file_if(ErrorKind::Unreadable).is_some() => {
                    return Err(cut.clone().into());
                }
                Some(fault) => {
                    notice(format_args!("warning: a game is left out: {}", fault.summary()));
                    is_sound = false;
                }
                None => ply_rows::write(
                    &game,
                    game.index().unwrap_or(position),
                    &name,
                    args.format,
                    out,
                )?,
            }
        }
    }
    out.flush()?;
    Ok(Status::of_check(is_sound))
}
