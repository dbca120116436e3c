//! `replay perft POSITION DEPTH`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::files::MAPS;
use super::options::{Jobs, MapFlags};
use super::{Status, files};
use crate::erased::AnyGame;
use crate::game::{AnyState, PerftCounts};
use crate::games::Registry;
use crate::support::limits::PERFT_DEPTH;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source};

/// Count the legal sequences of DEPTH plies from a position, in a game with turns
///
/// Example: replay perft kiwipete.fen 4 --divide
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file, or a game's name for its standard start. With --game, it may be a position such as
    /// a FEN
    position: PathBuf,
    /// How many plies to look ahead
    #[arg(allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(PERFT_DEPTH)))]
    depth: u32,
    /// Also print the count for each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    map_flags: MapFlags,
    #[command(flatten)]
    jobs: Jobs,
}

/// What POSITION stands for.
struct Position {
    game: Arc<dyn AnyGame>,
    /// Absent for the game's standard start.
    text: Option<Source>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let start = args.start(registry)?;
    let counts = PerftCounts::of(&*start, args.depth, args.jobs.or_cores())?;
    let mut lines = Vec::new();
    if args.divide {
        lines.extend(counts.by_first_move.iter().map(|it| format!("{} {}\n", it.text, it.count)));
        lines.sort();
    }
    lines.push(format!("{}\n", counts.total));
    io::stdout().write_all(lines.concat().as_bytes())?;
    Ok(Status::Done)
}

impl Args {
    fn start(&self, registry: &Registry) -> Result<Box<dyn AnyState>, InputError> {
        let Position { game, text } = self.position(registry)?;
        if !game.facts().has_turns() {
            let cause =
                format!("perft needs a game with turns, and {} has none", game.facts().title);
            let hint = "the file's extension tells its game, and --game overrides it";
            return Err(InputError::new(cause).with_hint(hint));
        }
        match text {
            Some(text) => game.read_start(&text, self.map_flags.level),
            None => game.standard(&Settings::new()),
        }
    }

    fn position(&self, registry: &Registry) -> Result<Position, InputError> {
        let typed = self.position.to_string_lossy();
        let flagged_game = self.map_flags.game.as_deref();
        let is_file = MAPS.on_disk(&self.position).is_some_and(|path| !path.is_dir());
        if !is_file && let Ok(game) = registry.game(&typed) {
            return Ok(Position { game, text: None });
        }
        let is_spelt_out = !is_file && typed.contains(' ') && self.position.extension().is_none();
        if !is_spelt_out {
            let game = registry.for_file(&self.position, flagged_game)?;
            return Ok(Position { game, text: Some(files::map(&self.position)?) });
        }
        let Some(name) = flagged_game else {
            let hint = "to give the position itself, add --game";
            return Err(MAPS.missing(&self.position).with_hint(hint));
        };
        Ok(Position { game: registry.game(name)?, text: Some(Source::new("POSITION", typed)) })
    }
}
