//! Why a replay could not be played to its end.

use std::any::Any;
use std::io;

use crate::support::text::InputError;

/// A replay that broke off.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The sources or the schedule do not fit the game.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A thread could not be started, or the renderer or the sink failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A thread of a live game panicked. The others were stopped and joined.
    #[error("the {thread} thread panicked: {message}")]
    #[non_exhaustive]
    Panicked {
        /// Which one: `renderer`, or `input A` and so on.
        thread: String,
        /// What it said.
        message: String,
    },
}

impl ReplayError {
    pub(super) fn panicked(thread: String, payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let message = formatted.or(literal).unwrap_or("no message");
        Self::Panicked { thread, message: message.to_owned() }
    }
}
