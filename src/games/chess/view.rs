//! The board as a grid, with White at the bottom.

use super::moves::ChessMove;
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::rules::Chess;
use super::square::{DARK_SQUARES, Square};
use crate::game::{Cell, Grid, Ground, Mark, Piece, Point, Rules, Shape, Tint, View};

/// Solid for both sides, which the tint tells apart.
const FIGURES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

impl View for Chess {
    fn grid(&self) -> Grid {
        let (board, turn) = (&self.position.board, self.position.turn);
        let checked = if self.is_in_check() { board.pieces(turn, PieceType::King) } else { 0 };
        let grid = Grid::new(8, 8, |Point { row, column }| {
            let square = Square::at(column as u8, 7 - row as u8);
            let ground =
                if DARK_SQUARES & square.bit() == 0 { Ground::Light } else { Ground::Dark };
            Cell::new(ground, '.')
                .holding(board.piece(square).map(picture))
                .marked((checked == square.bit()).then_some(Mark::Check))
        });
        let grid = grid
            .labelled((1..=8).rev(), 'a'..='h')
            .with_status(format!("Move {}", self.counters.move_number));
        match (self.ending(), checked) {
            (Some(_), _) => grid,
            (None, 0) => grid.with_status(format!("{turn} to move")),
            (None, _) => grid.with_status(format!("{turn} to move, in check")),
        }
    }

    fn path(&self, legal: ChessMove) -> Vec<Point> {
        let point = |square: Square| Point {
            row: usize::from(7 - square.rank()),
            column: usize::from(square.file()),
        };
        if legal.is_null() { Vec::new() } else { vec![point(legal.start), point(legal.end)] }
    }
}

fn picture(piece: ChessPiece) -> Piece {
    let tint = match piece.team_color() {
        TeamColor::White => Tint::White,
        TeamColor::Black => Tint::Black,
    };
    Piece::new(piece.letter(), Shape::Figure(FIGURES[piece.piece_type() as usize]), tint)
}
