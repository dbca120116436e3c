//! What a tournament keeps of a book, and how it stores it.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, json_column, json_lines, repository};

/// With the book beside them, the first release wrote `book-sweep`'s two shards by this.
const SWEEP: &str = "tournament chess random random --map book.epd --set max-plies=6,9 --games 8";

fn numbered_book(starts: usize) -> String {
    (1..=starts).map(|number| format!("4k3/8/8/8/8/8/4P3/4K3 w - - 0 {number}\n")).collect()
}

fn header_starts(sandbox: &Sandbox) -> Vec<Value> {
    json_lines(&sandbox.read("out/games.jsonl"))[0]["starts"].as_array().unwrap().clone()
}

#[test]
fn a_start_is_stored_once_and_each_game_keeps_the_limit_of_its_setup() {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", numbered_book(5_000)).run(&format!("{SWEEP} --out out")).succeeds();
    assert_eq!(header_starts(&sandbox).len(), 4);
    let record = sandbox.read("out/games.jsonl");
    let moves = json_column(&json_lines(&record)[1..5], "moves");
    let plies: Vec<usize> = moves.iter().map(|moves| moves.as_array().unwrap().len()).collect();
    assert_eq!(plies, [6, 6, 9, 9]);
    sandbox.run("verify out").succeeds();
    let forged = record.replacen("\"start\":0,", "\"start\":0,\"max_plies\":6,", 1);
    sandbox
        .write("forged.jsonl", forged)
        .run("verify forged.jsonl")
        .exits(1)
        .prints("another ply limit");
}

#[test]
fn a_longer_shuffled_run_begins_with_the_starts_of_a_shorter_one() {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", numbered_book(5_000));
    let starts = |games| {
        let plan =
            "random random --map book.epd --order random --set max-plies=1 --out out --force";
        sandbox.run(&format!("tournament {plan} --games {games}")).succeeds();
        header_starts(&sandbox)
    };
    let few = starts(40);
    let all = starts(10_000);
    assert_eq!(few, all[..20]);
    let number = |start: &Value| {
        start["text"].as_str().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
    };
    assert!(few.iter().all(|start| start["name"] == format!("book.epd#{}", number(start))));
    let mut numbers: Vec<usize> = all.iter().map(number).collect();
    assert!(numbers[..20].iter().any(|&number| number > 2_500));
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=5_000));
}

#[test]
fn a_bad_start_far_past_those_that_are_played_refuses_the_book_by_its_line() {
    let sandbox = Sandbox::new();
    let book = format!("{0}\n# more\n\u{feff}{0}4k3/8/8/8/8/8/8/8 w - -\n", numbered_book(3_000));
    sandbox.write("book.epd", book).run(SWEEP).refuses("book.epd:6003:1 … White … 0 kings");
}

#[test]
fn a_sweep_that_stores_its_starts_for_each_setup_still_verifies_resumes_and_merges() {
    let sandbox = Sandbox::new();
    for file in ["book.epd", "shard-0/games.jsonl", "shard-1/games.jsonl"] {
        sandbox.write(
            file,
            fs::read(repository("tests/data/folder-v1/book-sweep").join(file)).unwrap(),
        );
    }
    sandbox.run("verify shard-0 shard-1").succeeds();
    sandbox.run(&format!("{SWEEP} --order file --out whole")).succeeds();
    sandbox.run("merge shard-0 shard-1 --out old").succeeds();
    let cut: String = sandbox.read("shard-1/games.jsonl").split_inclusive('\n').take(6).collect();
    sandbox.write("shard-1/games.jsonl", cut);
    sandbox
        .run(&format!("{SWEEP} --shard 1/2 --out shard-1 --resume"))
        .succeeds()
        .warns("after 5 games");
    sandbox.run("merge shard-0 shard-1 --out mixed").succeeds();
    for folder in ["old", "mixed"] {
        assert_eq!(
            sandbox.read(&format!("{folder}/games.jsonl")),
            sandbox.read("whole/games.jsonl")
        );
    }
}

#[test]
fn book_plies_takes_only_the_first_plies_of_each_game() {
    let sandbox = Sandbox::new();
    sandbox.write("book.pgn", "1. e4 e5 2. Nf3 Nc6 *\n\n1. d4 *\n");
    let plan = "tournament chess random random --order file --set max-plies=2 --games 4";
    sandbox.run(&format!("{plan} --map book.pgn --set book-plies=2 --out out")).succeeds();
    let starts = json_column(&header_starts(&sandbox), "text");
    assert_eq!(
        starts[0].as_str().unwrap().trim(),
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    );
    assert_eq!(
        starts[1].as_str().unwrap().trim(),
        "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"
    );
    sandbox.run("verify out").succeeds();
    sandbox.run(&format!("{plan} --map book.pgn --set book-plies=2,3")).refuses("one value");
    sandbox.run(&format!("{plan} --set book-plies=2")).refuses("--map");
    sandbox.run("tournament ysyl --set book-plies=2").refuses("unknown setting");
}
