//! Other people's engines, and the example bot.

use std::fs;

use super::games;
use crate::chess::assert_pgn_extract_accepts;
use crate::support::{
    GAMES, REPLAY, Run, Sandbox, corpus, fresh_command, repository, repository_text,
};

/// Runs `arguments` on one worker and on four, and asserts that the files are the same.
fn run_at_any_jobs(sandbox: &Sandbox, arguments: &str) {
    for jobs in [1, 4] {
        let options = format!("--max-forfeits 0 --each timeout=1m --jobs {jobs} --out {jobs}");
        sandbox.run(&format!("tournament {arguments} {options}")).succeeds();
    }
    for file in fs::read_dir(sandbox.path("1")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let on_one = sandbox.read(&format!("1/{name}"));
        let on_four = sandbox.read(&format!("4/{name}"));
        assert!(on_one == on_four, "{name} differs");
    }
    sandbox.run("verify 4/games.jsonl").succeeds();
}

#[test]
#[ignore = "needs Stockfish, pgn-extract and REPLAY_CORPUS"]
fn stockfish_plays_smart_from_a_book_the_same_at_any_jobs() {
    for limit in ["nodes=1000", "depth=2"] {
        let sandbox = Sandbox::new();
        fs::copy(corpus("chess/openings.epd"), sandbox.path("book.epd")).unwrap();
        let plan = format!("--map book.epd --games 8 --each {limit} --each startup-timeout=1m");
        run_at_any_jobs(&sandbox, &format!("chess uci:stockfish smart {plan}"));
        assert_eq!(sandbox.run("verify 4/games.pgn --format json").succeeds().json().len(), 8);
        assert_pgn_extract_accepts(&sandbox, "4/games.pgn", 8);
    }
}

#[test]
#[ignore = "needs Stockfish, pgn-extract and REPLAY_CORPUS"]
fn stockfish_plays_from_each_book_as_its_testers_publish_it() {
    for book in ["noob_2moves.epd.zip", "2moves_v2.pgn.zip", "FRC_openings.epd.zip"] {
        let sandbox = Sandbox::new();
        fs::copy(corpus(&format!("books/{book}")), sandbox.path(book)).unwrap();
        let plan =
            format!("--map {book} --order random --games 20 --each depth=4 --each option.Hash=1");
        let waits = "--each timeout=1m --each startup-timeout=1m --max-forfeits 0";
        sandbox
            .run(&format!("tournament uci:stockfish uci:stockfish {plan} {waits} --out out"))
            .succeeds();
        sandbox.run("verify out out/games.pgn").succeeds().prints("40 ok");
        assert!(sandbox.read("out/games.pgn").contains("O-O"), "{book}");
        assert_pgn_extract_accepts(&sandbox, "out/games.pgn", 20);
    }
}

#[test]
#[ignore = "needs Stockfish and REPLAY_CORPUS"]
fn the_recipe_for_no_worse_passes_the_same_engine_and_fails_a_weaker_one() {
    let sandbox = Sandbox::new();
    let manual = repository_text("docs/ci.md");
    let gate = "--games 200 --min-elo new=-50";
    assert!(manual.contains(gate));
    fs::copy(corpus("books/noob_2moves.epd.zip"), sandbox.path("book.epd.zip")).unwrap();
    let plan = "new=uci:stockfish old=uci:stockfish --map book.epd.zip \
        --order random --each option.Hash=1";
    let plan = format!(
        "tournament {plan} --each depth=5 --each timeout=1m --each startup-timeout=1m {gate}"
    );
    sandbox.run(&plan).succeeds().prints("play alike");
    // Four plies less cost Stockfish about 200 Elo.
    sandbox.run(&format!("{plan} --with new:depth=1")).exits(1);
}

#[test]
#[ignore = "needs Python"]
fn the_example_bot_plays_every_game_the_same_at_any_jobs() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        fs::copy(repository("examples/bot.py"), sandbox.path("bot.py")).unwrap();
        let plan = "--games 4 --set max-plies=100";
        run_at_any_jobs(&sandbox, &format!("{game} 'mine=cmd:python3 bot.py' random {plan}"));
        let games = games(&sandbox, "4");
        assert!(games.iter().all(|game| game["moves"].as_array().unwrap().len() > 2), "{game}");
    }
}

#[test]
#[ignore = "needs Stockfish, toga2, gnuchess, python-chess and REPLAY_CORPUS"]
fn real_engines_give_notes_that_python_chess_reads_and_it_drives_our_engine() {
    let sandbox = Sandbox::new();
    fs::copy(corpus("chess/openings.epd"), sandbox.path("book.epd")).unwrap();
    let players = "uci:stockfish uci:toga2 'uci:gnuchess --uci'";
    let plan = "--map book.epd --games 2 --set max-plies=30 --each depth=4 --notes --out out";
    let waits = "--each timeout=1m --each startup-timeout=1m --max-forfeits 0";
    sandbox.run(&format!("tournament chess {players} {plan} {waits}")).succeeds();
    let mut python = fresh_command("python3");
    python.arg(repository("tests/integration/bots/drive_engine.py")).arg(REPLAY);
    Run::of_command(python.arg(sandbox.path("out/games.pgn"))).succeeds();
    sandbox.run("check-bot chess uci:stockfish --with nodes=1000 --games 2").succeeds();
}
