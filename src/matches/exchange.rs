//! Asking a match's players for moves as text, and keeping what they say beside the moves.

use super::adjudication::Streaks;
use super::{Answer, AnyPlayer, AnyTurn, Incident, MatchEnd, MatchSetup, PlayerError};
use crate::game::player::{Decision, Note};
use crate::game::{AnyState, Ending};

/// What is gathered while players are asked through text.
pub(super) struct Exchange<'a, 'p> {
    setup: &'a MatchSetup<'a>,
    sides: &'a mut [&'p mut dyn AnyPlayer],
    pub(super) streaks: Streaks,
    notes: Option<Vec<Note>>,
    incident: Option<Box<Incident>>,
    failure: Option<PlayerError>,
}

impl<'a, 'p> Exchange<'a, 'p> {
    pub(super) fn new(
        setup: &'a MatchSetup,
        sides: &'a mut [&'p mut dyn AnyPlayer],
        opening_plies: usize,
    ) -> Self {
        Self {
            setup,
            sides,
            streaks: Streaks::new(setup.limits.adjudication),
            notes: setup.notes.map(|_| vec![Note::of_opening(); opening_plies]),
            incident: None,
            failure: None,
        }
    }

    /// The decision of `side`, unless the match cannot go on.
    pub(super) fn ask(&mut self, side: usize, state: &dyn AnyState) -> Option<Decision<String>> {
        let answer = match self.answer_of(side, state) {
            Ok(answer) => answer,
            Err(failure) => {
                self.failure = Some(failure);
                return None;
            }
        };
        if let Some(notes) = &mut self.notes {
            notes.push(answer.stored_note(self.setup.notes));
        }
        self.streaks.note(side, answer.score, state.plies());
        self.incident = answer.incident;
        Some(answer.decision)
    }

    fn answer_of(&mut self, side: usize, state: &dyn AnyState) -> Result<Answer, PlayerError> {
        let setup = self.setup;
        let turn = AnyTurn {
            max_plies: Some(setup.limits.max_plies),
            opponents_time: self.sides.get(side ^ 1).and_then(|other| other.time_left()),
            ..AnyTurn::new(state, setup.player_seeds[side], setup.cancel)
        };
        let answer = self.sides[side].choose(&turn)?;
        // A search that was cut short must not decide a game.
        if setup.cancel.is_cancelled() { Err(PlayerError::Cancelled) } else { Ok(answer) }
    }

    pub(super) fn finish(mut self, ending: Ending, plies: usize) -> Result<MatchEnd, PlayerError> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        if let Some(notes) = &mut self.notes {
            notes.truncate(plies);
        }
        let incidents = Vec::from_iter(self.incident.map(|boxed| *boxed));
        Ok(MatchEnd { ending, incidents, notes: self.notes })
    }
}
