//! The board as a grid, with White at the bottom.

use super::moves::ChessMove;
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::rules::Chess;
use super::square::{DARK_SQUARES, Square};
use super::{fen, narration};
use crate::game::{
    Cell, Grid, Ground, LegendEntry, Mark, Narration, Piece, Point, Rules, Seat, Shape, Tint, View,
};

/// Solid for both sides, which the tint tells apart.
const FIGURES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

impl View for Chess {
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let grid = Grid::new(8, 8, |point| self.cell_at(point))
            .labelled((1..=8).rev(), 'a'..='h')
            .with_status(format!("Move {}", self.counters.move_number));
        let turn = self.position.turn;
        if self.ending().is_some() {
            grid
        } else if self.is_in_check() {
            grid.with_status(format!("{turn} to move, in check"))
        } else {
            grid.with_status(format!("{turn} to move"))
        }
    }

    fn path(&self, legal: ChessMove) -> Vec<Point> {
        let point = |square: Square| Point {
            row: usize::from(7 - square.rank()),
            column: usize::from(square.file()),
        };
        if legal.is_null() { Vec::new() } else { vec![point(legal.start), point(legal.end)] }
    }

    fn move_initials(&self) -> String {
        "abcdefghKQRBNPO0".into()
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let white = |kind| {
            Cell::new(Ground::Dark, '.').holding([picture(ChessPiece::new(TeamColor::White, kind))])
        };
        vec![
            LegendEntry::new(white(PieceType::King), "a king"),
            LegendEntry::new(white(PieceType::Queen), "a queen"),
            LegendEntry::new(white(PieceType::Rook), "a rook"),
            LegendEntry::new(white(PieceType::Bishop), "a bishop"),
            LegendEntry::new(white(PieceType::Knight), "a knight"),
            LegendEntry::new(white(PieceType::Pawn), "a pawn"),
            LegendEntry::new(white(PieceType::King).marked(Some(Mark::Check)), "a king in check"),
        ]
    }

    fn narrate(&self, who: &str, _seat: Seat, legal: ChessMove) -> Option<Narration> {
        narration::of_move(self, who, legal)
    }

    fn reason_in_words(reason: &str, _winner: &str, _loser: &str) -> Option<String> {
        narration::of_reason(reason).map(String::from)
    }

    fn position_text(&self) -> Option<String> {
        Some(fen::write(self))
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.counters.move_number)
    }
}

impl Chess {
    fn cell_at(&self, Point { row, column }: Point) -> Cell {
        let square = Square::at(column as u8, 7 - row as u8);
        let ground = if DARK_SQUARES & square.bit() == 0 { Ground::Light } else { Ground::Dark };
        let piece = self.position.board.piece(square);
        let own_king = ChessPiece::new(self.position.turn, PieceType::King);
        let is_checked = self.is_in_check() && piece == Some(own_king);
        Cell::new(ground, '.').holding(piece.map(picture)).marked(is_checked.then_some(Mark::Check))
    }
}

fn picture(piece: ChessPiece) -> Piece {
    let tint = match piece.team_color() {
        TeamColor::White => Tint::White,
        TeamColor::Black => Tint::Black,
    };
    Piece::new(piece.letter(), Shape::Figure(FIGURES[piece.piece_type() as usize]), tint)
}
