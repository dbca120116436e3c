//! The board as a grid: each cell holds its whole stack.

use super::moves::{Move, Orientation};
use super::narration;
use super::position::{colour_name, letter};
use super::road::roads_avoiding;
use super::rules::{Rejection, Ysyl};
use super::square::{SIDE, Square, SquareSet, WHOLE_BOARD};
use crate::game::{
    Cell, Controls, Gesture, Grid, Ground, LegendEntry, Mark, Narration, Piece, Point, Rules, Seat,
    Shape, Tint, Tool, View,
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
        let colours = [self.to_move().opponent(), self.to_move()];
        let tops = colours
            .into_iter()
            .flat_map(|colour| Orientation::BOTH.map(|lie| self.board.tops(colour, lie)));
        tops.flat_map(|tops| roads_avoiding(WHOLE_BOARD & !tops)).next().unwrap_or(0)
    }
}

impl View for Ysyl {
    const CONTROLS: Controls = Controls::Tools(&MENU);
    const DIFFICULTIES: &'static [&'static str] = &["easy", "medium", "hard"];
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let road = self.winning_road();
        let cell = |Point { row, column }| {
            let ground = if (row + column) % 2 == 0 { Ground::Light } else { Ground::Dark };
            let stack = Square::new(column, row).into_iter().flat_map(|at| self.board.pieces(at));
            Cell::new(ground, '.')
                .holding(stack.map(|(colour, orientation)| piece(colour, orientation)))
                .marked(Square::new(column, row).filter(|at| at.is_in(road)).map(|_| Mark::Winning))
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
        touched.map(Square::point).collect()
    }

    fn gestures(&self, legal: Move) -> Vec<Gesture> {
        let (cells, stands) = (self.path(legal), legal.orientation() == Orientation::Standing);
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

    fn move_initials(&self) -> String {
        "FSRM".into()
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let stack = |pieces: &[Piece]| Cell::new(Ground::Dark, '.').holding(pieces.iter().copied());
        let (flat, covered) =
            (piece(Seat::WHITE, Orientation::Flat), piece(Seat::BLACK, Orientation::Flat));
        vec![
            LegendEntry::new(stack(&[flat]), "a flat piece"),
            LegendEntry::new(
                stack(&[piece(Seat::WHITE, Orientation::Standing)]),
                "a standing piece, on which nothing can go",
            ),
            LegendEntry::new(
                stack(&[covered, flat, flat]),
                "a stack, which belongs to the colour on top",
            ),
            LegendEntry::new(
                stack(&[flat]).marked(Some(Mark::Winning)),
                "a part of the winning road",
            ),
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

fn piece(colour: Seat, orientation: Orientation) -> Piece {
    let shape = match orientation {
        Orientation::Flat => Shape::Flat,
        Orientation::Standing => Shape::Standing,
    };
    let tint = if colour == Seat::WHITE { Tint::White } else { Tint::Black };
    Piece::new(letter(colour, orientation), shape, tint)
}
