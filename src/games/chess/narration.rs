//! Chess in words.

use super::castling::Wing;
use super::moves::ChessMove;
use super::position::Position;
use super::rules::Chess;
use crate::game::{Narration, Notation};

pub(super) const RULES: &[&str] = &[
    "White and Black move in turn. To win, attack the other king so that it cannot escape: that is checkmate.",
    "A rook moves in straight lines, a bishop diagonally, and a queen both ways. A king takes one step, and a knight jumps in an L.",
    "A pawn steps forward, captures diagonally, and becomes another piece on the last rank.",
    "It is a draw if a side that is not in check cannot move, nobody can mate, a position stands three times, or fifty moves pass without a capture or a pawn's move.",
];

pub(super) fn of_move(game: &Chess, who: &str, legal: ChessMove) -> Option<Narration> {
    if legal.is_null() {
        return Some(Narration::new(format!("{who} passes")));
    }
    let position = &game.position;
    let mut deed = deed(position, legal)?;
    let mut event = position.is_capture(legal).then_some("capture");
    if let Some(kind) = legal.promotion {
        deed += &format!(", where it becomes a {kind}");
        event = Some("promotion");
    }
    if position.after(legal).in_check() {
        deed += ", with check";
        event = event.or(Some("check"));
    }
    let label = game.move_label(legal);
    Some(Narration::new(format!("{who} {deed} ({label})")).with_event(event))
}

/// What a move does, leaving aside promotion and check.
fn deed(position: &Position, legal: ChessMove) -> Option<String> {
    let ChessMove { start, end, .. } = legal;
    let mover = position.board.kind_on(start)?;
    Some(if let Some(castle) = position.castle_by(legal) {
        match castle.wing {
            Wing::King => "castles on the king's side".into(),
            Wing::Queen => "castles on the queen's side".into(),
        }
    } else if let Some(victim) = position.board.kind_on(end) {
        format!("takes the {victim} on {end} with the {mover} from {start}")
    } else if position.is_capture(legal) {
        format!("takes a pawn en passant, from {start} to {end}")
    } else {
        format!("moves the {mover} from {start} to {end}")
    })
}

pub(super) fn of_reason(reason: &str) -> Option<&'static str> {
    match reason {
        "insufficient-material" => Some("nobody has the pieces to mate"),
        "fifty-moves" => Some("fifty moves without a capture or a pawn's move"),
        "repetition" => Some("the same position for the third time"),
        "stated-result" => Some("as the file states"),
        "forfeit" => Some("by forfeit"),
        "double-forfeit" => Some("both sides forfeited"),
        _ => None,
    }
}
