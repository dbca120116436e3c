//! Chess as a user meets it.

use std::fs;

use super::assert_pgn_extract_accepts;
use crate::support::{Sandbox, assert_mentions, corpus, json_column};

const EXPORT: &str = "tournament chess 'a \"b\\=random' random --games 60 --out run";

#[test]
fn the_sample_action_files_play_a_mate_in_both_notations() {
    let command = "1 start.fen ROUND_ROBIN 0 chess-white.txt chess-black.txt --format json";
    let game = Sandbox::new().run(command).succeeds().json().remove(0);
    assert_eq!(game["outcome"], "white");
    assert_eq!(game["reason"], "checkmate");
    let fen = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4";
    assert_eq!(game["state"]["fen"], fen);
    assert_eq!(game["board"][1], "pppp.Qpp");
}

#[test]
fn a_rejected_move_is_followed_by_the_same_files_next_line() {
    let sandbox = Sandbox::new();
    sandbox.write("start.fen", "startpos").write("w", "0\ne5\ne4\n").write("b", "1\nE\n");
    let game = sandbox.run("1 start.fen FREE_RACE 0 w b --format json").succeeds().json().remove(0);
    assert_eq!(game["messages"].as_array().unwrap().len(), 1);
    assert_mentions(game["messages"][0].as_str().unwrap(), "White … no pawn … e5");
    assert_eq!(game["outcome"], "unfinished");
    assert_eq!(game["board"][4], "....P...");
}

#[test]
fn the_sample_games_and_the_sample_book_verify() {
    let lengths = |file: &str| -> Vec<_> {
        let games = Sandbox::new().run(&format!("verify {file} --format json")).succeeds().json();
        games.iter().map(|game| game["actions"].as_u64().unwrap()).collect()
    };
    assert_eq!(lengths("classics.pgn"), [33, 45]);
    assert_eq!(lengths("openings.epd"), [0; 16]);
}

#[test]
fn verify_names_a_bad_move_or_position_and_reads_on() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", "1. e4 Ke7 *\n1. d4 *").write("b.epd", "8/8 w - -\nstartpos");
    let rows = sandbox.run("verify a.pgn b.epd --format json").exits(1).json();
    assert_eq!(json_column(&rows, "ok"), [false, true, false, true]);
    let error = |row: usize| rows[row]["error"].as_str().unwrap();
    assert_mentions(error(0), "a.pgn:1:7 … game 1 … move 1 (Black) … `Ke7`");
    assert_mentions(error(2), "b.epd:1:1 … game 1 … 2 ranks");
}

#[test]
fn verify_fails_a_game_whose_result_tag_contradicts_its_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", "[Result \"1-0\"]\n1. e4 e5 0-1");
    sandbox.run("verify a.pgn").exits(1).prints("Result tag … 1-0");
}

#[test]
fn every_command_that_reads_pgn_warns_once_of_skipped_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", "1. e4 *\nGame 2: 1. e4 Ke4 *\n1. d4 *").write("black", "1\ne5");
    for command in [
        "verify a.pgn",
        "watch a.pgn --html page.html",
        "tournament chess random random --map a.pgn --games 2 --out run",
        "1 a.pgn ROUND_ROBIN 0 black",
        "explore a.pgn black",
        "perft a.pgn 1",
    ] {
        let run = sandbox.run(command).succeeds().warns("warning: a.pgn:2:1 … skipped … moves");
        assert_eq!(run.stderr.matches("a.pgn:2:1").count(), 1, "{command}: {}", run.stderr);
    }
}

#[test]
fn skipped_text_gets_a_warning_if_it_may_hold_moves_and_none_if_it_is_prose() {
    let sandbox = Sandbox::new();
    let warnings = |between: &str| {
        let text = format!("1. e4 *\n{between}\n[Event \"last\"]\n1. d4 *");
        sandbox.write("a.pgn", text).run("verify a.pgn").succeeds().prints("2 ok").stderr
    };
    for moves in
        ["Game2:1.e4", "Then Nf3 Nf6", "1. ee e5 2. Nf3", "(1. e4)", "Last: Qh4# 0-1", "{ a\ne4 *"]
    {
        assert!(warnings(moves).starts_with("warning: a.pgn:2:"), "{moves}");
    }
    for prose in ["Round 2, 10:00", "See figure a1.", "Score: 1-0", "{ 1. e4\ne5 }", "; 1. e4 e5"] {
        assert_eq!(warnings(prose), "", "{prose}");
    }
    let many = warnings(&"Game: 1. e4 *\n".repeat(25));
    assert_eq!(many.matches("warning: ").count(), 20 + 1, "{many}");
    assert_mentions(many.lines().last().unwrap(), "a.pgn … skipped … 5 more");
    sandbox.write("a.pgn", "1. e4 * { unclosed\n1. d4 *").run("verify a.pgn").warns("never closed");
}

#[test]
fn a_book_with_an_illegal_move_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", "1. e4 *\n1. e5 *");
    sandbox.run("tournament chess --map book.pgn --games 2 --out run").refuses("book.pgn:2:4");
    assert!(!sandbox.path("run/games.csv").exists());
}

#[test]
fn the_pgn_of_a_tournament_holds_the_games_of_its_record() {
    let sandbox = Sandbox::new();
    sandbox.write("black.fen", "r3k2r/1P6/8/8/8/8/1p6/R3K2R b KQkq - 3 20");
    for options in ["", "--map openings.epd", "--map black.fen"] {
        sandbox.run(&format!("{EXPORT} --force {options}")).succeeds();
        let endings = |file: &str| {
            let games = sandbox.run(&format!("verify {file} --format json")).succeeds().json();
            assert_eq!(games.len(), 60);
            ["outcome", "reason", "state"].map(|key| json_column(&games, key))
        };
        assert_eq!(endings("run/games.pgn"), endings("run/games.jsonl"));
        for line in sandbox.read("run/games.pgn").lines() {
            assert!(line.len() < 80 || line.starts_with("[FEN"), "{line}");
        }
    }
}

#[test]
fn an_exported_game_has_escaped_names_its_termination_and_no_date() {
    let sandbox = Sandbox::new();
    sandbox.write("forced.fen", "7k/8/5K2/8/8/8/8/6R1 b - - 0 9");
    sandbox.run(&format!("{EXPORT} --map forced.fen --set max-plies=1")).succeeds();
    let expected = r#"[Event "replay tournament"]
[Site "?"]
[Date "????.??.??"]
[Round "1"]
[White "a \"b\\"]
[Black "random"]
[Result "1/2-1/2"]
[FEN "7k/8/5K2/8/8/8/8/6R1 b - - 0 9"]
[PlyCount "1"]
[SetUp "1"]
[Termination "adjudication"]

9... Kh7 {ply-limit} 1/2-1/2

"#;
    assert_eq!(&sandbox.read("run/games.pgn")[..expected.len()], expected);
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_reads_the_exported_games_without_complaint() {
    let sandbox = Sandbox::new();
    for options in ["", "--map openings.epd --set max-plies=41"] {
        sandbox.run(&format!("{EXPORT} --force {options}")).succeeds();
        assert_pgn_extract_accepts(&sandbox, "run/games.pgn", 60);
    }
}

#[test]
#[ignore = "needs the public corpus"]
fn every_game_of_the_corpus_ends_as_expected() {
    let table = fs::read_to_string(corpus("chess/expected.csv")).unwrap();
    let expected: Vec<&str> = table.lines().skip(1).collect();
    let mut files: Vec<&str> = expected.iter().filter_map(|row| row.split(',').next()).collect();
    files.dedup();
    let mut found = Vec::new();
    for file in files {
        let path = corpus(&format!("chess/{file}"));
        let command =
            format!("verify {} --format json", shell_words::quote(path.to_str().unwrap()));
        for (game, number) in Sandbox::new().run(&command).succeeds().json().iter().zip(1..) {
            let fen = game["state"]["fen"].as_str().unwrap();
            found.push(format!("{file},{number},{},{fen}", game["actions"]));
        }
    }
    assert_eq!(found, expected);
}
