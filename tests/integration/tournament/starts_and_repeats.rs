//! Which games count as evidence, and from which starts they come.

use std::collections::BTreeSet;

use super::{assert_same, column, csv, games};
use crate::support::{Sandbox, assert_lacks, served_bot};

const BOOK: &str = "1. e4 *\n\n1. d4 *\n\n1. c4 *\n\n1. b4 *\n\n1. a4 *\n\n1. f4 *\n\n1. g4 *\n";
const PLAN: &str = "tournament chess random random --set max-plies=6 --map book.pgn";

#[cfg(unix)]
#[test]
fn repeated_games_pass_no_weaker_engine() {
    let engine = served_bot("uci", "chess smart");
    let players = format!("new={engine} old={engine}");
    let plan =
        "--with new:nodes=100 --with old:nodes=103 --map openings.epd --sprt 0,20 --games 320";
    let run = Sandbox::new().run(&format!("tournament chess {players} {plan} --format json"));
    let run = run.exits(4).warns("the 320 games").warns("larger book … --map");
    let row = &run.json()[0];
    assert!(row["elo_low"].as_f64().unwrap() < 0.0, "{row}");
    let pairs: u64 =
        row["pentanomial"].as_array().unwrap().iter().flat_map(|count| count.as_u64()).sum();
    assert_eq!(pairs * 2, 320, "no repeat is dropped");
    assert!(row["effective_games"].as_f64().unwrap() <= 32.0, "{row}");
}

#[test]
fn a_random_order_uses_every_start_before_it_repeats_one_and_follows_the_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", BOOK);
    let starts = |flags: &str| {
        let rows = games(&sandbox, &format!("{PLAN} --games 28 {flags}"));
        Vec::from_iter(column(&rows, "start").into_iter().step_by(2).map(String::from))
    };
    let orders = ["--order file", "--order random", "--order random --seed 1"].map(starts);
    for pass in orders.iter().flat_map(|order| order.chunks(7)) {
        assert_eq!(BTreeSet::from_iter(pass).len(), 7, "{pass:?}");
    }
    assert_eq!(BTreeSet::from_iter(&orders).len(), 3);
    assert_eq!(orders[1], starts(""));
}

#[test]
fn a_random_order_is_lengthened_and_sharded_like_any_plan() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", BOOK);
    let run =
        |flags: &str| sandbox.run(&format!("{PLAN} --order random --seed 3 {flags}")).succeeds();
    run("--games 20 --out unbroken");
    run("--games 4 --out grown");
    run("--games 20 --out grown --resume");
    run("--games 20 --shard 0/2 --out s0");
    run("--games 20 --shard 1/2 --out s1");
    sandbox.run("merge s0 s1 --out merged").succeeds();
    assert_same(&sandbox, "unbroken", "grown");
    assert_same(&sandbox, "unbroken", "merged");
    let in_file_order = format!("{PLAN} --order file --seed 3 --games 20 --out grown --resume");
    sandbox.run(&in_file_order).refuses("--order … random … file");
}

#[test]
fn a_resumed_run_keeps_its_order() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", BOOK);
    sandbox.run(&format!("{PLAN} --order file --games 8 --out unbroken")).succeeds();
    sandbox.run(&format!("{PLAN} --order file --games 4 --out grown")).succeeds();
    sandbox.run(&format!("{PLAN} --games 8 --out grown --resume")).succeeds();
    assert_same(&sandbox, "unbroken", "grown");
}

#[test]
fn a_run_that_uses_only_the_top_of_a_book_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", BOOK);
    sandbox.run(&format!("{PLAN} --order file --games 4")).succeeds().warns("first 2 … 7 starts");
    for flags in ["--games 14 --order file", "--games 4"] {
        let run = sandbox.run(&format!("{PLAN} {flags}")).succeeds();
        assert_lacks(&run.stderr, "7 starts");
    }
}

#[test]
fn in_a_game_for_one_only_a_win_scores() {
    for game in ["sokoban", "pacman"] {
        let run = Sandbox::new()
            .run(&format!("tournament {game} random --set max-plies=1 --games 4 --format csv"));
        let rows = csv(&run.succeeds().stdout);
        assert_eq!(rows[0]["unfinished"], "4", "{game}");
        assert_eq!(rows[0]["score"], "0.000000", "{game}");
    }
}

#[test]
fn a_game_without_chance_that_is_played_again_is_one_game_and_one_with_chance_is_many() {
    let effective = |plan: &str| {
        let run = Sandbox::new().run(&format!("tournament {plan} --games 20 --format json"));
        run.succeeds().json()[0]["effective_games"].as_f64().unwrap()
    };
    assert_eq!(effective("sokoban smart"), 1.0);
    assert_eq!(effective("pacman smart --set max-plies=1"), 20.0);
}
