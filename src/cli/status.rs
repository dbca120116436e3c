//! Exit statuses, and the one place where errors are printed.

use std::io;
use std::process::ExitCode;

use crate::replay::ReplayError;
use crate::support::text::{InputError, printable};
use crate::terminal::notice;
use crate::tournament::results::Verdict;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    /// An expectation, a gate or a check failed.
    Failed = 1,
    BadInput = 2,
    /// The run could not go on.
    Aborted = 3,
    /// A gate is undecided.
    Undecided = 4,
    Interrupted = 130,
    /// The reader went away before a check was through, as a shell reports SIGPIPE.
    ClosedPipe = 141,
}

impl Status {
    pub(super) fn of_check(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Done,
            Verdict::Undecided => Self::Undecided,
            Verdict::Failed => Self::Failed,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// A check that was cut short by a closed pipe ends quietly, but it must not seem to have passed.
pub(super) fn of_unfinished_check(error: anyhow::Error) -> anyhow::Result<Status> {
    if is_closed_pipe(&error) { Ok(Status::ClosedPipe) } else { Err(error) }
}

/// Unwraps a replay's error, so that its cause decides the status.
pub(super) fn replay_failure(error: ReplayError) -> anyhow::Error {
    match error {
        ReplayError::Input(error) => error.into(),
        ReplayError::Io(error) => error.into(),
        panic => panic.into(),
    }
}

/// Prints an error and gives its status. A reader that has gone away is no error.
pub(super) fn report(error: &anyhow::Error) -> Status {
    if is_closed_pipe(error) {
        return Status::Done;
    }
    // Every file's errors come with its name, so a bare one is standard output's.
    let is_bare = error.chain().len() == 1
        && error.downcast_ref::<io::Error>().is_some_and(|error| error.raw_os_error().is_some());
    let context = if is_bare { "cannot write the output: " } else { "" };
    let message = format!("{context}{error:#}");
    let lines: Vec<_> = message.lines().map(printable).collect();
    notice(format_args!("error: {}", lines.join("\n")));
    let mut input_errors = error.chain().filter_map(|cause| cause.downcast_ref::<InputError>());
    let is_input = input_errors.any(|error| !error.is_referee_fault());
    if is_input { Status::BadInput } else { Status::Aborted }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut failures = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    failures.any(|failure| failure.kind() == io::ErrorKind::BrokenPipe)
}
