//! The steps of a game as differences. Each distinct cell and each text is spelt once, and then numbered.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::game::player::Note;
use crate::game::{Cell, Ground, Mark, Piece, Point, Seat, Shape};
use crate::report::palette::PieceColours;
use crate::report::seekable::StepView;

/// One step: its caption, its label, its lane, the status phrases, the cells of its path, each changed
/// cell followed by its new look, and what only some steps have. Cells count in reading order.
#[derive(Serialize)]
pub(super) struct FrameChanges(
    usize,
    usize,
    usize,
    Vec<usize>,
    Vec<usize>,
    Vec<usize>,
    #[serde(skip_serializing_if = "Remarks::is_empty")] Remarks,
);

#[derive(Default, PartialEq, Eq, Serialize)]
struct Remarks {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rejected: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// From White's side.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    /// Where they have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<[usize; 2]>>,
}

impl Remarks {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The score of a player that sees a mate.
const MATE_SCORE: i32 = 100_000;

fn score_for_white(note: &Note, mover: Seat) -> Option<i32> {
    let own =
        note.mate.map(|moves| if moves > 0 { MATE_SCORE } else { -MATE_SCORE }).or(note.score)?;
    Some(if mover == Seat::BLACK { own.saturating_neg() } else { own })
}

/// A cell, in the words that the script and the style know.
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

/// Gives each distinct value the next number.
struct Numbering<T> {
    numbers: FxHashMap<T, usize>,
    values: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn number(&mut self, value: &T) -> usize {
        self.numbers.get(value).copied().unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.values.len());
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}

/// What all frames of a game share.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BoardShape {
    width: usize,
    height: usize,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
}

/// The frames of one game, as they are added.
#[derive(Default)]
pub(super) struct FrameEncoder {
    board: BoardShape,
    /// The number of each cell of the last frame.
    shown: Vec<Option<u32>>,
    links: Vec<[Point; 2]>,
    cells: Numbering<Cell>,
    texts: Numbering<String>,
    frames: Vec<FrameChanges>,
    numbers: usize,
}

impl FrameEncoder {
    /// Only the `stale` cells can differ from the last frame, if they are given.
    pub(super) fn add(&mut self, view: &StepView, stale: Option<&[Point]>) {
        let StepView { grid, account, .. } = view;
        if self.frames.is_empty() {
            let (row_labels, column_labels) = (grid.row_labels.clone(), grid.column_labels.clone());
            self.board = BoardShape {
                width: grid.width(),
                height: grid.height(),
                row_labels,
                column_labels,
            };
            self.shown = vec![None; grid.width() * grid.height()];
        }
        let (width, mut changes) = (self.board.width, Vec::new());
        let place = |Point { row, column }| row * width + column;
        let mut compare = |(place, cell): (usize, &Cell)| {
            let Some(shown) = self.shown.get_mut(place) else { return };
            if shown.is_none_or(|number| self.cells.values[number as usize] != *cell) {
                let number = self.cells.number(cell);
                changes.extend([place, number]);
                *shown = Some(number as u32);
            }
        };
        match stale {
            Some(stale) => stale
                .iter()
                .for_each(|&point| compare((place(point), &grid.rows[point.row][point.column]))),
            None => grid.rows.iter().flatten().enumerate().for_each(compare),
        }
        let [caption, label] =
            [&account.narration.sentence, &account.label].map(|text| self.texts.number(text));
        let status: Vec<_> = view
            .grid
            .status_without_signs()
            .iter()
            .map(|phrase| self.texts.number(phrase))
            .collect();
        let path: Vec<_> = account.path.iter().copied().map(place).collect();
        let links = (self.links != view.grid.links).then(|| {
            self.links.clone_from(&view.grid.links);
            self.links.iter().map(|ends| ends.map(place)).collect()
        });
        let remarks = Remarks {
            rejected: account.is_rejected,
            event: account.narration.event,
            number: account.move_number,
            note: account.note.as_ref().map(Note::in_words).filter(|note| !note.is_empty()),
            score: account.note.as_ref().and_then(|note| score_for_white(note, view.seat)),
            position: view.position_text.clone(),
            links,
        };
        self.numbers += 3 + status.len() + path.len() + changes.len();
        self.frames.push(FrameChanges(
            caption,
            label,
            account.lane,
            status,
            path,
            changes,
            remarks,
        ));
    }

    /// A bound that lets a game that is far too long be given up early: a number takes at least
    /// a digit and a comma.
    pub(super) const fn bytes_at_least(&self) -> usize {
        2 * self.numbers
    }

    /// The board, the looks and the texts in the order of their numbers, and the frames.
    pub(super) fn finish(self) -> (BoardShape, Vec<CellLook>, Vec<String>, Vec<FrameChanges>) {
        (
            self.board,
            self.cells.values.into_iter().map(look).collect(),
            self.texts.values,
            self.frames,
        )
    }
}

pub(super) fn look(cell: Cell) -> CellLook {
    let ground = match cell.ground {
        Ground::Void => "void",
        Ground::Wall => "wall",
        Ground::Floor => "floor",
        Ground::Goal => "goal",
        Ground::Light => "light",
        Ground::Dark => "dark",
        Ground::Zone => "zone",
        Ground::Departure => "departure",
        Ground::Arrival => "arrival",
    };
    let mark = cell.mark.map(|mark| match mark {
        Mark::Check => "check",
        Mark::Paused => "paused",
        Mark::Terminated => "terminated",
        Mark::Winning => "winning",
        Mark::Blocker => "blocker",
    });
    CellLook {
        ground,
        letter: cell.letter,
        pieces: cell.pieces.into_iter().map(piece_look).collect(),
        mark,
    }
}

fn piece_look(piece: Piece) -> PieceLook {
    let shape = match piece.shape {
        Shape::Figure(figure) => figure.to_string(),
        Shape::Token => "token".into(),
        Shape::Crate => "crate".into(),
        Shape::Flat => "flat".into(),
        Shape::Standing => "standing".into(),
        Shape::Dot => "dot".into(),
        Shape::Pellet => "pellet".into(),
        Shape::Eater => "eater".into(),
        Shape::Ghost => "ghost".into(),
    };
    let tint = PieceColours::of(piece.tint).name;
    PieceLook { letter: piece.letter, shape, tint }
}
