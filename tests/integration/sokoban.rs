//! Sokoban's files and samples through the command line.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Sandbox, alphabet_files, corpus, json_column, vectors};

/// The one game of a headless replay.
fn replayed(sandbox: &Sandbox, map: &str, actions: &str) -> Value {
    let arguments = format!("1 {map} ROUND_ROBIN 0 {actions} --format json");
    sandbox.run(&arguments).succeeds().json().remove(0)
}

fn outcomes(files: &str) -> Vec<Value> {
    let endings = Sandbox::new().run(&format!("explore {files} --format json")).succeeds().json();
    json_column(&endings, "outcome")
}

#[test]
fn every_bad_map_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "0\nE\n");
    for case in vectors("sokoban-bad-maps.jsonl") {
        let name = format!("{}.map", case["name"].as_str().unwrap());
        sandbox.write(&name, case["map"].as_str().unwrap());
        let run = sandbox.run(&format!("1 {name} ROUND_ROBIN 0 a.txt"));
        assert_eq!(run.refuses(case["reason"].as_str().unwrap()).warns(&name).stdout, "");
    }
}

#[test]
fn two_players_win_together_under_every_schedule() {
    assert_eq!(outcomes("together.map together-a.txt together-b.txt"), ["won"]);
}

#[test]
fn the_race_in_the_corridor_is_won_under_some_schedules_only() {
    let outcomes = outcomes("corridor.map corridor-a.txt corridor-b.txt");
    assert!(outcomes.contains(&json!("won")));
    assert!(outcomes.contains(&json!("unfinished")));
}

#[test]
fn twenty_six_players_win_the_alphabet() {
    let game = replayed(&Sandbox::new(), "alphabet.map", &alphabet_files());
    assert_eq!(game["outcome"], "won");
    assert_eq!(game["actions"], 26 * 4);
}

#[test]
fn the_sample_collection_verifies_and_a_lurd_file_reaches_the_same_state() {
    let sandbox = Sandbox::new();
    let rows = sandbox.run("verify warehouse.sok --expect won --format json").succeeds().json();
    assert_eq!(rows.len(), 6);
    let game = replayed(&sandbox, "warehouse.sok", "warehouse-4.lurd --level 4");
    assert_eq!(game["state"], json!({"undo_quota": null, "moves": 40, "pushes": 6}));
    assert_eq!(game["hash"], rows[3]["hash"]);
    assert_eq!(game["board"], rows[3]["board"]);
}

#[test]
fn a_first_line_that_is_a_number_makes_l_go_right() {
    let sandbox = Sandbox::new();
    sandbox.write("level.xsb", "#######\n# @ $.#\n#######\n");
    sandbox.write("course.txt", "0\nL\n").write("lurd.txt", "L\n");
    assert_eq!(replayed(&sandbox, "level.xsb", "course.txt")["board"][1], "#  @$.#");
    assert_eq!(replayed(&sandbox, "level.xsb", "lurd.txt")["board"][1], "#@  $.#");
}

#[test]
fn a_latin_1_collection_with_a_wrong_solution_fails_only_that_row() {
    let sandbox = Sandbox::new();
    sandbox.write("set.sok", b"D\xe9but\r\n5#|#@$.#|5#\r\nL\r\n\r\nFin\r\n5#|#@$.#|5#\r\nR\r\n");
    let rows = sandbox.run("verify set.sok --format json").exits(1).json();
    assert_eq!(json_column(&rows, "ok"), [false, true]);
}

#[test]
fn a_file_without_a_level_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.write("letter.txt", "Dear reader,\n").write("a.txt", "0\n");
    sandbox.run("verify letter.txt").refuses("no Sokoban level");
    sandbox.run("1 letter.txt ROUND_ROBIN 0 a.txt").refuses("no Sokoban level");
    sandbox.run("verify map02.map").refuses("no moves");
}

/// How many levels of `map` a tournament's `smart` wins, going by its verified record.
fn solved_by_smart(sandbox: &Sandbox, map: &str) -> usize {
    sandbox.run(&format!("tournament sokoban smart --map {map} --out run --force")).succeeds();
    let games = sandbox.run("verify run/games.jsonl --format json").succeeds().json();
    games.iter().filter(|game| game["outcome"] == "won").count()
}

#[test]
fn smart_solves_the_sample_collection_unless_its_budget_is_too_small() {
    let sandbox = Sandbox::new();
    assert_eq!(solved_by_smart(&sandbox, "warehouse.sok"), 6);
    // One push and one pull meet only in the two levels that take two pushes.
    assert_eq!(solved_by_smart(&sandbox, "warehouse.sok --with smart:nodes=2"), 2);
}

#[test]
#[ignore = "needs the public collections in REPLAY_CORPUS"]
fn smart_solves_boxoban_and_nearly_all_of_microban() {
    let sandbox = Sandbox::new();
    for (file, least) in [("boxoban-hard-003.txt", 332), ("microban.txt", 153)] {
        sandbox.write(file, fs::read(corpus(&format!("sokoban/{file}"))).unwrap());
        assert!(solved_by_smart(&sandbox, file) >= least, "{file}");
    }
}

/// What `expected.csv` says of a game, from `solved` to `boxes`.
fn measured(game: &Value) -> String {
    let board: Vec<&str> =
        game["board"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let solved = game["outcome"] == "won";
    let state = &game["state"];
    let columns = board.iter().map(|row| row.len()).max().unwrap();
    let boxes = board.concat().matches(['$', '*']).count();
    format!("{solved},{},{},{},{columns},{boxes}", state["moves"], state["pushes"], board.len())
}

#[test]
#[ignore = "needs the public collections in REPLAY_CORPUS"]
fn every_expected_row_of_the_public_collections_is_reproduced() {
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(corpus("sokoban/expected.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let file = rows[0][0];
        sandbox.write(file, fs::read(corpus(&format!("sokoban/{file}"))).unwrap());
        let verified = sandbox.run(&format!("verify {file} --format json")).succeeds().json();
        let levels = rows.iter().map(|row| row[1].parse::<usize>().unwrap());
        assert_eq!(Some(verified.len()), levels.clone().max(), "{file}");
        for (row, level) in rows.iter().zip(levels) {
            let game = if matches!(row[9], "" | "file") {
                verified[level - 1].clone()
            } else {
                sandbox.write("moves.txt", row[2]);
                replayed(&sandbox, file, &format!("moves.txt --level {level}"))
            };
            assert_eq!(measured(&game), row[3..9].join(","), "{row:?}");
        }
    }
}
