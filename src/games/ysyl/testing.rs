//! What the unit tests share: positions from one line of text, and seeded random ones.

use super::board::YsylBoard;
use super::square::{AREA, Square, WHOLE_BOARD, squares};
use super::{Move, Ysyl};
use crate::prelude::*;

/// The position after `ply` plies whose rows are separated by `/`. Missing cells are empty.
pub(super) fn position(ply: u32, rows: &str) -> Ysyl {
    let padded = |row: &str| format!("{row}{}\n", " .".repeat(5 - row.split_whitespace().count()));
    let rows: String = rows.split('/').chain([""; 5]).take(5).map(padded).collect();
    Ysyl::parse(&Source::new("position", format!("ply = {ply}\n{rows}"))).unwrap()
}

pub(super) fn action(text: &str) -> Move {
    Ysyl::default().parse_action(text).unwrap()
}

pub(super) fn legal_moves(game: &Ysyl) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves
}

pub(super) fn after(game: &Ysyl, legal: Move) -> Ysyl {
    let mut next = game.clone();
    next.play(game.to_move(), legal).unwrap();
    next
}

pub(super) fn random_square(rng: &mut Rng) -> Square {
    Square::from_index(rng.below(AREA))
}

/// A position without a road, with taller and more mixed stacks than play brings about.
pub(super) fn random_position(rng: &mut Rng) -> Ysyl {
    loop {
        let mut board = YsylBoard::EMPTY;
        let mut square = random_square(rng);
        let white_share = rng.below(7) + 1;
        let standing_share = rng.below(5);
        let mut colour = Seat::WHITE;
        for _ in 0..rng.below(50) {
            if rng.below(3) > 0 {
                square = random_square(rng);
                colour = if rng.below(8) < white_share { Seat::WHITE } else { Seat::BLACK };
            }
            if board.pile(colour) > 0 {
                board.place(square, colour);
            }
        }
        for top in squares(WHOLE_BOARD & !board.vacant()) {
            if rng.below(4) < standing_share {
                board.stand_up(top);
            }
        }
        if !board.has_road(Seat::WHITE) && !board.has_road(Seat::BLACK) {
            return Ysyl { board, ply: 20 + rng.below(2) as u32, ..Ysyl::default() };
        }
    }
}
