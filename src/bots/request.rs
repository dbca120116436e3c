//! A request for a move, before it is spelt in a protocol.

use std::time::Duration;

use super::clock::Clock;
use super::fault::BotFault;
use super::move_list::MoveList;
use super::search_limits::SearchLimits;
use crate::game::player::{Decision, Note};
use crate::matches::{Answer, AnyTurn};

/// The score of a mate, which passes every bound that adjudication takes.
const MATE: i32 = 1_000_000;

/// What either protocol tells a bot that is to move.
pub(super) struct MoveRequest<'a> {
    pub(super) turn: &'a AnyTurn<'a>,
    pub(super) history: &'a MoveList,
    pub(super) search: SearchLimits,
    pub(super) clock: Option<Clock>,
    pub(super) timeout: Duration,
}

impl MoveRequest<'_> {
    /// Only a listed move is taken, though the rules may let a file do more, such as undo.
    pub(super) fn check_answer(
        &self,
        chosen: Option<&str>,
        note: Note,
    ) -> Result<Answer, BotFault> {
        let state = self.turn.state;
        let decision = match chosen {
            None if !state.facts().has_turns() => Decision::NoMove,
            None => return Err(BotFault::Illegal("offered no move, though it had one".into())),
            Some(text) => match state.rules().listed_text(text) {
                Some(listed) => Decision::Play(listed),
                None => {
                    return Err(BotFault::Illegal(format!("played `{text}`, which is not legal")));
                }
            },
        };
        let score = match note.mate {
            Some(1..) => Some(MATE),
            Some(_) => Some(-MATE),
            None => note.score,
        };
        Ok(Answer { score, note, ..decision.into() })
    }
}
