//! PacMan through the command line, and its wormholes through the library.

mod wormholes;

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, repository, vectors};

fn check_vectors(mode_and_fps: &str) {
    let sandbox = Sandbox::new();
    for case in vectors("pacman.jsonl") {
        sandbox.write("case.maze", case["maze"].as_str().unwrap());
        sandbox.write("case.txt", case["actions"].as_str().unwrap());
        let run = sandbox.run(&format!("1 case.maze {mode_and_fps} case.txt --format json"));
        let game = &run.succeeds().json()[0];
        let mut found: Value = game["state"].clone();
        for key in ["outcome", "actions"] {
            found[key] = game[key].clone();
        }
        assert_eq!(found, case["expect"], "{}", case["name"]);
    }
}

#[test]
fn every_vector_passes_headless() {
    check_vectors("ROUND_ROBIN 0");
}

#[test]
fn every_vector_passes_live() {
    check_vectors("FREE_RACE 60");
}

#[test]
fn each_fault_of_a_maze_is_named_with_its_file_line_and_column() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.txt", "0\nL\n");
    for (maze, message) in [
        ("#P.\n#...\n", "2:4 … row … longer"),
        ("#P.\n#x.\n", "2:2 … character `x`"),
        ("seed = 1\n  sead = 2\nP.\n", "2:3 … header `sead`"),
        ("seed = 1\n\n#..\n", "3:1 … no `P`"),
        ("", "1:1 … no `P`"),
        ("P..\n..P\n", "2:3 … second `P`"),
        ("wormhole = 1 0\nPDA.\n", "1:12 … no departure portal 1"),
        ("wormhole = 0 2\nPDAA.\n", "1:14 … no arrival portal 2"),
        ("wormhole = 0 -1\nPDA.\n", "1:14 … `-1` … arrival portal"),
        ("wormhole = 0\nPDA.\n", "1:12 … two … numbers"),
        ("ghosts_every = 0\nP.\n", "1:16 … ghosts_every … from 1"),
        ("seed = 9223372036854775808\nP.\n", "1:8 … seed … 64-bit"),
        ("seed = 1\nseed = 2\nP.\n", "2:1 … seed … twice"),
        ("P.\nseed = 1\n", "2:1 … header … before"),
    ] {
        sandbox.write("bad.maze", maze);
        sandbox.run("1 bad.maze ROUND_ROBIN 0 moves.txt").refuses(&format!("bad.maze:{message}"));
    }
}

#[test]
fn each_fault_of_an_action_is_named_with_its_file_line_and_column() {
    let sandbox = Sandbox::new();
    sandbox.write("good.maze", "wormhole = 0 0\nPDA.\n");
    for (action, message) in [
        ("X", "1 … action `X`"),
        ("W 0 0", "1 … `W` … numbers"),
        ("W 1 0 0", "3 … no wormhole 1"),
        ("  W 0 1 0", "7 … no departure portal 1"),
        ("W 0 0  1", "8 … no arrival portal 1"),
    ] {
        sandbox.write("bad.txt", format!("0\nL\n{action}\n"));
        sandbox.run("1 good.maze ROUND_ROBIN 0 bad.txt").refuses(&format!("bad.txt:3:{message}"));
    }
}

#[test]
fn the_sample_wins_the_small_maze() {
    Sandbox::new().run("1 small.maze ROUND_ROBIN 0 pacman-small.txt --expect won").succeeds();
}

/// Fails unless `smart` wins that share of `games` on the classic maze and on each test maze.
fn check_smart(games: u32, win_rate: f64) {
    let sandbox = Sandbox::new();
    let mazes =
        fs::read_dir(repository("tests/data/mazes")).unwrap().map(|entry| entry.unwrap().path());
    for maze in mazes.chain([repository("maps/classic.maze")]) {
        let name = maze.file_name().unwrap().to_str().unwrap();
        sandbox.write(name, fs::read(&maze).unwrap());
        let gate = format!("--games {games} --min-win-rate smart={win_rate}");
        sandbox.run(&format!("tournament pacman smart --map {name} {gate}")).succeeds();
    }
}

#[test]
fn smart_wins_on_unlike_mazes() {
    check_smart(12, 1.0);
}

#[test]
#[ignore = "needs a few minutes of CPU time"]
fn smart_wins_995_of_1000_games_on_unlike_mazes() {
    check_smart(1_000, 0.995);
}
