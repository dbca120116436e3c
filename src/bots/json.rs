//! The runner's side of our own protocol: one JSON object a line, each answered by one.
//! `docs/bots.md` specifies it.

mod wants;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use self::wants::Part;
pub(super) use self::wants::Wants;
use super::fault::BotFault;
use super::move_list::MoveList;
use super::process::Process;
use super::program::Greeting;
use super::request::MoveRequest;
use super::settings::BotSettings;
use crate::game::player::Note;
use crate::game::{AnyState, Ending, Figures, Outcome, Seat};
use crate::matches::Answer;

/// It is raised only by a change that would break a bot. New keys are no such change.
pub(super) const VERSION: u64 = 1;

/// The `limits` of a turn. Only those that apply are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TurnLimits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) movetime_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) clock_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) increment_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) moves_to_go: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) timeout_ms: Option<u64>,
}

/// A turn or the end of a game, but for its start and its moves, which are spelt already.
#[derive(Default, Serialize)]
struct Message {
    r#type: &'static str,
    #[serde(flatten)]
    result: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<TurnLimits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Figures>,
    #[serde(skip)]
    has_start: bool,
}

#[derive(Serialize)]
struct GameResult {
    outcome: Outcome,
    reason: Option<&'static str>,
}

impl Message {
    /// Appends its line, with the moves that the bot wants.
    fn write(&self, history: &MoveList, wants: &Wants, text: &mut String) {
        text.push_str(&serde_json::to_string(self).expect("every key is a string"));
        text.pop();
        if self.has_start {
            text.extend([",\"start\":", history.quoted_start()]);
        }
        if wants.has(Part::Moves) {
            text.extend([",\"moves\":[", history.moves(), "]"]);
        }
        if wants.has(Part::NewMoves) {
            text.extend([",\"new_moves\":[", history.new_moves(), "]"]);
        }
        text.push_str("}\n");
    }
}

pub(super) fn handshake(
    process: &mut Process,
    game: &str,
    settings: &BotSettings,
) -> Result<Greeting, BotFault> {
    let options = settings.options.iter().map(|(name, value)| (name.to_owned(), value.into()));
    let options: Map<String, Value> = options.collect();
    let hello = json!({"type": "hello", "version": VERSION, "game": game, "options": options});
    let wants = Wants::read(&wait_until_ready(process, &format!("{hello}\n"), settings)?);
    Ok(Greeting { warnings: wants.warnings(), wants, ..Greeting::default() })
}

pub(super) fn begin_game(process: &mut Process, settings: &BotSettings) -> Result<(), BotFault> {
    wait_until_ready(process, "{\"type\":\"new-game\"}\n", settings).map(drop)
}

/// Skips everything before `ready`, so nothing that is left over is taken for a move.
pub(super) fn wait_until_ready(
    process: &mut Process,
    text: &str,
    settings: &BotSettings,
) -> Result<Value, BotFault> {
    let mut answer = Value::Null;
    process.exchange(text, r#"`{"ready": true}`"#, settings.startup_timeout, &mut |line| {
        answer = serde_json::from_str(line).unwrap_or_default();
        answer["ready"] == true
    })?;
    Ok(answer)
}

pub(super) fn is_answer(line: &str) -> bool {
    line.starts_with('{')
}

pub(super) fn ask(
    process: &mut Process,
    request: &MoveRequest,
    wants: &Wants,
    text: &mut String,
) -> Result<Answer, BotFault> {
    let MoveRequest { turn, history, timeout, .. } = *request;
    let board = (wants.has(Part::Board) || wants.has(Part::Rows)).then(|| turn.state.board());
    let message = Message {
        r#type: "turn",
        result: None,
        seat: wants.has(Part::Seat).then(|| turn.state.to_move().index()),
        seed: wants.has(Part::Seed).then_some(turn.seed),
        limits: wants.has(Part::Limits).then(|| limits(request)),
        legal: wants.has(Part::Legal).then(|| turn.state.rules().listed_moves()),
        rows: board
            .as_ref()
            .filter(|_| wants.has(Part::Rows))
            .map(|it| history.rows(turn.state, it)),
        board: board.filter(|_| wants.has(Part::Board)),
        state: wants.has(Part::State).then(|| turn.state.figures()),
        has_start: wants.has(Part::Start),
    };
    message.write(history, wants, text);
    let mut answer = String::new();
    process.exchange(text, r#"`{"move": ...}`"#, timeout, &mut |line| {
        line.clone_into(&mut answer);
        is_answer(line)
    })?;
    let BotReply { chosen, note } = read(&answer).ok_or_else(|| {
        BotFault::Illegal(format!(
            r#"answered `{answer}`, which is not JSON like {{"move": "..."}}"#
        ))
    })?;
    request.check_answer(chosen.as_deref(), note)
}

/// The line that tells the bot in `seat` how its game has ended.
pub(super) fn game_over(
    state: &dyn AnyState,
    ending: Ending,
    seat: Seat,
    history: &MoveList,
    wants: &Wants,
) -> String {
    let (board, mut text) = (state.board(), String::new());
    let message = Message {
        r#type: "game-over",
        result: Some(GameResult { outcome: ending.outcome(), reason: ending.reason() }),
        seat: Some(seat.index()),
        rows: Some(history.rows(state, &board)),
        board: Some(board),
        state: Some(state.figures()),
        ..Message::default()
    };
    message.write(history, wants, &mut text);
    text
}

/// Reads `text` as all that a bot might say, and gives whether it holds an answer.
#[cfg(any(test, feature = "_fuzzing"))]
pub(super) fn read_anything(text: &str) -> bool {
    let greetings = text.lines().filter_map(|line| serde_json::from_str(line).ok());
    greetings.for_each(|answer| drop(Wants::read(&answer).warnings()));
    let notes: Vec<_> = text.lines().filter_map(read).map(|reply| reply.note.clipped()).collect();
    assert!(notes.iter().all(|note| !note.to_string().contains('\n')));
    !notes.is_empty()
}

fn limits(MoveRequest { search, clock, timeout, .. }: &MoveRequest) -> TurnLimits {
    let milliseconds = |time: Duration| time.as_millis() as u64;
    TurnLimits {
        nodes: search.nodes,
        depth: search.depth,
        movetime_ms: search.movetime.map(milliseconds),
        clock_ms: clock.map(|clock| milliseconds(clock.left())),
        increment_ms: clock.map(|clock| milliseconds(clock.increment())),
        moves_to_go: clock.and_then(|clock| clock.moves_to_go()).map(u64::from),
        timeout_ms: Some(milliseconds(*timeout)),
    }
}

/// What a bot says to a turn, before it is checked.
#[derive(Debug, PartialEq, Eq)]
struct BotReply {
    chosen: Option<String>,
    note: Note,
}

fn read(line: &str) -> Option<BotReply> {
    let answer: Value = serde_json::from_str(line).ok()?;
    let chosen = match answer.get("move")? {
        Value::Null => None,
        chosen => Some(chosen.as_str()?.to_owned()),
    };
    // Casts saturate, so no number is refused.
    let number = |key| answer[key].as_f64().map(f64::round);
    let note = Note {
        score: number("score").map(|score| score as i32),
        mate: number("mate").map(|moves| moves as i32),
        depth: number("depth").map(|depth| depth as u32),
        nodes: number("nodes").map(|nodes| nodes as u64),
        comment: answer["comment"].as_str().map(String::from),
        ..Note::default()
    };
    Some(BotReply { chosen, note })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_needs_a_move_and_may_have_a_score_and_other_keys() {
        let scored = BotReply {
            chosen: Some("a1".into()),
            note: Note { score: Some(i32::MIN), ..Note::default() },
        };
        assert_eq!(read(r#"{"move": "a1", "score": -1e30, "pv": []}"#), Some(scored));
        assert_eq!(
            read(r#"{"move": null}"#),
            Some(BotReply { chosen: None, note: Note::default() })
        );
        for line in ["{}", r#"{"move": 3}"#, "{'move': 'a1'}", &r#"{"move":"#.repeat(9_999)] {
            assert_eq!(read(line), None);
        }
    }
}
