//! The board as a picture, with its centre and its critical region.

use super::board::{Kind, Placement};
use super::narration;
use super::rejection::Rejection;
use super::rules::JesonMor;
use super::square::{Move, Square};
use crate::game::{
    Cell, Grid, Ground, LegendEntry, Narration, Notation, Piece, Point, Seat, Shape, Tint, View,
};
use crate::support::text::plural;

impl View for JesonMor {
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let size = self.size();
        let files = (0..size).map(|file| Square::new(file, 0).file_name());
        let grid = Grid::new(size, size, |point| self.cell(point));
        Grid { status: self.status_phrases(), ..grid.labelled((1..=size).rev(), files) }
    }

    fn status_phrases(&self) -> Vec<String> {
        let [white, black] = self.scores();
        let mut phrases = vec![
            format!("Scores: White {white}, Black {black}"),
            format!("Centre (*): {}", self.centre()),
            self.region_phrase(),
        ];
        if self.is_protected() {
            phrases.push(format!("Protection: {} left", plural(self.protection_left(), "move")));
        }
        phrases
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        Some(Vec::new())
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        for &point in stale {
            grid.rows[point.row][point.column] = self.cell(point);
        }
        grid.status = self.status_phrases();
    }

    fn path(&self, legal: Move) -> Vec<Point> {
        vec![self.point(legal.from), self.point(legal.to)]
    }

    fn position_text(&self) -> Option<String> {
        Some(self.start_text())
    }

    fn move_initials(&self) -> String {
        (0..self.size()).map(|file| Square::new(file, 0).file_name()).collect()
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let white = |kind| {
            let placement = Placement { square: self.centre(), side: Seat::WHITE, kind };
            Cell::new(Ground::Dark, '.').holding([picture(placement)])
        };
        vec![
            LegendEntry::new(white(Kind::Knight), "a knight"),
            LegendEntry::new(white(Kind::Archer), "an archer"),
            LegendEntry::new(Cell::new(Ground::Goal, '*'), "the centre"),
            LegendEntry::new(Cell::new(Ground::Zone, '-'), "the critical region"),
        ]
    }

    fn narrate(&self, who: &str, _seat: Seat, legal: Move) -> Option<Narration> {
        narration::of_move(self, who, legal)
    }

    fn narrate_refusal(
        &self,
        who: &str,
        _seat: Seat,
        action: Move,
        why: &Rejection,
    ) -> Option<Narration> {
        Some(narration::of_refusal(self, who, action, *why))
    }

    fn reason_in_words(reason: &str, winner: &str, loser: &str) -> Option<String> {
        narration::of_reason(reason, winner, loser)
    }
}

impl JesonMor {
    pub(super) const fn point(&self, square: Square) -> Point {
        Point { row: self.size() - 1 - square.rank(), column: square.file() }
    }

    fn cell(&self, point: Point) -> Cell {
        let square = Square::new(point.column, self.size() - 1 - point.row);
        let empty = if square == self.centre() {
            Cell::new(Ground::Goal, '*')
        } else if self.in_region(square) {
            Cell::new(Ground::Zone, '-')
        } else if (square.file() + square.rank()).is_multiple_of(2) {
            Cell::new(Ground::Dark, '.')
        } else {
            Cell::new(Ground::Light, '.')
        };
        empty.holding(self.position().placement(square).map(picture))
    }

    fn region_phrase(&self) -> String {
        let ranks = self.setup().region_ranks();
        let ranks = match ranks.len() {
            1 => format!("rank {}", ranks.end),
            _ => format!("ranks {}-{}", ranks.start + 1, ranks.end),
        };
        format!("Critical region (-): {ranks}, {} a side", plural(self.setup().capacity, "knight"))
    }
}

fn picture(placement: Placement) -> Piece {
    let figure = if placement.kind == Kind::Knight { '♞' } else { '➶' };
    let tint = if placement.side == Seat::WHITE { Tint::White } else { Tint::Black };
    Piece::new(placement.letter(), Shape::Figure(figure), tint)
}
