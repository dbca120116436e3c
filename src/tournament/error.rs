//! Why a tournament has no results.

use std::io;
use std::path::Path;

use crate::matches::PlayerError;
use crate::support::text::InputError;

/// Why a tournament has no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// What was asked for cannot be played.
    #[error(transparent)]
    Input(InputError),
    /// The run could not go on, for want of a thread, a file, a bot or a referee.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl TournamentError {
    pub(super) fn aborted(cause: impl Into<String>) -> Self {
        Self::Io(io::Error::other(cause.into()))
    }

    /// Names what could not be done, such as `write`, and to which file.
    pub(crate) fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |error| Self::aborted(format!("cannot {verb} {}: {error}", path.display()))
    }
}

impl From<InputError> for TournamentError {
    fn from(error: InputError) -> Self {
        if error.is_referee_fault() { Self::aborted(error.to_string()) } else { Self::Input(error) }
    }
}

impl From<PlayerError> for TournamentError {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Game(error) => error.into(),
            other => Self::aborted(other.to_string()),
        }
    }
}
