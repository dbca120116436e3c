//! What `replay`, `explore` and `verify` print.

mod columns;
pub(crate) mod exploration;
mod frames;
mod invocation;
mod rows;
mod summary;
mod tiles;

pub(crate) use frames::{NoFrames, PipedFrames};
pub(crate) use invocation::Invocation;
pub(crate) use rows::{Row, Verdict};
pub(crate) use summary::Summary;
pub(crate) use tiles::{Stream, Tiles};

/// The status phrases of a board, on one line.
fn status_line(grid: &crate::game::Grid) -> String {
    grid.status.join("   ")
}
