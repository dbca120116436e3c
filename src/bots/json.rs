//! The runner's side of our own protocol: one JSON object a line, each answered by one.
//! `docs/bots.md` specifies it.

mod limits;
mod message;
mod reply;
mod wants;

use serde_json::{Value, json};

pub(super) use self::limits::TurnLimits;
use self::message::Message;
pub(super) use self::wants::Wants;
use super::fault::{Awaited, BotFault};
use super::greeting::Greeting;
use super::move_list::MoveList;
use super::process::Process;
use super::request::MoveRequest;
use super::settings::BotSettings;
use crate::game::{AnyState, Ending, Seat};
use crate::matches::Answer;
use crate::support::settings::Settings;

/// It is raised only by a change that would break a bot. New keys are no such change.
pub(super) const VERSION: u64 = 1;

pub(super) fn handshake(
    process: &mut Process,
    game: &str,
    settings: &BotSettings,
) -> Result<Greeting, BotFault> {
    let options = as_object(settings.options.iter());
    let hello = json!({"type": "hello", "version": VERSION, "game": game, "options": options});
    let answer = wait_until_ready(process, &format!("{hello}\n"), settings)?;
    let wants = Wants::read(&answer);
    Ok(Greeting { warnings: wants.warnings(), wants, ..Greeting::default() })
}

/// The `changed` options take the place of those in `settings`.
pub(super) fn begin_game(
    process: &mut Process,
    settings: &BotSettings,
    wants: &Wants,
    changed: &Settings,
) -> Result<(), BotFault> {
    let mut message = json!({"type": "new-game"});
    if wants.has_options() {
        message["options"] = as_object(settings.options.iter().chain(changed.iter()));
    }
    wait_until_ready(process, &format!("{message}\n"), settings)?;
    Ok(())
}

fn as_object<'a>(options: impl Iterator<Item = (&'a str, &'a str)>) -> Value {
    options.collect()
}

/// Skips everything before `ready`, so nothing that is left over is taken for a move.
pub(super) fn wait_until_ready(
    process: &mut Process,
    text: &str,
    settings: &BotSettings,
) -> Result<Value, BotFault> {
    let mut answer = Value::Null;
    process.exchange(text, Awaited::JsonReady, settings.startup_timeout, &mut |line| {
        answer = serde_json::from_str(line).unwrap_or_default();
        answer["ready"] == true
    })?;
    Ok(answer)
}

pub(super) fn is_answer(line: &str) -> bool {
    line.starts_with('{')
}

/// Spells the request in `text`, sends it, and waits for the move.
pub(super) fn ask(
    process: &mut Process,
    request: &MoveRequest,
    wants: &Wants,
    text: &mut String,
) -> Result<Answer, BotFault> {
    Message::turn(request, wants).write(request.history, wants, text);
    let mut answer = String::new();
    process.exchange(text, Awaited::JsonMove, request.timeout, &mut |line| {
        line.clone_into(&mut answer);
        is_answer(line)
    })?;
    let Some(reply) = reply::read(&answer) else {
        let what = format!(r#"answered `{answer}`, which is not JSON like {{"move": "..."}}"#);
        return Err(BotFault::Illegal(what));
    };
    request.check_answer(reply.chosen.as_deref(), reply.note)
}

/// The line that tells the bot in `seat` how its game has ended.
pub(super) fn game_over(
    state: &dyn AnyState,
    ending: Ending,
    seat: Seat,
    history: &MoveList,
    wants: &Wants,
) -> String {
    let mut text = String::new();
    Message::game_over(state, ending, seat, history).write(history, wants, &mut text);
    text
}

/// Reads `text` as all that a bot might say, and gives whether it holds an answer.
#[cfg(any(test, feature = "_fuzzing"))]
pub(super) fn read_anything(text: &str) -> bool {
    let mut has_answer = false;
    for line in text.lines() {
        if let Ok(greeting) = serde_json::from_str(line) {
            Wants::read(&greeting).warnings();
        }
        if let Some(reply) = reply::read(line) {
            assert!(!reply.note.clipped().to_string().contains('\n'));
            has_answer = true;
        }
    }
    has_answer
}
