//! How every view words a seat and a result.

use crate::game::{AnyState, GameFacts, Outcome, Seat};

/// `White`, `Black`, `Player B`, or `Player` in a game for one.
pub(crate) fn seat_name(game: &dyn AnyState, seat: Seat) -> String {
    if game.facts().has_turns() {
        return if seat == Seat::WHITE { "White" } else { "Black" }.into();
    }
    if game.seats().len() == 1 {
        return "Player".into();
    }
    match ('A'..='Z').nth(seat.index()) {
        Some(letter) => format!("Player {letter}"),
        None => format!("Player {}", seat.index()),
    }
}

const COLOURS: [&str; 2] = ["White", "Black"];

/// A result without its reason, such as `White wins`.
pub(crate) fn result(outcome: Outcome) -> String {
    named_result(outcome, COLOURS)
}

fn named_result(outcome: Outcome, [white, black]: [&str; 2]) -> String {
    match outcome {
        Outcome::Won => "Won".into(),
        Outcome::Lost => "Lost".into(),
        Outcome::White => format!("{white} wins"),
        Outcome::Black => format!("{black} wins"),
        Outcome::Draw => "Draw".into(),
        Outcome::Unfinished => "Unfinished".into(),
    }
}

/// A result for people, such as `Black wins (Black's knight left the centre)`.
pub(crate) fn verdict(game: &GameFacts, outcome: Outcome, reason: Option<&str>) -> String {
    named_verdict(game, outcome, reason, COLOURS)
}

/// The same, with these `names` for White and Black.
pub(crate) fn named_verdict(
    game: &GameFacts,
    outcome: Outcome,
    reason: Option<&str>,
    names: [&str; 2],
) -> String {
    let result = named_result(outcome, names);
    let Some(reason) = reason else { return result };
    let [white, black] = names;
    let (winner, loser) = match outcome {
        Outcome::Black => (black, white),
        Outcome::Lost => ("", "the player"),
        _ => (white, black),
    };
    let own_words = (game.reason_in_words)(reason, winner, loser);
    let words = own_words.unwrap_or_else(|| common_reason(reason, loser));
    format!("{result} ({words})")
}

/// A reason that any game can have, in words.
fn common_reason(reason: &str, loser: &str) -> String {
    match reason {
        "crash" => format!("{loser} crashed"),
        "timeout" => format!("{loser} ran out of time"),
        "flood" => format!("{loser} wrote too much"),
        "illegal-move" => format!("{loser} made an illegal move"),
        "adjudication" => "decided early by the players' scores".into(),
        "ply-limit" => "the ply limit was reached".into(),
        _ => reason.replace('-', " "),
    }
}
