//! Signals and pauses.

use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::Signal;

use super::scripted::{HEARD, assert_all_ended, bot};
use super::{endings, games};
use crate::support::{Run, Sandbox, eventually, send_signal};

fn await_searches(sandbox: &Sandbox, count: usize) {
    let heard = || fs::read_to_string(sandbox.path(HEARD)).unwrap_or_default();
    eventually("the searches", || heard().matches("\ngo ").count() == count);
}

/// A run whose two bots, and a child of each, are stuck in a move.
fn stuck_run(sandbox: &Sandbox) -> Child {
    let bot = bot("uci", "act:hang,child");
    let runner = sandbox
        .spawn(&format!("tournament chess {bot} random --jobs 2 --each timeout=1h --out out"));
    await_searches(sandbox, 2);
    runner
}

#[test]
fn a_signal_ends_every_bot_and_forfeits_no_game() {
    for signals in [&[Signal::INT][..], &[Signal::TERM], &[Signal::INT, Signal::TERM]] {
        let sandbox = Sandbox::new();
        let runner = stuck_run(&sandbox);
        for &signal in signals {
            send_signal(&runner, signal);
        }
        Run::ending(runner).exits(130);
        assert_all_ended(&sandbox);
        assert!(games(&sandbox, "out").is_empty());
    }
}

#[test]
fn no_bot_outlives_a_runner_that_is_hung_up_on_quit_or_killed() {
    for signal in [Signal::HUP, Signal::QUIT, Signal::KILL] {
        let sandbox = Sandbox::new();
        let mut runner = stuck_run(&sandbox);
        send_signal(&runner, signal);

        let status = runner.wait().unwrap();
        assert!(status.code() == Some(130) || status.signal() == Some(signal.as_raw()), "{status}");
        assert_all_ended(&sandbox);
        assert!(games(&sandbox, "out").is_empty());
    }
}

/// GNU `timeout` signals the process and then its group.
#[test]
fn a_doubled_sigterm_still_gives_the_standing_and_the_resume_command() {
    for _ in 0..10 {
        let sandbox = Sandbox::new();
        let runner = sandbox.spawn("tournament --games 1000000000 --out out");
        eventually("the record", || sandbox.path("out/games.jsonl").exists());
        send_signal(&runner, Signal::TERM);
        thread::yield_now();
        send_signal(&runner, Signal::TERM);
        Run::ending(runner).exits(130).prints("so far").warns("--out out --resume");
    }
}

#[test]
fn sigterm_stops_a_built_in_player_at_its_next_move() {
    let sandbox = Sandbox::new();
    // Nobody can be captured, so the game would run for hours.
    let plan = "random random --set protection=1000000000 --set max-plies=1000000 --threads";
    let runner = sandbox.spawn(&format!("tournament {plan} --jobs 1 --out out"));
    eventually("the record", || sandbox.path("out/games.jsonl").exists());
    send_signal(&runner, Signal::TERM);
    Run::ending(runner).exits(130);
    assert!(games(&sandbox, "out").is_empty());
}

#[test]
fn a_pause_of_the_runner_is_charged_to_no_bot() {
    let sandbox = Sandbox::new();
    let bot = bot("uci", "act:wait");
    let plan = "--games 1 --no-swap --set max-plies=2 --each timeout=2s --out out";
    let runner = sandbox.spawn(&format!("tournament chess {bot} random {plan}"));
    await_searches(&sandbox, 1);
    send_signal(&runner, Signal::STOP);
    // This is the pause under test: longer than the bot has for its move.
    thread::sleep(Duration::from_millis(2_100));
    send_signal(&runner, Signal::CONT);
    sandbox.write("go", "");
    Run::ending(runner).succeeds();
    assert_eq!(endings(&sandbox), ["draw ply-limit"]);
}
