//! Signals, pauses and the system's limits.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::scripted::{HEARD, assert_all_ended, bot};
use super::{endings, games};
use crate::support::{REPLAY, Run, Sandbox, eventually};

fn send(runner: &Child, signal: Signal) {
    kill_process(Pid::from_child(runner), signal).unwrap();
}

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
        signals.iter().for_each(|&signal| send(&runner, signal));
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
        send(&runner, signal);
        // Tests that run under `nohup` or in the background pass on that the others are ignored.
        send(&runner, Signal::TERM);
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
        send(&runner, Signal::TERM);
        std::thread::yield_now();
        send(&runner, Signal::TERM);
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
    send(&runner, Signal::TERM);
    Run::ending(runner).exits(130);
    assert!(games(&sandbox, "out").is_empty());
}

#[test]
fn a_pause_of_the_runner_is_charged_to_no_bot() {
    let (sandbox, bot) = (Sandbox::new(), bot("uci", "act:wait"));
    let plan = "--games 1 --no-swap --set max-plies=2 --each timeout=2s --out out";
    let runner = sandbox.spawn(&format!("tournament chess {bot} random {plan}"));
    await_searches(&sandbox, 1);
    send(&runner, Signal::STOP);
    // This is the pause under test: longer than the bot has for its move.
    std::thread::sleep(Duration::from_millis(2_100));
    send(&runner, Signal::CONT);
    sandbox.write("go", "");
    Run::ending(runner).succeeds();
    assert_eq!(endings(&sandbox), ["draw ply-limit"]);
}

#[test]
fn thirty_bots_on_sixteen_workers_fit_the_usual_limit_on_open_files() {
    let sandbox = Sandbox::new();
    let bot = |number| {
        shell_words::quote(&format!("b{number}=cmd:'{REPLAY}' bot jeson-mor random")).into_owned()
    };
    let bots = (0..30).map(bot).collect::<Vec<_>>().join(" ");
    let plan = "--games 2 --set max-plies=6 --jobs 16 --max-forfeits 0 --each timeout=1h";
    let mut command = sandbox.command_after("ulimit -n 1024", &format!("tournament {bots} {plan}"));
    Run::of(plan, command.output().unwrap()).succeeds().prints("870 games");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_thread_memory_gives_status_3() {
    let sandbox = Sandbox::new();
    for arguments in [
        "tournament --games 100000 --jobs 1024",
        "500 map02.map FREE_RACE 60 a0.txt a1.txt --jobs 500 --pace 1",
    ] {
        let output = sandbox.command_after("ulimit -v 200000", arguments).output().unwrap();
        Run::of(arguments, output).exits(3);
    }
}

#[test]
fn a_rebuilt_bot_does_not_pass_on_its_old_games() {
    let sandbox = Sandbox::new();
    let build = |number| {
        sandbox.write("bot.sh", format!("exec '{REPLAY}' bot jeson-mor random # {number}"))
    };
    let plan = "tournament 'new=cmd:sh bot.sh' random --set max-plies=4";
    let run = |flags: &str| sandbox.run(&format!("{plan} {flags}"));
    build(1);
    run("--games 4 --shard 0/2 --out s0").succeeds();
    run("--games 2 --out run").succeeds();
    run("--games 4 --out run --resume").succeeds();
    let record = sandbox.read("run/games.jsonl");

    build(2);
    for games in [4, 6] {
        run(&format!("--games {games} --out run --resume")).refuses("`new`").warns("bot.sh");
    }
    assert_eq!(sandbox.read("run/games.jsonl"), record);
    run("--games 4 --shard 1/2 --out s1").succeeds();
    sandbox.run("merge s0 s1 --out merged").refuses("--allow-rebuilt");
    sandbox.run("merge s0 s1 --out merged --allow-rebuilt").succeeds();
    assert_eq!(sandbox.read("merged/games.jsonl"), record);

    run("--games 6 --out run --resume --allow-rebuilt").succeeds();
    run("--games 6 --out run --resume").exits(2);
    std::fs::remove_file(sandbox.path("bot.sh")).unwrap();
    run("--games 4 --shard 1/2 --out s1 --resume").refuses("bot.sh");
}

#[test]
fn the_reports_of_a_bot_that_crashes_are_the_same_at_any_jobs() {
    let script = r#"
        while read -r line; do
            case $line in
            *'"turn"'*'"seat":1'*) exit 1 ;;
            *'"turn"'*)
                moves=${line#*'"legal":["'}
                echo "{\"move\": \"${moves%%'"'*}\"}"
                echo "process $$ has moved" >&2 ;;
            *) echo '{"ready": true}' ;;
            esac
        done"#;
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", script);
    let plan = "tournament 'bot=cmd:sh bot.sh' random --set max-plies=4 --games 12";
    for jobs in [1, 5] {
        sandbox.run(&format!("{plan} --jobs {jobs} --out {jobs}")).succeeds();
    }
    for file in ["summary.md", "report.html", "forfeits.jsonl"] {
        let text = sandbox.read(&format!("1/{file}"));
        assert!(text.contains("exit status") && !text.contains("has moved"), "{file}");
        assert!(text == sandbox.read(&format!("5/{file}")), "{file}");
    }
}
