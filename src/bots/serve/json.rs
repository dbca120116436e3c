//! A bot's side of our own protocol.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{BotServer, Limits};
use crate::bots::json::VERSION;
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
    limits: Limits,
    seed: u64,
}

#[derive(Serialize)]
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
        "hello" if request.version != VERSION => {
            let cause = format!("this bot speaks version {VERSION}, not {}", request.version);
            return Err(InputError::new(cause));
        }
        "hello" if request.game != game => {
            let cause = format!("this bot plays {game}, not `{}`", request.game);
            return Err(InputError::new(cause));
        }
        "hello" => {
            let seen =
                if server.game.facts().is_free_of_chance { &[][..] } else { &["board", "state"] };
            json!({"ready": true, "wants": ([&["seed", "limits", "start", "new_moves"], seen].concat())})
        }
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

fn take_turn(server: &mut BotServer, request: &Request) -> Result<String, InputError> {
    let is_free_of_chance = server.game.facts().is_free_of_chance;
    let moves = request.moves.as_ref().or(request.new_moves.as_ref()).into_iter().flatten();
    let moves: Vec<&str> = moves.map(String::as_str).collect();
    let has_only_new_moves = request.moves.is_none() && request.new_moves.is_some();
    let (position, rest) = match &mut server.position {
        Some(position) if has_only_new_moves && position.start_text == request.start => {
            (position, &moves[..])
        }
        _ => server.rewind(&request.start, &moves)?,
    };
    let earlier = (!is_free_of_chance).then(|| position.state.clone());
    rest.iter().try_for_each(|text| position.play(text))?;
    if let Some(earlier) = earlier {
        position.state.history_mut().observe(&*earlier, &request.board, &request.state);
    }
    let (chosen, note) =
        server.choose(request.limits, request.seed, &[], &CancelToken::new()).unzip();
    Ok(json_line(&Reply { r#move: chosen, note: note.unwrap_or_default() }))
}
