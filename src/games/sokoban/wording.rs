//! Pieces of the error messages that several readers share.

use crate::support::limits::BOARD_SIDE;

/// `1 box` or `2 boxes`.
pub(super) fn box_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "box" } else { "boxes" })
}

pub(super) fn past_board_limit() -> String {
    format!("the board is past the limit of {BOARD_SIDE} rows and columns")
}
