//! `replay export FILE...`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::output::warn;
use super::{Status, files};
use crate::games::Registry;
use crate::record::{Reader, Sifted};
use crate::report::ply_rows::{self, PlyFormat};

/// Print a row for each move of stored games, with the position before the move
///
/// Example: replay export results/nightly --format json
#[derive(clap::Args)]
pub(super) struct Args {
    /// Records, result folders, PGN files, or Sokoban collections with solutions
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The game, for a file whose extension does not tell it, or a record's referee as rules:COMMAND
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: PlyFormat,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let mut are_all_sound = true;
    for (place, path) in args.files.iter().enumerate() {
        let (rules, file) = files::game_file(path, args.game.as_deref(), registry)?;
        let name = file.name().to_owned();
        let games = Reader::of_file(&*rules, file)?;
        if place == 0 && args.format == PlyFormat::Csv {
            writeln!(out, "{}", ply_rows::COLUMNS)?;
        }
        for sifted in games.sifted() {
            match sifted? {
                Sifted::Sound { index, game } => {
                    ply_rows::write(&game, index, &name, args.format, out)?;
                }
                Sifted::Faulty(fault) => {
                    warn(&format!("a game is left out: {}", fault.summary()));
                    are_all_sound = false;
                }
            }
        }
    }
    out.flush()?;
    Ok(Status::of_check(are_all_sound))
}
