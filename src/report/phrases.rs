//! How every view words a seat and a result.

use crate::game::{AnyState, GameFacts, Outcome, Placing, Seat, SeatForfeit};

/// `White`, `Black`, `Player B`, `Player` in a game for one, or `Seat 2` in one that is another program.
pub(crate) fn seat_name(game: &dyn AnyState, seat: Seat) -> String {
    if game.outside().is_some() {
        return format!("Seat {}", seat.index());
    }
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

/// Whether `text` names somebody. PGN files put `?` or `-` for a player who is not known.
pub(crate) fn is_name(text: &str) -> bool {
    text.contains(|letter: char| !letter.is_whitespace() && !"?-,.".contains(letter))
}

const COLOURS: [&str; 2] = ["White", "Black"];

/// A result without its reason, such as `White wins`.
pub(crate) fn result(outcome: Outcome) -> String {
    named_result(outcome, COLOURS)
}

/// What a game must do to have this `outcome`, such as `be won`.
pub(crate) fn demanded(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won => "be won".into(),
        other => format!("end as \"{}\"", result(other)),
    }
}

fn named_result(outcome: Outcome, [white, black]: [&str; 2]) -> String {
    match outcome {
        Outcome::Won => "Won".into(),
        Outcome::Lost => "Lost".into(),
        Outcome::White => [white, " wins"].concat(),
        Outcome::Black => [black, " wins"].concat(),
        Outcome::Draw => "Draw".into(),
        Outcome::Ranked => "Ranked".into(),
        Outcome::Unfinished => "Unfinished".into(),
    }
}

/// A result for people, such as `Black wins (Black's knight left the centre)`.
pub(crate) fn verdict(game: &GameFacts, outcome: Outcome, reason: Option<&str>) -> String {
    if game.outside.is_none() {
        return named_verdict(game, outcome, reason, COLOURS);
    }
    // A referee's reason is shown as it has given it.
    let result = named_result(outcome, ["Seat 0", "Seat 1"]);
    reason.map_or_else(|| result.clone(), |reason| format!("{result} ({reason})"))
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
    [&result, " (", &words, ")"].concat()
}

/// How a game that is another program has ended for the players with these `names`, such as
/// `mine wins (four in a row)` or `1. mine, 2. old, 2. random`.
pub(crate) fn placing_in_words(placing: &Placing, names: &[impl AsRef<str>]) -> String {
    let name = |seat: usize| names.get(seat).map_or("", AsRef::as_ref);
    let result = match placing.outcome() {
        Outcome::Ranked => {
            let mut seats: Vec<usize> = (0..placing.ranks.len()).collect();
            seats.sort_by_key(|&seat| placing.ranks[seat]);
            let placed = |seat: usize| format!("{}. {}", placing.ranks[seat] + 1, name(seat));
            seats.into_iter().map(placed).collect::<Vec<_>>().join(", ")
        }
        outcome => named_result(outcome, [name(0), name(1)]),
    };
    let forfeit = |forfeit: &SeatForfeit| common_reason(&forfeit.reason, name(forfeit.seat));
    let mut reasons: Vec<String> = placing.forfeits.iter().map(forfeit).collect();
    let last_forfeit = placing.forfeits.last().map(|forfeit| &forfeit.reason);
    match &placing.reason {
        Some(reason) if placing.is_unfinished => reasons.push(common_reason(reason, "")),
        Some(reason) if Some(reason) != last_forfeit => reasons.push(reason.clone()),
        _ => {}
    }
    if reasons.is_empty() { result } else { format!("{result} ({})", reasons.join("; ")) }
}

/// A reason that any game can have, in words.
fn common_reason(reason: &str, loser: &str) -> String {
    match reason {
        "crash" => format!("{loser} crashed"),
        "timeout" => format!("{loser} ran out of time"),
        "error" => format!("{loser} had an error"),
        "flood" => format!("{loser} wrote too much"),
        "illegal-move" => format!("{loser} made an illegal move"),
        "adjudication" => "decided early by the players' scores".into(),
        "ply-limit" => "the ply limit was reached".into(),
        _ => reason.replace('-', " "),
    }
}
