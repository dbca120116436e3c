//! Gates and their exit statuses.

use super::{QUICK, assert_same};
use crate::support::{Run, Sandbox, assert_mentions, served_bot};

const STRONG_FIRST: &str = "tournament smart random --set size=7";

#[test]
fn a_win_rate_passes_at_its_bound_and_fails_just_above() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 50");
    let rate =
        sandbox.run(&format!("{plan} --format json")).json()[0]["win_rate"].as_f64().unwrap();
    sandbox.run(&format!("{plan} --min-win-rate random={rate}")).succeeds().prints("passed");
    let higher =
        format!("{plan} --min-win-rate random={} --out run --junit ci/gates.xml", rate + 1e-6);
    sandbox.run(&higher).exits(1).prints("failed … min-win-rate random=");
    assert!(sandbox.path("run/win_rates.csv").exists());
    assert_mentions(&sandbox.read("ci/gates.xml"), "failures=\"1\"");
}

#[test]
fn a_win_rate_must_hold_on_every_row() {
    let arguments = format!(
        "{STRONG_FIRST} --games 20 --set max-plies=999,2 --min-win-rate smart=0.4 --out out"
    );
    let sandbox = Sandbox::new();
    sandbox.run(&arguments).exits(1).prints("1 of 2 rows");
    assert_mentions(&sandbox.read("out/summary.md"), "on max-plies=2");
}

#[test]
fn an_sprt_passes_fails_or_is_undecided_and_always_names_its_model() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{STRONG_FIRST} --sprt 0,50"))
        .succeeds()
        .prints("(normalized)")
        .prints("H1");
    let weak_first = "tournament random smart --set size=7 --sprt -5,50 --sprt-model logistic";
    sandbox.run(weak_first).exits(1).prints("(logistic)").prints("H0");
    let short = format!("{STRONG_FIRST} --sprt 0,5 --games 4");
    sandbox
        .run(&format!("{short} --format csv"))
        .exits(4)
        .warns("(normalized)")
        .warns("no decision");
    sandbox.run(&format!("{short} --min-win-rate random=1")).exits(1);
}

#[test]
fn an_sprt_stops_at_its_first_crossing_at_any_jobs() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("{QUICK} --sprt 50,99 --format json {flags}"));
    let games = run("--jobs 1 --out one").exits(1).json()[0]["games"].as_u64().unwrap();
    run("--jobs 7 --out seven").exits(1);
    assert_same(&sandbox, "one", "seven");
    assert_eq!(sandbox.read("one/games.jsonl").lines().count() as u64, games + 1);
    run(&format!("--games {}", games - 2)).exits(4);
    sandbox.run("merge one --out merged").exits(1);
    assert_same(&sandbox, "one", "merged");
}

#[test]
fn a_gate_on_two_bots_that_repeat_one_game_is_undecided() {
    let sandbox = Sandbox::new();
    let bot = served_bot("cmd", "jeson-mor random");
    // One ply on the smallest board leaves only a handful of games.
    let plan = format!("tournament a={bot} b={bot} --set size=3 --set max-plies=1 --games 200");
    sandbox.run(&plan).succeeds().prints("200 games … a and b").prints("--map");
    sandbox.run(&format!("{plan} --min-win-rate a=0")).exits(4);
    sandbox.run(&format!("{plan} --min-win-rate a=1")).exits(4);
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_gate() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{QUICK} --games 20 --min-win-rate random=1"));
    assert_eq!(Run::of_command(command.stdout(writer)).exits(1).stderr, "");
}
