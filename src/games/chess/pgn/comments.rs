//! The comments of a game's main line, as a note for each move.

use std::iter;

use super::read::MOVE_NOTES;
use super::tags::PgnTags;
use super::tokens::{PgnToken, PgnTokens};
use crate::game::player::Note;
use crate::game::{Annotations, Rules, Seat, Transcript};
use crate::games::chess::Chess;

/// What `text` says beside the moves of the `game` that was read from it.
pub(super) fn annotations(text: &str, game: &Transcript<Chess>) -> Annotations {
    let tags = PgnTags::read(text);
    let mut notes = Vec::new();
    if let Some(start) = &game.start {
        let mut mover = start.to_move();
        for comments in comments_by_move(&text[tags.end..], game.moves.len()) {
            notes.push(note_of(&comments, mover));
            mover = mover.opponent();
        }
    }
    if notes.iter().all(|note| *note == Note::default()) {
        notes.clear();
    }
    Annotations { event: tags.event_name(), date: tags.known_date(), notes }
}

/// The comments after each of the first `plies` moves. Those before the first move go with it.
fn comments_by_move(movetext: &str, plies: usize) -> Vec<Vec<&str>> {
    let mut by_move = vec![Vec::new(); plies];
    let mut tokens = PgnTokens::new(movetext, 0);
    let mut played = 0_usize;
    let mut depth = 0_usize;
    while let Some(own) = by_move.get_mut(played.saturating_sub(1)) {
        let gap_start = tokens.offset();
        let next = tokens.next();
        let gap_end = next.map_or(movetext.len(), |(start, _)| start);
        if depth == 0 {
            own.extend(comments_in(&movetext[gap_start..gap_end]));
        }
        match next.map(|(_, token)| token) {
            None => break,
            Some(PgnToken::VariationStart) => depth += 1,
            Some(PgnToken::VariationEnd) => depth = depth.saturating_sub(1),
            Some(PgnToken::Word(word)) if depth == 0 && !MOVE_NOTES.contains(&word) => played += 1,
            Some(PgnToken::Result(_)) if depth == 0 => break,
            Some(_) => {}
        }
    }
    by_move
}

/// The comments in the `gap` between two tokens. A `%` hides the rest of its line.
fn comments_in(mut gap: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        loop {
            let start = gap.find(['{', ';', '%'])?;
            let (opener, inside) = gap[start..].split_at(1);
            let closer = if opener == "{" { '}' } else { '\n' };
            let (comment, rest) = inside.split_once(closer).unwrap_or((inside, ""));
            gap = rest;
            if opener != "%" {
                return Some(comment);
            }
        }
    })
}

/// What is no figure becomes the note's own comment.
fn note_of(comments: &[&str], mover: Seat) -> Note {
    let mut note = Note::default();
    let mut words: Vec<String> = Vec::new();
    for comment in comments {
        let prose = take_commands(comment, mover, &mut note);
        let own: Vec<&str> = prose.split_whitespace().collect();
        let figures = take_figures(&own, &mut note);
        words.extend(own[figures..].iter().map(|&word| word.into()));
    }
    note.comment = (!words.is_empty()).then(|| words.join(" "));
    note
}

/// Reads `[%eval …]` into the `note`, and gives the text without any such command.
fn take_commands(mut comment: &str, mover: Seat, note: &mut Note) -> String {
    let mut prose = String::new();
    while let Some((before, rest)) = comment.split_once("[%")
        && let Some((command, after)) = rest.split_once(']')
    {
        if let Some(value) = command.strip_prefix("eval")
            && let Some(evaluation) = evaluation(value.trim(), mover)
        {
            note.score = evaluation.score;
            note.mate = evaluation.mate;
            note.depth = evaluation.depth;
        }
        prose.extend([before, " "]);
        comment = after;
    }
    prose + comment
}

/// Reads `0.31`, `#-3` or `0.31,20`. It judges the position after the move, from White's side.
fn evaluation(text: &str, mover: Seat) -> Option<Note> {
    let (value, depth) = text.split_once(',').unwrap_or((text, ""));
    let note = Note { depth: depth.trim().parse().ok(), ..Note::default() };
    let side = if mover == Seat::WHITE { 1 } else { -1 };
    let Some(moves) = value.strip_prefix('#') else {
        return Some(Note { score: Some(hundredths(value)? * side), ..note });
    };
    let moves = i32::from(moves.parse::<i16>().ok()?) * side;
    // A note counts the move that it follows among the winner's.
    Some(Note { mate: Some(if moves >= 0 { moves + 1 } else { moves }), ..note })
}

/// Reads an engine's `book` or `+0.26/12 0.5s` into the `note`, and gives how many `words` that took.
fn take_figures(words: &[&str], note: &mut Note) -> usize {
    let word = |place: usize| words.get(place).map_or("", |word| word.trim_end_matches(','));
    if words == ["book"] {
        note.book = true;
        return 1;
    }
    let Some(search) = search(word(0)) else { return 0 };
    let time_ms = milliseconds(word(1));
    *note = Note { book: note.book, time_ms, ..search };
    1 + usize::from(time_ms.is_some())
}

/// Reads `+0.26/12` or `-M4/9`, which is from the mover's side and counts a mate in plies.
fn search(word: &str) -> Option<Note> {
    let (value, depth) = word.split_once('/')?;
    let note = Note { depth: Some(depth.parse().ok()?), ..Note::default() };
    match value.split_once('M') {
        Some(("" | "+", plies)) => Some(note.with_win_in(plies.parse::<u16>().ok()?.into())),
        Some(("-", plies)) => Some(note.with_loss_in(plies.parse::<u16>().ok()?.into())),
        // Without a point it is prose, such as `1/2`.
        _ if value.contains('.') => Some(Note { score: Some(hundredths(value)?), ..note }),
        _ => None,
    }
}

fn hundredths(pawns: &str) -> Option<i32> {
    let hundredths = (pawns.parse::<f64>().ok()? * 100.0).round();
    (hundredths.abs() <= f64::from(i32::MAX)).then_some(hundredths as i32)
}

fn milliseconds(word: &str) -> Option<u64> {
    let seconds: f64 = word.strip_suffix('s')?.parse().ok()?;
    (seconds.is_finite() && seconds >= 0.0).then(|| (seconds * 1_000.0).round() as u64)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::games::chess::pgn::read;
    use crate::support::text::Source;

    fn notes(text: &str) -> Value {
        json!(annotations(text, &read::game(&Source::new("a.pgn", text), 1)).notes)
    }

    #[test]
    fn an_engines_figures_are_read_as_they_are_written() {
        let text = "1. e4 {book} e5 {-0.26/12 0.5s, a fine\n move} 2. d4 {+M3/9} d5 {-M4/2} *";
        let expected = json!([
            {"book": true},
            {"score": -26, "depth": 12, "time_ms": 500, "comment": "a fine move"},
            {"mate": 2, "depth": 9},
            {"mate": -2, "depth": 2},
        ]);
        assert_eq!(notes(text), expected);
    }

    #[test]
    fn an_evaluation_is_turned_to_the_movers_side() {
        let text = "1. e4 {[%eval 0.31] [%clk 0:03:00]} e5 {dull [%eval 0.31,20]} \
                    2. d4 {[%eval #3]} d5 {[%eval #3]} *";
        let expected = json!([
            {"score": 31},
            {"score": -31, "depth": 20, "comment": "dull"},
            {"mate": 4},
            {"mate": -3},
        ]);
        assert_eq!(notes(text), expected);
    }

    #[test]
    fn comments_stay_with_their_move_of_the_main_line() {
        let text = "{first} 1. e4 N $1 (1. d4 {aside}) {1/2 a plan} e5\n% {hidden}\n\
                    2. d4 ; to the end {of it}\n Ke3 {illegal} *";
        let expected =
            json!([{"comment": "first 1/2 a plan"}, {}, {"comment": "to the end {of it}"}]);
        assert_eq!(notes(text), expected);
        assert_eq!(notes("1. e4 {} e5 {[%eval nan]} * {after}"), json!([]));
    }
}
