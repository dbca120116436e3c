//! `replay bot GAME PLAYER`

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use serde_json::Value;

use super::Status;
use crate::bots::{Assignment, BotServer, ServeError};
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::matches::{AnyPlayerKind, TextPlayer, find_kind};
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines};

/// Run a built-in player as an outside bot, on standard input and output
///
/// It speaks the protocol of `cmd:` bots, and for chess also UCI. It tells the two apart by the
/// first line that it reads.
///
/// Example: replay tournament chess smart 'old=uci:./old/replay bot chess smart'
#[derive(clap::Args)]
pub(super) struct Args {
    /// The game's name
    game: String,
    /// `random`, `smart`, or another of the game's built-in players
    player: String,
    /// A setting of the player, which overrides any limit that the runner sends
    #[arg(long, value_name = "KEY=V")]
    with: Vec<Assignment>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let settings = Settings::from_iter(&args.with);
    let game = registry.game(&args.game)?;
    let kind = find_kind(game.player_kinds(), &args.player)?.clone();
    serve(BotServer::new(game, kind, settings)?, io::stdin())?;
    Ok(Status::Done)
}

pub(super) fn serve_any_game(
    registry: &Registry,
    player: Arc<dyn TextPlayer>,
) -> anyhow::Result<()> {
    let mut first_line = String::new();
    while first_line.trim().is_empty() {
        if io::stdin().read_line(&mut first_line)? == 0 {
            break;
        }
    }
    let game = game_of_greeting(&first_line, registry)?;
    let kind = AnyPlayerKind::of_text_player("served", player);
    let server = BotServer::new(game, kind, Settings::new())?;
    serve(server, Cursor::new(first_line).chain(io::stdin()))
}

/// The game that a runner's first `line` names. A line that names none is taken for UCI.
fn game_of_greeting(line: &str, registry: &Registry) -> Result<Arc<dyn AnyGame>, InputError> {
    let hello: Value =
        serde_json::from_str(line.trim_start_matches('\u{feff}')).unwrap_or_default();
    let uci_game = registry.games().iter().find(|game| game.facts().speaks_uci);
    let name = hello["game"].as_str().or(uci_game.map(|game| game.name()));
    registry.game(name.unwrap_or_default())
}

fn serve(server: BotServer, input: impl Read + Send + 'static) -> anyhow::Result<()> {
    let requests = Lines::new("standard input", input).with_limit(RECORD_LINE_BYTES);
    server.serve(requests, &mut io::stdout()).map_err(|error| match error {
        ServeError::Input(error) => error.into(),
        ServeError::Io(error) => error.into(),
    })
}
