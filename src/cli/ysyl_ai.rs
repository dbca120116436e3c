//! `replay ysyl-ai`: a stand-in for the original YSYL AI process, which talks through two files.

mod ai_game;
mod config;
mod file_watcher;
mod files;
mod input_file;
mod reply_file;
mod server;

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;

use self::ai_game::AiGame;
use self::config::{Difficulty, DifficultySource};
use self::file_watcher::FileWatcher;
use self::input_file::InputFile;
use self::reply_file::ReplyFile;
use self::server::AiServer;
use super::options::Seed;
use super::{Status, interrupt};
use crate::game::Seat;
use crate::support::limits::YSYL_DELAY;
use crate::support::text::printable;
use crate::support::write_guard::{FileKind, WriteGuard, resolved};
use crate::terminal::notice;

/// Play YSYL through two files, in place of the original AI process
///
/// Example: replay ysyl-ai --diff=3 src/input/in.json src/output/out.json
#[derive(clap::Args)]
pub(super) struct Args {
    /// How well it plays: 1 easy, 2 medium, 3 hard
    #[arg(long, value_name = "1|2|3", default_value = "2")]
    diff: Difficulty,
    /// The colour that it plays. As White, it makes its first move at once
    #[arg(long, value_enum, default_value = "black", ignore_case = true)]
    color: Colour,
    /// A file such as {"difficulty": 1} that overrides --diff. It is read again for every move
    #[arg(long, value_name = "PATH")]
    config: Option<PathBuf>,
    /// The seed of its choices
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
    /// Which moves it makes. With `place` it only places pieces while it has any, as the original
    /// interface requires. With `all` it makes any legal move
    #[arg(long, default_value = "place", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["place", "all"]))]
    moves: String,
    /// How long it waits at least before it answers. The original interface may freeze on a quicker
    /// answer. It draws a delayed answer only when the mouse next moves
    #[arg(long, value_name = "DURATION", default_value = "100ms", value_parser = parse_delay)]
    delay: Duration,
    /// The file to which the client writes its moves
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file that gets each outcome and reply
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Colour {
    Black,
    White,
}

fn parse_delay(text: &str) -> Result<Duration, String> {
    if let Ok(delay) = humantime::parse_duration(&text.trim().to_ascii_lowercase())
        && delay <= YSYL_DELAY
    {
        return Ok(delay);
    }
    let most = humantime::format_duration(YSYL_DELAY);
    Err(format!("expected a duration from 0 to {most} with its unit, such as 100ms"))
}

/// Plays one game, and answers until a signal ends the process.
pub(super) fn run(args: Args) -> anyhow::Result<Status> {
    let stop = interrupt::defer();
    let input = InputFile::open(&args.input)?;
    let output = ReplyFile::open(&args.output)?;
    let mut guard = WriteGuard::reading([&args.input].into_iter().chain(&args.config));
    guard.claim("OUT", &args.output, FileKind::JSON_MESSAGE).map_err(|error| {
        error.with_hint("IN and OUT must be two different files, and OUT is replaced by each reply")
    })?;
    let mut watcher = FileWatcher::new(&resolved(&args.input));
    interrupt::on_signal(watcher.waker());

    let seat = match args.color {
        Colour::White => Seat::WHITE,
        Colour::Black => Seat::BLACK,
    };
    let mut difficulty = DifficultySource::new(args.config, args.diff);
    let mut game = AiGame::new(seat, &args.moves, args.seed.resolve())?;
    if let Some(opening) = game.open(difficulty.current()) {
        output.send(&opening)?;
    }
    notice(format_args!("waiting for moves in {}", printable(&args.input.to_string_lossy())));
    AiServer { input, output, game, difficulty, delay: args.delay }.run(&mut watcher, &stop)?;
    Ok(Status::Done)
}
