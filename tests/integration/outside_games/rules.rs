//! Tournaments under a referee: turns, moves at the same time, hidden cards and free text.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{FREE, HIDDEN, TOGETHER, TURNS, bot, games, sandbox, seat_of};
use crate::support::{assert_lacks, assert_mentions, json_lines};
use crate::tournament::csv;

#[test]
fn a_stronger_bot_passes_a_gate_and_a_referees_text_stays_text() {
    let sandbox = sandbox();
    let mine = bot("mine", "3");
    let flags = "--games 60 --set rounds=9 --min-elo mine=0 --out run --junit run.xml";
    sandbox
        .run(&format!("tournament {TURNS} {mine} random {flags}"))
        .succeeds()
        .prints("sums: 60 games");
    let rows = csv(&sandbox.read("run/games.csv"));
    assert_eq!(rows[0]["white"], "mine");
    assert_eq!(rows[0]["reason"], "'=last, round");
    assert_eq!(rows[0]["plies"], "18");
    assert!(!sandbox.path("run/places.csv").exists());
    assert_mentions(&sandbox.read("run/report.html"), "sums");
    sandbox.run("rate run").succeeds().prints("1 … mine");
    sandbox.run("history run run").succeeds();
}

#[test]
fn a_pair_shares_a_seed_below_two_to_the_31st_unless_the_game_is_hidden() {
    let sandbox = sandbox();
    for (game, different_seeds) in [(TURNS, 10), (HIDDEN, 20)] {
        sandbox
            .run(&format!("tournament {game} random random --games 20 --out run --force"))
            .succeeds();
        let seeds =
            BTreeSet::from_iter(games(&sandbox, "run").iter().map(|it| it["seed"].as_u64()));
        assert_eq!(seeds.len(), different_seeds);
        assert!(seeds.last().unwrap().unwrap() < 1 << 31);
    }
}

fn lines_seen(game: &str, more: &str) -> Vec<Value> {
    let sandbox = sandbox();
    let players = format!("{} {}", bot("a", "1"), bot("b", "3"));
    let flags = "--games 2 --jobs 1 --with b:env.SEEN=seen.jsonl";
    sandbox.run(&format!("tournament {game} {players} {flags} {more}")).succeeds();
    json_lines(&sandbox.read("seen.jsonl"))
}

#[test]
fn a_bot_sees_the_moves_of_earlier_steps_and_none_of_its_own_step() {
    let lines = lines_seen(TOGETHER, "");
    let turns: Vec<&Value> = lines.iter().filter(|line| line["type"] == "turn").collect();
    assert_eq!(lines[0]["game"], "sums");
    assert_eq!((&turns[0]["seat"], &turns[0]["seats"]), (&json!(1), &json!(2)));
    assert_eq!(turns[0]["moves"], json!([]));
    assert_eq!(turns[1]["moves"], json!(["1", "3"]));
    assert_eq!(turns[1]["state"], json!({"plies": 2}));
    let end = lines.iter().find(|line| line["type"] == "game-over").unwrap();
    assert_eq!(end["reason"], "=last, round");
    assert_eq!(end["ranks"].as_array().unwrap().len(), 2);
}

#[test]
fn in_a_hidden_game_a_bot_is_sent_only_its_own_view() {
    let lines = lines_seen(HIDDEN, "");
    let turn = lines.iter().find(|line| line["type"] == "turn").unwrap();
    assert_mentions(turn["rows"][0].as_str().unwrap(), "own ");
    assert!(lines.iter().any(|line| line["type"] == "game-over"));
    for line in &lines {
        for secret in ["moves", "start", "all ", "plies"] {
            assert_lacks(&line.to_string(), secret);
        }
    }
}

#[test]
fn bots_that_move_together_think_at_the_same_time() {
    let sandbox = sandbox();
    // Each answers only once the other has been asked.
    sandbox.write(
        "waits.sh",
        r#"turn=0
        while read -r line; do case $line in
            *'"turn"'*) turn=$((turn + 1)); : >"$1$turn"
                until [ -e "$2$turn" ]; do sleep 0.01; done; echo '{"move":"1"}' ;;
            *) echo '{"ready":true}' ;;
        esac; done"#,
    );
    let players = "'a=cmd:sh waits.sh a b' 'b=cmd:sh waits.sh b a'";
    sandbox
        .run(&format!("tournament {TOGETHER} {players} --games 2 --jobs 1 --max-forfeits 0"))
        .succeeds();
}

#[test]
fn free_text_is_judged_by_the_referee_and_random_cannot_play_it() {
    let sandbox = sandbox();
    let players = format!("{} {}", bot("good", "1"), bot("bad", "nine"));
    let run = sandbox.run(&format!("tournament {FREE} {players} --games 2 --out run"));
    run.succeeds().warns("bad forfeits (illegal-move) … `nine` … that is no pick");
    for game in games(&sandbox, "run") {
        assert_eq!(game["ranks"][seat_of(&game, "bad")], 1);
        assert_eq!(game["reason"], "illegal-move");
    }
    let good = bot("good", "1");
    sandbox.run(&format!("tournament {FREE} {good} random")).exits(2).warns("`random` … no moves");
    sandbox
        .run(&format!("tournament {FREE} {players} --set opening-plies=2"))
        .refuses("opening-plies");
    assert!(lines_seen(FREE, "").iter().any(|line| line.get("legal") == Some(&Value::Null)));
}

#[test]
fn a_game_at_the_ply_limit_is_unfinished() {
    let sandbox = sandbox();
    let flags = "--games 2 --set max-plies=3 --set rounds=5,6 --notes --log logs --out run";
    sandbox.run(&format!("tournament {TURNS} {} random {flags}", bot("a", "1"))).succeeds();
    for game in games(&sandbox, "run") {
        assert_eq!(
            (&game["outcome"], &game["reason"]),
            (&json!("unfinished"), &json!("ply-limit"))
        );
        assert_eq!(game["notes"].as_array().unwrap().len(), 3);
    }
    assert_mentions(&sandbox.read("logs/game-2.log"), r#"referee < … "rounds":"6""#);
    sandbox.run(&format!("verify run --game {TURNS}")).succeeds();
}

#[test]
fn the_referee_gets_each_map_of_a_folder_and_only_the_settings_that_it_lists() {
    let sandbox = sandbox();
    sandbox.write("maps/b.txt", "two\n").write("maps/a.txt", "one\n").write("maps/.hidden", "no");
    let flags = "--map maps/ --order file --games 4 --set rounds=1 --log logs --out run";
    sandbox.run(&format!("tournament {TURNS} random random {flags}")).succeeds();
    assert_mentions(&sandbox.read("logs/game-1.log"), r#""map":"one\n""#);
    assert_mentions(&sandbox.read("logs/game-2.log"), r#""map":"two\n""#);
    assert_mentions(&sandbox.read("run/games.csv"), "maps#2 b.txt");
    sandbox.run(&format!("tournament {TURNS} --set width=3")).refuses("`width` … rounds");
    sandbox.run(&format!("tournament {TURNS} smart random")).refuses("`smart`");
}

#[test]
fn a_value_takes_its_place_in_a_bots_command() {
    let sandbox = sandbox();
    let flags = "--sweep mine:arg.pick=1,3 --gauntlet --games 2 --out run";
    sandbox.run(&format!("tournament {TURNS} {} random {flags}", bot("mine", "{pick}"))).succeeds();
    let games = games(&sandbox, "run");
    assert_eq!((&games[0]["moves"][0], &games[2]["moves"][0]), (&json!("1"), &json!("3")));
}
