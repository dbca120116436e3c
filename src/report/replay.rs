//! What `replay`, `explore`, `check-frames` and `verify` print.

mod columns;
pub(crate) mod exploration;
pub(crate) mod frame_verdict;
mod invocation;
mod limit_hint;
mod rows;
mod summary;
mod turning_points;

pub(crate) use invocation::Invocation;
pub(crate) use limit_hint::limit_hint;
pub(crate) use rows::{CheckResult, GameRow};
pub(crate) use summary::{Screen, Summary};

/// The status phrases of a board, on one line.
pub(crate) fn status_line(game: &dyn crate::erased::AnyState) -> String {
    game.status_phrases().join("   ")
}
