//! `--shard` and `replay merge`.

use replay::Rng;

use crate::support::Sandbox;
use crate::tournament::{QUICK, assert_same};

/// Runs the shards of `plan`, and gives their folders in a seeded order.
fn shards(sandbox: &Sandbox, plan: &str, count: u64) -> String {
    let run = |index| {
        sandbox.run(&format!("{plan} --shard {index}/{count} --out s{index} --force")).succeeds();
        format!("s{index}")
    };
    let mut folders: Vec<String> = (0..count).map(run).collect();
    Rng::new(count).shuffle(&mut folders);
    folders.join(" ")
}

#[test]
fn one_three_or_seven_shards_in_any_order_give_the_unbroken_run() {
    let sandbox = Sandbox::new();
    sandbox.write("two.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n");
    let plans = [
        ("tournament random reference-smart random --set max-plies=9,30 --games 8".to_owned(), 0),
        (format!("{QUICK} --games 101 --no-swap --min-win-rate random=0.9"), 1),
        (format!("{QUICK} --games 600 --sprt 50,99"), 1),
        (format!("{QUICK} --games 20 --sprt 0,20"), 4),
        ("tournament chess random random --games 30 --set max-plies=30".to_owned(), 0),
        ("tournament sokoban --map two.xsb --set max-plies=50".to_owned(), 0),
    ];
    for (plan, status) in plans {
        let unbroken = sandbox.run(&format!("{plan} --out unbroken --force")).exits(status);
        for count in [1, 3, 7] {
            let folders = shards(&sandbox, &plan, count);
            let merged =
                sandbox.run(&format!("merge {folders} --out merged --force")).exits(status);
            assert_eq!(merged.stdout, unbroken.stdout);
            assert_same(&sandbox, "unbroken", "merged");
        }
    }
}

#[test]
fn lengthened_shards_merge_into_the_longer_run() {
    let sandbox = Sandbox::new();
    let folders = shards(&sandbox, &format!("{QUICK} --games 10"), 3);
    for index in 0..3 {
        sandbox
            .run(&format!("{QUICK} --games 50 --shard {index}/3 --out s{index} --resume"))
            .succeeds();
    }
    sandbox.run(&format!("merge {folders} --out merged")).succeeds();
    sandbox.run(&format!("{QUICK} --games 50 --out unbroken")).succeeds();
    assert_same(&sandbox, "unbroken", "merged");
}

#[test]
fn a_gate_given_to_merge_replaces_the_shards_own() {
    let sandbox = Sandbox::new();
    let folders = shards(&sandbox, &format!("{QUICK} --games 20 --min-win-rate random=1"), 2);
    sandbox.run(&format!("merge {folders} --out merged --min-win-rate random=0")).succeeds();
    sandbox.run(&format!("{QUICK} --games 20 --min-win-rate random=0 --out unbroken")).succeeds();
    assert_same(&sandbox, "unbroken", "merged");
}

#[test]
fn a_shard_that_is_missing_repeated_unfinished_or_foreign_is_named() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 30");
    shards(&sandbox, &plan, 3);
    let record = sandbox.read("s1/games.jsonl");
    sandbox
        .write("copy/games.jsonl", &record)
        .write("cut/games.jsonl", &record[..record.len() - 1]);
    for (folder, flags) in
        [("seeded", "--shard 1/3 --seed 1"), ("halved", "--shard 1/2"), ("single", "--only 1")]
    {
        sandbox.run(&format!("{plan} {flags} --out {folder}")).succeeds();
    }
    let cases = [
        ("s0 s2", "1/3 … missing"),
        ("s1", "0/3 … 2/3 … missing"),
        ("s0 s1 s2 copy", "1/3 … repeated … s1 … copy"),
        ("s0 cut s2", "cut … unfinished … 1/3 … 9 … 10"),
        ("s0 seeded s2", "seeded … another plan … s0 … --seed … 1 … 0"),
        ("s0 halved s2", "shards … 2 … 3"),
        ("s0 single s2", "single … single game"),
        ("s0 s1 s2 nowhere", "nowhere … not exist"),
    ];
    for (folders, words) in cases {
        sandbox.run(&format!("merge {folders} --out merged")).refuses(words);
        assert!(!sandbox.path("merged").exists());
    }
}

#[test]
fn a_changed_game_is_found_and_an_earlier_result_is_kept() {
    let sandbox = Sandbox::new();
    let folders = shards(&sandbox, &format!("{QUICK} --games 20"), 2);
    sandbox.run(&format!("merge {folders} --out kept")).succeeds();
    sandbox.run(&format!("merge {folders} --out merged")).succeeds();
    sandbox.run(&format!("merge {folders} --out merged")).refuses("--force");
    sandbox.run(&format!("merge {folders} --out s0 --force")).refuses("one of … shards");
    let forged =
        sandbox.read("s1/games.jsonl").replace(r#""outcome":"black""#, r#""outcome":"white""#);
    sandbox.write("s1/games.jsonl", forged);
    sandbox.run(&format!("merge {folders} --out merged --force")).refuses("white … moves … black");
    assert_same(&sandbox, "kept", "merged");
}

#[test]
fn no_change_to_a_header_makes_merge_panic() {
    let sandbox = Sandbox::new();
    shards(&sandbox, &format!("{QUICK} --games 4 --sprt 0,5"), 1);
    let record = sandbox.read("s0/games.jsonl");
    let changes = [
        (r#""games":4"#, r#""games":0"#),
        (r#""games":4"#, r#""games":18446744073709551614"#),
        (r#""0/1""#, r#""0/0""#),
        (r#""0,5,"#, r#""5,0,"#),
        (r#"{"name":"random","kind":"random"},"#, ""),
        (r#""all-play-all""#, r#""alone""#),
        (r#""setups":["#, r#""setups":["more","#),
        (r#""swap""#, r#""export":"../elsewhere","swap""#),
        (r#""game":"jeson-mor""#, r#""game":"chess""#),
        (r#""version":1"#, r#""version":2"#),
    ];
    for (old, new) in changes {
        sandbox.write("s0/games.jsonl", record.replacen(old, new, 1));
        sandbox.run("merge s0 --out merged").refuses("games.jsonl");
    }
}
