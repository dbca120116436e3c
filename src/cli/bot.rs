//! `replay bot GAME PLAYER`

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use serde_json::Value;

use super::Status;
use crate::erased::{TextPlayer, with_text_player};
use crate::limits::RECORD_LINE_BYTES;
use crate::players::Assignment;
use crate::players::bot::BotServer;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::text::Lines;

/// Run a built-in player as an outside bot, on standard input and output
///
/// It speaks the protocol of `cmd:` bots, and for chess also UCI; the first line tells which.
///
/// Example: replay tournament chess smart 'old=uci:./old/replay bot chess smart'
#[derive(clap::Args)]
pub(super) struct Args {
    /// The game's name
    game: String,
    /// `random`, `smart`, or a kind of the game's own
    player: String,
    /// A setting of the player; it outranks the limits that a runner sends
    #[arg(long, value_name = "KEY=V")]
    with: Vec<Assignment>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let settings = Settings::from_iter(&args.with);
    let server = BotServer::new(registry.game(&args.game)?, &args.player, settings)?;
    server.serve(requests(io::stdin()), &mut io::stdout()).map(|()| Status::Done)
}

pub(super) fn serve_any_game(
    registry: &Registry,
    player: Arc<dyn TextPlayer>,
) -> anyhow::Result<()> {
    const KIND: &str = "served";
    let mut first = String::new();
    while first.trim().is_empty() && io::stdin().read_line(&mut first)? > 0 {}
    let hello =
        serde_json::from_str::<Value>(first.trim_start_matches('\u{feff}')).unwrap_or_default();
    let speaks_uci = registry.games().iter().find(|game| game.facts().speaks_uci);
    let game = registry
        .game(hello["game"].as_str().or(speaks_uci.map(|game| game.name())).unwrap_or_default())?;
    let server = BotServer::new(with_text_player(&*game, KIND, player), KIND, Settings::new())?;
    server.serve(requests(Cursor::new(first).chain(io::stdin())), &mut io::stdout())
}

fn requests(input: impl Read + Send + 'static) -> Lines {
    Lines::new("standard input", input).with_limit(RECORD_LINE_BYTES)
}
