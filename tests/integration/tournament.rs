//! `replay tournament`: the plan, the result files and what is printed.

mod books;
mod gates;
mod library;
mod player_sweeps;
mod refusals;
#[cfg(unix)]
mod secrets;
mod starts_and_repeats;
pub mod stored_folders;
mod withheld_verdicts;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use crate::support::{Sandbox, json_lines};

/// Quick games between players that never change.
pub const QUICK: &str = "tournament random reference-smart --set size=5 --set max-plies=60";

const TWO_LEVELS: &str = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";
const BOOK: &str = "1. e4 e5 *\n\n1. d4 d5 *\n\n1. c4 c5 *\n";

pub type CsvRow = BTreeMap<String, String>;

pub fn csv(text: &str) -> Vec<CsvRow> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column<'a>(rows: &'a [CsvRow], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// The content of each file directly within `folder`.
pub fn files(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let named = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let files = paths.filter(|path| path.is_file());
    files.map(|path| (named(&path), fs::read_to_string(&path).unwrap())).collect()
}

/// Asserts that two result folders hold the same files with the same bytes.
#[track_caller]
pub fn assert_same(sandbox: &Sandbox, one: &str, other: &str) {
    let ours = files(&sandbox.path(one));
    let theirs = files(&sandbox.path(other));
    assert!(ours.contains_key("win_rates.csv"), "{one} is unfinished");
    assert_eq!(ours.keys().collect::<Vec<_>>(), theirs.keys().collect::<Vec<_>>());
    for (name, content) in ours {
        assert!(content == theirs[&name], "{name} differs between {one} and {other}");
    }
}

/// The rows of `games.csv` from a run.
fn games(sandbox: &Sandbox, arguments: &str) -> Vec<CsvRow> {
    sandbox.run(&format!("{arguments} --out run --force")).succeeds();
    csv(&sandbox.read("run/games.csv"))
}

#[test]
fn by_default_smart_beats_random_at_jeson_mor_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("tournament --games 100 --min-win-rate smart=0.99").succeeds();
    run.prints("jeson-mor: 100 games").prints("size=15 protection=20 region=5 capacity=2");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn the_files_are_the_same_at_any_jobs_and_with_threads() {
    let sandbox = Sandbox::new();
    let plan = "tournament random reference-smart random --set size=5,7 --games 20";
    for (folder, how) in [("one", "--jobs 1"), ("seven", "--jobs 7"), ("pieces", "--threads")] {
        sandbox.run(&format!("{plan} {how} --out {folder}")).succeeds();
    }
    assert_same(&sandbox, "one", "seven");
    assert_same(&sandbox, "one", "pieces");
    sandbox.run("verify one/games.jsonl").succeeds().prints("120 ok");
}

#[test]
fn the_win_rates_are_printed_as_stored_and_add_up_the_games() {
    let sandbox = Sandbox::new();
    let arguments = format!("{QUICK} --games 300 --format csv");
    let printed = sandbox.run(&arguments).succeeds().stdout;
    let games = games(&sandbox, &arguments);
    assert_eq!(printed, sandbox.read("run/win_rates.csv"));
    assert!(printed.starts_with(
        "game,setup,player,opponent,games,wins,draws,losses,unfinished,forfeits,win_rate,ci_low,\
         ci_high,score,elo,elo_low,elo_high,mean_plies,distinct,effective_games\n"
    ));
    let unfinished = games.iter().filter(|game| game["outcome"] == "unfinished").count();
    let plies: f64 = games.iter().map(|game| game["plies"].parse::<f64>().unwrap()).sum();
    assert!(unfinished > 0);
    for row in csv(&printed) {
        let is_won = |game: &&CsvRow| game.get(&game["outcome"]) == Some(&row["player"]);
        let wins = games.iter().filter(is_won).count();
        assert_eq!(row["wins"], wins.to_string());
        assert_eq!(row["losses"], (300 - wins - unfinished).to_string());
        assert_eq!(row["unfinished"], unfinished.to_string());
        assert_eq!(row["score"], format!("{:.6}", (wins as f64 + unfinished as f64 / 2.0) / 300.0));
        assert_eq!(row["mean_plies"], format!("{:.2}", plies / 300.0));
        assert_eq!(row["setup"], "size=5;protection=20;region=3;capacity=2;max-plies=60");
    }
}

#[test]
fn the_elo_of_paired_games_comes_from_their_pairs() {
    let sandbox = Sandbox::new();
    let arguments = format!("{QUICK} --games 200 --format json");
    let mut pairs = [0.0; 5];
    for pair in games(&sandbox, &arguments).chunks(2) {
        let half_points = pair.iter().map(|game| match game.get(&game["outcome"]) {
            Some(winner) => 2 * usize::from(winner == "random"),
            None => 1,
        });
        pairs[half_points.sum::<usize>()] += 1.0;
    }
    let row = sandbox.run(&arguments).json().remove(0);
    assert_eq!(serde_json::from_value::<[f64; 5]>(row["pentanomial"].clone()).unwrap(), pairs);
    // At the interval's lower end, the likeliest fit of that score misses by 1.96 standard errors.
    let truth = 1.0 / (1.0 + 10_f64.powf(-row["elo_low"].as_f64().unwrap() / 400.0));
    let miss = |cell: usize| cell as f64 / 4.0 - truth;
    let total_miss: f64 = (0..5).map(|cell| pairs[cell] * miss(cell)).sum();
    let theta = 1.959_964_f64.powi(2) / total_miss;
    let imbalance: f64 =
        (0..5).map(|cell| pairs[cell] * miss(cell) / (1.0 + theta * miss(cell))).sum();
    assert!(imbalance.abs() < 0.01, "{imbalance} in {row}");
}

#[test]
fn distinct_counts_different_moves_even_where_they_end_alike() {
    let sandbox = Sandbox::new();
    let arguments = "tournament random random --set size=3 --set max-plies=4 --games 600";
    let printed = csv(&sandbox.run(&format!("{arguments} --format csv")).stdout);
    sandbox.run(&format!("{arguments} --out run")).succeeds();
    let games = json_lines(&sandbox.read("run/games.jsonl")).split_off(1);
    let count = |key| games.iter().map(|game| game[key].to_string()).collect::<HashSet<_>>().len();
    assert!(count("hash") < count("moves"));
    assert!(count("moves") < 600);
    assert_eq!(printed[0]["distinct"], count("moves").to_string());
}

#[test]
fn a_round_has_every_pairing_on_every_setup_with_both_colours() {
    let sandbox = Sandbox::new();
    let plan = "tournament a=random b=random c=random --games 2 --set size=5,7";
    let seats = |flags: &str| -> Vec<String> {
        let games = games(&sandbox, &format!("{plan} {flags}"));
        games
            .iter()
            .map(|game| [&game["setup"][5..6], &game["white"], &game["black"]].concat())
            .collect()
    };
    assert_eq!(seats("").join(" "), "5ab 5ba 5ac 5ca 5bc 5cb 7ab 7ba 7ac 7ca 7bc 7cb");
    assert_eq!(seats("--gauntlet --no-swap").join(" "), "5ab 5ac 7ab 7ac 5ab 5ac 7ab 7ac");
}

#[test]
fn a_longer_run_begins_with_a_shorter_one_and_another_seed_does_not() {
    let sandbox = Sandbox::new();
    let short = games(&sandbox, &format!("{QUICK} --games 10"));
    assert_eq!(short, games(&sandbox, &format!("{QUICK} --games 30"))[..10]);
    let other = games(&sandbox, &format!("{QUICK} --games 10 --seed 1"));
    assert_ne!(column(&short, "hash"), column(&other, "hash"));
}

#[test]
fn a_row_of_a_sweep_is_the_run_of_that_setup_alone() {
    let rows = |sizes| {
        let arguments =
            format!("tournament random random --games 40 --set size={sizes} --format csv");
        csv(&Sandbox::new().run(&arguments).stdout)
    };
    assert_eq!(rows("7,5")[2..], rows("5"));
}

#[test]
fn only_plays_that_game_of_the_plan_and_judges_no_gate() {
    let sandbox = Sandbox::new();
    let plan = format!("{QUICK} --games 20");
    let all = games(&sandbox, &plan);
    assert_eq!(games(&sandbox, &format!("{plan} --only 13 --min-win-rate random=1")), all[13..14]);
    sandbox.run(&format!("{plan} --only 13")).prints("reference-smart (White) … random");
}

#[test]
fn a_books_openings_come_in_turn_and_each_game_is_exported() {
    let sandbox = Sandbox::new();
    sandbox.write("books/three.pgn", BOOK);
    let games = games(
        &sandbox,
        "tournament random random --map books/three.pgn --order file --games 8 --set max-plies=6",
    );
    let starts: Vec<&str> =
        games.iter().map(|game| &game["start"][.."three.pgn#1".len()]).collect();
    assert_eq!(starts, [1, 1, 2, 2, 3, 3, 1, 1].map(|number| format!("three.pgn#{number}")));
    assert_eq!(column(&games, "outcome"), ["draw"; 8]);
    sandbox.run("verify run/games.pgn run/games.jsonl").succeeds().prints("16 ok");
}

#[test]
fn random_opening_plies_are_shared_by_a_pair() {
    let sandbox = Sandbox::new();
    games(&sandbox, "tournament random random --games 4 --set opening-plies=3 --set max-plies=9");
    let lines = json_lines(&sandbox.read("run/games.jsonl"));
    let moves = |game: usize, plies: usize| &lines[game + 1]["moves"].as_array().unwrap()[..plies];
    assert_eq!(moves(0, 3), moves(1, 3));
    assert_ne!(moves(0, 9), moves(1, 9));
    assert_ne!(moves(0, 3), moves(2, 3));
}

#[test]
fn in_a_game_for_one_every_player_meets_each_level_once_with_the_same_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("two.xsb", TWO_LEVELS);
    let games = games(&sandbox, "tournament sokoban random smart --map two.xsb");
    assert_eq!(column(&games, "white"), ["random", "smart", "random", "smart"]);
    assert_eq!(column(&games, "black"), [""; 4]);
    let seeds = column(&games, "seed");
    assert_eq!(seeds[0], seeds[1]);
    assert_ne!(seeds[1], seeds[2]);
    assert_eq!(seeds[2], seeds[3]);
    let smart = &csv(&sandbox.read("run/win_rates.csv"))[1];
    assert_eq!(["wins", "opponent", "elo", "elo_low"].map(|name| &smart[name]), ["2", "", "", ""]);
    sandbox.run("verify run/games.jsonl").succeeds();
}

#[test]
fn a_players_own_setting_wins_over_one_for_all() {
    let sandbox = Sandbox::new();
    games(
        &sandbox,
        "tournament a=smart b=smart --games 2 --set size=5 --with b:nodes=7 --each nodes=9",
    );
    let players = json_lines(&sandbox.read("run/games.jsonl"))[0]["tournament"]["players"].clone();
    assert_eq!(players[0]["settings"]["nodes"], "9");
    assert_eq!(players[1]["settings"]["nodes"], "7");
}

#[test]
fn names_stay_text_in_both_tables() {
    let sandbox = Sandbox::new();
    let games = games(&sandbox, r#"tournament =1+1=random 'a,"b"=random' --games 2 --set size=5"#);
    let rates = csv(&sandbox.read("run/win_rates.csv"));
    assert_eq!(column(&games, "white"), ["'=1+1", "a,\"b\""]);
    assert_eq!(column(&rates, "player"), column(&games, "white"));
}

#[test]
fn three_players_are_ranked() {
    let arguments = "tournament a=random best=smart b=random --games 20 --set size=9";
    Sandbox::new().run(arguments).succeeds().prints("rank  player").prints("   1  best");
}
