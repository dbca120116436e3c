//! What `replay`, `explore`, `check-frames` and `verify` print.

mod columns;
pub(crate) mod exploration;
pub(crate) mod frame_verdict;
mod invocation;
mod limit_hint;
mod rows;
mod summary;
mod turning_points;

pub(crate) use self::invocation::Invocation;
pub(crate) use self::limit_hint::limit_hint;
pub(crate) use self::rows::{CheckResult, GameRow};
pub(crate) use self::summary::{Screen, Summary};
use crate::game::AnyState;

/// The status phrases of a board, on one line.
pub(crate) fn status_line(game: &dyn AnyState) -> String {
    game.view().status_phrases().join("   ")
}
