//! Jeson Mor through the command line: its vectors, its samples and its bad input.

mod console;
mod tournaments;

use serde_json::Value;

use crate::support::{Sandbox, assert_mentions, vectors};

const SMALL: &str = "size = 5\nprotection = 1\nregion = 1\ncapacity = 1\n";

#[test]
fn every_position_has_the_expected_moves_and_counts() {
    let sandbox = Sandbox::new();
    for case in vectors("jeson-mor-moves.jsonl") {
        sandbox.write("case.jm", case["position"].as_str().unwrap());
        for (depth, count) in (1..).zip(case["perft"].as_array().unwrap()) {
            let run = sandbox.run(&format!("perft case.jm {depth} --divide")).succeeds();
            assert_eq!(run.stdout.lines().last(), Some(&*count.to_string()), "{}", case["name"]);
            let divided = run.stdout.lines().filter_map(|line| line.split_once(' '));
            let mut moves: Vec<&str> = divided.map(|(legal, _)| legal).collect();
            moves.sort_unstable();
            assert_eq!(Value::from(moves), case["moves"], "{}", case["name"]);
        }
    }
}

#[test]
fn every_game_ends_as_expected_live_and_headless() {
    let sandbox = Sandbox::new();
    for case in vectors("jeson-mor-games.jsonl") {
        let position = case["position"].as_str().unwrap();
        let played = position.lines().find_map(|line| line.strip_prefix("moves_played = "));
        let first: usize = played.map_or(0, |plies| plies.parse().unwrap());
        let mut files = ["0\n".to_owned(), "1\n".to_owned()];
        for (ply, legal) in (first..).zip(case["moves"].as_array().unwrap()) {
            files[ply % 2] += &format!("{}\n", legal.as_str().unwrap());
        }
        sandbox.write("case.jm", position).write("w.txt", &files[0]).write("b.txt", &files[1]);
        for mode in ["ROUND_ROBIN 0", "FREE_RACE 60"] {
            let run = sandbox.run(&format!("1 case.jm {mode} w.txt b.txt --format json"));
            let game = &run.succeeds().json()[0];
            let expect = &case["expect"];
            let name = &case["name"];
            assert_eq!(
                game["outcome"],
                expect["winner"].as_str().unwrap_or("unfinished"),
                "{name}"
            );
            assert_eq!(game["reason"], expect["reason"], "{name}");
            assert_eq!(game["state"]["scores"], expect["scores"], "{name}");
            assert_eq!(game["board"], expect["board"], "{name}");
            assert_eq!(game["rejected"], 0, "{name}");
        }
    }
}

#[test]
fn white_wins_the_sample_game() {
    let run = Sandbox::new().run("1 start.jm ROUND_ROBIN 60 white.txt black.txt --format json");
    let game = &run.succeeds().json()[0];
    assert_eq!(game["outcome"], "white");
    assert_eq!(game["reason"], "left-centre");
    assert_eq!(game["rejected"], 0);
}

#[test]
fn an_illegal_move_is_rejected_and_the_next_line_is_tried() {
    let sandbox = Sandbox::new();
    sandbox.write("w.txt", "0\na1->a9\nA1 -> B3\n").write("b.txt", "1\n").write("s.jm", SMALL);
    let game = &sandbox.run("1 s.jm ROUND_ROBIN 0 w.txt b.txt --format json").succeeds().json()[0];
    assert_mentions(game["messages"][0].as_str().unwrap(), "a9 … off the board … a1 … e5");
    assert_eq!(game["board"][2], ".K...");
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let sandbox = Sandbox::new();
    sandbox.write("w.txt", "0\na1->b3->junk\n").write("b.txt", "1\n").write("s.jm", SMALL);
    sandbox.run("1 s.jm ROUND_ROBIN 0 w.txt b.txt").refuses("w.txt:2:5 … `b3->junk` … square");
    sandbox.write("bad.jm", SMALL.replace('5', "27"));
    sandbox.run("perft bad.jm 1").refuses("bad.jm:1:8 … size … odd … 3 to 25");
}

#[test]
fn bad_arguments_say_what_is_allowed() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("play jeson-mor 4 1 1 1", "size … odd … 3 to 25 … `4`"),
        ("play jeson-mor 5 x 1 1", "protection … number … 0"),
        ("play jeson-mor 5 1 5 1", "size 5 … region … odd … 1 to 3"),
        ("play jeson-mor 5 1 1 6", "size 5 … capacity … 1 to 5"),
        ("play jeson-mor --black clever", "reference-smart"),
        ("tournament --with smart:knights=gready", "mean … `greedy`"),
        ("tournament --with smart:strategy=best", "`best` … random … smart"),
        ("tournament --with smart:nodes=0", "nodes … 1 to 1000000"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
}
