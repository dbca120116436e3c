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
