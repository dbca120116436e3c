//! Whatever stops a tuning, it ends with the bytes of an unbroken one.

use std::fs;

use super::{TUNE, assert_same_tuning, sandbox};
use crate::support::{eventually, repository_text};

#[test]
fn a_tuning_that_is_killed_several_times_ends_as_an_unbroken_one() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --games 6000 --batch 4 --check-games 2000 --resume");
    let lines =
        |name: &str| fs::read_to_string(sandbox.path(name)).map_or(0, |it| it.lines().count());
    let mut kills_in_tuning = 0;
    for jobs in 1..=6 {
        let before = lines("killed/tuning.jsonl");
        let mut run = sandbox.spawn(&format!("{plan} --jobs {jobs} --out killed"));
        eventually("more games", || match jobs {
            6 => lines("killed/check/games.jsonl") > 1,
            _ => lines("killed/tuning.jsonl") > before + 2 || run.try_wait().unwrap().is_some(),
        });
        run.kill().unwrap();
        run.wait().unwrap();
        kills_in_tuning += usize::from(!sandbox.path("killed/tuned.txt").exists());
    }
    assert!(kills_in_tuning >= 2);
    for folder in ["killed", "unbroken"] {
        sandbox.run(&format!("{plan} --out {folder}")).succeeds();
    }
    assert_same_tuning(&sandbox, "unbroken", "killed");
}

#[test]
fn a_torn_journal_is_mended_and_a_damaged_one_is_named() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --games 100 --check-games 2 --seed random --resume");
    sandbox.run(&format!("{plan} --out unbroken")).succeeds();
    let journal = sandbox.read("unbroken/tuning.jsonl");
    let heading = journal.find('\n').unwrap() + 1;
    for cut in [heading, heading + 9, journal.len() - 1] {
        sandbox.write("torn/tuning.jsonl", &journal[..cut]);
        sandbox.run(&format!("{plan} --out torn")).succeeds().warns("the run has --seed");
        assert_same_tuning(&sandbox, "unbroken", "torn");
    }
    sandbox.write("torn/tuning.jsonl", journal.replace(r#""first":16"#, r#""first":17"#));
    sandbox.run(&format!("{plan} --out torn")).refuses("tuning.jsonl:3").warns("cut the file");
}

#[test]
fn a_changed_plan_is_refused_but_a_longer_check_is_not() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --resume --out out");
    sandbox.run(&format!("{plan} --games 32")).succeeds();
    for (flags, facts) in [
        ("--games 64", "--games is 32, not 64"),
        ("--games 32 --batch 2", "--batch is 16, not 2"),
        ("--games 32 --seed 1", "--seed is 0, not 1"),
        ("--games 32 --set max-plies=9", "the setup"),
    ] {
        sandbox.run(&format!("{plan} {flags}")).refuses(facts);
    }
    sandbox.run(&format!("{plan} --games 32 --check-games 400")).succeeds().prints("400 games");
    let with_sprt = format!("{plan} --games 32 --sprt 0,5");
    sandbox.run(&with_sprt).refuses("--sprt is unset").warns("delete the folder `check`");
    fs::remove_dir_all(sandbox.path("out/check")).unwrap();
    sandbox.run(&with_sprt).exits(4).warns("resuming after 32 games");
    sandbox.write("params.txt", "nodes, 2, 1, 61");
    sandbox.run(&format!("{plan} --games 32")).refuses("`nodes` has another line");
}

#[test]
fn a_player_that_no_longer_repeats_its_first_batch_is_refused() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --games 64 --check-games 2 --resume --out out");
    sandbox.run(&plan).succeeds();
    let mut journal = sandbox.read("out/tuning.jsonl");
    let hash = journal.rfind(r#"{"first":0"#).unwrap();
    let hash = hash + journal[hash..].find(r#""hash":""#).unwrap() + 8;
    journal.replace_range(hash..hash + 8, "00000000");
    sandbox.write("out/tuning.jsonl", journal).run(&plan).refuses("no longer plays as it did");
    sandbox.run(&format!("{plan} --allow-rebuilt")).succeeds();
}

#[test]
fn a_journal_of_format_version_1_gives_its_path() {
    let sandbox = sandbox();
    let stored = |name: &str| repository_text(&format!("tests/data/tuning-1/{name}"));
    sandbox
        .write("out/tuning.jsonl", stored("tuning.jsonl"))
        .write("params.txt", stored("params.txt"));
    let plan = "--games 100 --check-games 2 --resume --allow-rebuilt --out out";
    sandbox.run(&format!("{TUNE} {plan}")).succeeds().warns("resuming after 100 games");
    assert_eq!(sandbox.read("out/path.csv"), stored("path.csv"));
}
