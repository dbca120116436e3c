//! YSYL in words.

use super::moves::{Move, Orientation};
use super::position::colour_name;
use super::rules::{Rejection, Ysyl};
use super::square::Square;
use crate::game::{Narration, Rules};
use crate::support::text::{list, plural};

pub(super) const RULES: &[&str] = &[
    "To win, build a road from the left edge to the right: your top pieces, all flat or all standing, in one row or with one step into the next.",
    "In the first two plies each side places a piece of the other's.",
    "After that, place a piece, stand one up, or move your pieces from the top of a stack, dropping them along a straight line.",
    "A piece goes only on an empty square or on a flat piece of your own.",
];

/// What a move does, with its verb apart.
fn deed(game: &Ysyl, action: Move) -> (&'static str, String) {
    let lie = if action.orientation() == Orientation::Flat { "flat" } else { "standing" };
    let (squares, pieces) = (list(action.squares(), "and"), plural(action.pieces(), "piece"));
    match action.source() {
        None if game.in_opening() => (
            "place",
            format!("a {lie} piece of {}'s on {squares}", colour_name(game.to_move().opponent())),
        ),
        None => ("place", format!("a {lie} piece on {squares}")),
        Some(_) if action.is_rotation() => ("stand", format!("up the piece on {squares}")),
        Some(source) if action.pieces() == 1 => {
            ("move", format!("a piece from {source} to {squares}, where it lands {lie}"))
        }
        Some(source) => ("move", format!("{pieces} from {source} to {squares}, the top one {lie}")),
    }
}

pub(super) fn of_move(game: &Ysyl, who: &str, legal: Move) -> Narration {
    let ((verb, rest), mut after) = (deed(game, legal), game.clone());
    after.play_unchecked(game.to_move(), legal);
    Narration::new(format!("{who} {verb}s {rest}"))
        .with_event((after.winning_road() != 0).then_some("road"))
}

pub(super) fn of_refusal(game: &Ysyl, who: &str, action: Move, why: Rejection) -> Narration {
    let blocker = match why {
        Rejection::OntoStanding(square) | Rejection::OntoOpponent(square) => Some(square),
        _ => None,
    };
    let (verb, rest) = deed(game, action);
    Narration::new(format!("{who} cannot {verb} {rest}. {why}").trim_end_matches('.'))
        .blocked_by(blocker.map(Square::point))
}

pub(super) fn of_reason(reason: &str, winner: &str, loser: &str) -> Option<String> {
    match reason {
        "road" => Some(format!("{winner} built a road")),
        "uncovered-road" => Some(format!("{loser} uncovered a road of {winner}'s")),
        "no-moves" => Some("the side to move had no moves".into()),
        _ => None,
    }
}
