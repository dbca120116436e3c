//! Why a class has no grades.

use std::io;
use std::path::Path;

use crate::support::text::InputError;

/// Why a class has no grades. Nothing that a student hands in causes one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradingError {
    /// There is a mistake in the grader's files or options. No marks were written.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The grader's side of a task failed during the run, as when an opponent crashes.
    #[error("the set-up of task `{task}` is at fault, so no marks were written; {cause}")]
    SetUp {
        /// The task's name.
        task: String,
        /// What happened.
        cause: String,
    },
    /// A file could not be written, or a thread could not be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl GradingError {
    pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::Io(io::Error::other(format!("cannot write {}: {error}", path.display())))
    }
}
