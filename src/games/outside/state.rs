//! One play of a game that is another program, as far as the runner has seen it.
//!
//! It holds the referee's answers and knows no rules, so only a table can move it on.

mod history;
mod rules;
mod view;

use std::any::Any;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::position::{Mover, Position};
use super::referee::SeatMove;
use crate::game::{
    AnyHistory, AnyRules, AnyState, AnyView, Ending, Figures, GameFacts, MoveError, OutsidePlay,
    Placing, Progress, Seat, StateHash, StateParts,
};
use crate::support::settings::Settings;

/// A copy shares all that is large.
#[derive(Clone)]
pub(super) struct OutsideState {
    facts: &'static GameFacts,
    seats: usize,
    pub(super) map: Option<Arc<str>>,
    /// Those that a start was made with.
    settings: Settings,
    /// Before the first step.
    first: Arc<Position>,
    position: Arc<Position>,
    plies: Arc<Vec<Ply>>,
    /// The moves that have been made, but that its holder may not see.
    unseen_plies: usize,
    /// The seat for which it was drawn up.
    viewer: Option<Seat>,
    placing: Option<Placing>,
    /// Stands in for that of the last answer, where the referee was not asked.
    stored_hash: Option<StateHash>,
    /// The rows and columns that hold every board of the play, if earlier ones are kept.
    extent: [usize; 2],
}

#[derive(Clone, Debug)]
struct Ply {
    seat: Seat,
    /// It is empty for a seat that has forfeited where there is no list.
    text: String,
    /// Whether the seats after it did not move in the same step.
    ends_step: bool,
    /// Where its step has led, if that is kept.
    after: Option<Arc<Position>>,
}

impl OutsideState {
    /// A start, which no referee has seen yet.
    pub(super) fn unbegun(
        facts: &'static GameFacts,
        map: Option<Arc<str>>,
        settings: Settings,
    ) -> Self {
        let position = Arc::<Position>::default();
        Self {
            facts,
            seats: facts.outside.map_or(2, |outside| outside.seats[0]),
            map,
            settings,
            first: position.clone(),
            position,
            plies: Arc::default(),
            unseen_plies: 0,
            viewer: None,
            placing: None,
            stored_hash: None,
            extent: [0; 2],
        }
    }

    /// A new play from the same start, with so many `seats`.
    pub(super) fn begun(&self, seats: usize, position: Position) -> Self {
        let mut state = Self::unbegun(self.facts, self.map.clone(), Settings::new());
        state.seats = seats;
        state.first = Arc::new(position);
        state.position = state.first.clone();
        state
    }

    pub(super) fn position(&self) -> &Arc<Position> {
        &self.position
    }

    /// Adds a step that has led to `position`, and forgets the one before.
    pub(super) fn add_step(
        &mut self,
        moves: impl IntoIterator<Item = SeatMove>,
        position: Position,
    ) {
        let plies = Arc::make_mut(&mut self.plies);
        for SeatMove { seat, text } in moves {
            plies.push(Ply { seat, text: text.unwrap_or_default(), ends_step: false, after: None });
        }
        if let Some(last) = plies.last_mut() {
            last.ends_step = true;
        }
        self.position = Arc::new(position);
    }

    /// Keeps the position, so that the play can be shown there again.
    pub(super) fn keep_position(&mut self) {
        if let Some(last) = Arc::make_mut(&mut self.plies).last_mut() {
            last.after = Some(self.position.clone());
        }
        self.extent = self.extent_with(&self.position);
    }

    pub(super) fn end(&mut self, placing: Placing) {
        self.placing = Some(placing);
    }

    pub(super) fn with_stored_hash(self, hash: StateHash) -> Self {
        Self { stored_hash: Some(hash), ..self }
    }

    /// The moves of a step of which not all have been made.
    fn open_plies(&self) -> usize {
        self.plies.iter().rev().take_while(|ply| !ply.ends_step).count()
    }

    fn mover_to_act(&self) -> Option<&Mover> {
        match self.viewer {
            _ if self.placing.is_some() => None,
            Some(viewer) => self.position.mover(viewer),
            None => self.position.movers.get(self.open_plies()),
        }
    }

    /// As [`OutsidePlay::shown_to`].
    pub(super) fn seen_from(&self, seat: Seat) -> Self {
        let mut seen = Self { viewer: Some(seat), ..self.clone() };
        // None sees another's move of the same step.
        if let open @ 1.. = self.open_plies() {
            Arc::make_mut(&mut seen.plies).truncate(self.plies.len() - open);
        }
        if self.facts.is_hidden() {
            seen.unseen_plies = seen.plies();
            seen.plies = Arc::default();
            seen.map = None;
            seen.position = Arc::new(self.position.as_seen_from(seat));
            seen.first = seen.position.clone();
            seen.extent = [0; 2];
        }
        seen
    }
}

impl AnyState for OutsideState {
    fn facts(&self) -> &'static GameFacts {
        self.facts
    }

    fn seats(&self) -> Vec<Seat> {
        (0..self.seats as u8).map(Seat::new).collect()
    }

    fn to_move(&self) -> Seat {
        self.viewer.or(self.mover_to_act().map(|mover| mover.seat)).unwrap_or(Seat::WHITE)
    }

    fn for_each_legal_move(&self, seat: Seat, visit: &mut dyn FnMut(&str)) {
        let Some(mover) = self.mover_to_act().filter(|mover| mover.seat == seat) else { return };
        for text in mover.moves.iter().flatten() {
            visit(text);
        }
    }

    fn play(&mut self, _seat: Seat, _text: &str) -> Result<(), MoveError> {
        Err(only_referee_plays())
    }

    fn ending(&self) -> Option<Ending> {
        self.placing.as_ref().map(|placing| Ending::of_outcome(placing.outcome()))
    }

    fn plies(&self) -> usize {
        self.unseen_plies + self.plies.len()
    }

    fn move_text(&self, ply: usize) -> Option<String> {
        self.plies.get(ply).map(|ply| ply.text.clone())
    }

    fn rewind(&mut self, plies: usize) {
        if plies >= self.plies.len() {
            return;
        }
        Arc::make_mut(&mut self.plies).truncate(plies);
        self.position = match self.plies.iter().rfind(|ply| ply.ends_step) {
            Some(ply) => ply.after.clone().unwrap_or_default(),
            None => self.first.clone(),
        };
        self.placing = None;
        self.stored_hash = None;
    }

    /// The seed is the referee's, and never part of a state.
    fn reseed(&mut self, _seed: u64) {
        self.rewind(0);
    }

    fn start_text(&self) -> String {
        self.map.as_deref().unwrap_or_default().into()
    }

    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn board(&self) -> Vec<String> {
        self.position.whole.rows().to_vec()
    }

    fn figures(&self) -> Figures {
        let state = self.referee_state().and_then(|state| serde_json::from_str(state.get()).ok());
        Figures::of_json(state.unwrap_or_default())
    }

    fn progress(&self) -> Option<Progress> {
        None
    }

    fn hash(&self) -> StateHash {
        self.stored_hash.unwrap_or_else(|| self.position.hash())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    /// Nothing could restore it but the referee.
    fn snapshot(&self) -> String {
        String::new()
    }

    fn clone_box(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }
}

fn only_referee_plays() -> MoveError {
    MoveError::Illegal("only its referee can play a move of this game".into())
}

impl StateParts for OutsideState {
    fn rules(&self) -> &dyn AnyRules {
        self
    }

    fn view(&self) -> &dyn AnyView {
        self
    }

    fn history(&self) -> &dyn AnyHistory {
        self
    }

    fn history_mut(&mut self) -> &mut dyn AnyHistory {
        self
    }

    fn outside(&self) -> Option<&dyn OutsidePlay> {
        Some(self)
    }
}

impl OutsidePlay for OutsideState {
    fn placing(&self) -> Option<&Placing> {
        self.placing.as_ref()
    }

    fn takes_any_text(&self) -> bool {
        self.mover_to_act().is_some_and(|mover| mover.moves.is_none())
    }

    fn referee_state(&self) -> Option<&RawValue> {
        self.position.whole.state.as_deref()
    }

    fn shown_to(&self, seat: Seat) -> Box<dyn AnyState> {
        Box::new(self.seen_from(seat))
    }
}
