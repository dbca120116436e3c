//! Jeson Mor in words.

use super::board::Kind;
use super::rejection::Rejection;
use super::rules::JesonMor;
use super::square::Move;
use crate::game::Narration;

pub(super) const RULES: &[&str] = &[
    "To win, move a knight onto the centre and off it again, or capture every piece of the other side.",
    "A knight jumps two squares one way and one across, unless a piece stands next to it in the long direction.",
    "An archer slides along its rank or file, and captures only by jumping exactly one piece.",
    "While protection lasts, nothing is captured and the centre wins nothing. The critical region admits only so many knights of each side.",
    "A move adds its length to the mover's score. If a side cannot move, the lower score wins.",
];

pub(super) fn of_move(game: &JesonMor, who: &str, Move { from, to }: Move) -> Option<Narration> {
    let kind = game.position().placement(from)?.kind;
    let mover = kind.name();
    let victim = game.position().placement(to);
    let deed = match victim {
        Some(victim) => {
            format!("takes the {} on {to} with the {mover} from {from}", victim.kind.name())
        }
        None => format!("moves the {mover} from {from} to {to}"),
    };
    let centre = match kind {
        Kind::Knight if to == game.centre() => ", onto the centre",
        Kind::Knight if from == game.centre() => ", off the centre",
        _ => "",
    };
    let event = match victim {
        Some(_) => Some("capture"),
        None if centre.is_empty() => None,
        None => Some("centre"),
    };
    Some(Narration::new(format!("{who} {deed}{centre}")).with_event(event))
}

pub(super) fn of_refusal(
    game: &JesonMor,
    who: &str,
    Move { from, to }: Move,
    why: Rejection,
) -> Narration {
    let blocker = match why {
        Rejection::FriendlyPiece(square) | Rejection::KnightBlocked(square) => Some(square),
        _ => None,
    };
    Narration::new(format!("{who} cannot move from {from} to {to}: {why}"))
        .blocked_by(blocker.map(|square| game.point(square)))
}

pub(super) fn of_reason(reason: &str, winner: &str, loser: &str) -> Option<String> {
    match reason {
        "left-centre" => Some(format!("{winner}'s knight left the centre")),
        "captured-all" => Some(format!("{loser} has no pieces left")),
        "no-moves" => Some("a side had no moves, so the scores decided".into()),
        _ => None,
    }
}
