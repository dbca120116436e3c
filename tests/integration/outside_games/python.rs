//! The referees that ship in `examples`, and match scripts as other runners document them.

use serde_json::Value;

use super::{games, seat_of};
use crate::support::{Sandbox, json_lines, repository, repository_text};

fn example(command: &str) -> String {
    format!("\"rules:python3 {}/{command}\"", repository("examples").display())
}

fn open_spiel(game: &str) -> String {
    example(&format!("open_spiel_game.py '{game}'"))
}

#[test]
#[ignore = "needs Python"]
fn the_example_referees_keep_to_the_contract() {
    let sandbox = Sandbox::new();
    let bot = format!("'mine=cmd:python3 {}'", repository("examples/bot.py").display());
    for (file, seats) in [("connect_four.py", 2), ("lowest_bid.py", 3)] {
        let game = example(file);
        sandbox.run(&format!("check-game {game}")).succeeds().prints("ok … chance");
        let flags = format!("--games 30 --seats {seats} --max-forfeits 0");
        sandbox.run(&format!("tournament {game} {bot} random random {flags}")).succeeds();
    }
    let play = format!("play {} --black human", example("connect_four.py"));
    let diagonal = "0\n1\n1\n2\n2\n3\n2\n3\n3\n6\n3\n";
    sandbox.run_with_input(&play, diagonal).succeeds().prints("human wins (four in a row)");
}

#[test]
#[ignore = "needs Python and OpenSpiel"]
fn random_players_get_the_exact_shares_of_openspiels_games() {
    const GAMES: u32 = 6_000;
    let sandbox = Sandbox::new();
    for (game, seats, [alone, shared]) in [
        ("tic_tac_toe", 2, [0.584921, 0.126984]),
        ("goofspiel(num_cards=4,points_order=descending)", 2, [0.402778, 0.194444]),
        ("kuhn_poker", 2, [0.5625, 0.0]),
        ("kuhn_poker(players=3)", 3, [0.411458, 0.0]),
    ] {
        let game = open_spiel(game);
        sandbox.run(&format!("check-game {game}")).succeeds();
        let players = "random ".repeat(seats);
        sandbox
            .run(&format!("tournament {game} {players} --games {GAMES} --out run --force"))
            .succeeds();
        let mut counts = [0_u32; 2];
        for played in games(&sandbox, "run").iter().filter(|played| played["ranks"][0] == 0) {
            let firsts =
                played["ranks"].as_array().unwrap().iter().filter(|rank| *rank == 0).count();
            counts[usize::from(firsts > 1)] += 1;
        }
        for (count, exact) in counts.into_iter().zip([alone, shared]) {
            let share = f64::from(count) / f64::from(GAMES);
            let error = f64::sqrt(exact * (1.0 - exact) / f64::from(GAMES));
            assert!((share - exact).abs() <= 3.5 * error, "{game}: {share}, not {exact}");
        }
    }
}

#[test]
#[ignore = "needs Python and OpenSpiel"]
fn a_bot_in_kuhn_poker_receives_nothing_of_the_others_card() {
    let sandbox = Sandbox::new();
    sandbox.write("pick.sh", repository_text("tests/data/referees/pick.sh"));
    let players =
        "'spy=cmd:sh pick.sh Pass' 'other=cmd:sh pick.sh Pass' --with spy:env.SEEN=seen.jsonl";
    let flags = "--games 120 --jobs 1 --max-forfeits 0 --out run";
    sandbox.run(&format!("tournament {} {players} {flags}", open_spiel("kuhn_poker"))).succeeds();
    let mut turns = json_lines(&sandbox.read("seen.jsonl"));
    turns.retain(|line| line["type"] == "turn");
    // What it is sent in one seat and with one card must not vary with the other's card.
    let mut seen = std::collections::BTreeMap::<(usize, String), Vec<(String, Value)>>::new();
    for (game, mut turn) in games(&sandbox, "run").iter().zip(turns) {
        let seat = seat_of(game, "spy");
        let cards: Vec<&str> = game["rows"][0].as_str().unwrap().split(' ').collect();
        assert_ne!(turn["seed"].take(), game["seed"]);
        seen.entry((seat, cards[seat].into())).or_default().push((cards[1 - seat].into(), turn));
    }
    assert_eq!(seen.len(), 2 * 3);
    for sent in seen.values() {
        assert!(sent.iter().any(|(others_card, _)| *others_card != sent[0].0));
        assert!(sent.iter().all(|(_, turn)| *turn == sent[0].1), "{sent:?}");
    }
    let ends = json_lines(&sandbox.read("seen.jsonl"))
        .into_iter()
        .filter(|line| line["type"] == "game-over");
    assert!(ends.map(|end| end["rows"].to_string()).all(|rows| rows == "[]"));
}

#[test]
#[ignore = "needs Python"]
fn scripts_for_psyleague_and_cg_arena_run_unchanged() {
    let sandbox = Sandbox::new();
    let players = "'new=cmd:echo 3' 'old=cmd:echo 1' 'failing=cmd:false'";
    for (script, arguments) in [("psyleague.py", "{players}"), ("cg_arena.py", "{SEED} {PLAYERS}")]
    {
        sandbox.write(script, repository_text(&format!("tests/data/referees/{script}")));
        let flags = "--seats 3 --games 12 --format csv";
        let run = sandbox
            .run(&format!("tournament 'match:python3 {script} {arguments}' {players} {flags}"));
        run.succeeds().prints("old,failing,12,12,0,0").warns("failing forfeits");
    }
}
