//! `--record` and `replay verify`

mod against_plan;

use std::fs;

use replay::Rng;
use serde_json::{Value, json};

use crate::support::{
    Run, Sandbox, json_column, json_lines, random_sokoban_actions, repository, utf16,
};

const RACE: &str = "map02.map FREE_RACE 60 a0.txt a1.txt";

/// A walled room with three players, each with a box, placed at random.
fn random_map(rng: &mut Rng) -> String {
    let width = 3 + rng.below(4);
    let height = 3 + rng.below(3);
    let mut cells: Vec<char> = "ABCabc@@@".chars().collect();
    cells.resize_with(width * height, || if rng.below(6) == 0 { '#' } else { '.' });
    rng.shuffle(&mut cells);
    let rows: String =
        cells.chunks(width).map(|row| format!("#{}#\n", String::from_iter(row))).collect();
    let wall = "#".repeat(width + 2);
    let undo_limit = rng.below(5) as i32 - 1;
    format!("{undo_limit}\n{wall}\n{rows}{wall}\n")
}

/// Verifies a record of three seeded races after `change` has been made to its lines.
fn verify_changed(change: impl FnOnce(&mut Vec<Value>)) -> Run {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("3 {RACE} --schedule A10B8 --record r.jsonl")).succeeds();
    let mut lines = json_lines(&sandbox.read("r.jsonl"));
    change(&mut lines);
    sandbox.write("r.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    sandbox.run("verify r.jsonl")
}

#[test]
fn a_live_race_on_any_map_verifies_to_the_same_rows_without_its_files() {
    for seed in 0..25 {
        let sandbox = Sandbox::new();
        let mut rng = Rng::new(seed);
        sandbox.write("m.map", random_map(&mut rng));
        for player in 0..3 {
            sandbox.write(
                &format!("{player}.txt"),
                random_sokoban_actions(player, rng.below(40), &mut rng),
            );
        }
        let live =
            sandbox.run("4 m.map FREE_RACE 60 2.txt 0.txt 1.txt --format json --record r.jsonl");
        let elsewhere = Sandbox::new();
        elsewhere.write("r.jsonl", sandbox.read("r.jsonl"));
        let mut expected = live.succeeds().json();
        for row in &mut expected {
            row["file"] = json!("r.jsonl");
            row["ok"] = json!(true);
            row["error"] = Value::Null;
        }
        let verified = elsewhere.run("verify r.jsonl --format json").succeeds().json();
        assert_eq!(verified, expected, "seed {seed}");
    }
}

#[test]
fn a_change_to_any_one_move_is_caught() {
    for step in 0..18 {
        let run = verify_changed(|lines| {
            let played = &mut lines[2]["moves"][step];
            *played = json!(if played == "H" { "L" } else { "H" });
        });
        run.exits(1).prints("FAILED … r.jsonl:3 … game 1").prints("3 games … 2 ok … 1 failed");
    }
}

#[test]
fn a_fault_is_named_by_game_and_step() {
    verify_changed(|_| {}).succeeds().prints("3 games … 3 ok … 0 failed");
    let faults = [
        ("/moves/0", json!("H"), "game 0: step 1 … `H` … illegal … wall"),
        ("/moves/3", json!("?"), "game 0: step 4 … `?` … not a move"),
        ("/outcome", json!("won"), "step 18 … record … won … moves … unfinished"),
        ("/hash", json!("0123456789abcdef"), "hash … 0123456789abcdef"),
        ("/schedule", json!("AB"), "18 moves … schedule … 2 steps"),
        ("/schedule", json!("Z18"), "step 1 … schedule … Z"),
        ("/rejected", json!([1]), "step 1 … `J` … legal … rejected"),
        ("/start", json!(9), "no start 9"),
        ("/moves", json!(7), "`moves` … array"),
    ];
    for (pointer, value, words) in faults {
        verify_changed(|lines| *lines[1].pointer_mut(pointer).unwrap() = value)
            .exits(1)
            .prints(words);
    }
    verify_changed(|lines| lines[0]["replay"]["mode"] = json!("ROUND_ROBIN"))
        .exits(1)
        .prints("out of turn");
    verify_changed(|lines| drop(lines.pop())).exits(1).prints("3 games … has 2");
}

#[test]
fn an_unfinished_tournament_is_checked_but_does_not_pass_for_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament --games 4 --out whole").succeeds();
    assert_eq!(sandbox.run("verify whole").succeeds().stderr, "");
    sandbox.write(
        "part.jsonl",
        String::from_iter(sandbox.read("whole/games.jsonl").split_inclusive('\n').take(3)),
    );
    sandbox.run("verify part.jsonl").succeeds().warns("unfinished … 2 of 4");
}

#[test]
fn a_newer_format_gets_a_clear_refusal() {
    let run = verify_changed(|lines| lines[0] = json!({"format": "replay-record", "version": 3}));
    run.refuses("version 3 … newer … version 2");
}

#[test]
fn one_bad_line_or_file_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("2 {RACE} --record good.jsonl")).succeeds();
    let record = sandbox.read("good.jsonl");
    sandbox
        .write("torn.jsonl", &record[..record.len() - 20])
        .write("empty.txt", "")
        .write("=1+1", &record);
    let run = sandbox.run("verify torn.jsonl good.jsonl --format json").exits(1);
    assert_eq!(json_column(&run.json(), "ok"), [true, false, true, true]);
    run.prints("torn.jsonl:3:").prints("cut short");

    let run = sandbox
        .run("verify empty.txt gone.jsonl =1+1 --format csv")
        .refuses("gone.jsonl … no such file");
    assert_eq!(run.stdout.matches(",'=1+1,true,,").count(), 2, "{}", run.stdout);
    sandbox.run("verify empty.txt").refuses("empty.txt");
    sandbox.run("verify start.jm").refuses("no moves");
}

#[test]
fn expect_fails_the_games_that_end_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("2 {RACE} --record r.jsonl")).succeeds();
    sandbox.run("verify r.jsonl --expect unfinished").succeeds();
    sandbox.run("verify r.jsonl --expect won").exits(1).prints("expected won … unfinished");
}

#[test]
fn a_record_is_read_as_windows_saves_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("2 {RACE} --record r.jsonl")).succeeds();
    let text = format!("\n{}\n", sandbox.read("r.jsonl")).replace('\n', "\r\n");
    sandbox.write("r.txt", utf16(&text));
    sandbox.run("verify r.txt").succeeds().prints("2 ok");
}

#[test]
fn a_record_that_cannot_be_written_is_found_before_play() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "").write("a.txt", "0\nL\n");
    let run = sandbox.run(&format!("1 {RACE} --record file/r.jsonl"));
    assert_eq!(run.exits(3).warns("file/r.jsonl").stdout, "");
    sandbox.run("1 map02.map FREE_RACE 60 a.txt --record ./a.txt").refuses("would overwrite");
    assert_eq!(sandbox.read("a.txt"), "0\nL\n");
}

#[test]
fn the_records_of_format_version_1_still_verify() {
    let fixtures: Vec<_> =
        fs::read_dir(repository("tests/data/records/version-1")).unwrap().collect();
    assert_eq!(fixtures.len(), 10, "a replay and a tournament of each game");
    for fixture in fixtures {
        let sandbox = Sandbox::new();
        sandbox.write("r.jsonl", fs::read(fixture.unwrap().path()).unwrap());
        let games = sandbox.read("r.jsonl").lines().count() - 1;
        sandbox.run("verify r.jsonl").succeeds().prints(&format!("{games} ok, 0 failed"));
    }
}

#[test]
fn moves_that_another_program_has_spaced_out_keep_their_checksum() {
    let sandbox = Sandbox::new();
    sandbox.run("1 map02.map ROUND_ROBIN 0 a0.txt a1.txt --record plain.jsonl").succeeds();
    let spaced = sandbox.read("plain.jsonl").replace(r#""J","J""#, r#" "J" , "\u004a""#);
    assert_ne!(spaced, sandbox.read("plain.jsonl"));
    sandbox.write("spaced.jsonl", &spaced).run("verify spaced.jsonl").succeeds().prints("1 ok");
    let respelt = spaced.replace(r#" "J" "#, r#" "j" "#);
    sandbox.write("other.jsonl", respelt).run("verify other.jsonl").exits(1).prints("`moves_crc`");
}

#[test]
fn an_empty_file_and_a_record_with_something_before_it_are_not_taken_for_maps() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.sok", "\n").run("verify empty.sok").refuses("is empty");
    sandbox.run("1 map02.map ROUND_ROBIN 0 a0.txt --record r.jsonl").succeeds();
    sandbox.write("r.jsonl", format!("```json\n{}```\n", sandbox.read("r.jsonl")));
    sandbox.run("verify r.jsonl").refuses("r.jsonl:1").warns("header");
}
