//! `replay check-frames`

use serde_json::Value;

use crate::support::{Sandbox, alphabet_files, assert_mentions, vectors};

const RARE: &str = "rare.map FREE_RACE rare-a.txt rare-b.txt";

fn verdict(sandbox: &Sandbox, printed: &str, race: &str) -> Value {
    let run = sandbox
        .write("out.txt", printed)
        .run(&format!("check-frames out.txt {race} --format json"));
    let verdict = run.json().remove(0);
    run.exits(if verdict["ok"] == true { 0 } else { 1 });
    verdict
}

/// What one paced game of the rare race prints, frame by frame.
fn rare_frames(sandbox: &Sandbox) -> Vec<String> {
    let command = "1 rare.map FREE_RACE 1 rare-a.txt rare-b.txt --schedule BBB...";
    let printed = sandbox.run(command).succeeds().stdout;
    printed.split("-- game").skip(1).map(|frame| format!("-- game{frame}")).collect()
}

#[test]
fn every_frame_vector_passes_however_it_is_saved_and_its_schedule_fits() {
    let sandbox = Sandbox::new();
    for case in vectors("sokoban-frames.jsonl") {
        let files = sandbox.write_sokoban_case(&case);
        let mode = case["mode"].as_str().unwrap();
        let race = format!("case.map {mode} {files}");
        let output = case["output"].as_str().unwrap();
        let found = verdict(&sandbox, output, &race);
        for key in ["ok", "frames", "first_bad_frame"] {
            assert_eq!(found[key], case[key], "{}: {found}", case["name"]);
        }
        let untidy = format!("\u{feff}{}", output.replace('\n', "  \r\nYou hit a wall.\r\n"));
        assert_eq!(verdict(&sandbox, &untidy, &race), found, "{}", case["name"]);
        if let Some(schedule) = found["schedule"].as_str() {
            let run = sandbox
                .run(&format!("1 case.map {mode} 0 {files} --schedule {schedule} --format json"));
            let board = run.succeeds().json()[0]["board"].as_array().unwrap().clone();
            let rows = output.lines().filter(|line| line.starts_with('#'));
            assert!(board.iter().rev().zip(rows.rev()).all(|(own, shown)| own == shown));
        }
    }
}

#[test]
fn the_frames_of_our_own_live_runs_pass_in_every_game() {
    let sandbox = Sandbox::new();
    let alphabet = alphabet_files();
    let races = [
        ("map02.map", "a0.txt a1.txt"),
        ("alphabet.map", &alphabet),
        ("warehouse.sok --level 4", "warehouse-4.lurd"),
        ("start.jm", "white.txt black.txt"),
        ("start.fen", "chess-white.txt chess-black.txt"),
        ("small.maze", "pacman-small.txt"),
        ("ysyl-start.ysyl", "ysyl-white.txt ysyl-black.txt"),
    ];
    for (map, files) in races {
        for mode in ["FREE_RACE", "ROUND_ROBIN"] {
            let run = sandbox.run(&format!("3 {map} {mode} 1000 {files} --pace 500")).succeeds();
            let found = verdict(&sandbox, &run.stdout, &format!("{map} {mode} {files}"));
            let frames = run.stdout.matches("-- game").count();
            assert_eq!(found["ok"], true, "{map}: {found}");
            assert_eq!(found["frames"], frames, "{map}: {found}");
        }
    }
}

#[test]
fn a_torn_frame_of_twenty_six_players_is_found() {
    let sandbox = Sandbox::new();
    let files = alphabet_files();
    let printed = sandbox.run(&format!("1 alphabet.map FREE_RACE 1 {files}")).succeeds().stdout;
    let last = printed.rfind("-- game").unwrap();
    let torn = format!("{}{}", &printed[..last], printed[last..].replacen("MNO", "M.O", 1));
    let found = verdict(&sandbox, &torn, &format!("alphabet.map FREE_RACE {files}"));
    assert_eq!(found["first_bad_frame"], found["frames"]);
    assert_eq!(found["nearest"][5], "#ABCDEFGHIJKLMNOPQRSTUVWXYZ#");
}

#[test]
fn each_kind_of_fault_is_explained() {
    let sandbox = Sandbox::new();
    let frames = rare_frames(&sandbox);
    let start = &frames[0];
    let end = frames.last().unwrap();
    let again = start.replace("frame 0", "frame 2");
    let cases = [
        ("Exception in thread main\n".to_owned(), 1, "no board"),
        (end.clone(), 1, "must … start"),
        (start.clone(), 2, "never drawn"),
        (format!("{start}{end}{again}"), 3, "not after … before"),
        (format!("{start}{}", end.replacen("Quota: 0", "Quota: 4", 1)), 2, "undo quota 4"),
        (format!("{start}{}", end.replacen("Aa", "AA", 1)), 2, "no schedule"),
        (format!("{start}{}", &end[..end.find("#B#").unwrap()]), 2, "rows … map … 8"),
    ];
    for (printed, number, why) in cases {
        let found = verdict(&sandbox, &printed, RARE);
        assert_eq!(found["first_bad_frame"], number, "{found}");
        assert_mentions(found["why"].as_str().unwrap(), why);
        sandbox.run(&format!("check-frames out.txt {RARE}")).exits(1).prints(why);
    }
}

#[test]
fn an_unlimited_quota_is_checked_as_the_course_prints_it() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "-1\n #####\n #Aa@#\n #####\n").write("a.txt", "0\nL\nE\n");
    let printed = " #####\n #Aa@#\n #####\nUnlimited\n #####\n #.Aa#\n #####\nYou win.\n";
    assert_eq!(verdict(&sandbox, printed, "m.map FREE_RACE a.txt")["schedule"], "A");
    sandbox.write("m.map", "1\n #####\n #Aa@#\n #####\n");
    assert_eq!(verdict(&sandbox, printed, "m.map FREE_RACE a.txt")["first_bad_frame"], 2);
}

#[test]
fn a_scenario_checks_each_folders_frames() {
    let sandbox = Sandbox::new();
    let frames = rare_frames(&sandbox);
    sandbox.run("samples .").succeeds();
    sandbox.write("class/early/out.txt", &frames[0]).write("class/right/out.txt", frames.concat());
    sandbox.write(
        "frames.toml",
        "command = 'check-frames'\nmap = 'maps/rare.map'\nmode = 'FREE_RACE'\neach = 'class/*'\n\
         frames = 'out.txt'\nactions = ['../../actions/rare-a.txt', '../../actions/rare-b.txt']",
    );
    let rows = sandbox.run("run frames.toml --format json").exits(1).prints("never drawn").json();
    assert_eq!(rows[0]["ok"], false);
    assert_eq!(rows[1]["ok"], true);
}
