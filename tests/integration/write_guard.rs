//! No command overwrites a file that it reads, that it also writes, or that is of another kind.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::support::{Run, Sandbox, assert_mentions};

const MAP: &str = "0\n#####\n#Aa@#\n#####\n";
const RACE: &str = "m.map FREE_RACE 0 a.txt";
/// The word that tells the refusal of an input from the others.
const READ: &str = "reads";
const SCENARIO: &str = "map = 'm.map'\nactions = ['a.txt']\n";
const TOURNAMENT: &str = "tournament chess a=random b=random --games 2 --set max-plies=4";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", MAP).write("a.txt", "0\nL\n").write("s.toml", SCENARIO);
    sandbox
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, command: &str, words: &str) {
    let before = contents(&sandbox.path(""));
    sandbox.run(command).refuses("would overwrite").warns(words);
    assert!(before == contents(&sandbox.path("")), "`{command}` changed a file");
}

#[test]
fn a_mistyped_command_destroys_nothing() {
    let sandbox = sandbox();
    sandbox.run("samples .").succeeds();
    sandbox.write("b.epd", sandbox.read("maps/openings.epd")).write("order", "A");
    sandbox.write("k/start.map", MAP).write("notes/player-0.txt", "my notes\n");
    sandbox.write("f/games.pgn", "1. e4 *\n").write("bot.sh", "exit\n");
    sandbox.run(&format!("{TOURNAMENT} --out r")).succeeds();
    let corridor =
        "1 corridor.map FREE_RACE 0 --record actions/corridor-a.txt actions/corridor-b.txt";
    for (command, words) in [
        ("watch r --html r/games.jsonl", READ),
        ("play sokoban m.map --record m.map", READ),
        ("run --junit scenarios/pacman.toml scenarios/ysyl.toml", "not JUnit XML"),
        ("tournament chess --map b.epd --junit b.epd", READ),
        ("tournament --out q --junit q/games.jsonl", "--out writes"),
        (corridor, "not … record of a replay"),
        ("watch r --html m.map", "not a web page"),
        ("play sokoban m.map --record r/games.jsonl", "not … record of a replay"),
        ("play sokoban k/start.map --save-actions k", READ),
        ("play sokoban m.map --save-actions notes", "not an action file"),
        ("play sokoban m.map --save-actions new --record new/start.map", "--record writes"),
        ("1 m.map FREE_RACE 0 a.txt --schedule @order --record order", READ),
        ("1 m.map FREE_RACE 0 a.txt --record new/../a.txt", READ),
        ("tournament chess --map f/games.pgn --out f --force", READ),
        ("tournament 'cmd:sh bot.sh' random --junit bot.sh", READ),
        ("tournament --out q --junit q", "--out writes"),
        ("tournament --out q --junit q/slurm-shards/j.xml", "--out writes"),
        ("merge r --out q --junit ./q/../q/games.csv", "--out writes"),
        ("merge r --out q --junit r/games.jsonl", READ),
        ("run s.toml --junit a.txt", READ),
        ("ysyl-ai in.json m.map", "not a JSON message"),
    ] {
        assert_refused(&sandbox, command, words);
    }
    for file in sandbox.path("r").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_refused(&sandbox, &format!("{TOURNAMENT} --out q --junit q/{name}"), "--out writes");
    }
}

#[test]
fn a_flag_replaces_only_what_this_program_wrote_for_it() {
    let sandbox = sandbox();
    sandbox
        .write("package.json", "{\"name\": \"mine\"}")
        .write("index.html", "<!DOCTYPE html>\n<title>Mine</title>")
        .write("pytest.xml", "<?xml version='1.0'?><testsuites name=\"pytest tests\" />")
        .write("notes/player-0.txt", "0\nL  # my own\nE\n")
        .write("maps/start.map", format!("{MAP}\n\n"))
        .write("g.toml", format!("[[task]]\nname = 't'\npoints = 1\nexpect = 'won'\n{SCENARIO}"))
        .write("class/x/a.txt", "0\n");
    let own = [
        format!("{TOURNAMENT} --out r --force"),
        "watch r --html watch.html".into(),
        "history r --html history.html".into(),
        "grade g.toml class/x --gradescope results.json".into(),
    ];
    for command in own.iter().chain(&own) {
        sandbox.run(command).succeeds();
    }
    for command in [
        "grade g.toml class/x --gradescope package.json",
        "ysyl-ai in.json package.json",
        "watch r --html index.html",
        "watch r --html history.html",
        "history r --html index.html",
        "history r --html watch.html",
        "run s.toml --junit pytest.xml",
        "play sokoban m.map --save-actions notes",
        "play sokoban m.map --save-actions maps",
    ] {
        assert_refused(&sandbox, command, "that is not");
    }
}

#[test]
fn a_scenario_overwrites_nothing_that_the_run_reads_or_writes() {
    let sandbox = sandbox();
    sandbox.write("own.toml", format!("{SCENARIO}record = 'own.toml'"));
    assert_refused(&sandbox, "run own.toml", READ);
    sandbox.write("1.toml", format!("{SCENARIO}record = 'r.jsonl'"));
    assert_refused(&sandbox, "run 1.toml --junit r.jsonl", "`record` writes");
    sandbox.write("t.toml", "games = 2\nout = 'q'");
    assert_refused(&sandbox, "run t.toml --junit q/games.jsonl", "`out` writes");
    sandbox.write("2.toml", sandbox.read("1.toml"));
    sandbox.run("run 1.toml 2.toml").refuses("`record` writes").prints("1 passed");

    sandbox.write("each.toml", format!("{SCENARIO}each = 'in/*'\nrecord = 'r.jsonl'"));
    sandbox.write("in/1/a.txt", "0\n").write("in/1/r.jsonl", "mine").write("in/2/a.txt", "0\n");
    sandbox.run("run each.toml").exits(1).prints("would overwrite").prints("1 passed … 1 failed");
    assert_eq!(sandbox.read("in/1/r.jsonl"), "mine");
}

#[test]
fn an_empty_file_or_one_of_the_same_kind_is_replaced() {
    let sandbox = sandbox();
    sandbox.write("r.jsonl", "").write("p.html", "").write("j.xml", "");
    for games in [3, 1] {
        sandbox.run(&format!("{games} {RACE} --record r.jsonl")).succeeds();
        assert_eq!(sandbox.read("r.jsonl").lines().count(), games + 1);
        sandbox.run("watch r.jsonl --html p.html").succeeds();
        sandbox.run("run s.toml --junit j.xml").succeeds();
        sandbox.run("play sokoban together.map --save-actions k --record r.jsonl").succeeds();
        sandbox.run(&format!("{TOURNAMENT} --out q --force --junit q/junit.xml")).succeeds();
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_known_through_its_links_and_a_device_is_always_fine() {
    use std::os::unix::fs::symlink;

    let sandbox = sandbox();
    sandbox.write("empty", "");
    fs::hard_link(sandbox.path("empty"), sandbox.path("hard")).unwrap();
    assert_refused(&sandbox, "run empty --junit hard", READ);
    symlink("m.map", sandbox.path("soft")).unwrap();
    assert_refused(&sandbox, &format!("1 {RACE} --record soft"), READ);
    symlink("q/games.jsonl", sandbox.path("ahead")).unwrap();
    assert_refused(&sandbox, "tournament --out q --junit ahead", "--out writes");

    sandbox.run("run s.toml --junit /dev/stdout").succeeds().prints("<testsuites");
    sandbox.run(&format!("1 {RACE} --record /dev/null")).succeeds();
    let into_log = |command: &str| {
        sandbox.write("log", "earlier\n");
        let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
        Run::of_command(sandbox.command(command).stdout(log))
    };
    into_log("run s.toml --junit /dev/stdout").succeeds();
    let log = sandbox.read("log");
    assert!(log.starts_with("earlier\nok "), "{log}");
    assert_mentions(&log, "<testsuites");
    into_log(&format!("1 {RACE} --record log")).refuses("redirected");
}

#[test]
fn a_run_without_a_verdict_leaves_no_earlier_one() {
    let sandbox = sandbox();
    sandbox.run("run s.toml --junit j.xml").succeeds();
    let passed = sandbox.read("j.xml");
    for (command, status) in [
        ("tournament --junit j.xml --no-such-flag", 2),
        ("tournament --games x --junit=j.xml", 2),
        ("tournament --map gone.epd --junit j.xml", 2),
        ("tournament cmd:./gone random --junit j.xml", 3),
        ("merge gone --out q --junit j.xml", 2),
        ("run gone.toml --junit j.xml", 2),
    ] {
        sandbox.write("j.xml", &passed).run(command).exits(status);
        assert!(!sandbox.path("j.xml").exists(), "{command}");
    }
    sandbox.write("j.xml", &passed).write("other.xml", "<?xml version='1.0'?><notes/>");
    sandbox.run("run --junit j.xml --help").succeeds();
    assert_refused(&sandbox, "run j.xml --junit j.xml", READ);
    sandbox.run("run --junit other.xml --no-such-flag").exits(2);
    assert!(sandbox.path("other.xml").exists());
    assert!(sandbox.path("j.xml").exists());
}

#[test]
fn a_record_is_whole_despite_a_second_run_and_a_closed_pipe() {
    let sandbox = sandbox();
    // Each prints more than a pipe holds, so it waits for its reader.
    for (games, flags) in [(2_000, "0 a.txt --format json"), (1_000, "60 a.txt")] {
        let mut command = sandbox.command(&format!("{games} m.map FREE_RACE {flags} --record r"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        for second in [&format!("1 {RACE}"), "play sokoban m.map"] {
            sandbox.run(&format!("{second} --record r")).exits(3).warns("in use");
        }
        drop(child.stdout.take());
        assert!(child.wait().unwrap().success());
        sandbox.run("verify r").succeeds().prints(&format!("{games} ok"));
    }
}
