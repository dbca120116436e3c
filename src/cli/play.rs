//! `replay play GAME [MAP | SETTING...]`

mod outside;
mod saving;
mod seating;
mod start;

use std::path::Path;
use std::sync::Arc;

use self::saving::SaveFlags;
use self::seating::PlayerFlags;
use self::start::StartFlags;
use super::options::Seed;
use super::{Status, interrupt};
use crate::bots::{self, bot_files};
use crate::erased::AnyGame;
use crate::game::is_outside_game;
use crate::games::Registry;
use crate::support::cancel::CancelToken;
use crate::support::text::InputError;
use crate::support::write_guard::WriteGuard;
use crate::terminal::{InteractiveGame, console, screen};

const EXAMPLES: &str = "\
Examples:
  replay play chess                         you are White against `smart`
  replay play jeson-mor 9 1 3 2             size, protection, region and capacity
  replay play ysyl --white easy --black human
  replay play sokoban map02.map --save-actions mine
  replay play chess --black uci:stockfish --with stockfish:nodes=500";

/// Play a game yourself
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, such as `chess`, or rules:COMMAND
    game: String,
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    players: PlayerFlags,
    /// The seats of a game that is another program [default: its least]
    #[arg(long, value_name = "N")]
    seats: Option<u64>,
    /// The seed of the computer's choices
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    /// Type your moves line by line, without the full screen
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    save: SaveFlags,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    if is_outside_game(&args.game) {
        return outside::run(args, registry);
    }
    if args.seats.is_some() {
        return Err(InputError::new("--seats needs a game that is another program").into());
    }
    let rules = args.rules(registry)?;
    let seed = args.seed.map(Seed::resolve);
    let start = args.start.read(&*rules, seed)?;
    let players = args.players.seat(&*rules, &*start.state)?;
    let mut game = InteractiveGame::new(rules.clone(), start.state, players, seed.unwrap_or(0));
    let outputs = args.save.claim(&game, &*rules, &mut args.guard_of_inputs())?;
    let stop = interrupt::defer();
    // Whatever cuts the game short, what was played is kept.
    let played = args.play(&mut game, &stop);
    let kept = outputs.fill_from(&game, &start.name);
    drop(game);
    // A bot that is still thinking would outlive the game.
    bots::kill_all_before_exit();
    kept.write()?;
    played?;
    Ok(if stop.is_cancelled() { Status::Interrupted } else { Status::Done })
}

impl Args {
    fn rules(&self, registry: &Registry) -> Result<Arc<dyn AnyGame>, InputError> {
        registry.game(&self.game).map_err(|error| match registry.claiming(Path::new(&self.game)) {
            Some(game) => error.with_hint(format!("replay play {} {}", game.name(), self.game)),
            None => error,
        })
    }

    fn guard_of_inputs(&self) -> WriteGuard {
        let mut guard = WriteGuard::reading(self.start.files());
        guard.add_inputs(self.players.words().flat_map(|player| bot_files(player, Path::new(""))));
        guard
    }

    fn play(&self, game: &mut InteractiveGame, stop: &CancelToken) -> anyhow::Result<()> {
        if self.plain || !screen::is_available() {
            return console::run(game, stop);
        }
        interrupt::before_exit(screen::abandon);
        screen::play(game, stop)?;
        Ok(console::print_result(game)?)
    }
}
