//! Telling an engine that a game is Chess960, in which it writes a castle as king takes rook.

pub(in crate::bots) const OPTION: &str = "UCI_Chess960";

/// Whether a FEN of our own is Chess960: only those name the files of their rooks.
pub(in crate::bots) fn is_needed_for(fen: &str) -> bool {
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    rights.contains(|letter| !"KQkq-".contains(letter))
}

/// The command that switches it on or off.
pub(super) fn command(is_on: bool) -> String {
    format!("setoption name {OPTION} value {is_on}\n")
}
