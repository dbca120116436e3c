//! Cells, in the words that the script and the style know.

use serde::Serialize;

use crate::game::{Cell, Ground, Mark, Piece, Shape};
use crate::report::palette::PieceColours;

#[derive(Serialize)]
pub(super) struct CellLook {
    ground: &'static str,
    letter: char,
    pieces: Vec<PieceLook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<&'static str>,
}

#[derive(Serialize)]
struct PieceLook {
    letter: char,
    /// The name of a shape, or the character of a figure.
    shape: String,
    tint: &'static str,
}

impl CellLook {
    pub(super) fn of(cell: &Cell) -> Self {
        Self {
            ground: ground_name(cell.ground),
            letter: cell.letter,
            pieces: cell.pieces.iter().map(PieceLook::of).collect(),
            mark: cell.mark.map(mark_name),
        }
    }
}

impl PieceLook {
    fn of(piece: &Piece) -> Self {
        let tint = PieceColours::of(piece.tint).name;
        Self { letter: piece.letter, shape: shape_name(piece.shape), tint }
    }
}

fn ground_name(ground: Ground) -> &'static str {
    match ground {
        Ground::Void => "void",
        Ground::Wall => "wall",
        Ground::Floor => "floor",
        Ground::Goal => "goal",
        Ground::Light => "light",
        Ground::Dark => "dark",
        Ground::Zone => "zone",
        Ground::Departure => "departure",
        Ground::Arrival => "arrival",
    }
}

fn mark_name(mark: Mark) -> &'static str {
    match mark {
        Mark::Check => "check",
        Mark::Paused => "paused",
        Mark::Terminated => "terminated",
        Mark::Winning => "winning",
        Mark::Blocker => "blocker",
    }
}

fn shape_name(shape: Shape) -> String {
    match shape {
        Shape::Figure(figure) => figure.to_string(),
        Shape::Token => "token".into(),
        Shape::Crate => "crate".into(),
        Shape::Flat => "flat".into(),
        Shape::Standing => "standing".into(),
        Shape::Dot => "dot".into(),
        Shape::Pellet => "pellet".into(),
        Shape::Eater => "eater".into(),
        Shape::Ghost => "ghost".into(),
    }
}
