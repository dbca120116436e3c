//! `replay REPEAT MAP MODE FPS ACTIONS...`

mod bad_input;
mod schedules;
mod system_faults;

use replay::Rng;
use serde_json::json;

use crate::support::{
    Sandbox, alphabet_files, assert_lacks, assert_mentions, random_sokoban_actions, vectors,
};

const RACE: &str = "map02.map FREE_RACE 60 a0.txt a1.txt";

#[test]
fn every_round_robin_vector_passes_live_and_headless() {
    let sandbox = Sandbox::new();
    for case in vectors("sokoban-round-robin.jsonl") {
        let files = sandbox.write_sokoban_case(&case);
        for fps in [60, 0] {
            let run = sandbox.run(&format!("1 case.map ROUND_ROBIN {fps} {files} --format json"));
            let game = &run.succeeds().json()[0];
            let found = json!({
                "won": game["outcome"] == "won",
                "actions": game["actions"],
                "rejected": game["rejected"],
                "undo_quota": game["state"]["undo_quota"],
                "board": game["board"],
                "messages": game["messages"],
            });
            assert_eq!(found, case["expect"], "{} at {fps} fps", case["name"]);
        }
    }
}

#[test]
fn the_headline_command_runs_in_an_empty_folder_and_leaves_it_empty() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("3 {RACE}")).succeeds().warns("built-in map02.map");
    for game in 0..3 {
        let first = run.stdout.split(&format!("-- game {game}, frame 0 --\n")).nth(1).unwrap();
        assert_eq!(first.lines().nth(3), Some("#A..a..#"));
        assert!(run.stdout.contains(&format!("-- game {game}, frame 1 --\n")));
    }
    assert_mentions(run.stdout.lines().last().unwrap(), "3 games … 3 unfinished");
    assert_lacks(&run.stdout, "\x1b");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn the_command_of_the_specification_runs_on_the_built_in_samples() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("3 map02.map FREE_RACE 60 actions0.txt actions1.txt");
    run.succeeds().prints("3 games … 3 unfinished");
    let game = |files| sandbox.run(&format!("1 map02.map ROUND_ROBIN 0 {files} --format json"));
    assert_eq!(game("actions0.txt actions1.txt").succeeds().json(), game("a0.txt a1.txt").json());
}

#[test]
fn the_line_exit_ends_its_own_file_in_any_game() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .").succeeds();
    for (map, action, other) in
        [("map02.map", "L", "a1.txt"), ("start.fen", "e4", "chess-black.txt")]
    {
        let play = |exit: &str| {
            sandbox.write("own.txt", format!("0\n{action}\n{exit}\n{action}\nnonsense\n"));
            let command = format!("1 {map} ROUND_ROBIN 0 own.txt {other} --format json");
            sandbox.run(&command).succeeds().stdout
        };
        assert_eq!(["exit", " EXIT # done"].map(play), [play("E"), play("E")]);
    }
    sandbox.write("own.txt", "0\nexits\n").run("1 map02.map FREE_RACE 0 own.txt").refuses(":2:1");
    sandbox
        .write("own.txt", "L\nexit\n")
        .run("1 map02.map FREE_RACE 0 own.txt")
        .refuses("player id");
}

#[test]
fn a_seed_gives_the_same_bytes_live_and_headless_at_any_jobs() {
    let sandbox = Sandbox::new();
    for format in ["csv", "json"] {
        let run = |flags| {
            sandbox.run(&format!("200 {RACE} --seed 7 --format {format} {flags}")).succeeds().stdout
        };
        let sequential = run("--headless --jobs 1");
        for flags in ["--headless --jobs 7", "--jobs 1", ""] {
            assert_eq!(run(flags), sequential, "{format} {flags}");
        }
    }
}

#[test]
fn seeded_races_and_hashes_are_frozen() {
    let run = Sandbox::new().run(&format!("3 {RACE} --headless --format csv")).succeeds();
    let golden = "\
index,outcome,reason,actions,rejected,hash,schedule
0,unfinished,,18,2,372be56e2e17ba10,BBABBABAABAAABBAAA
1,unfinished,,18,2,857f7fd827606ef7,AABAABAABABAABABBB
2,unfinished,,18,2,6633c7d87d615ac0,BBBAABABABBBAAAAAA
";
    assert_eq!(run.stdout, golden);
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_run_again() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.run(&format!("20 {RACE} --headless --format csv --seed random")).succeeds();
    let seed = drawn.stderr.split("--seed ").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(sandbox.run(&format!("20 {RACE} --format csv --seed {seed}")).stdout, drawn.stdout);
}

#[test]
fn each_group_of_the_summary_has_a_command_that_shows_it_again() {
    let sandbox = Sandbox::new();
    let summary = sandbox
        .run("5000 corridor.map FREE_RACE 0 corridor-a.txt corridor-b.txt")
        .succeeds()
        .prints("other … boards");
    let hashes = summary.stdout.lines().filter_map(|line| line.split(", hash ").nth(1));
    let commands = summary.stdout.lines().filter_map(|line| line.strip_prefix("  replay "));
    let groups: Vec<_> = hashes.zip(commands).collect();
    assert_eq!(groups.len(), 6);
    for (hash, command) in groups {
        sandbox.run(&format!("{command} --headless")).succeeds().prints(hash);
    }
    let sequential =
        sandbox.run("5000 corridor.map FREE_RACE 0 corridor-a.txt corridor-b.txt --jobs 1");
    assert_eq!(sequential.stdout, summary.stdout);
}

#[test]
fn expect_turns_the_outcome_into_a_check() {
    let sandbox = Sandbox::new();
    sandbox
        .run("20 together.map FREE_RACE 60 together-a.txt together-b.txt --expect won")
        .succeeds();
    sandbox.run(&format!("2 {RACE} --expect won")).exits(1).warns("2 of 2 … not … won");
}

#[test]
fn twenty_six_players_win_together() {
    let files = alphabet_files();
    for mode in ["ROUND_ROBIN", "FREE_RACE"] {
        let command = format!("2 alphabet.map {mode} 60 {files} --expect won");
        Sandbox::new().run(&command).succeeds();
        Sandbox::new().run(&format!("{command} a0.txt")).refuses("26 action files");
    }
}

#[test]
fn a_long_file_gives_the_same_game_live_and_headless() {
    let actions = random_sokoban_actions(0, 20_000, &mut Rng::new(5));
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", actions).write("short.txt", "1\nH\nK\n");
    let run = |fps| {
        sandbox
            .run(&format!("1 map02.map ROUND_ROBIN {fps} long.txt short.txt --format json"))
            .json()
    };
    let game = &run(0)[0];
    assert_eq!(game["actions"], 20_004);
    assert_eq!(game["messages"].as_array().unwrap().len(), 1_000);
    assert_eq!(&run(60)[0], game);
}
