//! Chess960: its counts, its spellings, and the commands that it goes through.

use std::collections::HashSet;

use replay::games::chess::Chess;
use replay::prelude::*;

use super::{KIWIPETE, after, legal_moves, position, try_play};
use crate::support::{
    Sandbox, assert_lacks, assert_mentions, json_column, json_lines, served_bot, vectors,
};

const ROOKS: &str = "1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1";

#[test]
fn every_count_and_castle_holds_in_both_spellings() {
    for case in vectors("chess960-perft.jsonl") {
        let game = position(case["fen"].as_str().unwrap());
        let x_fen = position(case["x_fen"].as_str().unwrap());
        assert_eq!(game.start_text(), x_fen.start_text());
        for (depth, count) in (1..).zip(case["perft"].as_array().unwrap()) {
            assert_eq!(*count, game.perft(depth), "{case}");
            assert_eq!(*count, x_fen.perft(depth), "{case}");
        }
        let castles =
            legal_moves(&game).into_iter().filter(|&legal| game.move_label(legal).starts_with('O'));
        let mut castles: Vec<String> = castles.map(|castle| castle.to_string()).collect();
        castles.sort();
        if game.is_chess960() {
            assert_eq!(serde_json::json!(castles), case["castling"], "{case}");
        }
    }
}

#[test]
fn rights_that_plain_chess_can_have_are_plain_chess_in_any_spelling() {
    let game = position(&KIWIPETE.replace("KQkq", "HAha"));
    assert!(!game.is_chess960());
    assert_eq!(game.start_text(), KIWIPETE);
    assert!(try_play(&mut game.clone(), "e1h1").is_err());
}

#[test]
fn a_castle_is_the_king_onto_its_rook_and_no_capture() {
    assert_eq!(
        after("1r3k2/6p1/8/8/8/8/8/1R3KR1 w KQ - 0 1", "f1g1").start_text(),
        "1r3k2/6p1/8/8/8/8/8/1R3RK1 b - - 1 1"
    );
    assert_eq!(after(ROOKS, "Rb2 O-O-O").start_text(), "2kr2r1/8/8/8/8/8/1R6/5KR1 w G - 2 2");
    // The king may step to where its rook stood, but that is no castle.
    let mut game = after("1r3k2/6p1/8/8/8/8/8/1R3KR1 w KQ - 0 1", "Rh1 Rb7");
    assert_mentions(&try_play(&mut game, "O-O").unwrap_err(), "White … cannot castle");
}

#[test]
fn a_rook_that_shields_the_kings_new_square_cannot_castle() {
    let mut game = position("4k3/8/8/8/8/8/8/rR2K3 w B - 0 1");
    assert_mentions(&try_play(&mut game, "e1b1").unwrap_err(), "White … cannot castle");
}

#[test]
fn the_hash_tells_which_rook_may_castle() {
    let hash =
        |rights| StateHash::of(&position(&format!("4k3/8/8/8/8/8/8/4K1RR w {rights} - 0 1")));
    assert_ne!(hash("G"), hash("H"));
    assert_eq!(hash("K"), hash("H"));
}

#[test]
fn rights_that_are_wrong_in_both_readings_are_refused() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/R3K3 w K -", "`K` … White … e1 … Chess960 … b1 … g1 … rook"),
        ("4k3/8/8/8/8/8/8/R3K3 w B -", "`B` … rook … that file"),
        ("4k3/8/8/8/8/8/4K3/R7 w Q -", "`Q` … White's king"),
        ("k6r/8/8/8/8/8/8/4K3 w k -", "`k` … Black's king"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH -", "not `GH`"),
        ("4k3/8/8/8/8/8/8/4K2R w é -", "not `é`"),
    ] {
        let error = Chess::parse(&Source::new("bad.fen", fen)).unwrap_err();
        assert_mentions(error.cause(), cause);
    }
}

#[test]
fn each_variant_tag_is_read() {
    let sandbox = Sandbox::new();
    for tag in ["Chess960", "chess 960", "fischerandom"] {
        sandbox.write("g.pgn", format!("[Variant \"{tag}\"]\n[FEN \"{ROOKS}\"]\n1. Rb2 O-O-O *\n"));
        sandbox.run("export g.pgn").succeeds().prints("f8b8");
    }
}

#[test]
fn the_seed_draws_the_starts_and_pgn_gets_its_tag() {
    let sandbox = Sandbox::new();
    let starts = |flags: &str| {
        let plan =
            "chess random random --set variant=chess960 --set max-plies=20 --out out --force";
        sandbox.run(&format!("tournament {plan} {flags}")).succeeds();
        let header = json_lines(&sandbox.read("out/games.jsonl")).remove(0);
        json_column(header["starts"].as_array().unwrap(), "text")
    };
    let few = starts("--games 8");
    let other_seed = starts("--games 8 --seed 1");
    let all = starts("--games 1924");
    assert_ne!(few, other_seed);
    assert_eq!(few, all[..4]);
    assert_eq!(all.len(), 960);
    assert_eq!(HashSet::<_>::from_iter(&all).len(), 960);
    assert_eq!(sandbox.read("out/games.pgn").matches("[Variant \"Chess960\"]").count(), 1924);
    sandbox.run("verify out out/games.pgn").succeeds();
    let sweep =
        "tournament chess random random --set variant=standard,chess960 --games 4 --out both";
    sandbox.run(&format!("{sweep} --format csv")).succeeds().prints("variant=standard,");
    assert_eq!(sandbox.read("both/games.pgn").matches("[Variant ").count(), 4);
    sandbox.run("verify both").succeeds();
    sandbox.run("tournament chess --set variant=atomic").refuses("`atomic` … standard … chess960");
}

#[test]
fn a_person_plays_a_drawn_start() {
    let sandbox = Sandbox::new();
    sandbox.run("play chess --set variant=chess960 --seed 3 --record game.jsonl").succeeds();
    let header = json_lines(&sandbox.read("game.jsonl")).remove(0);
    assert!(position(header["starts"][0]["text"].as_str().unwrap()).is_chess960());
}

#[cfg(unix)]
#[test]
fn an_engine_is_switched_for_each_game_and_one_that_cannot_be_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.epd", format!("{KIWIPETE}\n{ROOKS}\n{KIWIPETE}\n"));
    let ours = served_bot("uci", "chess random");
    let plan =
        "--map mixed.epd --order file --games 6 --jobs 1 --set max-plies=20 --max-forfeits 0";
    sandbox.run(&format!("tournament {ours} random {plan} --log log")).succeeds();
    assert_lacks(&sandbox.read("log/game-1.log"), "UCI_Chess960 value");
    assert_mentions(&sandbox.read("log/game-2.log"), "UCI_Chess960 value true");
    assert_mentions(&sandbox.read("log/game-4.log"), "UCI_Chess960 value false");

    let plain = crate::bots::scripted::bot("uci", "");
    sandbox
        .run(&format!("tournament {plain} random {plan} --out out"))
        .refuses("no option … UCI_Chess960");
    assert!(!sandbox.path("out/games.jsonl").exists());
}

#[test]
fn our_engine_spells_a_plain_castle_as_the_runner_asks() {
    let commands = "uci\nsetoption name UCI_Chess960 value true\n\
        position fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1 moves e1h1\ngo searchmoves e8a8\n";
    Sandbox::new().run_with_input("bot chess smart", commands).succeeds().prints("bestmove e8a8");
}
