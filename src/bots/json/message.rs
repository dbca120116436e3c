//! The lines that describe a game to a bot: a turn, and the end of the game.

use serde::Serialize;

use super::limits::TurnLimits;
use super::wants::{Part, Wants};
use crate::bots::move_list::MoveList;
use crate::bots::request::MoveRequest;
use crate::game::{AnyState, Ending, Figures, Outcome, Seat};

/// The start and the moves are not among the fields, since the [`MoveList`] has spelt them already.
#[derive(Default, Serialize)]
pub(super) struct Message {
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
    /// The parts of a turn that the bot `wants`.
    pub(super) fn turn(request: &MoveRequest, wants: &Wants) -> Self {
        let state = request.turn.state;
        let mut message = Self {
            r#type: "turn",
            seat: wants.has(Part::Seat).then(|| state.to_move().index()),
            seed: wants.has(Part::Seed).then_some(request.turn.seed),
            limits: wants.has(Part::Limits).then(|| TurnLimits::of(request)),
            legal: wants.has(Part::Legal).then(|| state.rules().listed_moves()),
            state: wants.has(Part::State).then(|| state.figures()),
            has_start: wants.has(Part::Start),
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
        state: &dyn AnyState,
        ending: Ending,
        seat: Seat,
        history: &MoveList,
    ) -> Self {
        let board = state.board();
        Self {
            r#type: "game-over",
            result: Some(GameResult { outcome: ending.outcome(), reason: ending.reason() }),
            seat: Some(seat.index()),
            rows: Some(history.rows(state, &board)),
            board: Some(board),
            state: Some(state.figures()),
            ..Self::default()
        }
    }

    /// Appends its line, with the moves that the bot wants.
    pub(super) fn write(&self, history: &MoveList, wants: &Wants, text: &mut String) {
        text.push_str(&serde_json::to_string(self).expect("every key is a string"));
        // The object is opened again, for the keys that follow.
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
