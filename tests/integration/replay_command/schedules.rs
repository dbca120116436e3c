//! The schedules that live races take, and `--schedule`.

use std::collections::HashSet;

use super::RACE;
use crate::support::Sandbox;

#[test]
fn a_schedule_with_dots_is_a_beginning_and_the_race_goes_on_by_its_mode() {
    let sandbox = Sandbox::new();
    let schedule = |arguments: String| {
        let games = sandbox.run(&format!("{arguments} --format json")).succeeds().json();
        games[0]["schedule"].as_str().unwrap().to_owned()
    };
    for fps in [0, 60] {
        let race = |mode, flags| {
            schedule(format!("1 rare.map {mode} {fps} rare-a.txt rare-b.txt {flags}"))
        };
        assert_eq!(race("ROUND_ROBIN", "--schedule AAA... --record r.jsonl"), "AAABABABA");
        sandbox.run("verify r.jsonl").succeeds();
        assert_eq!(race("FREE_RACE", "--schedule BBBA7ZZ…"), "BBBAAAAAA");
        assert!(race("FREE_RACE", "--schedule A5B...").starts_with("AAAAAB"));
    }
    let seeded = |flags| schedule(format!("1 {RACE} --seed 3 --schedule BBA... {flags}"));
    assert_eq!(seeded(""), seeded("--headless"));
    sandbox.run(&format!("1 {RACE} --schedule ABAB")).refuses("schedule … `...`");
    sandbox.run(&format!("1 {RACE} --schedule A11...")).refuses("step 11 … is A");
}

#[test]
fn every_live_race_can_be_had_again_from_its_schedule() {
    let sandbox = Sandbox::new();
    for jobs in ["", "--jobs 1", "--jobs 64"] {
        for game in sandbox.run(&format!("10 {RACE} --format json {jobs}")).succeeds().json() {
            let schedule = game["schedule"].as_str().unwrap();
            let again = sandbox.run(&format!("1 {RACE} --schedule {schedule} --format json"));
            assert_eq!(again.succeeds().json()[0]["hash"], game["hash"]);
        }
    }
}

#[test]
fn a_schedule_that_does_not_fit_is_bad_input() {
    let sandbox = Sandbox::new();
    let run = |schedule: &str| sandbox.run(&format!("1 {RACE} --schedule {schedule}"));
    run("ABAB").refuses("ends … 4 steps … A or B");
    run("A11B8").refuses("step 11 … is A … only B");
    run("A10B9").refuses("19 steps … over … 18");
    run("AC").refuses("step 2 … is C");
    run("AB?").refuses("--schedule:1:3");
    sandbox
        .run("1 map02.map ROUND_ROBIN 60 a0.txt a1.txt --schedule A10B8")
        .refuses("ROUND_ROBIN takes B");
    sandbox.write("order.txt", "\u{feff}aaaaaaaaaa\r\nbbbbbbbb\r\n");
    run("@order.txt").succeeds();
}

#[test]
#[ignore = "needs a scheduler that is not starved of cores"]
fn live_races_really_interleave() {
    let sandbox = Sandbox::new();
    for jobs in ["", "--jobs 1", "--jobs 64"] {
        let games = sandbox.run(&format!("1000 {RACE} --format json {jobs}")).succeeds().json();
        let schedules: Vec<&str> =
            games.iter().map(|game| game["schedule"].as_str().unwrap()).collect();
        let distinct = HashSet::<&&str>::from_iter(&schedules).len();
        let is_back_to_back = |letters: &&&str| letters.as_bytes().chunk_by(u8::eq).count() == 2;
        let back_to_back = schedules.iter().filter(is_back_to_back).count();
        assert!(distinct >= 100, "{jobs}: {distinct} distinct, {back_to_back} back to back");
        assert!(back_to_back < 100, "{jobs}: {distinct} distinct, {back_to_back} back to back");
    }
}

#[test]
fn live_races_favour_no_file_and_reach_a_rare_ending() {
    for flags in ["", "--pace 2000"] {
        let command =
            format!("3000 rare.map FREE_RACE 60 rare-a.txt rare-b.txt --format csv {flags}");
        let rows = Sandbox::new().run(&command).succeeds().stdout;
        let schedules = rows.lines().filter_map(|row| row.rsplit(',').next());
        let started_by_b = schedules.filter(|letters| letters.starts_with('B')).count();
        assert!((1_300..1_700).contains(&started_by_b), "{flags}: {started_by_b}");
        assert!(rows.matches("unfinished").count() >= 15, "{flags}");
    }
}
