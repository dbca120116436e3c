//! A play by action ids, without its game's type.

use std::borrow::Cow;

use super::{AnyState, TypedState, downcast};
use crate::game::{Encoding, Game, Seat, Spaces};
use crate::support::text::InputError;

/// A state that is stepped and observed through its game's [`Encoding`]. Its methods trust their
/// caller to ask for moves only while the game goes on.
pub(crate) trait EncodedPlay: Send + Sync {
    fn state(&self) -> &dyn AnyState;

    fn spaces(&self) -> Spaces;

    /// Begins again from the position of `start`, with this seed of the game's own chance.
    fn restart(&mut self, start: &dyn AnyState, chance: u64);

    /// Reads its state back from the text that [`AnyState::snapshot`] gave.
    fn restore(&mut self, snapshot: &str) -> Result<(), InputError>;

    /// The id and the text of each legal move of `seat`.
    fn legal_actions(&self, seat: Seat) -> Vec<(usize, String)>;

    /// Sets a 1 at the id of each legal move of `seat`.
    fn mask(&mut self, seat: Seat, mask: &mut [i8]);

    fn is_legal(&mut self, seat: Seat, id: usize) -> bool;

    /// Plays the move with this id, if it is legal.
    fn step(&mut self, seat: Seat, id: usize) -> EncodedStep;

    fn observe(&self, seat: Seat, spaces: &Spaces, observation: &mut [u8]);
}

pub(crate) struct EncodedStep {
    /// For the seat that acted.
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
    /// The legal moves, in a buffer that is used again.
    legal: Vec<G::Move>,
}

/// A constant, so that its methods are called directly.
fn encoding<G: Game>() -> &'static dyn Encoding<G> {
    G::ENCODING.expect("a game without one has no encoded play")
}

impl<G: Game> TypedPlay<G> {
    fn list(&mut self, seat: Seat) {
        self.legal.clear();
        self.state.game.legal_moves(seat, &mut self.legal);
    }

    fn id_of(&self, legal: G::Move) -> usize {
        encoding::<G>().action_id(&self.state.game, legal)
    }

    fn find(&mut self, seat: Seat, id: usize) -> Option<G::Move> {
        self.list(seat);
        self.legal.iter().copied().find(|&legal| self.id_of(legal) == id)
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

    fn mask(&mut self, seat: Seat, mask: &mut [i8]) {
        self.list(seat);
        for &legal in &self.legal {
            mask[self.id_of(legal)] = 1;
        }
    }

    fn is_legal(&mut self, seat: Seat, id: usize) -> bool {
        self.find(seat, id).is_some()
    }

    fn step(&mut self, seat: Seat, id: usize) -> EncodedStep {
        let encoding = encoding::<G>();
        let before = encoding.worth(&self.state.game, seat);
        if let Some(legal) = self.find(seat, id) {
            self.state.advance(seat, legal);
        }
        let reward = encoding.worth(&self.state.game, seat) - before - encoding.step_cost();
        EncodedStep { reward, ends_game: self.state.game.ending().is_some() }
    }

    fn observe(&self, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        encoding::<G>().observe(&self.state.game, seat, spaces, observation);
    }
}
