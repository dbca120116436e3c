//! Why scenarios have no verdict.

use std::io;

use crate::replay::ReplayError;
use crate::support::text::InputError;
use crate::tournament::TournamentError;

/// Why some scenarios, one of them, or one folder of it has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// A scenario, or a file that it names, is missing or has a mistake.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The run could not go on, for want of a thread, a file or a bot, or past `max-states`.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ScenarioError {
    pub(super) fn aborted(cause: impl ToString) -> Self {
        Self::Io(io::Error::other(cause.to_string()))
    }

    /// Without the quoted line and the hint, for a table's cell.
    pub(super) fn summary(&self) -> String {
        match self {
            Self::Input(error) => error.summary(),
            Self::Io(error) => error.to_string(),
        }
    }
}

impl From<ReplayError> for ScenarioError {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Input(error) => Self::Input(error),
            other => Self::aborted(other),
        }
    }
}

impl From<TournamentError> for ScenarioError {
    fn from(error: TournamentError) -> Self {
        match error {
            TournamentError::Input(error) => Self::Input(error),
            TournamentError::Io(error) => Self::Io(error),
        }
    }
}
