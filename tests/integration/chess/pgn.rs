//! PGN as people write it.

use std::io::{self, Cursor, Read};

use replay::Lines;
use replay::game::Transcript;
use replay::games::chess::{Chess, ChessMove};
use replay::prelude::*;

use super::{after, mangled};
use crate::support::assert_mentions;

const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4#";
const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";

fn excerpts(bytes: impl Read + Send + 'static) -> Vec<Result<Source, InputError>> {
    Chess::ARCHIVE.unwrap().split(Lines::new("g.pgn", bytes)).collect()
}

fn games(text: &str) -> Vec<Transcript<Chess>> {
    let mut games = Vec::new();
    for (number, excerpt) in (1..).zip(excerpts(Cursor::new(text.to_owned()))) {
        games.extend(Chess::ARCHIVE.unwrap().read(&excerpt.unwrap(), number));
    }
    games
}

/// For each game its fault, or else its length and its ending.
fn verdicts(text: &str) -> Vec<String> {
    let verdict = |game: Transcript<Chess>| match game.fault {
        Some(fault) => fault.summary(),
        None => format!("{} {}", game.moves.len(), game.ending),
    };
    games(text).into_iter().map(verdict).collect()
}

fn replayed(mut state: Chess, moves: &[ChessMove]) -> Chess {
    for &played in moves {
        state.play_unchecked(state.to_move(), played);
    }
    state
}

#[test]
fn notes_of_every_kind_leave_the_main_line_alone() {
    for text in [
        "1.f3 e5 2.g4 Qh4# 0-1",
        "f3 e5 g4 Qh4",
        "1. f2-f3 1... e7e5 2 g4?? $4 2. ... ♛h4# -+ 0–1",
        "{1. e4\n\n[%clk 1:00] ( 1-0} 1. f3 {;} e5 ; 2. d4 {\n% 1-0\n2.\ng4 N Qh4 *",
        "1. f3 (1. e4 e5 (1... c5 {)} 1-0) 2. --) e5 2. g4(2.e4)Qh4$1 0-1",
        "1.\u{a0}f3\u{a0}e5± 2.\tg4 2…Qh4 0-1\n\u{1a}",
        "[Event \"a ] \"b\" c\"][Site \"C:\\\"]\n[Round 1]\n[Date \"open\n1. f3 e5 2. g4 Qh4",
        "[FEN \"\"]\n\n  [Variant\u{a0}\"Standard\"]\n\n\n1. f3 e5\n\n2. g4 Qh4",
    ] {
        assert_eq!(verdicts(text), ["4 black (checkmate)"], "{text}");
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_results_or_tags() {
    for text in [
        "[Event \"a\"]\n1. e4\n[White \"b\"]\n1. d4 d5",
        "[Event \"a\"] 1. e4 *\u{feff}[Event \"b\"] 1. d4 d5 *",
        "1. e4 * 1. d4 d5 *",
        "From: a friend\n\n1. e4 *\n{after}\n--\n2. Morphy - Amateur\n[Event \"b\"]\nd4 d5 * Bye",
    ] {
        assert_eq!(verdicts(text), ["1 unfinished", "2 unfinished"], "{text}");
    }
    assert_eq!(verdicts("[Event \"a\"]\n\n[Event \"b\"]\n*"), ["0 unfinished", "0 unfinished"]);
}

#[test]
fn text_without_a_game_gives_no_excerpt() {
    for text in ["", "\n\n", "Dear reader,\n1. Introduction", "{1. e4}", "[1, 2]", "[section]"] {
        assert_eq!(excerpts(text.as_bytes()), [], "{text}");
    }
}

#[test]
fn a_fault_is_named_and_the_next_game_is_still_read() {
    for (bad, fault) in [
        ("1. e4 e5\n2. Ke3 *", "4:4: game 2, move 2 (White) … `Ke3` … no king"),
        ("1. e4 e9 *", "3:7: game 2, move 1 (Black) … `e9` … not a chess move"),
        ("1. e4 {oops\ne5 *", "3:7: game 2, move 1 (Black) … comment … closed"),
        ("1. e4 (1. d4 *", "3:7: game 2, move 1 (Black) … variation … closed"),
        ("1. e4 ) *", "3:7: game 2, move 1 (Black) … `)` … no variation"),
        ("1. e4 f5 2. Qh5+ -- *", "3:18: game 2, move 2 (Black) … `--`"),
        ("[FEN \"8/8 w - -\"]\n*", "3:7: game 2 … 2 ranks"),
        ("oops\n[Site \"?\"] *", "3:1: game 2, move 1 (White) … `oops` … not a chess move"),
        ("[Variant \"Atomic\"]\n*", "3:11: game 2 … standard … Chess960"),
        (&"(".repeat(100_000), "3:1001: game 2, move 1 (White) … variations … deep"),
    ] {
        let found = verdicts(&format!("1. e4 *\n[Event \"?\"]\n{bad}\n[Event \"?\"]\n1. d4 *"));
        assert_mentions(&found[1], &format!("g.pgn:{fault}"));
        assert_eq!(found[0], "1 unfinished");
        assert_eq!(found[2..], ["1 unfinished"]);
    }
}

#[test]
fn a_stated_result_is_compared_only_where_the_rules_end_the_game() {
    assert_eq!(verdicts("1. e4 0-1"), ["1 black (stated-result)"]);
    assert_eq!(verdicts("[Result \"1/2-1/2\"] 1. e4"), ["1 draw (stated-result)"]);
    for text in [format!("{FOOLS_MATE} 1-0"), format!("[Result \"1-0\"] {FOOLS_MATE} 0-1")] {
        assert_mentions(&verdicts(&text)[0], "stated … 1-0 … black (checkmate)");
    }
}

#[test]
fn the_result_tag_must_agree_with_the_result_after_the_moves() {
    let results = ["1-0", "0-1", "1/2-1/2", "*"];
    for tag in results {
        for last in results {
            let fault = games(&format!("[Result \"{tag}\"]\n1. e4 e5 {last}")).remove(0).fault;
            let is_contradicted = tag != last && tag != "*" && last != "*";
            assert_eq!(fault.is_some(), is_contradicted, "{tag} and {last}");
            if let Some(fault) = fault {
                let place = "g.pgn:2:10 … game 1, move 2 (White)";
                assert_mentions(
                    &fault.summary(),
                    &format!("{place} … Result tag … {tag} … {last}"),
                );
            }
        }
    }
    assert_eq!(verdicts("[Result \"1/2-1/2\"] 1. e4 ½-½"), ["1 draw (stated-result)"]);
}

#[test]
fn every_spelling_of_a_result_means_the_same_in_the_tag_and_after_the_moves() {
    for (spellings, ending) in [
        (&["1-0", "1 - 0", "1:0", "1\u{a0}–\u{a0}0"][..], "white (stated-result)"),
        (&["0-1", "0 - 1", "0 : 1", "0—1"], "black (stated-result)"),
        (&["1/2 - 1/2", "0.5 - 0.5", "0.5-0.5", "0,5:0,5", "½ - ½", "1/2"], "draw (stated-result)"),
        (&["+/-", "+:-", "+--", "+ - -", "1F-0F"], "white (forfeit)"),
        (&["-/+", "-:+", "--+", "0F - 1F"], "black (forfeit)"),
        (&["0-0", "0 - 0", "0:0", "-/-", "-:-", "0F-0F"], "unfinished (double-forfeit)"),
    ] {
        for result in spellings {
            let tag = format!("[Result \"{result}\"]");
            for (game, plies) in [
                (format!("{tag}\n\n{ITALIAN} {result} {{a remark}}"), 6),
                (format!("{tag}\n\n{ITALIAN} *"), 6),
                (format!("{tag}\n\n{result}"), 0),
                (format!("[Event \"?\"]\n\n{result}"), 0),
            ] {
                let verdict = format!("{plies} {ending}");
                assert_eq!(verdicts(&format!("{game}\n\n{game}")), [&*verdict; 2], "{game}");
            }
        }
    }
}

#[test]
fn a_result_with_spaces_ends_a_game_without_tags() {
    let found = verdicts("1. e4 e5 1 - 0 1. d4 0.5 - 0.5\n1. c4 c5 2. g3 0 - 1 e4 1/2 - 1/2");
    let found = found.iter().map(|verdict| verdict.trim_end_matches(" (stated-result)"));
    assert_eq!(Vec::from_iter(found), ["2 white", "1 draw", "3 black", "1 draw"]);
}

#[test]
fn the_spelling_of_a_forfeit_is_otherwise_still_castling_or_a_judgement() {
    let ready = format!("{ITALIAN} 4. d3 Nf6");
    for (tag, end, verdict) in [
        ("*", "5. 0-0 0-0", "10 unfinished"),
        ("1-0", "5. 0-0 0-0", "10 white (stated-result)"),
        ("1-0", "5. 0-0 0-0 1-0", "10 white (stated-result)"),
        ("+/-", "5. 0-0 0-0", "10 white (forfeit)"),
        ("0-0", "5. 0-0 0-0 0-0", "10 unfinished (double-forfeit)"),
        ("0-0", "5. 0-0 0-0\n6. h3 0-0", "11 unfinished (double-forfeit)"),
        ("0-0", "5. 0-0", "9 unfinished (double-forfeit)"),
        ("*", "+/-", "8 unfinished"),
        ("1-0", "+/- 5. h3 -/+", "9 white (stated-result)"),
    ] {
        assert_eq!(verdicts(&format!("[Result \"{tag}\"] {ready} {end}")), [verdict], "{end}");
    }
    assert_eq!(verdicts("[FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] 0-0"), ["1 unfinished"]);
}

#[test]
fn a_forfeit_overrules_the_board_but_not_another_result() {
    assert_eq!(verdicts(&format!("[Result \"+/-\"] {FOOLS_MATE} 1-0")), ["4 white (forfeit)"]);
    assert_eq!(verdicts("[Result \"0-1\"] -/+"), ["0 black (forfeit)"]);
    for game in ["[Result \"0-0\"] 1. e4 1/2-1/2", "[Result \"+/-\"] 0-1", "[Result \"1-0\"] -/+"] {
        assert_mentions(&verdicts(game)[0], "Result tag");
    }
}

#[test]
fn points_that_are_no_result_are_not_taken_for_one() {
    for points in ["1/2-0", "0-1/2", "1-1", "0:15"] {
        assert_eq!(verdicts(&format!("[Result \"{points}\"] 1. e4")), ["1 unfinished"]);
        assert!(games(&format!("1. e4 {points}"))[0].fault.is_some(), "{points}");
    }
}

#[test]
fn a_draw_that_could_be_claimed_neither_stops_a_game_nor_overrules_its_result() {
    let thrice = "Nf3 Nf6 Ng1 Ng8 ".repeat(2);
    assert_eq!(verdicts(&format!("{thrice} {FOOLS_MATE} 0-1")), ["12 black (checkmate)"]);
    assert_eq!(verdicts(&format!("{thrice} 1-0")), ["8 white (stated-result)"]);
    assert_eq!(verdicts(&format!("{thrice} ½-½")), ["8 draw (repetition)"]);
    assert_eq!(verdicts(&format!("{thrice} *")), ["8 unfinished"]);
}

#[test]
fn a_game_may_start_from_a_fen_and_hold_a_null_move() {
    let tags = "[White \"A \\\"B\\\"\"]\n[fen \"r3k3/8/8/8/8/8/4P3/R3K3 b Qq - 0 9\"]";
    let game = games(&format!("{tags}\n9... -- 10. e4 0-0-0")).remove(0);
    assert_eq!(game.title.as_deref(), Some("A \"B\" - ?"));
    let end = replayed(game.start.unwrap(), &game.moves);
    assert_eq!(end.start_text(), "2kr4/8/8/8/4P3/8/8/R3K3 w Q - 1 11");
}

#[test]
fn a_line_of_a_book_starts_where_its_moves_end() {
    let book = Source::new("book", "[Opening \"Open\"]\n1. e4 e5 *\n1. d4 Ke7 *");
    let starts = Chess::parse_all(&book);
    let open = starts[0].as_ref().unwrap();
    assert_eq!(open.game.start_text(), after("startpos", "e4 e5").start_text());
    assert_eq!(open.title.as_deref(), Some("Open"));
    assert!(starts[1].as_ref().unwrap_err().cause().starts_with("game 2, move 1 (Black)"));
}

#[test]
fn endless_input_is_refused_after_the_games_before_it() {
    for (opening, byte) in [("1. e4 *\n", b'\n'), ("1. e4 *\n1. d4 {", b'x')] {
        let found = excerpts(opening.as_bytes().chain(io::repeat(byte)));
        assert!(found[0].is_ok());
        assert_mentions(found[1].as_ref().unwrap_err().cause(), "limit … 4 MiB");
    }
}

#[test]
fn a_mangled_file_gives_games_whose_moves_lead_to_their_ends() {
    let text =
        "[Event \"é\"]\n[Result \"0-1\"]\n1. f3 {a\nb} e5 $1 (1... d5) 2. g4 Qh4# 0-1 e4 -- *";
    let mut rng = Rng::new(3);
    let mut faults = 0;
    for _ in 0..5_000 {
        for game in games(&mangled(text, "[]{}()\\;%½…\u{a0}\u{feff}♞\r", &mut rng)) {
            faults += usize::from(game.fault.is_some());
            let (Some(start), Some(end)) = (game.start, game.end) else { continue };
            assert_eq!(replayed(start, &game.moves).start_text(), end.start_text());
        }
    }
    assert!(faults > 500);
}
