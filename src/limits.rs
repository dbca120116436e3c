//! Bounds on input, far above real use. `docs/limits.md` lists them.

/// A file that is read whole: a map, an action file, a collection, a book, a scenario.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// One line of a record, which holds one game.
pub(crate) const RECORD_LINE_BYTES: usize = 256 << 20;
/// Rows, and columns, of a map or a maze.
pub(crate) const BOARD_SIDE: usize = 4_096;
/// Action files in one replay: one for each letter of a schedule.
pub(crate) const ACTION_FILES: usize = 26;
/// Rejection messages kept for one game.
pub(crate) const MESSAGES: usize = 1_000;
/// Steps in a schedule that is given to follow.
pub(crate) const SCHEDULE_STEPS: usize = 64 << 20;
/// Games in one replay.
pub(crate) const REPEAT: u64 = 1_000_000_000_000;
/// Frames a second.
pub(crate) const FPS: u32 = 10_000;
/// Worker threads.
pub(crate) const JOBS: usize = 1_024;
/// The side of a Jeson Mor board.
pub(crate) const JESON_MOR_SIZE: usize = 25;
/// Jeson Mor's `protection` and `moves_played`.
pub(crate) const JESON_MOR_PLIES: u64 = u32::MAX as u64;
/// A Jeson Mor player's `nodes`: so few that every piece answers well within its second.
pub(crate) const JESON_MOR_NODES: u64 = 1_000_000;
