//! YSYL through the library and the command line.

mod api;
pub mod players;

use replay::games::ysyl::{Move, Ysyl};
use replay::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_mentions, json_column, repository, vectors};

/// The protocol's code for a move that is refused.
const INVALID: u8 = 0;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The protocol's code for a game after a valid move.
pub fn outcome_code(game: &Ysyl) -> u8 {
    match game.ending().map(Ending::outcome) {
        None => 1,
        Some(Outcome::White) => 2,
        Some(Outcome::Black) => 3,
        Some(_) => 4,
    }
}

fn check_vectors(spelling: &str, read: impl Fn(&Ysyl, &Value) -> Result<Move, NotationError>) {
    for case in vectors("ysyl.jsonl") {
        let mut game = Ysyl::default();
        let play = |spelt| match game.play(game.to_move(), read(&game, spelt).unwrap()) {
            Ok(_) => outcome_code(&game),
            Err(_) => INVALID,
        };
        let outcomes: Vec<u8> = items(&case[spelling]).iter().map(play).collect();
        let found = json!({"outcomes": outcomes, "stacks": game.figures().get("stacks")});
        assert_eq!(found, case["expect"], "{}", case["name"]);
    }
}

#[test]
fn every_vector_plays_as_text() {
    check_vectors("notation", |game, text| game.parse_action(text.as_str().unwrap()));
}

#[test]
fn every_vector_plays_as_json() {
    check_vectors("moves", Ysyl::move_from_json);
}

#[test]
fn every_vector_plays_from_action_files() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.ysyl", "");
    for case in vectors("ysyl.jsonl") {
        let outcomes = items(&case["expect"]["outcomes"]);
        let mut files = ["0\n".to_owned(), "1\n".to_owned()];
        let mut mover = 0;
        for (text, outcome) in items(&case["notation"]).iter().zip(outcomes) {
            files[mover].extend([text.as_str().unwrap(), "\n"]);
            if *outcome != INVALID {
                mover = 1 - mover;
            }
        }
        sandbox.write("w.txt", &files[0]).write("b.txt", &files[1]);
        let run = sandbox.run("1 empty.ysyl ROUND_ROBIN 0 w.txt b.txt --format json").succeeds();
        let row = &run.json()[0];
        let name = &case["name"];
        let last = outcomes.last().unwrap().as_u64().unwrap() as usize;
        assert_eq!(row["outcome"], ["unfinished", "unfinished", "white", "black"][last], "{name}");
        let invalid = outcomes.iter().filter(|&code| *code == INVALID).count();
        assert_eq!(row["rejected"], invalid, "{name}");
        assert_eq!(row["state"]["stacks"], case["expect"]["stacks"], "{name}");
    }
}

#[test]
fn the_sample_game_is_won_by_a_stack_live_and_headless() {
    for mode in ["ROUND_ROBIN 0", "FREE_RACE 60"] {
        let arguments =
            format!("1 ysyl-start.ysyl {mode} ysyl-white.txt ysyl-black.txt --format json");
        let row = &Sandbox::new().run(&arguments).succeeds().json()[0];
        assert_eq!(row["outcome"], "white");
        assert_eq!(row["reason"], "road");
        assert_eq!(row["messages"].as_array().unwrap().len(), 1);
        assert_mentions(row["messages"][0].as_str().unwrap(), "opponent's piece … a2");
        assert_eq!(row["board"][1], "w w w w w");
    }
}

#[test]
fn a_positions_own_limit_draws_a_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("short.ysyl", "max_plies = 3");
    sandbox.write("w.txt", "0\nF a1\nF b1\nF c1").write("b.txt", "1\nF a5\nF b5");
    let run = sandbox.run("1 short.ysyl ROUND_ROBIN 0 w.txt b.txt --format json").succeeds();
    let row = &run.json()[0];
    assert_eq!(row["outcome"], "draw");
    assert_eq!(row["reason"], "ply-limit");
    assert_eq!(row["state"]["ply"], 3);
}

#[test]
fn a_tournament_counts_its_ply_limit_from_the_position_and_its_record_verifies() {
    let sandbox = Sandbox::new();
    sandbox.write("late.ysyl", "ply = 198");
    let flags = "--map late.ysyl --games 2 --set max-plies=6 --each nodes=50 --out run";
    sandbox.run(&format!("tournament ysyl medium hard {flags}")).succeeds();
    let rows = sandbox.run("verify run/games.jsonl --format json").succeeds().json();
    assert_eq!(json_column(&rows, "reason"), ["ply-limit"; 2]);
    assert_eq!(json_column(&json_column(&rows, "state"), "ply"), [204; 2]);
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.ysyl", "ply = 2\nw x . . .").write("good.ysyl", "");
    sandbox.write("w.txt", "0\nF a1\nM 1 a1 f1 F").write("b.txt", "1\nF a5");
    sandbox.run("1 bad.ysyl ROUND_ROBIN 0 w.txt b.txt").refuses("bad.ysyl:2:3 … w, b");
    sandbox.run("1 good.ysyl ROUND_ROBIN 0 w.txt b.txt").refuses("w.txt:3:8 … a square");
}

#[test]
fn the_sample_positions_keep_the_contract() {
    let sample = |name| Ysyl::parse(&Source::read(repository(name)).unwrap()).unwrap();
    assert_eq!(sample("maps/ysyl-start.ysyl"), Ysyl::default());
    replay::conformance::check(&sample("maps/ysyl-stack.ysyl")).unwrap();
}
