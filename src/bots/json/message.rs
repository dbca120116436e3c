//! The lines that describe a game to a bot: a turn, and the end of the game.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;

use super::limits::TurnLimits;
use super::wants::{Part, Wants};
use crate::bots::move_list::MoveList;
use crate::bots::request::MoveRequest;
use crate::game::{AnyState, Ending, Figures, Outcome, Seat};

/// The start and the moves are not among the fields, since the [`MoveList`] has spelt them already.
#[derive(Default, Serialize)]
pub(super) struct Message<'a> {
    r#type: &'static str,
    #[serde(flatten)]
    result: Option<GameResult<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<TurnLimits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Legal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State<'a>>,
    #[serde(skip)]
    has_start: bool,
    /// Whether the game keeps its start and its moves from the players.
    #[serde(skip)]
    is_hidden: bool,
}

#[derive(Serialize)]
struct GameResult<'a> {
    outcome: Outcome,
    reason: Option<Cow<'static, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<&'a [u8]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Legal {
    Listed(Vec<String>),
    AnyText,
}

impl Legal {
    fn of(state: &dyn AnyState) -> Self {
        match state.outside() {
            Some(outside) if outside.takes_any_text() => Self::AnyText,
            _ => Self::Listed(state.rules().listed_moves()),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum State<'a> {
    Figures(Figures),
    OfReferee(Option<&'a RawValue>),
}

impl<'a> State<'a> {
    fn of(state: &'a dyn AnyState) -> Self {
        match state.outside() {
            Some(outside) => Self::OfReferee(outside.referee_state()),
            None => Self::Figures(state.figures()),
        }
    }
}

/// Only a game that is another program can have more than two, so only that tells them.
fn seats(state: &dyn AnyState) -> Option<usize> {
    state.outside().map(|_| state.seats().len())
}

impl<'a> Message<'a> {
    /// The parts of a turn that the bot `wants`.
    pub(super) fn turn(request: &MoveRequest<'a>, wants: &Wants) -> Self {
        let state = request.turn.state;
        let mut message = Self {
            r#type: "turn",
            seat: wants.has(Part::Seat).then(|| state.to_move().index()),
            seats: if wants.has(Part::Seats) { seats(state) } else { None },
            seed: wants.has(Part::Seed).then_some(request.turn.seed),
            limits: wants.has(Part::Limits).then(|| TurnLimits::of(request)),
            legal: wants.has(Part::Legal).then(|| Legal::of(state)),
            state: wants.has(Part::State).then(|| State::of(state)),
            has_start: wants.has(Part::Start),
            is_hidden: state.facts().is_hidden(),
            ..Self::default()
        };
        if wants.has(Part::Board) || wants.has(Part::Rows) {
            let board = state.board();
            message.rows = wants.has(Part::Rows).then(|| request.history.rows(state, &board));
            message.board = wants.has(Part::Board).then_some(board);
        }
        message
    }

    /// How the game has ended, for the bot in `seat`.
    pub(super) fn game_over(
        state: &'a dyn AnyState,
        ending: Ending,
        seat: Seat,
        history: &MoveList,
    ) -> Self {
        let board = state.board();
        let result = GameResult {
            outcome: ending.outcome(),
            reason: state.reason_for(ending),
            ranks: state.placing().map(|placing| &placing.ranks[..]),
        };
        Self {
            r#type: "game-over",
            result: Some(result),
            seat: Some(seat.index()),
            seats: seats(state),
            rows: Some(history.rows(state, &board)),
            board: Some(board),
            state: Some(State::of(state)),
            is_hidden: state.facts().is_hidden(),
            ..Self::default()
        }
    }

    /// Appends its line, with the moves that the bot wants.
    pub(super) fn write(&self, history: &MoveList, wants: &Wants, text: &mut String) {
        text.push_str(&serde_json::to_string(self).expect("every key is a string"));
        if !self.is_hidden {
            // The object is opened again, for the keys that follow.
            text.pop();
            self.write_history(history, wants, text);
            text.push('}');
        }
        text.push('\n');
    }

    fn write_history(&self, history: &MoveList, wants: &Wants, text: &mut String) {
        if self.has_start {
            text.extend([",\"start\":", history.quoted_start()]);
        }
        if wants.has(Part::Moves) {
            text.extend([",\"moves\":[", history.moves(), "]"]);
        }
        if wants.has(Part::NewMoves) {
            text.extend([",\"new_moves\":[", history.new_moves(), "]"]);
        }
    }
}
