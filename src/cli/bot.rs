//! `replay bot GAME PLAYER`

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use serde_json::Value;

use super::Status;
use crate::bots::{Assignment, BotServer, ServeError};
use crate::games::Registry;
use crate::matches::{AnyPlayerKind, TextPlayer, find_kind};
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::settings::Settings;
use crate::support::text::Lines;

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
    let game = registry.game(&args.game)?;
    let kind = find_kind(game.player_kinds(), &args.player)?.clone();
    serve(BotServer::new(game, kind, settings)?, io::stdin())?;
    Ok(Status::Done)
}

pub(super) fn serve_any_game(
    registry: &Registry,
    player: Arc<dyn TextPlayer>,
) -> anyhow::Result<()> {
    let mut first = String::new();
    while first.trim().is_empty() && io::stdin().read_line(&mut first)? > 0 {}
    let hello =
        serde_json::from_str::<Value>(first.trim_start_matches('\u{feff}')).unwrap_or_default();
    let speaks_uci = registry.games().iter().find(|game| game.facts().speaks_uci);
    let game = registry
        .game(hello["game"].as_str().or(speaks_uci.map(|game| game.name())).unwrap_or_default())?;
    let kind = AnyPlayerKind::of_text_player("served", player);
    serve(BotServer::new(game, kind, Settings::new())?, Cursor::new(first).chain(io::stdin()))
}

fn serve(server: BotServer, input: impl Read + Send + 'static) -> anyhow::Result<()> {
    let requests = Lines::new("standard input", input).with_limit(RECORD_LINE_BYTES);
    server.serve(requests, &mut io::stdout()).map_err(|error| match error {
        ServeError::Input(error) => error.into(),
        ServeError::Io(error) => error.into(),
    })
}
