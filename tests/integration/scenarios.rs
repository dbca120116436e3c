//! `replay run`

use serde_json::json;

use crate::support::{REPLAY, Run, Sandbox, assert_mentions, json_column, repository};

const TINY: &str = "0\n######\n#Aa.@#\n######\n";
const PLAY: &str = "map = 'tiny.map'\nactions = ['a.txt']\n";

/// Runs a scenario from a folder of its own, beside a map that `a.txt` wins with one rejection.
fn run(scenario: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/tiny.map", TINY)
        .write("in/a.txt", "0\nK\nL\nL\n")
        .write("in/s.toml", scenario);
    sandbox.run("run in/s.toml")
}

#[test]
fn the_shipped_scenarios_pass_from_an_empty_folder() {
    let rows =
        Sandbox::new().run("run scenarios --format json").succeeds().warns("built-in").json();
    let names: Vec<&str> = rows.iter().map(|row| row["scenario"].as_str().unwrap()).collect();
    for entry in repository("scenarios").read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            let file = entry.file_name().into_string().unwrap();
            assert!(names.iter().any(|name| name.ends_with(&file)), "{file}");
        }
    }
}

#[test]
fn each_expectation_can_pass_and_fail() {
    let board = "board = '''\n######\n#..Aa#  \n######\n'''";
    run(&format!("{PLAY}[expect]\noutcome = 'won'\nreason = 'solved'\nmax-rejected = 1\n{board}"))
        .succeeds()
        .prints("ok … in/s.toml … 1 game");
    for (expectation, words) in [
        ("expect = 'unfinished'", "game 0 … won (solved) … not unfinished"),
        ("expect.reason = 'checkmate'", "not checkmate"),
        ("expect.max_rejected = 0", "had 1 rejected"),
        ("expect.hash = '0123456789abcdef'", "not 0123456789abcdef"),
        ("expect.board = ['######', '#Aa.@#']", "`#..Aa#` … row 2 … `#Aa.@#`"),
    ] {
        run(&format!("{PLAY}{expectation}")).exits(1).prints(words).prints("1 scenario … 1 failed");
    }
}

#[test]
fn an_exploration_names_a_schedule_that_does_not_win() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .").succeeds();
    let files =
        "map = 'maps/corridor.map'\nactions = ['actions/corridor-a.txt', 'actions/corridor-b.txt']";
    sandbox.write("s.toml", format!("command = 'explore'\n{files}\nexpect = 'won'"));
    let run = sandbox.run("run s.toml").exits(1);
    let schedule = run.stdout.split("the schedule ").nth(1).unwrap().split(' ').next().unwrap();
    let again =
        format!("1 corridor.map FREE_RACE 0 corridor-a.txt corridor-b.txt --schedule {schedule}");
    sandbox.run(&format!("{again} --expect unfinished")).succeeds();
}

#[test]
fn a_tournament_is_the_one_that_its_flags_would_give() {
    let sandbox = Sandbox::new();
    let scenario = "players = ['a=random', 'b=random']\ngames = 20\nseed = 3\nout = 'out'\n\
                    set.size = [5, 7]\nwith.a.knights = 'greedy'\neach = ['archers=capturing']\n";
    sandbox
        .write("in/s.toml", format!("{scenario}min-win-rate.b = 0.99"))
        .run("run in")
        .exits(1)
        .prints("b won");
    let flags = "a=random b=random --games 20 --seed 3 --set size=5,7 \
                 --with a:knights=greedy --each archers=capturing";
    assert_eq!(
        sandbox.run(&format!("tournament {flags} --format csv")).stdout,
        sandbox.read("in/out/win_rates.csv")
    );
    run("players = ['random', 'random']\ngames = 4\nset = 'size=5'\nsprt = [0, 5]")
        .exits(4)
        .prints("UNDECIDED");
}

#[test]
fn a_bad_scenario_is_named_with_its_line() {
    for (scenario, words) in [
        (format!("{PLAY}repaet = 2"), "in/s.toml:3:1 … unknown key `repaet`"),
        (format!("{PLAY}repaet = 2"), "mean … `repeat`"),
        (format!("{PLAY}[expect]\noutcom = 'won'"), "s.toml:4:1 … unknown key `outcom`"),
        (format!("{PLAY}repeat = 0"), "s.toml:3:10 … `repeat` … from 1"),
        (format!("{PLAY}mode = ['FREE_RACE']"), "s.toml:3:8 … `mode` … one value"),
        (format!("{PLAY}MAP = 'other.map'"), "s.toml:3:1 … `MAP` … twice"),
        (
            format!("{PLAY}command = 'explore'\nexpect.max-rejected = 0"),
            "unknown key `max-rejected`",
        ),
        (format!("{PLAY}each = 'nobody/*'"), "no folder matches"),
        (format!("{PLAY}seed ="), "s.toml:3:"),
        (format!("x = {}", "[".repeat(100_000)), "s.toml:1:"),
        ("map = 'tiny.map'".into(), "`actions` … missing"),
        ("map = 'map02.map'\nactions = 'a0.txt'".into(), "map02.map … no such file"),
        ("games = 2\nexpect = 'won'".into(), "table of gates"),
    ] {
        run(&scenario).refuses(words);
    }
}

#[test]
fn one_broken_scenario_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox
        .write("tiny.map", TINY)
        .write("a.txt", "0\n")
        .write("1.toml", "nonsense")
        .write("2.toml", format!("\u{feff}{PLAY}").replace('\n', "\r\n"));
    sandbox
        .write("deeper/3.toml", "nonsense")
        .run("run .")
        .exits(2)
        .prints("2 scenarios … 1 passed … 1 not run");
}

#[test]
fn grading_gives_each_folder_a_row_whatever_is_wrong_with_it() {
    let sandbox = Sandbox::new();
    sandbox
        .write("[x]/tiny.map", TINY)
        .write("[x]/s.toml", format!("{PLAY}each = 'in/*'\nexpect = 'won'"));
    for (name, content) in [
        ("1/a.txt", "0\nL\nL\n"),
        ("2/a.txt", "0\nL\n"),
        ("2/tiny.map", "0\n#####\n#Aa@#\n#####\n"),
        ("3/a.txt", "0\n=1+1\n"),
        ("4/other.txt", ""),
        (".hidden/a.txt", ""),
        ("notes.txt", ""),
    ] {
        sandbox.write(&format!("[x]/in/{name}"), content);
    }
    let rows = sandbox.run("run [x]/s.toml --format json --junit out/j.xml").exits(1).json();
    assert_eq!(json_column(&rows, "status"), ["passed", "failed", "failed", "failed"]);
    assert_eq!(json!(json_column(&rows, "outcome")), json!(["won", "unfinished", null, null]));
    assert_mentions(rows[2]["detail"].as_str().unwrap(), "a.txt:2:1");
    assert_mentions(rows[3]["detail"].as_str().unwrap(), "a.txt … no such file");
    assert_mentions(&sandbox.read("out/j.xml"), r#"tests="4" skipped="0" failures="3""#);
    let csv = sandbox.run("run [x]/s.toml --format csv --jobs 1").stdout;
    assert!(csv.starts_with("scenario,folder,ok,status,outcome,actions,rejected,hash,detail\n"));
    assert_eq!(csv, sandbox.run("run [x]/s.toml --format csv --jobs 5").stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pattern_matches_folders_of_any_name_and_at_any_depth() {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    sandbox.write("tiny.map", TINY).write("in/1/a.txt", "0\n").write("in/1/x/y/a.txt", "0\n");
    let latin_1 = |name: &[u8]| sandbox.path("in").join(OsStr::from_bytes(name));
    fs::write(latin_1(b"caf\xe9.txt"), "").unwrap();
    fs::create_dir(latin_1(b"Ren\xe9")).unwrap();
    fs::write(latin_1(b"Ren\xe9/a.txt"), "0\n").unwrap();
    for (pattern, expected) in [
        ("./in/*/", &["in/1", "in/Ren\u{fffd}"][..]),
        ("**/[1y]", &["in/1", "in/1/x/y"]),
        ("in/1/x/**", &["in/1/x/y"]),
    ] {
        sandbox.write("s.toml", format!("{PLAY}each = '{pattern}'"));
        let rows = sandbox.run("run s.toml --format json").succeeds().json();
        assert_eq!(json_column(&rows, "folder"), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_scenario_with_a_bot_resumes_from_another_folder() {
    let sandbox = Sandbox::new();
    let scenario = |games| {
        format!(
            "players = ['cmd:sh bot.sh', 'random']\nset = ['max-plies=4']\n\
             out = 'out'\nresume = true\ngames = {games}"
        )
    };
    sandbox.write("in/bot.sh", format!("exec '{REPLAY}' bot jeson-mor random"));
    sandbox.write("in/s.toml", scenario(2)).run("run in/s.toml").succeeds();
    let record = sandbox.read("in/out/games.jsonl");
    assert_mentions(&record, r#""kind":"cmd:sh bot.sh""#);
    // The first release stored the path by which it was run.
    for (games, stored) in [(4, "bot.sh"), (6, "/old/place/in/bot.sh"), (8, "./in/bot.sh")] {
        sandbox
            .write("in/out/games.jsonl", record.replace("bot.sh", stored))
            .write("in/s.toml", scenario(games));
        let run = Run::of_command(sandbox.command("run s.toml").current_dir(sandbox.path("in")));
        run.succeeds().warns("resuming … 2 games");
    }
}

#[test]
fn a_key_that_does_nothing_alone_gets_a_warning() {
    for (key, needed) in [("resume = true", "out"), ("sprt-model = 'logistic'", "sprt")] {
        run(&format!("games = 2\n{key}")).succeeds().warns(&format!("nothing without `{needed}`"));
    }
}

#[test]
fn a_pattern_of_folders_may_hold_an_equals_sign() {
    let sandbox = Sandbox::new();
    sandbox.write("runs/lr=1/x", "").write("runs/lr=2/x", "");
    sandbox.write("s.toml", "games = 2\neach = ['runs/lr=*', 'nodes=10']");
    sandbox.run("run s.toml").succeeds().prints("runs/lr=2").prints("2 passed");
}
