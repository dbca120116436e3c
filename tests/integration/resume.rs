//! `--resume`: whatever stops a run, it ends with the bytes of an unbroken one.

use std::fs;
use std::process::Child;

use replay::Rng;

#[cfg(unix)]
use crate::support::send_signal;
use crate::support::{Run, Sandbox, assert_mentions, eventually};
use crate::tournament::{QUICK, assert_same, files};

const CHESS: &str = "tournament chess random random --set max-plies=20";

/// Waits until the record in `folder` has `bytes`, or the run has ended.
pub fn await_record(sandbox: &Sandbox, folder: &str, bytes: usize, run: &mut Child) {
    let record = sandbox.path(folder).join("games.jsonl");
    let is_there = || record.metadata().is_ok_and(|record| record.len() >= bytes as u64);
    eventually("the record", || is_there() || run.try_wait().unwrap().is_some());
}

#[test]
fn a_run_that_is_killed_twenty_times_ends_as_an_unbroken_one() {
    let sandbox = Sandbox::new();
    // No machine finishes this plan, so every kill lands in mid-run.
    let endless = format!("{CHESS} --games 1000000000000 --resume --out killed");
    let mut length = 0;
    for seed in 0..20 {
        let mut run = sandbox.spawn(&format!("{endless} --jobs {}", 1 + seed % 3));
        await_record(&sandbox, "killed", length + 2_000 + Rng::new(seed).below(2_000), &mut run);
        assert!(run.try_wait().unwrap().is_none(), "it ended before kill {seed}");
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success());
        let finished = ["win_rates.csv", "games.csv", "games.pgn", "summary.md", "report.html"];
        assert!(!finished.iter().any(|name| sandbox.path("killed").join(name).exists()));
        let before = length;
        length = sandbox.read("killed/games.jsonl").len();
        assert!(length > before, "kill {seed} came before any new game");
    }
    let games = (sandbox.read("killed/games.jsonl").lines().count() + 10).next_multiple_of(2);
    for folder in ["killed", "unbroken"] {
        sandbox.run(&format!("{CHESS} --games {games} --resume --out {folder}")).succeeds();
    }
    assert_same(&sandbox, "unbroken", "killed");
}

#[test]
fn a_record_that_is_torn_at_any_byte_is_mended() {
    let sandbox = Sandbox::new();
    for plan in [format!("{CHESS} --games 30"), format!("{QUICK} --games 90 --shard 1/3")] {
        sandbox.run(&format!("{plan} --out unbroken --force")).succeeds();
        let record = sandbox.read("unbroken/games.jsonl");
        let header = record.find('\n').unwrap();
        let all = record.len();
        let seeded = (0..8).map(|seed| Rng::new(seed).below(all));
        let cuts = [0, 5, header, header + 1, header + 2, all - 1, all].into_iter().chain(seeded);
        let mut torn: Vec<String> = cuts.map(|cut| record[..cut].into()).collect();
        torn.extend(["\0\0\0", "\n"].map(|debris| format!("{}{debris}", &record[..all / 2])));
        for remains in torn {
            let _ = fs::remove_dir_all(sandbox.path("torn"));
            sandbox.write("torn/games.jsonl", remains);
            sandbox.run(&format!("{plan} --out torn --resume")).succeeds();
            assert_same(&sandbox, "unbroken", "torn");
        }
    }
}

#[test]
fn finished_games_are_kept_and_not_played_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{QUICK} --games 4 --out run")).succeeds();
    // A key that readers ignore marks the stored line.
    let marked =
        sandbox.read("run/games.jsonl").replace(r#"{"index":2,"#, r#"{"index":2,"kept":1,"#);
    sandbox.write("run/games.jsonl", marked);
    for games in [4, 8] {
        sandbox.run(&format!("{QUICK} --games {games} --out run --resume")).warns("after 4 games");
        assert_mentions(&sandbox.read("run/games.jsonl"), r#""kept":1"#);
    }
}

#[test]
fn a_run_is_lengthened_to_the_bytes_of_the_longer_run() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", "1. e4 *\n\n1. d4 *\n\n1. c4 *\n");
    let cases = [
        (QUICK.to_owned(), 1_000, 2_000),
        (format!("{CHESS} --map book.pgn --set opening-plies=0,2"), 4, 10),
    ];
    for (plan, short, long) in cases {
        sandbox.run(&format!("{plan} --games {long} --out unbroken --force")).succeeds();
        sandbox.run(&format!("{plan} --games {short} --out grown --force")).succeeds();
        sandbox.run(&format!("{plan} --games {long} --out grown --resume")).succeeds();
        assert_same(&sandbox, "unbroken", "grown");
    }
}

#[test]
fn an_undecided_sprt_is_lengthened_to_its_decision_and_stays_there() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --sprt 50,99 --resume");
    sandbox.run(&format!("{plan} --games 20 --out grown")).exits(4);
    for games in [2_000, 3_000] {
        sandbox.run(&format!("{plan} --games {games} --out unbroken-{games}")).exits(1);
        sandbox.run(&format!("{plan} --games {games} --out grown")).exits(1);
        assert_same(&sandbox, &format!("unbroken-{games}"), "grown");
    }
}

#[test]
fn a_finished_run_can_be_held_to_another_win_rate() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 20 --out run --resume");
    sandbox.run(&format!("{plan} --min-win-rate random=1")).exits(1);
    sandbox.run(&format!("{plan} --min-win-rate random=0")).succeeds().warns("after 20 games");
}

#[test]
fn a_drawn_seed_is_kept_by_every_retry() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 4 --seed random --out run --resume");
    let first = sandbox.run(&plan).succeeds().warns("drew --seed");
    assert_eq!(sandbox.run(&plan).succeeds().stdout, first.stdout);
}

#[test]
fn another_plan_is_refused_by_what_differs_and_nothing_is_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("a/book.pgn", "1. e4 *\n\n1. d4 *\n").write("b/book.pgn", "1. e4 *\n\n1. c4 *\n");
    let plan = "chess random smart --each nodes=9 --map a/book.pgn --set max-plies=4 --games 4";
    sandbox.run(&format!("tournament {plan} --out run")).succeeds();
    let before = files(&sandbox.path("run"));
    let changes = [
        ("--games 4", "--games 2", "--games … 4 … 2"),
        ("--games 4", "--games 4 --seed 1", "--seed … 0 … 1"),
        ("--games 4", "--games 4 --no-swap", "--no-swap"),
        ("--games 4", "--games 4 --shard 0/2", "--shard … unset … 0/2"),
        ("--games 4", "--games 4 --sprt 0,5", "--sprt … unset"),
        ("random smart", "smart random", "players … random … smart"),
        ("nodes=9", "nodes=8", "nodes=8"),
        ("max-plies=4", "max-plies=6", "max-plies=4 … max-plies=6"),
        ("a/book", "b/book", "--map … book.pgn"),
    ];
    for (old, new, words) in changes {
        sandbox
            .run(&format!("tournament {} --out run --resume", plan.replace(old, new)))
            .refuses(words);
        assert_eq!(files(&sandbox.path("run")), before);
    }
}

#[test]
fn a_run_of_another_release_goes_on_unless_a_player_has_changed() {
    let sandbox = Sandbox::new();
    let plan =
        |nodes| format!("tournament chess random smart --each nodes={nodes} --set max-plies=12");
    let as_older = |folder: &str| {
        let name = format!("{folder}/games.jsonl");
        let record = sandbox.read(&name).replacen(env!("CARGO_PKG_VERSION"), "0.0.1", 1);
        sandbox.write(&name, record.replacen(r#""nodes":"5""#, r#""nodes":"300""#, 1));
    };
    sandbox.run(&format!("{} --games 6 --out unbroken", plan(300))).succeeds();
    for (nodes, folder) in [(300, "same"), (5, "changed")] {
        sandbox.run(&format!("{} --games 4 --out {folder}", plan(nodes))).succeeds();
        as_older(folder);
    }
    let resume = |folder| sandbox.run(&format!("{} --games 6 --resume --out {folder}", plan(300)));
    resume("same").succeeds().warns("resuming … 4 games");
    assert_same(&sandbox, "unbroken", "same");
    let before = files(&sandbox.path("changed"));
    resume("changed").refuses("`smart` … no longer").warns("version 0.0.1");
    assert_eq!(files(&sandbox.path("changed")), before);
}

#[test]
fn damage_before_the_last_line_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 6 --out run --resume");
    sandbox.run(&plan).succeeds();
    let record = sandbox.read("run/games.jsonl");
    let lines: Vec<&str> = record.split_inclusive('\n').collect();
    let drawn = lines[3].replace(r#""outcome":"white""#, r#""outcome":"draw""#);
    let drawn = drawn.replace(r#""outcome":"black""#, r#""outcome":"draw""#);
    for fourth in ["", "{\"index\n", lines[2], &drawn, &lines[3].replace("random", "other")] {
        sandbox.write("run/games.jsonl", [&lines[..3], &[fourth], &lines[4..]].concat().concat());
        let before = files(&sandbox.path("run"));
        sandbox.run(&plan).refuses("games.jsonl:4");
        assert_eq!(files(&sandbox.path("run")), before);
    }
}

#[test]
#[cfg(unix)]
fn a_running_folder_is_locked_and_an_interrupt_tells_the_standing_and_how_to_go_on() {
    use rustix::process::Signal;

    let sandbox = Sandbox::new();
    let plan = "tournament --games 1000000000 --jobs 1 --out run";
    let mut run = sandbox.spawn(&format!("{plan} --force"));
    await_record(&sandbox, "run", 5_000, &mut run);
    let rival = sandbox.run(&format!("{QUICK} --games 2 --out run --force"));
    send_signal(&run, Signal::INT);
    let interrupted = Run::ending(run);
    rival.exits(3).warns("in use");
    interrupted
        .exits(130)
        .prints("1,000,000,000 games … so far")
        .prints("win rate")
        .warns(&format!("{plan} --resume\n"));
    assert_eq!(files(&sandbox.path("run")).into_keys().collect::<Vec<_>>(), ["games.jsonl"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_the_run_unfinished_and_a_resume_completes_it() {
    let sandbox = Sandbox::new();
    let plan = format!("{CHESS} --games 20 --resume");
    sandbox.run(&format!("{plan} --out unbroken")).succeeds();
    for name in ["games.jsonl", "games.pgn", "win_rates.csv"] {
        let folder = format!("full-{name}");
        fs::create_dir(sandbox.path(&folder)).unwrap();
        let draft = sandbox.path(&format!("{folder}/{name}.partial"));
        std::os::unix::fs::symlink("/dev/full", draft).unwrap();
        sandbox.run(&format!("{plan} --out {folder}")).exits(3).warns("No space left").warns(name);
        assert!(files(&sandbox.path(&folder)).keys().all(|name| name == "games.jsonl"));
        sandbox.run(&format!("{plan} --out {folder}")).succeeds();
        assert_same(&sandbox, "unbroken", &folder);
    }
}
