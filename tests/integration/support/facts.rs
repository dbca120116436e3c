//! Asserting the facts in a text, and not its wording. Whole texts belong in the transcripts.
//!
//! Facts are written as pieces with ` … ` between them, such as `a.txt:3:1 … unknown … X`. A text
//! mentions them if they stand on one line in that order. A number matches only a whole number, so
//! `a.txt:3` is not found in `a.txt:30`.

const GAP: &str = " … ";

pub fn mentions(text: &str, facts: &str) -> bool {
    let mut pieces = facts.split(GAP);
    let first = pieces.next().unwrap_or_default();
    ends_of(first, text).any(|end| {
        let rest_of_line = text[end..].split_inclusive('\n').next().unwrap_or_default();
        has_in_order(rest_of_line, pieces.clone())
    })
}

#[track_caller]
pub fn assert_mentions(text: &str, facts: &str) {
    assert!(mentions(text, facts), "no `{facts}` in:\n{text}");
}

/// Asserts that these very `words` stand nowhere in `text`, not even within a number.
#[track_caller]
pub fn assert_lacks(text: &str, words: &str) {
    assert!(!text.contains(words), "{words:?} is in:\n{text}");
}

fn has_in_order<'a>(mut line: &str, pieces: impl Iterator<Item = &'a str>) -> bool {
    for piece in pieces {
        let Some(end) = ends_of(piece, line).next() else { return false };
        line = &line[end..];
    }
    true
}

/// Where `piece` ends, for each place in `text` at which it cuts through no number.
fn ends_of(piece: &str, text: &str) -> impl Iterator<Item = usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_within_number = move |place: usize| {
        text[..place].ends_with(is_digit) && text[place..].starts_with(is_digit)
    };
    let starts = text.match_indices(piece).map(|(start, _)| start);
    starts
        .filter(move |&start| !is_within_number(start) && !is_within_number(start + piece.len()))
        .map(|start| start + piece.len())
}

#[test]
fn facts_must_stand_on_one_line_in_their_order() {
    let text = "a.txt:1: fine\na.txt:2: unknown `X`\nhint: `Y`";
    assert!(mentions(text, "a.txt … unknown … `X`"));
    assert!(mentions(text, "`X`\nhint … `Y`"));
    for facts in ["a.txt:1 … unknown", "`X` … unknown", "unknown … `Y`", "a.txt … `Z`"] {
        assert!(!mentions(text, facts), "{facts}");
    }
}

#[test]
fn a_number_is_not_found_within_a_longer_one() {
    assert!(mentions("12 games, 2 ok", "2 … ok"));
    for facts in ["2 games", "1 … games", "games … 3"] {
        assert!(!mentions("12 games, 30 ok", facts), "{facts}");
    }
}
