//! `random`: the one built-in player of a game that is another program.

use super::position::Mover;
use super::referee::SeatMove;
use super::state::OutsideState;
use crate::game::player::Decision;
use crate::game::{AnyState, Seat, downcast};
use crate::matches::{Answer, AnyPlayer, AnyPlayerKind, AnyTurn, PlayerError};
use crate::support::rng::Rng;
use crate::support::text::InputError;

pub(super) fn kind() -> AnyPlayerKind {
    AnyPlayerKind::without_settings("random", || Box::new(RandomPlayer)).built_in()
}

/// One of the listed moves, each as likely. Without a list, there is no move.
pub(super) fn random_move(mover: &Mover, rng: &mut Rng) -> SeatMove {
    let text = mover.moves.as_ref().and_then(|moves| rng.pick(moves));
    SeatMove { seat: mover.seat, text: text.cloned() }
}

/// The draws of the player with this `seed`, after so many `plies`.
pub(super) fn draws(seed: u64, plies: usize) -> Rng {
    Rng::new(seed).keyed(plies as u64)
}

struct RandomPlayer;

impl AnyPlayer for RandomPlayer {
    fn begin_game(&mut self, _state: &dyn AnyState, _seat: Seat) {}

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let state: &OutsideState = downcast(turn.state.as_any());
        let mover = state.position().mover(state.to_move());
        let mut rng = draws(turn.seed, state.plies());
        let Some(text) = mover.and_then(|mover| random_move(mover, &mut rng).text) else {
            let error = InputError::new("`random` cannot play where the referee lists no moves");
            return Err(error
                .with_hint("let outside bots play this game, as `cmd:COMMAND`")
                .into());
        };
        Ok(Decision::Play(text).into())
    }
}
