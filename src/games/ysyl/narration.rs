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

/// What a move does, as its verb and the words after that.
struct Deed {
    verb: &'static str,
    rest: String,
}

fn deed(game: &Ysyl, action: Move) -> Deed {
    let lie = if action.orientation() == Orientation::Flat { "flat" } else { "standing" };
    let squares = list(action.squares(), "and");
    let verb = match action.source() {
        None => "place",
        Some(_) if action.is_rotation() => "stand",
        Some(_) => "move",
    };
    let rest = match action.source() {
        None if game.in_opening() => {
            let owner = colour_name(game.to_move().opponent());
            format!("a {lie} piece of {owner}'s on {squares}")
        }
        None => format!("a {lie} piece on {squares}"),
        Some(_) if action.is_rotation() => format!("up the piece on {squares}"),
        Some(source) if action.pieces() == 1 => {
            format!("a piece from {source} to {squares}, where it lands {lie}")
        }
        Some(source) => {
            let pieces = plural(action.pieces(), "piece");
            format!("{pieces} from {source} to {squares}, the top one {lie}")
        }
    };
    Deed { verb, rest }
}

pub(super) fn of_move(game: &Ysyl, who: &str, legal: Move) -> Narration {
    let Deed { verb, rest } = deed(game, legal);
    let mut after = game.clone();
    after.play_unchecked(game.to_move(), legal);
    let ends_in_road = after.winning_road() != 0;
    Narration::new(format!("{who} {verb}s {rest}")).with_event(ends_in_road.then_some("road"))
}

pub(super) fn of_refusal(game: &Ysyl, who: &str, action: Move, why: Rejection) -> Narration {
    let blocker = match why {
        Rejection::OntoStanding(square) | Rejection::OntoOpponent(square) => Some(square),
        _ => None,
    };
    let Deed { verb, rest } = deed(game, action);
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
