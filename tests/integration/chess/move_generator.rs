//! The generator against counts from Stockfish, and against cozy-chess.

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Move};
use replay::games::chess::Chess;
use replay::prelude::*;

use super::{KIWIPETE, legal_moves, position, try_play};
use crate::support::{Sandbox, vectors};

/// Larger counts are too slow for every run of the tests.
const QUICK_COUNT: u64 = 1_000_000;

fn check_perft_counts(is_wanted: impl Fn(u64) -> bool) {
    for case in vectors("chess-perft.jsonl") {
        let game = position(case["fen"].as_str().unwrap());
        let counts = case["perft"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
        for (depth, count) in (1..).zip(counts).filter(|&(_, count)| is_wanted(count)) {
            assert_eq!(game.perft(depth), count, "{} at depth {depth}", case["name"]);
        }
    }
}

#[test]
fn every_small_perft_count_holds() {
    check_perft_counts(|count| count <= QUICK_COUNT);
}

#[test]
#[ignore = "needs a release build, or patience"]
fn every_large_perft_count_holds() {
    check_perft_counts(|count| count > QUICK_COUNT);
}

#[test]
fn every_perft_position_counts_the_same_through_the_command_line() {
    let sandbox = Sandbox::new();
    for case in vectors("chess-perft.jsonl") {
        sandbox.write("case.fen", case["fen"].as_str().unwrap());
        let run = sandbox.run("perft case.fen 3").succeeds();
        assert_eq!(run.stdout, format!("{}\n", case["perft"][2]), "{}", case["name"]);
    }
}

/// A move of cozy-chess, with our spelling of it.
struct OracleMove {
    text: String,
    inner: Move,
}

/// In the order of their texts.
fn oracle_moves(board: &Board, is_chess960: bool) -> Vec<OracleMove> {
    let mut moves = Vec::new();
    board.generate_moves(|set| {
        for inner in set {
            let text = if is_chess960 {
                inner.to_string()
            } else {
                display_uci_move(board, inner).to_string()
            };
            moves.push(OracleMove { text, inner });
        }
        false
    });
    moves.sort_by(|a, b| a.text.cmp(&b.text));
    moves
}

/// cozy-chess names the square after every double step. The lists of moves cover the capture.
fn but_en_passant(fen: &str) -> Vec<&str> {
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields.remove(3);
    fields
}

#[test]
fn random_games_agree_with_cozy_chess_on_moves_san_and_check() {
    let starts = [position("startpos"), position(KIWIPETE)];
    for seed in 0..100 {
        play_beside_cozy_chess(starts[seed as usize % 2].clone(), seed);
    }
}

#[test]
fn random_games_of_double_chess960_agree_with_cozy_chess() {
    let mut castles = 0;
    for seed in 0..200 {
        let mut rng = Rng::new(seed).keyed(960);
        let board = Board::double_chess960_startpos(rng.below(960) as u32, rng.below(960) as u32);
        castles += play_beside_cozy_chess(position(&format!("{board:#}")), seed);
    }
    assert!(castles > 20, "{castles}");
}

/// Plays a random game on both generators, and gives the number of its castles.
fn play_beside_cozy_chess(mut game: Chess, seed: u64) -> usize {
    let mut rng = Rng::new(seed);
    let is_chess960 = game.is_chess960();
    let mut castles = 0;
    let mut board = Board::from_fen(&game.start_text(), is_chess960).unwrap();
    loop {
        let fen = game.start_text();
        let expected = oracle_moves(&board, is_chess960);
        let mut own: Vec<String> = legal_moves(&game).iter().map(ToString::to_string).collect();
        own.sort();
        assert!(own.iter().eq(expected.iter().map(|legal| &legal.text)), "{fen}");
        assert_eq!(game.is_in_check(), !board.checkers().is_empty(), "{fen}");
        let oracle_fen = if is_chess960 { format!("{board:#}") } else { board.to_string() };
        assert_eq!(but_en_passant(&fen), but_en_passant(&oracle_fen));
        assert_eq!(StateHash::of(&position(&fen)), StateHash::of(&game), "{fen}");
        if game.ending().is_some() {
            return castles;
        }
        let next = rng.pick(&expected).unwrap();
        let before = game.clone();
        let san = display_san_move(&board, next.inner).to_string();
        let played = try_play(&mut game, &san).expect(&fen);
        castles += usize::from(san.starts_with("O-O"));
        assert_eq!(played.to_string(), next.text, "{fen}");
        assert_eq!(before.move_label(played), san, "{fen}");
        board.play(next.inner);
    }
}
