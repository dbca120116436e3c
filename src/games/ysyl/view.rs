//! The board as a grid: each cell holds its whole stack.

use super::moves::{Move, Orientation};
use super::narration;
use super::piece::StackPiece;
use super::position::colour_name;
use super::road::roads_avoiding;
use super::rules::{Rejection, Ysyl};
use super::square::{SIDE, Square, SquareSet, WHOLE_BOARD};
use crate::game::{
    Cell, Controls, Gesture, Grid, Ground, LegendEntry, Mark, Narration, Notation, Piece, Point,
    Rules, Seat, Shape, Tint, Tool, View,
};

/// In the order of [`MENU`].
enum MenuItem {
    PlaceLying,
    PlaceStanding,
    Rotate,
    MovePiece,
    MoveStack,
}

const MENU: [Tool; 5] = [
    Tool::new("Place lying"),
    Tool::new("Place standing"),
    Tool::new("Rotate"),
    Tool::new("Move a piece").with_switch("land standing"),
    Tool::new("Move a stack").with_switch("stand the top piece"),
];

impl Ysyl {
    /// The squares of the road that has won, if one has.
    pub(super) fn winning_road(&self) -> SquareSet {
        for colour in [self.to_move().opponent(), self.to_move()] {
            for orientation in Orientation::BOTH {
                let others = WHOLE_BOARD & !self.board.tops(colour, orientation);
                if let Some(road) = roads_avoiding(others).next() {
                    return road;
                }
            }
        }
        0
    }

    fn cell(&self, Point { row, column }: Point, winning_road: SquareSet) -> Cell {
        let square = Square::from_index(row * SIDE + column);
        let ground = if (row + column) % 2 == 0 { Ground::Light } else { Ground::Dark };
        Cell::new(ground, '.')
            .holding(self.board.pieces(square).map(picture))
            .marked(square.is_in(winning_road).then_some(Mark::Winning))
    }
}

impl View for Ysyl {
    const CONTROLS: Controls = Controls::Tools(&MENU);
    const DIFFICULTIES: &'static [&'static str] = &["easy", "medium", "hard"];
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let road = self.winning_road();
        let pile = |colour| format!("{}'s pile: {}", colour_name(colour), self.board.pile(colour));
        let grid = Grid::new(SIDE, SIDE, |point| self.cell(point, road))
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
        touched.map(Square::point).collect()
    }

    fn gestures(&self, legal: Move) -> Vec<Gesture> {
        let cells = self.path(legal);
        let stands = legal.orientation() == Orientation::Standing;
        let click = |item: MenuItem| vec![Gesture::new(cells[..1].into()).with_tool(item as usize)];
        let carry = |item: MenuItem| {
            let gesture = Gesture::new(cells.clone()).with_tool(item as usize);
            gesture.with_switch(stands).carrying(legal.pieces().into())
        };
        match legal.source() {
            None if stands => click(MenuItem::PlaceStanding),
            None => click(MenuItem::PlaceLying),
            Some(_) if legal.is_rotation() => click(MenuItem::Rotate),
            Some(_) if legal.pieces() == 1 => {
                vec![carry(MenuItem::MovePiece), carry(MenuItem::MoveStack)]
            }
            Some(_) => vec![carry(MenuItem::MoveStack)],
        }
    }

    fn position_text(&self) -> Option<String> {
        Some(self.start_text())
    }

    fn move_initials(&self) -> String {
        "FSRM".into()
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let stack = |pieces: &[Piece]| Cell::new(Ground::Dark, '.').holding(pieces.iter().copied());
        let flat = picture(StackPiece { colour: Seat::WHITE, orientation: Orientation::Flat });
        let standing =
            picture(StackPiece { colour: Seat::WHITE, orientation: Orientation::Standing });
        let covered = picture(StackPiece { colour: Seat::BLACK, orientation: Orientation::Flat });
        let mixed = stack(&[covered, flat, flat]);
        let winning = stack(&[flat]).marked(Some(Mark::Winning));
        vec![
            LegendEntry::new(stack(&[flat]), "a flat piece"),
            LegendEntry::new(stack(&[standing]), "a standing piece, on which nothing can go"),
            LegendEntry::new(mixed, "a stack, which belongs to the colour on top"),
            LegendEntry::new(winning, "a part of the winning road"),
        ]
    }

    fn narrate(&self, who: &str, _seat: Seat, legal: Move) -> Option<Narration> {
        Some(narration::of_move(self, who, legal))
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

fn picture(piece: StackPiece) -> Piece {
    let shape = match piece.orientation {
        Orientation::Flat => Shape::Flat,
        Orientation::Standing => Shape::Standing,
    };
    let tint = if piece.colour == Seat::WHITE { Tint::White } else { Tint::Black };
    Piece::new(piece.letter(), shape, tint)
}
