//! A bot's side of our own protocol.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::BotServer;
use crate::bots::json::{TurnLimits, VERSION};
use crate::game::player::Note;
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, json_line};

/// The keys of every type of request that a built-in player needs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request<'a> {
    #[serde(borrow)]
    r#type: Cow<'a, str>,
    version: u64,
    game: String,
    start: String,
    /// A runner that knows nothing of `wants` sends all of them.
    moves: Option<Vec<String>>,
    new_moves: Option<Vec<String>>,
    board: Vec<String>,
    state: Value,
    limits: TurnLimits,
    seed: u64,
}

#[derive(Default, Serialize)]
struct Reply {
    r#move: Option<String>,
    #[serde(flatten)]
    note: Note,
}

/// The line that answers `line`.
pub(super) fn answer(server: &mut BotServer, line: &str) -> Result<String, InputError> {
    let game = server.game.name();
    let request: Request = serde_json::from_str(line).map_err(|why| {
        InputError::new(format!("this is not a request of the bot protocol: {why}"))
            .with_hint(format!("a runner starts this bot, as `cmd:replay bot {game} PLAYER`"))
    })?;
    let answer = match &*request.r#type {
        "hello" => greet(server, &request)?,
        "turn" => return take_turn(server, &request),
        "new-game" => {
            server.end_game();
            server.position = None;
            json!({"ready": true})
        }
        _ => json!({"ready": true}),
    };
    Ok(format!("{answer}\n"))
}

fn greet(server: &BotServer, hello: &Request) -> Result<Value, InputError> {
    if hello.version != VERSION {
        let cause = format!("this bot speaks version {VERSION}, not {}", hello.version);
        return Err(InputError::new(cause));
    }
    let game = server.game.name();
    if hello.game != game {
        return Err(InputError::new(format!("this bot plays {game}, not `{}`", hello.game)));
    }
    let mut wants = vec!["seed", "limits", "start", "new_moves"];
    // The moves alone do not tell what chance has done.
    if !server.game.facts().is_free_of_chance {
        wants.extend(["board", "state"]);
    }
    Ok(json!({"ready": true, "wants": wants}))
}

fn take_turn(server: &mut BotServer, request: &Request) -> Result<String, InputError> {
    catch_up(server, request)?;
    let reply = match server.choose(request.limits, request.seed, &[], &CancelToken::new()) {
        Some(choice) => Reply { r#move: Some(choice.text), note: choice.note },
        None => Reply::default(),
    };
    Ok(json_line(&reply))
}

/// Brings the server's position to the one that `request` describes.
fn catch_up(server: &mut BotServer, request: &Request) -> Result<(), InputError> {
    let has_chance = !server.game.facts().is_free_of_chance;
    let sent = request.moves.as_ref().or(request.new_moves.as_ref());
    let moves: Vec<&str> = sent.into_iter().flatten().map(String::as_str).collect();
    let has_only_new_moves = request.moves.is_none() && request.new_moves.is_some();
    let (position, unplayed) = match &mut server.position {
        Some(position) if has_only_new_moves && position.start_text == request.start => {
            (position, &moves[..])
        }
        _ => server.rewind(&request.start, &moves)?,
    };
    let earlier = has_chance.then(|| position.state.clone());
    for text in unplayed {
        position.play(text)?;
    }
    if let Some(earlier) = earlier {
        position.state.history_mut().observe(&*earlier, &request.board, &request.state);
    }
    Ok(())
}
