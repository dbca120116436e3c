//! The starts of a game whose type is chosen at run time.

use super::{AnyState, Game, GameFacts, Notation, Start, TypedState};
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source};

/// A game's name and constants, and the ways to begin a play of it. It is the part of
/// [`AnyGame`](crate::erased::AnyGame) on which all the others build.
pub trait AnyStarts: Send + Sync {
    /// Its names, its seating and its other constants.
    fn facts(&self) -> &'static GameFacts;

    /// Its name on the command line and in records.
    fn name(&self) -> &'static str {
        self.facts().name
    }

    /// The start that is used when no map is given.
    ///
    /// # Errors
    /// If the value of one of its [settings](GameFacts::settings) is not allowed.
    fn standard(&self, settings: &Settings) -> Result<Box<dyn AnyState>, InputError>;

    /// The starts from which a run draws one by its seed, if `settings` ask for a random start, as
    /// they can in Chess960. Otherwise there are none.
    fn drawn_starts(&self, settings: &Settings) -> Vec<Start<Box<dyn AnyState>>>;

    /// Reads one start.
    ///
    /// # Errors
    /// If the text is not a playable start.
    fn parse(&self, source: &Source) -> Result<Box<dyn AnyState>, InputError>;

    /// Reads every start of a collection or an opening book. There is at least one item, and a
    /// bad start does not hide the others.
    fn parse_all(&self, source: &Source) -> Vec<Result<Start<Box<dyn AnyState>>, InputError>>;

    /// Reads a state back from the text that [`AnyState::snapshot`] gave.
    ///
    /// # Errors
    /// If it is damaged, or of another game.
    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, InputError>;
}

/// A value that stands for the type of a [`Game`]. Each feature declares a trait with what it needs
/// of a game, and implements that trait for every `OfType`.
pub(crate) trait OfType: Send + Sync {
    type Game: Game;
}

impl<T: OfType> AnyStarts for T {
    fn facts(&self) -> &'static GameFacts {
        GameFacts::of::<T::Game>()
    }

    fn standard(&self, settings: &Settings) -> Result<Box<dyn AnyState>, InputError> {
        T::Game::standard(settings).map(TypedState::boxed)
    }

    fn drawn_starts(&self, settings: &Settings) -> Vec<Start<Box<dyn AnyState>>> {
        T::Game::drawn_starts(settings).into_iter().map(Start::erased).collect()
    }

    fn parse(&self, source: &Source) -> Result<Box<dyn AnyState>, InputError> {
        T::Game::parse(source).map(TypedState::boxed)
    }

    fn parse_all(&self, source: &Source) -> Vec<Result<Start<Box<dyn AnyState>>, InputError>> {
        T::Game::parse_all(source).into_iter().map(|start| start.map(Start::erased)).collect()
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, InputError> {
        Ok(Box::new(TypedState::<T::Game>::from_snapshot(snapshot)?))
    }
}

impl<G: Game> Start<G> {
    pub(super) fn erased(self) -> Start<Box<dyn AnyState>> {
        Start { game: TypedState::boxed(self.game), title: self.title }
    }
}
