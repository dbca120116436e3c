//! The board as a grid: each cell holds its whole stack.

use super::moves::{Move, Orientation};
use super::position::{colour_name, letter};
use super::rules::Ysyl;
use super::square::{SIDE, Square};
use crate::game::{Cell, Grid, Ground, Piece, Point, Seat, Shape, Tint, View};

impl View for Ysyl {
    fn grid(&self) -> Grid {
        let cell = |Point { row, column }| {
            let ground = if (row + column) % 2 == 0 { Ground::Light } else { Ground::Dark };
            let stack = Square::new(column, row).into_iter().flat_map(|at| self.board.pieces(at));
            Cell::new(ground, '.').holding(stack.map(|(colour, lies)| piece(colour, lies)))
        };
        let pile = |colour| format!("{}'s pile: {}", colour_name(colour), self.board.pile(colour));
        let grid = Grid::new(SIDE, SIDE, cell)
            .labelled(1..=SIDE, 'a'..='e')
            .with_status(pile(Seat::WHITE))
            .with_status(pile(Seat::BLACK))
            .with_status(format!("Ply: {} of {}", self.ply, self.ply_limit));
        if self.in_opening() {
            grid.with_status("Opening: place an opponent's piece")
        } else {
            grid
        }
    }

    fn path(&self, legal: Move) -> Vec<Point> {
        let touched = legal.source().into_iter().chain(legal.path().squares());
        touched.map(|square| Point { row: square.y(), column: square.x() }).collect()
    }
}

fn piece(colour: Seat, orientation: Orientation) -> Piece {
    let shape = match orientation {
        Orientation::Flat => Shape::Flat,
        Orientation::Standing => Shape::Standing,
    };
    let tint = if colour == Seat::WHITE { Tint::White } else { Tint::Black };
    Piece::new(letter(colour, orientation), shape, tint)
}
