//! A computer player that thinks on a thread of its own, so that the screen stays alive.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use crate::matches::{Answer, AnyPlayer, AnyTurn, PlayerError};

/// Where the answer of a player that is thinking arrives.
pub(super) type PendingAnswer = Receiver<Result<Answer, PlayerError>>;

/// A built-in player or an outside bot, for one game.
pub(crate) struct ComputerPlayer(Arc<Mutex<Box<dyn AnyPlayer>>>);

impl ComputerPlayer {
    pub(crate) fn new(player: Box<dyn AnyPlayer>) -> Self {
        Self(Arc::new(Mutex::new(player)))
    }

    /// The player. This waits while it thinks.
    pub(super) fn lock(&self) -> MutexGuard<'_, Box<dyn AnyPlayer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks it for one move. If it panics, the channel closes without an answer.
    pub(super) fn ask(&self, turn: &AnyTurn) -> io::Result<PendingAnswer> {
        let &AnyTurn { seed, max_plies, opponents_time, .. } = turn;
        let state = turn.state.clone_box();
        let cancel = turn.cancel.clone();
        let player = Arc::clone(&self.0);
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().name("computer".into()).spawn(move || {
            let turn = AnyTurn {
                max_plies,
                opponents_time,
                may_follow_undo: true,
                ..AnyTurn::new(&*state, seed, &cancel)
            };
            let answer = player.lock().unwrap_or_else(PoisonError::into_inner).choose(&turn);
            // Nobody listens if the person has left meanwhile.
            let _ = sender.send(answer);
        })?;
        Ok(receiver)
    }
}

impl Drop for ComputerPlayer {
    fn drop(&mut self) {
        // One that is still thinking is not waited for: leaving must be quick.
        if let Ok(mut player) = self.0.try_lock() {
            player.end_game();
        }
    }
}
