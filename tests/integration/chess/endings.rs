//! How a tournament game ends, and what names a position.

use replay::prelude::*;

use super::{after, legal_moves};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn reason(fen: &str, moves: &str) -> Option<&'static str> {
    after(fen, moves).ending().and_then(Ending::reason)
}

#[test]
fn having_no_move_comes_before_every_draw_rule() {
    let mate = after("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8");
    assert_eq!(mate.ending(), Some(Ending::new(Outcome::White, "checkmate")));
    assert_eq!(reason("7k/5K2/6B1/8/8/8/8/8 b - - 100 80", ""), Some("stalemate"));
}

#[test]
fn material_is_insufficient_only_with_one_minor_piece_or_bishops_of_one_colour() {
    for (ranks, is_drawn) in [
        ("8/8", true),
        ("N7/8", true),
        ("8/b7", true),
        ("B1B5/1b6", true),
        ("B7/b7", false),
        ("NN6/8", false),
        ("N7/n7", false),
        ("B7/1n6", false),
        ("P7/p7", false),
        ("R7/8", false),
    ] {
        let fen = format!("7k/8/8/8/{ranks}/8/6K1 w - - 0 1");
        assert_eq!(reason(&fen, ""), is_drawn.then_some("insufficient-material"), "{fen}");
    }
    assert_eq!(reason("7k/8/8/8/8/8/8/K7 w - - 100 80", ""), Some("insufficient-material"));
}

#[test]
fn fifty_moves_count_from_the_clock_and_a_capture_or_pawn_move_restarts_them() {
    let fen = "7k/8/8/n7/8/8/7P/R3K3 w Q - 99 80";
    let reasons = ["", "O-O-O", "Rxa5", "h3"].map(|moves| reason(fen, moves));
    assert_eq!(reasons, [None, Some("fifty-moves"), None, None]);
}

#[test]
fn the_third_occurrence_is_a_draw_even_after_a_detour_and_the_start_counts() {
    assert_eq!(reason("startpos", SHUFFLE), None);
    assert_eq!(reason("startpos", &format!("{SHUFFLE} Nc3 Nc6 Nb1 Nb8")), Some("repetition"));
    assert_eq!(reason("startpos", &SHUFFLE.repeat(25)), Some("fifty-moves"));
}

#[test]
fn a_lost_castling_right_makes_a_new_position() {
    let fen = "7k/8/8/8/8/8/8/R3K3 w Q - 0 1";
    let there_and_back = "Ra2 Kh7 Ra1 Kh8 ";
    assert_eq!(reason(fen, &there_and_back.repeat(2)), None);
    assert_eq!(reason(fen, &there_and_back.repeat(3)), Some("repetition"));
}

#[test]
fn en_passant_makes_a_new_position_only_if_it_is_legal() {
    let moves = format!("e4 {}", "Ke8 Kh2 Kd8 Kh1 ".repeat(2));
    assert_eq!(reason("3k4/8/8/8/3p4/8/4P3/R6K w - - 0 1", &moves), None);
    assert_eq!(reason("3k4/8/8/8/3p4/8/4P3/3R3K w - - 0 1", &moves), Some("repetition"));
}

#[test]
fn moves_stay_legal_after_a_draw_that_needs_a_claim() {
    let game = after("startpos", &SHUFFLE.repeat(2));
    assert!(game.ending().is_some());
    assert_eq!(legal_moves(&game).len(), 20);
    assert_eq!(game.perft(2), 400);
}

#[test]
fn the_hash_covers_the_documented_words_and_is_frozen() {
    let game = after("r3k3/3p4/8/4P3/8/8/8/1NBQK2R b Kq - 7 30", "d5");
    let mut words = Vec::new();
    game.identity(|word| words.push(word));
    let pawns = 3 << 35;
    let rooks = 1 << 56 | 0x80;
    let kings = 1 << 60 | 0x10;
    assert_eq!(words, [1 << 36 | 0x9E, pawns, 2, 4, rooks, 8, kings, 0, 0b1001, 1 << 43]);
    assert_eq!(StateHash::of(&game).to_string(), "2d157381a3366df5");
}
