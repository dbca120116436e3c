//! `replay tune`.

#[cfg(unix)]
mod bots;
mod page;
mod resume;

use std::collections::HashSet;

use replay::tournament::{TournamentSpec, Verdict};
use replay::tuning::TuningSpec;
use replay::{Registry, Source};

use crate::support::{Sandbox, json_column, json_lines, utf16};
use crate::tournament::{assert_same, csv, files};

const SMALL: &str = "--set size=5 --set protection=0";
const TUNE: &str = "tune jeson-mor mcts --params params.txt --set size=5 --set protection=0";
const PARAMS: &str = "# too few\nnodes, 2, 1, 60\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("params.txt", PARAMS);
    sandbox
}

/// Asserts that two folders hold the same finished tuning.
#[track_caller]
fn assert_same_tuning(sandbox: &Sandbox, one: &str, other: &str) {
    assert!(sandbox.path(one).join("report.html").exists(), "{one} is unfinished");
    assert!(files(&sandbox.path(one)) == files(&sandbox.path(other)), "{one} and {other} differ");
    assert_same(sandbox, &format!("{one}/check"), &format!("{other}/check"));
}

/// The start of the only parameter in a folder's `tuned.txt`.
fn tuned(sandbox: &Sandbox, folder: &str) -> f64 {
    let text = sandbox.read(&format!("{folder}/tuned.txt"));
    text.lines().last().unwrap().split(',').nth(1).unwrap().trim().parse().unwrap()
}

#[test]
fn a_built_in_player_gains_on_one_path_at_any_jobs() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --games 600 --min-elo tuned=0");
    let run = sandbox.run(&format!("{plan} --jobs 1 --out one --junit gates.xml")).succeeds();
    let nodes = tuned(&sandbox, "one");
    assert!(nodes > 10.0, "{nodes}");
    assert_eq!(sandbox.read("one/tuned.txt"), format!("# too few\nnodes, {nodes}, 1, 60\n"));
    run.prints("tuned in 600 games")
        .prints(&format!("--with 'mcts:nodes={nodes}'"))
        .prints("passed");
    assert!(sandbox.read("gates.xml").contains("tuned"));
    let path = csv(&sandbox.read("one/path.csv"));
    assert_eq!((path.len(), &*path[0]["games"], &*path[18]["games"]), (19, "32", "600"));
    assert_eq!(path[18]["nodes"].parse::<f64>().unwrap().round(), nodes);
    sandbox.run(&format!("{plan} --jobs 5 --out five")).succeeds();
    assert_same_tuning(&sandbox, "one", "five");

    let check = format!(
        "tournament jeson-mor tuned=mcts start=mcts {SMALL} --set opening-plies=4 --games 200 \
         --with tuned:nodes={nodes} --with start:nodes=2 --min-elo tuned=0"
    );
    sandbox.run(&format!("{check} --out plain")).succeeds();
    assert_same(&sandbox, "one/check", "plain");
}

#[test]
fn the_check_sets_the_exit_status() {
    let sandbox = sandbox();
    sandbox.run(&format!("{TUNE} --games 64 --min-elo tuned=2000")).exits(1).prints("failed");
    let run =
        sandbox.run(&format!("{TUNE} --games 2 --check-games 2 --min-elo tuned=0 --format json"));
    assert_eq!(json_column(&run.exits(4).warns("undecided").json(), "name"), ["nodes"]);
}

#[test]
fn the_check_has_starts_and_seeds_of_its_own() {
    let sandbox = Sandbox::new();
    let book: String =
        (1..=230).map(|it| format!("4k3/8/8/8/8/8/4P3/4K3 w - - 0 {it}\n")).collect();
    sandbox.write("book.epd", book).write("params.txt", "nodes, 5, 1, 9");
    let player = crate::support::served_bot("cmd", "chess random");
    let plan = "--map book.epd --set max-plies=2 --games 400 --log logs --out out";
    sandbox.run(&format!("tune chess {player} --params params.txt {plan}")).succeeds();
    let sent = |folder: &str, games: u64, key: &str| -> HashSet<String> {
        let turn = |game| {
            let log = sandbox.read(&format!("{folder}/game-{game}.log"));
            let line = log.lines().find(|line| line.contains(r#""type":"turn""#)).unwrap();
            json_lines(&line[line.find('{').unwrap()..])[0][key].to_string()
        };
        (0..games).map(turn).collect()
    };
    for (key, in_tuning, in_check) in [("start", 130, 100), ("seed", 400, 200)] {
        let [tuning, check] = [sent("logs", 400, key), sent("logs/check", 200, key)];
        assert_eq!((tuning.len(), check.len()), (in_tuning, in_check), "{key}");
        assert!(tuning.is_disjoint(&check), "{key}");
    }
}

#[test]
fn a_mistake_is_refused_before_any_game() {
    let sandbox = sandbox();
    for (flags, facts) in [
        ("--min-elo mcts=0", "--min-elo … tuned … start"),
        ("--games 7", "--games … even"),
        ("--check-games 0", "--check-games"),
        ("--batch 0", "--batch"),
        ("--set region=1,3", "region … one value"),
        ("--each nodes=5", "params.txt:2 … is tuned"),
        ("--with other:nodes=5", "unknown player `other`"),
        ("smart", "one player, not 2"),
    ] {
        sandbox.run(&format!("{TUNE} {flags} --out out")).refuses(facts);
    }
    sandbox.run("tune sokoban smart --params params.txt").refuses("two seats");
    sandbox.write("params.txt", "nodes, 2, 0, 60").run(TUNE).refuses("params.txt:1 … nodes … `0`");
    sandbox.write("params.txt", "node, 2, 1, 60").run(TUNE).refuses("did you mean `nodes`");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn nothing_is_overwritten_unasked() {
    let sandbox = sandbox();
    let plan = format!("{TUNE} --games 32 --check-games 2");
    sandbox.run(&format!("{plan} --out out")).succeeds();
    let before = files(&sandbox.path("out"));
    sandbox.run(&format!("{plan} --out out")).refuses("already holds a run");
    let from_own_result = plan.replace("params.txt", "out/tuned.txt");
    sandbox.run(&format!("{from_own_result} --out out --force")).refuses("tuned.txt");
    sandbox.run(&format!("{plan} --out out/check --force")).refuses("a tournament");
    assert_eq!(files(&sandbox.path("out")), before);
    for folder in ["out", "fresh"] {
        sandbox.run(&format!("{plan} --seed 1 --out {folder} --force")).succeeds();
    }
    assert_same_tuning(&sandbox, "out", "fresh");
}

#[test]
fn flags_a_scenario_and_a_program_give_the_same_files() {
    let sandbox = sandbox();
    let flags = "--games 80 --batch 8 --check-games 40 --max-forfeits 0";
    sandbox.run(&format!("{TUNE} {flags} --out flags")).succeeds();
    let scenario = "game = 'jeson-mor'\nplayers = ['mcts']\nparams = 'saved.txt'\ngames = 80\nbatch = 8\n\
                    check-games = 40\nset = ['size=5', 'protection=0']\nmax-forfeits = 0\nout = 'out'";
    sandbox
        .write("own/tune.toml", scenario)
        .write("own/saved.txt", utf16(&PARAMS.replace('\n', "\r\n")));
    sandbox.run("run own/tune.toml").succeeds().warns("nodes=");
    assert_same_tuning(&sandbox, "flags", "own/out");

    let games = TournamentSpec::new(["mcts"]).set("size", [5]).set("protection", [0]).games(80);
    let games = games.max_forfeits(0).out(sandbox.path("program"));
    let spec = TuningSpec::new(games, Source::new("params", PARAMS)).batch(8).check_games(40);
    let results = spec.run(&Registry::built_in().game("jeson-mor").unwrap()).unwrap();
    assert_eq!(
        (results.verdict(), results.values()[0].value),
        (Verdict::Passed, tuned(&sandbox, "flags"))
    );
    assert_same_tuning(&sandbox, "flags", "program");
}
