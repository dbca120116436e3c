//! The built-in players against each other.

use std::fs;

#[cfg(unix)]
use crate::support::send_signal;
use crate::support::{Run, Sandbox, eventually, repository_text};
use crate::tournament::{CsvRow, csv};

fn number(row: &CsvRow, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The rows of `player` in a tournament on a set-up such as `15/20/5/2`.
fn results(setup: &str, arguments: &str, player: &str) -> Vec<CsvRow> {
    let values = ["size", "protection", "region", "capacity"].iter().zip(setup.split('/'));
    let settings: Vec<String> = values.map(|(key, value)| format!("--set {key}={value}")).collect();
    let command = format!("tournament jeson-mor {arguments} {} --format csv", settings.join(" "));
    let mut rows = csv(&Sandbox::new().run(&command).succeeds().stdout);
    rows.retain(|row| row["player"] == player);
    assert!(!rows.is_empty());
    rows
}

#[track_caller]
fn assert_smart_wins(setup: &str, arguments: &str, rate: f64) {
    let arguments = format!("smart random reference-smart --gauntlet {arguments}");
    for row in results(setup, &arguments, "smart") {
        assert!(number(&row, "wins") >= rate * number(&row, "games"), "{row:?}");
    }
}

#[test]
fn random_and_reference_smart_match_the_baselines_within_sampling_error() {
    const GAMES: f64 = 2_000.0;
    const STANDARD_ERRORS: f64 = 4.0;
    for expected in csv(&repository_text("tests/data/vectors/jeson-mor-baselines.csv")) {
        let setup = ["size", "protection", "region", "capacity"].map(|key| &*expected[key]);
        let white = &expected["white"];
        let black = &expected["black"];
        let arguments = format!("white={white} black={black} --no-swap --games {GAMES}");
        let found = &results(&setup.join("/"), &arguments, "white")[0];
        let spread = STANDARD_ERRORS * (1.0 / GAMES + 1.0 / number(&expected, "games")).sqrt();
        for (ours, theirs) in [("wins", "white_win_rate"), ("losses", "black_win_rate")] {
            let rate = number(&expected, theirs);
            let gap = (number(found, ours) / GAMES - rate).abs();
            assert!(gap < spread * (rate * (1.0 - rate)).sqrt(), "{found:?} against {expected:?}");
        }
    }
}

#[test]
fn smart_wins_the_courses_set_up_quickly() {
    let row = &results("15/20/5/2", "smart random --games 1000", "smart")[0];
    assert_eq!(row["wins"], "1000");
    assert!(number(row, "mean_plies") <= 23.0, "{row:?}");
}

#[test]
fn smart_wins_a_few_games_on_every_size() {
    for setup in ["5,7,9,11,13,15,17,19,21,23,25", "5,9,25/1/1/1", "13/3/11/1"] {
        assert_smart_wins(setup, "--games 20", 1.0);
    }
}

#[test]
fn mcts_wins_nine_games_in_ten_against_random_at_size_5() {
    let row = &results("5", "mcts random --games 20", "mcts")[0];
    assert!(number(row, "wins") >= 18.0, "{row:?}");
}

#[test]
#[ignore = "needs minutes of processor time"]
fn smart_reaches_its_win_rates_over_many_games() {
    for setup in ["15/20/5/2", "9/1/1/1", "5/1/1/1"] {
        assert_smart_wins(setup, "--games 20000", 0.9999);
    }
    assert_smart_wins("5,7,9,11,13,15,17,19,21,23,25", "--games 2000", 0.999);
}

#[test]
fn threads_write_the_same_bytes() {
    let sandbox = Sandbox::new();
    let plan = "tournament jeson-mor smart mixed=random --with mixed:knights=greedy \
                --with mixed:archers=capturing --set size=5,15 --games 4";
    sandbox.run(&format!("{plan} --out inline")).succeeds();
    sandbox.run(&format!("{plan} --out threaded --threads")).succeeds();
    for file in ["win_rates.csv", "games.csv", "games.jsonl"] {
        assert_eq!(
            sandbox.read(&format!("threaded/{file}")),
            sandbox.read(&format!("inline/{file}"))
        );
    }
}

#[cfg(unix)]
#[test]
fn stopping_the_runner_changes_no_game_on_threads() {
    use std::thread;
    use std::time::Duration;

    use rustix::process::Signal;

    let sandbox = Sandbox::new();
    let plan = "tournament jeson-mor smart random --set size=9 --games 100 --jobs 4";
    sandbox.run(&format!("{plan} --out inline")).succeeds();
    let runner = sandbox.spawn(&format!("{plan} --out stopped --threads"));
    let record = sandbox.path("stopped/games.jsonl");
    let has_begun = || fs::read_to_string(&record).is_ok_and(|text| text.matches('\n').count() > 1);
    eventually("the first game", has_begun);
    send_signal(&runner, Signal::STOP);
    // This is the pause under test: longer than the second that the pieces have to answer.
    thread::sleep(Duration::from_millis(1_100));
    send_signal(&runner, Signal::CONT);
    Run::ending(runner).succeeds();
    assert_eq!(sandbox.read("stopped/games.jsonl"), sandbox.read("inline/games.jsonl"));
}

#[test]
fn the_pieces_behaviours_can_be_set_one_by_one() {
    let sandbox = Sandbox::new();
    let plan = "tournament jeson-mor own=random random --set size=3 --set max-plies=20 --games 6";
    let games = |name: &str, flags: &str| {
        sandbox.run(&format!("{plan} {flags} --out {name}")).succeeds();
        sandbox.read(&format!("{name}/games.csv"))
    };
    let by_kind = games("kind", "--with own:archers=greedy");
    assert_ne!(by_kind, games("plain", ""));
    assert_eq!(by_kind, games("square", "--with own:b1=greedy --with own:B3=greedy"));
    assert_eq!(
        games("each-kind", "--each archers=greedy"),
        games("each-square", "--each b1=greedy --each b3=greedy")
    );
    let scenario = "game = 'jeson-mor'\nplayers = ['own=random', 'random']\ngames = 6\n\
        set = { size = 3, max-plies = 20 }\nwith = { own = { b1 = 'greedy', b3 = 'greedy' } }\n\
        out = 'toml'";
    sandbox.write("pieces.toml", scenario).run("run pieces.toml").succeeds();
    assert_eq!(by_kind, sandbox.read("toml/games.csv"));

    sandbox.run(&format!("{plan} --with own:b1=gredy")).refuses("mean … `greedy`");
    sandbox.run(&format!("{plan} --with own:b27=greedy")).refuses("unknown setting `b27`");
    sandbox.run("tournament chess --with random:b1=greedy").refuses("unknown setting `b1`");
}
