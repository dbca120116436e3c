//! A play by action ids, without its game's type.

mod player;

use std::any::Any;
use std::borrow::Cow;

pub(crate) use self::player::{EncodedPlayer, EncodedPlayerKind};
use super::{AnyState, TypedState, downcast};
use crate::game::{Encoding, Game, Seat, Spaces};
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A state that is stepped and observed through its game's [`Encoding`]. Its methods trust their
/// caller to ask for moves only while the game goes on, and only of a seat that may act.
pub(crate) trait EncodedPlay: Any + Send + Sync {
    fn state(&self) -> &dyn AnyState;

    fn spaces(&self) -> Spaces;

    /// Begins again from the position of `start`, with this seed of the game's own chance.
    fn restart(&mut self, start: &dyn AnyState, chance: u64);

    /// Reads its state back from the text that [`AnyState::snapshot`] gave.
    fn restore(&mut self, snapshot: &str) -> Result<(), InputError>;

    /// The id and the text of each legal move of `seat`.
    fn legal_actions(&self, seat: Seat) -> Vec<(usize, String)>;

    /// Lists the legal moves of `seat` for the next [`step`](Self::step), and appends their `ids`.
    fn list(&mut self, seat: Seat, ids: &mut Vec<usize>);

    /// Plays the move at this place in the list. Without one, only time passes.
    fn step(&mut self, seat: Seat, place: Option<usize>) -> EncodedStep;

    fn observe(&self, seat: Seat, spaces: &Spaces, observation: &mut [u8]);

    /// The game's own player of this name.
    fn player_kind(
        &self,
        name: &str,
        settings: &Settings,
    ) -> Result<Box<dyn EncodedPlayerKind>, InputError>;
}

pub(crate) struct EncodedStep {
    /// For the agent.
    pub(crate) reward: f64,
    pub(crate) ends_game: bool,
}

pub(super) fn of<G: Game>(position: &G) -> Option<Box<dyn EncodedPlay>> {
    G::ENCODING?;
    let state = TypedState::new(Cow::<G>::Owned(position.clone()));
    Some(Box::new(TypedPlay { state, legal: Vec::new() }))
}

struct TypedPlay<G: Game> {
    state: TypedState<'static, G>,
    /// The moves that were last listed.
    legal: Vec<G::Move>,
}

/// A constant, so that its methods are called directly.
fn encoding<G: Game>() -> &'static dyn Encoding<G> {
    G::ENCODING.expect("a game without one has no encoded play")
}

impl<G: Game> TypedPlay<G> {
    fn id_of(&self, legal: G::Move) -> usize {
        encoding::<G>().action_id(&self.state.game, legal)
    }

    fn worth(&self, seat: Seat) -> f64 {
        encoding::<G>().worth(&self.state.game, seat)
    }
}

impl<G: Game> EncodedPlay for TypedPlay<G> {
    fn state(&self) -> &dyn AnyState {
        &self.state
    }

    fn spaces(&self) -> Spaces {
        encoding::<G>().spaces(&self.state.game)
    }

    fn restart(&mut self, start: &dyn AnyState, chance: u64) {
        self.state.start.to_mut().clone_from(downcast(start.as_any()));
        self.state.reseed(chance);
    }

    fn restore(&mut self, snapshot: &str) -> Result<(), InputError> {
        self.state = TypedState::from_snapshot(snapshot)?;
        Ok(())
    }

    fn legal_actions(&self, seat: Seat) -> Vec<(usize, String)> {
        let listed = self.state.listed(seat).into_iter();
        listed.map(|legal| (self.id_of(legal), G::action_text(legal))).collect()
    }

    fn list(&mut self, seat: Seat, ids: &mut Vec<usize>) {
        self.legal.clear();
        self.state.game.legal_moves(seat, &mut self.legal);
        ids.extend(self.legal.iter().map(|&legal| self.id_of(legal)));
    }

    fn step(&mut self, seat: Seat, place: Option<usize>) -> EncodedStep {
        let before = self.worth(seat);
        if let Some(place) = place {
            self.state.advance(seat, self.legal[place]);
        }
        let reward = self.worth(seat) - before - encoding::<G>().step_cost();
        EncodedStep { reward, ends_game: self.state.game.ending().is_some() }
    }

    fn observe(&self, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        encoding::<G>().observe(&self.state.game, seat, spaces, observation);
    }

    fn player_kind(
        &self,
        name: &str,
        settings: &Settings,
    ) -> Result<Box<dyn EncodedPlayerKind>, InputError> {
        player::kind::<G>(name, settings)
    }
}
