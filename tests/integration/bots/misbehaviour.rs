//! Each way in which a bot can go wrong. No test needs an answer within some time: a bot that is
//! to time out never answers, and the others have an hour.

use super::endings;
use super::scripted::{HEARD, PROTOCOLS, assert_all_ended, bot};
use crate::support::{Run, Sandbox, assert_lacks, assert_mentions, mentions};

/// Two short games of chess on one worker, with the bot as White.
fn two_games(sandbox: &Sandbox, bot: &str, options: &str) -> Run {
    let plan = "--games 2 --no-swap --set max-plies=4 --jobs 1 --out out";
    sandbox.run(&format!("tournament chess {bot} random {plan} {options}"))
}

/// Asserts that under both protocols, `script` costs the first game for `reason` and no other.
#[track_caller]
fn assert_costs_one_game(script: &str, options: &str, reason: &str, complaint: &str) {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::new();
        let run = two_games(&sandbox, &bot(protocol, &format!("once,{script}")), options);
        let run = run.succeeds().warns(complaint).warns("| about to ");
        assert_lacks(&run.stderr, "\x1b");
        assert_eq!(endings(&sandbox), [&format!("black {reason}"), "draw ply-limit"]);
        assert_all_ended(&sandbox);
        sandbox.run("verify out/games.jsonl").succeeds();
    }
}

#[test]
fn a_crash_forfeits_one_game() {
    assert_costs_one_game("act:crash,after:1", "", "crash", "exit status: 7");
    assert_costs_one_game("act:crash,on:new-game", "", "crash", "exit status: 7");
}

#[test]
fn a_crash_is_seen_though_a_child_holds_the_pipes() {
    assert_costs_one_game("act:crash,child", "--each timeout=1h", "crash", "exit status: 7");
}

/// Asserts that under both protocols, `script` costs both games, each in a process of its own.
#[track_caller]
fn assert_times_out(script: &str, options: &str, complaint: &str) {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::new();
        two_games(&sandbox, &bot(protocol, script), options).succeeds().warns(complaint);
        assert_eq!(endings(&sandbox), ["black timeout"; 2]);
        let greeting = if protocol == "uci" { "\nuci\n" } else { "\"hello\"" };
        assert_eq!(sandbox.read(HEARD).matches(greeting).count(), 2);
        assert_all_ended(&sandbox);
        sandbox.run("verify out/games.jsonl").succeeds();
    }
}

#[test]
fn a_hang_under_a_node_limit_forfeits_its_game() {
    assert_times_out("act:hang,child", "--each timeout=20ms", "within 20ms");
}

#[test]
fn only_an_engine_that_is_late_under_a_bare_node_limit_is_told_to_try_a_depth() {
    for (protocol, limit, has_hint) in [
        ("uci", "nodes=5", true),
        ("uci", "depth=5", false),
        ("uci", "movetime=1ms", false),
        ("cmd", "nodes=5", false),
    ] {
        let options = format!("--each {limit} --each timeout=20ms");
        let run = two_games(&Sandbox::new(), &bot(protocol, "act:hang"), &options).warns("20ms");
        assert_eq!(mentions(&run.stderr, "hint … `depth`"), has_hint, "{protocol} {limit}");
    }
}

#[test]
fn a_late_answer_never_reaches_the_next_game() {
    assert_times_out("act:linger", "--each timeout=20ms", "within 20ms");
}

#[test]
fn a_clock_that_runs_out_forfeits_its_game() {
    assert_times_out("act:hang", "--each tc=0.02", "within 70ms");
}

#[test]
fn a_flood_forfeits_one_game() {
    assert_costs_one_game("act:flood", "--each timeout=1h", "flood", "16 MiB");
    assert_costs_one_game("act:ramble", "--each timeout=1h", "flood", "line … 1 MiB");
}

#[test]
fn endless_standard_error_does_not_put_off_a_timeout() {
    let sandbox = Sandbox::new();
    two_games(&sandbox, &bot("uci", "act:mutter"), "--each timeout=20ms").succeeds();
    assert_eq!(endings(&sandbox), ["black timeout"; 2]);
}

#[test]
fn more_standard_error_than_a_pipe_holds_is_no_fault() {
    let sandbox = Sandbox::new();
    two_games(&sandbox, &bot("uci", "act:chatter"), "--max-forfeits 0").succeeds();
}

#[test]
fn an_illegal_move_or_none_forfeits_one_game() {
    assert_costs_one_game("act:e2e5", "", "illegal-move", "`e2e5` … not legal");
    assert_costs_one_game("act:0000", "", "illegal-move", "bad … illegal-move");
}

#[test]
fn an_answer_that_is_not_json_is_an_illegal_move() {
    let sandbox = Sandbox::new();
    two_games(&sandbox, &bot("cmd", "act:babble"), "").succeeds().warns("`{oops` … JSON");
    assert_eq!(endings(&sandbox), ["black illegal-move"; 2]);
}

#[test]
fn a_bot_alone_may_give_up_but_may_not_undo_or_rewire() {
    let cases = [
        ("sokoban", "U", "lost illegal-move"),
        ("pacman --map a.maze", "W 0 0 0", "lost illegal-move"),
        ("sokoban", "0000", "unfinished null"),
    ];
    for (game, act, ending) in cases {
        let sandbox = Sandbox::new();
        let bot = bot("cmd", &format!("after:1,act:{act}"));
        sandbox.write("a.maze", "wormhole = 0 0\n#P  D#A.#\n");
        sandbox.run(&format!("tournament {game} {bot} --games 1 --out out")).succeeds();
        assert_eq!(endings(&sandbox), [ending]);
    }
}

#[test]
fn a_bot_that_stops_reading_does_not_block_the_runner() {
    let sandbox = Sandbox::new();
    let row = format!("{}\n", ".".repeat(999));
    sandbox.write("vast.maze", format!("P{row}{}", row.repeat(200)));
    let bot = bot("cmd", "act:deafen,on:new-game");
    let plan = "--map vast.maze --games 1 --each timeout=200ms --out out";
    sandbox.run(&format!("tournament pacman {bot} {plan}")).succeeds();
    assert_eq!(endings(&sandbox), ["lost timeout"]);
}

#[test]
fn a_slow_start_is_not_held_against_the_first_move() {
    let sandbox = Sandbox::new();
    // Starting a process takes longer than this, yet the first move finds the clock full.
    two_games(&sandbox, &bot("uci", "act:hang"), "--each tc=0.001").succeeds().warns("bestmove");
    assert_mentions(&sandbox.read(HEARD), "go wtime 1 btime 1");
}

#[test]
fn forfeits_fail_their_gate() {
    let bot = bot("uci", "act:crash");
    two_games(&Sandbox::new(), &bot, "--max-forfeits 1").exits(1);
    two_games(&Sandbox::new(), &bot, "--max-forfeits 2").succeeds();
}

#[test]
fn a_bot_that_cannot_start_ends_the_run_with_no_win_rates() {
    let cases = [
        ("bad=uci:./no-such-engine".to_owned(), "", "./no-such-engine"),
        (bot("cmd", "act:crash,on:start"), "", "| about to crash"),
        (bot("uci", "act:hang,on:uci"), "--each startup-timeout=200ms", "`uciok` … 200ms"),
    ];
    for (bot, options, cause) in cases {
        let sandbox = Sandbox::new();
        let run = two_games(&sandbox, &bot, options).exits(3);
        assert_eq!(run.warns("`bad` … cannot start").warns(cause).stdout, "");
        assert!(!sandbox.path("out/win_rates.csv").exists());
    }
}

#[test]
fn neither_a_bot_that_will_not_quit_nor_its_child_outlives_the_run() {
    let sandbox = Sandbox::new();
    two_games(&sandbox, &bot("uci", "on:end,child"), "").succeeds();
    assert_all_ended(&sandbox);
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
        assert!(text.contains("exit status"), "{file}");
        assert!(!text.contains("has moved"), "{file}");
        assert!(text == sandbox.read(&format!("5/{file}")), "{file}");
    }
}
