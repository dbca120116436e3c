//! A bot that the game starts itself, so that all we need of it is its command.

use crate::game::player::Decision;
use crate::game::{AnyState, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, PlayerError};

#[derive(Clone)]
pub(super) struct CommandPlayer(pub(super) String);

impl AnyPlayer for CommandPlayer {
    fn begin_game(&mut self, _state: &dyn AnyState, _seat: Seat) {}

    /// The game asks it for its moves, and we never do.
    fn choose(&mut self, _turn: &AnyTurn) -> Result<Answer, PlayerError> {
        Ok(Decision::NoMove.into())
    }

    fn command(&self) -> Option<&str> {
        Some(&self.0)
    }
}
