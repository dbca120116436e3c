//! The [`AnyState`] of every [`Game`].

use std::any::Any;
use std::borrow::Cow;

use super::rules::listed;
use super::{AnyHistory, AnyRules, AnyState, AnyView, MoveError, StateParts};
use crate::game::{Ending, Figures, Game, GameFacts, Progress, Seat, StateHash};
use crate::support::settings::Settings;

/// A play of `G`. It may borrow its positions, so that generic code can show one to other code
/// without a copy.
pub(crate) struct TypedState<'a, G: Game> {
    pub(crate) start: Cow<'a, G>,
    pub(crate) game: Cow<'a, G>,
    pub(crate) moves: Vec<G::Move>,
    pub(crate) other_seats: OtherSeats,
}

/// The plies that were not made by the seat to move, in order, each with its seat.
#[derive(Clone, Default)]
pub(crate) struct OtherSeats(pub(crate) Vec<(usize, Seat)>);

impl OtherSeats {
    pub(super) fn at(&self, ply: usize) -> Option<Seat> {
        let place = self.0.binary_search_by_key(&ply, |&(own, _)| own).ok()?;
        let (_, seat) = self.0[place];
        Some(seat)
    }

    fn push(&mut self, ply: usize, seat: Seat) {
        self.0.push((ply, seat));
    }

    /// Keeps what belongs to the first `plies`.
    fn truncate(&mut self, plies: usize) {
        self.0.retain(|&(ply, _)| ply < plies);
    }
}

impl<'a, G: Game> TypedState<'a, G> {
    pub(crate) fn boxed(start: G) -> Box<dyn AnyState> {
        Box::new(TypedState::new(Cow::<G>::Owned(start)))
    }

    /// A state that starts from `start`.
    pub(crate) fn new(start: Cow<'a, G>) -> Self {
        Self { game: start.clone(), start, moves: Vec::new(), other_seats: OtherSeats::default() }
    }

    pub(super) fn owned(&self) -> TypedState<'static, G> {
        TypedState {
            start: Cow::Owned(G::clone(&self.start)),
            game: Cow::Owned(G::clone(&self.game)),
            moves: self.moves.clone(),
            other_seats: self.other_seats.clone(),
        }
    }

    /// Plays a move that is known to be legal.
    pub(super) fn advance(&mut self, seat: Seat, legal: G::Move) {
        let was_to_move = self.game.to_move();
        self.game.to_mut().play_unchecked(seat, legal);
        self.note_move(seat, was_to_move, legal);
    }

    /// Plays the action that `text` spells, without asking whether `seat` may act.
    pub(super) fn play_unasked(&mut self, seat: Seat, text: &str) -> Result<(), MoveError> {
        let was_to_move = self.game.to_move();
        let legal = play_text(self.game.to_mut(), seat, text)?;
        self.note_move(seat, was_to_move, legal);
        Ok(())
    }

    fn note_move(&mut self, seat: Seat, was_to_move: Seat, legal: G::Move) {
        if seat != was_to_move {
            self.other_seats.push(self.moves.len(), seat);
        }
        self.moves.push(legal);
    }

    /// The moves that the rules list for `seat`.
    pub(crate) fn listed(&self, seat: Seat) -> Vec<G::Move> {
        listed(&*self.game, seat)
    }
}

pub(super) fn play_text<G: Game>(
    game: &mut G,
    seat: Seat,
    text: &str,
) -> Result<G::Move, MoveError> {
    let action = game.parse_action(text.trim())?;
    game.play(seat, action).map_err(|why| MoveError::Illegal(why.to_string()))
}

/// `value` in its own type. States and players of different games never meet.
pub(crate) fn downcast<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("both belong to one game")
}

impl<G: Game> AnyState for TypedState<'_, G> {
    fn facts(&self) -> &'static GameFacts {
        GameFacts::of::<G>()
    }

    fn seats(&self) -> Vec<Seat> {
        self.game.seats()
    }

    fn to_move(&self) -> Seat {
        self.game.to_move()
    }

    fn for_each_legal_move(&self, seat: Seat, visit: &mut dyn FnMut(&str)) {
        if <dyn AnyState>::check_may_act(self, seat).is_err() {
            return;
        }
        let mut text = String::new();
        for legal in self.listed(seat) {
            text.clear();
            G::write_action(legal.into(), &mut text);
            visit(&text);
        }
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<(), MoveError> {
        <dyn AnyState>::check_may_act(self, seat)?;
        self.play_unasked(seat, text)
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn move_text(&self, ply: usize) -> Option<String> {
        self.moves.get(ply).copied().map(G::action_text)
    }

    fn rewind(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.other_seats.truncate(plies);
        let game = self.game.to_mut();
        game.clone_from(&self.start);
        for (ply, &legal) in self.moves.iter().enumerate() {
            let seat = self.other_seats.at(ply).unwrap_or(game.to_move());
            game.play_unchecked(seat, legal);
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.start.to_mut().reseed(seed);
        self.rewind(0);
    }

    fn start_text(&self) -> String {
        self.start.start_text()
    }

    fn settings(&self) -> Settings {
        self.start.settings()
    }

    fn board(&self) -> Vec<String> {
        self.game.board()
    }

    fn figures(&self) -> Figures {
        self.game.figures()
    }

    fn progress(&self) -> Option<Progress> {
        self.game.progress(&self.start)
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&*self.game)
    }

    fn as_any(&self) -> &dyn Any {
        &*self.game
    }

    fn snapshot(&self) -> String {
        self.to_snapshot()
    }

    fn clone_box(&self) -> Box<dyn AnyState> {
        Box::new(self.owned())
    }
}

impl<G: Game> StateParts for TypedState<'_, G> {
    fn rules(&self) -> &dyn AnyRules {
        &*self.game
    }

    fn view(&self) -> &dyn AnyView {
        &*self.game
    }

    fn history(&self) -> &dyn AnyHistory {
        self
    }

    fn history_mut(&mut self) -> &mut dyn AnyHistory {
        self
    }
}
