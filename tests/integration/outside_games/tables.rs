//! Three to eight seats.

use std::collections::BTreeMap;

use serde_json::json;

use super::{FREE, TOGETHER, TURNS, bot, games, sandbox, seat_of};
use crate::resume::await_record;
use crate::support::json_lines;
use crate::tournament::{assert_same, csv};

fn league() -> String {
    let bots = format!("{} {}", bot("high", "3"), bot("broken", "crash"));
    format!("tournament {TOGETHER} {bots} random random random random --seats 4 --seed 3")
}

#[test]
fn a_rotation_moves_everybody_on_by_a_seat_and_each_player_gets_its_games() {
    let sandbox = sandbox();
    sandbox.run(&format!("{} --games 10 --out run", league())).succeeds().prints("mean place");
    let games = games(&sandbox, "run");
    for rotation in games.chunks(4) {
        for (leg, game) in rotation.iter().enumerate() {
            assert_eq!(game["players"][leg], rotation[0]["players"][0]);
            assert_eq!(game["seed"], rotation[0]["seed"]);
        }
    }
    let places = csv(&sandbox.read("run/places.csv"));
    assert_eq!(places.len(), 6);
    for row in &places {
        assert!(["12", "16"].contains(&row["games"].as_str()), "{row:?}");
        let counts = (1..=4).map(|place| row[&format!("place_{place}")].parse::<u64>().unwrap());
        assert_eq!(counts.sum::<u64>().to_string(), row["games"]);
    }
    let last = &places[5];
    assert_eq!((last["player"].as_str(), &last["forfeits"]), ("broken", &last["games"]));
    assert_eq!(last["mean_place"].parse(), Ok(4.0));
    let first = &csv(&sandbox.read("run/games.csv"))[0];
    let players: Vec<&str> = first["players"].split(';').collect();
    assert_eq!(json!(players), games[0]["players"]);
    assert_eq!(format!("[{}]", first["ranks"].replace(';', ",")), games[0]["ranks"].to_string());
}

#[test]
fn each_two_players_get_a_result_by_their_ranks_and_rate_agrees() {
    let sandbox = sandbox();
    sandbox.run(&format!("{} --games 24 --out run", league())).succeeds();
    let mut wins = BTreeMap::<[String; 2], u64>::new();
    for game in games(&sandbox, "run") {
        let name = |seat: usize| game["players"][seat].as_str().unwrap().to_owned();
        for [one, other] in (0..16).map(|pair| [pair / 4, pair % 4]) {
            let has_won = game["ranks"][one].as_u64() < game["ranks"][other].as_u64();
            *wins.entry([name(one), name(other)]).or_default() += u64::from(has_won);
        }
    }
    for row in csv(&sandbox.read("run/win_rates.csv")) {
        assert_eq!(
            row["wins"],
            wins[&[row["player"].clone(), row["opponent"].clone()]].to_string()
        );
    }
    let rated = sandbox.run("rate run --format csv").succeeds();
    assert_eq!(rated.stdout, sandbox.read("run/ratings.csv"));
    let without = sandbox.run("rate run --exclude broken --format csv").succeeds();
    assert_eq!(csv(&without.stdout).len(), 5);
    sandbox.run("rate run --exclude brokn").refuses("`brokn`");
    sandbox.run("history run run").succeeds();
}

#[test]
fn four_seats_give_the_same_bytes_at_any_jobs_over_shards_and_after_kills() {
    let sandbox = sandbox();
    let league = league();
    let mut length = 0;
    for kill in 0..4 {
        let endless = format!("{league} --games 1000000 --resume --out killed --jobs {}", 1 + kill);
        let mut run = sandbox.spawn(&endless);
        await_record(&sandbox, "killed", length + 1_500, &mut run);
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success());
        length = sandbox.read("killed/games.jsonl").len();
    }
    let plan =
        format!("{league} --games {}", sandbox.read("killed/games.jsonl").lines().count() + 8);
    sandbox.run(&format!("{plan} --resume --out killed")).succeeds();
    sandbox.run(&format!("{plan} --jobs 1 --out one")).succeeds();
    for shard in 0..3 {
        sandbox.run(&format!("{plan} --jobs 3 --shard {shard}/3 --out shard{shard}")).succeeds();
    }
    // A merge runs no referee.
    std::fs::remove_file(sandbox.path("sums.sh")).unwrap();
    sandbox.run("merge shard0 shard1 shard2 --out merged").succeeds();
    assert_same(&sandbox, "one", "killed");
    assert_same(&sandbox, "one", "merged");
}

#[test]
fn the_others_play_on_after_a_forfeit_and_each_forfeit_counts_once() {
    let sandbox = sandbox();
    let bots = [("a", "1"), ("b", "2"), ("wrong", "x"), ("broken", "crash")]
        .map(|(name, pick)| bot(name, pick));
    let plan =
        format!("tournament {FREE} {} --seats 4 --games 4 --force --out run", bots.join(" "));
    sandbox.run(&format!("{plan} --max-forfeits 7")).exits(1).prints("8 games");
    sandbox.run(&format!("{plan} --max-forfeits 8 --log logs")).succeeds();
    for game in games(&sandbox, "run") {
        assert_eq!(game["reason"], "=last, round");
        assert_eq!(game["ranks"][seat_of(&game, "wrong")], 2);
        assert_eq!(game["ranks"][seat_of(&game, "broken")], 2);
    }
    crate::support::assert_mentions(&sandbox.read("logs/game-0.log"), r#"null … "forfeited":["#);
    assert_eq!(json_lines(&sandbox.read("run/forfeits.jsonl")).len(), 8);
    sandbox.run(&format!("verify run --game {FREE}")).succeeds();
}

#[test]
fn in_a_gauntlet_the_first_player_sits_at_every_table() {
    let sandbox = sandbox();
    let players = "host=random random random random random random";
    sandbox
        .run(&format!("tournament {TURNS} {players} --seats 3 --gauntlet --games 6 --out run"))
        .succeeds();
    let games = games(&sandbox, "run");
    assert_eq!(games.len(), 15);
    assert!(games.iter().all(|game| seat_of(game, "host") < 3));
}

#[test]
fn seats_that_do_not_fit_are_refused() {
    let sandbox = sandbox();
    let three = format!("tournament {TURNS} random random random");
    sandbox.run(&format!("{three} --seats 9")).refuses("--seats … 2 to 8");
    sandbox.run(&format!("{three} --seats 4")).refuses("4 to … not 3");
    sandbox.run(&format!("{three} --seats 3 --sprt 0,5")).refuses("--sprt … two seats");
    sandbox.run(&format!("{three} --seats 3 --no-swap")).refuses("--no-swap");
    sandbox.run("tournament chess random random random --seats 3").refuses("--seats … 2");
}
