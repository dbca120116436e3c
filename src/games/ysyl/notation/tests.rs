use serde_json::json;

use super::*;
use crate::game::{Point, Rules, View};
use crate::games::ysyl::testing::{action, legal_moves, position, random_position};
use crate::support::rng::Rng;

fn parsed(text: &str) -> Result<Ysyl, String> {
    Ysyl::parse(&Source::new("f", text)).map_err(|error| error.summary())
}

#[test]
fn a_rotation_has_two_spellings_and_is_written_in_the_short_one() {
    assert_eq!(action("M 1 c3 c3 S"), action("R c3"));
    assert_eq!(Ysyl::action_text(action("M 1 c3 c3 S")), "R c3");
}

#[test]
fn letter_case_and_spacing_in_a_move_carry_no_meaning() {
    assert_eq!(action("m\t4  A1 B2\u{a0}c2 D2 s"), action("M 4 a1 b2 c2 d2 S"));
}

#[test]
fn a_syntax_error_points_at_its_word() {
    for (text, offset, words) in [
        ("X c3", 0, "a move such as"),
        ("F", 1, "expected a square"),
        ("F f1", 2, "not `f1`"),
        ("R a6", 2, "not `a6`"),
        ("S a0", 2, "not `a0`"),
        ("F c3 c4", 5, "the end of the move"),
        ("M -1 a1 b1 F", 2, "a number of pieces"),
        ("M 1 a1 F", 7, "expected a square"),
        ("M 1 a1 b1", 9, "expected `F`, `S`"),
        ("M 2 a1 e1 f1 F", 10, "not `f1`"),
    ] {
        let error = Ysyl::default().parse_action(text).unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
        assert_eq!(error.offset(), offset, "{text}");
    }
}

#[test]
fn an_empty_file_is_the_start() {
    assert_eq!(parsed(""), Ok(Ysyl::default()));
    assert_eq!(parsed("\n \t\n"), Ok(Ysyl::default()));
}

#[test]
fn spacing_and_the_spelling_of_headers_carry_no_meaning() {
    let text = "\n MAX-PLIES=200 \nPly\t= 3\n\nw\t. . . .  \n . bB . . .\n\n";
    let rest = ". . . . .\n. . . . .\n. . . . .";
    assert_eq!(parsed(&format!("{text}{rest}")), Ok(position(3, "w / . bB")));
}

#[test]
fn a_bad_position_is_refused_with_its_place() {
    let empty_rows = ". . . . .\n".repeat(4);
    let too_many = format!("ply = 50\n{} ww . . .", "w".repeat(20));
    for (head, place, key_words) in [
        ("", "f: ", "4 rows"),
        (". . . . .\n. . . . .", "f:6:1: ", "more than 5 rows"),
        (". . . .", "f:1:1: ", "not 4"),
        (". . . . . w", "f:1:11: ", "not 6"),
        ("ply = 4\n. wx . . .", "f:2:4: ", "not `x`"),
        ("ply = 4\n. w. . . .", "f:2:4: ", "not `.`"),
        ("ply = 4\nwWw . . . .", "f:2:3: ", "standing one on a1"),
        (&too_many, "f:2:23: White", "21 pieces"),
        ("plies = 4", "f:1:1: ", "`plies`"),
        ("ply = -1", "f:1:7: ply ", "whole number"),
        ("ply = 4294967296", "f:1:7: ply ", "whole number"),
        ("ply = 2\nply = 2", "f:2:1: ply ", "twice"),
        (". . . . .\nply = 2", "f:2:1: ply ", "before the rows"),
        ("w . . . .", "f: ", "empty"),
        ("ply = 1\nw . . . .", "f:1:7: ", "one black piece"),
        ("ply = 1\n. . . . .", "f:1:7: ", "one black piece"),
        ("ply = 12\nB B B B wB", "f: Black", "road"),
        ("ply = 200\n. . . . .", "f:1:7: ply (200)", "max_plies (200)"),
        ("max_plies = 0\n. . . . .", "f:1:13: ply (0)", "max_plies (0)"),
    ] {
        let error = parsed(&format!("{head}\n{empty_rows}")).unwrap_err();
        assert!(error.starts_with(place) && error.contains(key_words), "{head}: {error}");
    }
}

/// `text` with a few characters replaced, added or dropped.
fn garbled(text: &str, rng: &mut Rng) -> String {
    let alphabet: Vec<char> = "wbWB.= \n\t019afeFSRMé\u{a0}".chars().collect();
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.below(4) {
        let place = rng.below(characters.len());
        let new = *rng.pick(&alphabet).unwrap();
        let end = characters.len().min(place + rng.below(2));
        characters.drain(place..end);
        if rng.below(4) > 0 {
            characters.insert(place, new);
        }
    }
    characters.into_iter().collect()
}

#[test]
fn positions_and_moves_read_back_and_garbled_ones_do_not_panic() {
    let mut rng = Rng::new(2);
    for _ in 0..2_000 {
        let game = random_position(&mut rng);
        assert_eq!(parsed(&game.start_text()).as_ref(), Ok(&game));
        if let Ok(other) = parsed(&garbled(&game.start_text(), &mut rng)) {
            assert_eq!(parsed(&other.start_text()), Ok(other));
        }
        let Some(&legal) = rng.pick(&legal_moves(&game)) else { continue };
        assert_eq!(action(&Ysyl::action_text(legal)), legal);
        if let Ok(other) = game.parse_action(garbled(&Ysyl::action_text(legal), &mut rng).trim()) {
            assert_eq!(action(&Ysyl::action_text(other)), other);
            let is_accepted = game.clone().play(game.to_move(), other).is_ok();
            assert_eq!(is_accepted, legal_moves(&game).contains(&other));
        }
    }
}

#[test]
fn the_figures_and_the_grid_show_whole_stacks() {
    let game = position(5, "/ . bwW / . . b");
    let figures = json!({"stacks": {"b2": "bwW", "c3": "b"}, "ply": 5, "piles": [19, 19]});
    assert_eq!(json!(game.figures()), figures);
    let grid = game.grid();
    assert_eq!(grid.rows[1][1].pieces.iter().map(|piece| piece.letter).collect::<String>(), "bwW");
    assert_eq!(grid.status, ["White's pile: 19", "Black's pile: 19", "Ply: 5 of 200"]);
    let points = [(1, 1), (0, 3), (0, 4)].map(|(row, column)| Point { row, column });
    assert_eq!(game.path(action("M 2 b2 d1 e1 F")), points);
}
