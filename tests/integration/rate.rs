//! `replay rate`, and a tournament's own ratings.

use serde_json::Value;

use crate::support::{Sandbox, vectors};

const LEAGUE: &str =
    "tournament a=smart b=smart random --with a:nodes=200 --with b:nodes=20 --set size=7";

fn pgn(white: &str, black: &str, result: &str, games: u64) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Variant \"Atomic\"]\n[Result \"{result}\"]\n\n{result}\n\n").repeat(games as usize)
}

fn rate(sandbox: &Sandbox, sources: &str) -> Vec<Value> {
    sandbox.run(&format!("rate {sources} --format json")).succeeds().json()
}

#[test]
fn every_league_of_the_vectors_is_met() {
    let sandbox = Sandbox::new();
    for case in vectors("ratings.jsonl") {
        let games = case["results"].as_array().unwrap().iter().flat_map(|it| {
            let [player, opponent] = ["player", "opponent"].map(|key| it[key].as_str().unwrap());
            [("wins", "1-0"), ("draws", "1/2-1/2"), ("losses", "0-1")]
                .map(|(key, result)| pgn(player, opponent, result, it[key].as_u64().unwrap()))
        });
        let rows = rate(sandbox.write("league.pgn", String::from_iter(games)), "league.pgn");
        assert_eq!(rows.len(), case["elo"].as_object().unwrap().len());
        for row in rows {
            let expected = case["elo"][row["player"].as_str().unwrap()].as_f64().unwrap();
            assert!(
                (row["elo"].as_f64().unwrap() - expected).abs() <= 0.02,
                "{}: {row}",
                case["name"]
            );
        }
    }
}

#[test]
fn a_folder_is_rated_as_its_tournament_rated_it_however_often_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEAGUE} --games 60 --out whole")).succeeds();
    sandbox.run(&format!("{LEAGUE} --games 20 --out short")).succeeds();
    sandbox.run(&format!("{LEAGUE} --games 60 --shard 1/2 --out shard")).succeeds();
    let own = sandbox.read("whole/ratings.csv");
    assert!(own.starts_with("rank,player,elo,elo_low,elo_high,games,score\n1,"), "{own}");
    assert_eq!(sandbox.run("rate whole --format csv -j 1").succeeds().stdout, own);
    let again = sandbox.run("rate whole shard short whole/games.jsonl --format csv").succeeds();
    assert_eq!(again.warns("330 games: given more than once").stdout, own);
}

#[test]
fn a_record_and_its_pgn_hold_the_same_games() {
    let sandbox = Sandbox::new();
    for seed in [0, 1] {
        sandbox
            .run(&format!(
                "tournament chess a=random b=random --games 10 --seed {seed} --out {seed}"
            ))
            .succeeds();
    }
    sandbox.write("twice.pgn", sandbox.read("0/games.pgn").repeat(2));
    for (sources, games) in
        [("0 0/games.pgn", 10), ("twice.pgn 0/games.pgn", 10), ("0/games.pgn 1", 20)]
    {
        assert_eq!(rate(&sandbox, sources)[0]["games"], games, "{sources}");
    }
}

#[test]
fn a_league_grows_by_one_gauntlet() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEAGUE} --games 40 --out league")).succeeds();
    sandbox.run("tournament new=smart b=smart --with b:nodes=20 --set size=7 --gauntlet --games 40 --out new").succeeds();
    let rows = rate(&sandbox, "league new --anchor B=1500");
    let anchor = rows.iter().find(|row| row["player"] == "b").unwrap();
    assert_eq!((rows.len(), &anchor["elo"], &anchor["games"]), (4, &1500.0.into(), &120.into()));
    sandbox.run("rate league --anchor nobody=0").refuses("unknown player `nobody`");
}

#[test]
fn repeats_widen_an_interval_as_if_they_had_not_been_played() {
    let sandbox = Sandbox::new();
    let round = |number: u32| {
        let game = |(file, result)| {
            format!(
                "[Round \"{number}\"]\n[White \"a\"]\n[Black \"b\"]\n1. {file}4 {} {result}\n",
                "Nf6 Nf3 Ng8 Ng1 ".repeat(3)
            )
        };
        String::from_iter(
            "abcdefgh".chars().zip(["1-0", "0-1", "1-0"].into_iter().cycle()).map(game),
        )
    };
    sandbox.write("once.pgn", round(0)).write("often.pgn", String::from_iter((0..50).map(round)));
    let [once, often] = ["once.pgn", "often.pgn"].map(|file| rate(&sandbox, file).remove(0));
    let width = |row: &Value| row["elo_high"].as_f64().unwrap() - row["elo_low"].as_f64().unwrap();
    assert_eq!((&once["elo"], &often["games"]), (&often["elo"], &400.into()));
    assert!((width(&often) / width(&once) - 1.0).abs() < 0.1, "{once} {often}");
}

#[test]
fn a_clean_sweep_is_marked_and_groups_that_never_met_are_named() {
    let sandbox = Sandbox::new();
    let games = [
        pgn("a", "b", "1-0", 9),
        pgn("c", "=d", "1-0", 2),
        pgn("c", "=d", "0-1", 1),
        pgn("a", "c", "*", 1),
    ];
    sandbox.write("g.pgn", games.concat());
    let run = sandbox.run("rate g.pgn").succeeds().prints("≥ +246.1").prints("group 2");
    run.warns("never met, so their ratings cannot be compared: a and b; c and =d")
        .warns("1 game: left out");
    let rows = rate(&sandbox, "g.pgn");
    assert_eq!(
        [&rows[0]["bound"], &rows[0]["elo_high"], &rows[1]["bound"]],
        ["lower", "inf", "upper"]
    );
    assert_eq!([&rows[2]["rank"], &rows[2]["group"]], [1, 2]);
    sandbox.run("rate g.pgn --format csv").prints("2,'=d,");
}

#[test]
fn a_source_without_opponents_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament pacman random --games 2 --out alone").succeeds();
    sandbox.run("rate alone").refuses("PacMan is a game for one");
    sandbox.write("notes.txt", "Some prose.\n").run("rate notes.txt").refuses("no finished game");
}
