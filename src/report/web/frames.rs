//! The steps of a game as differences. Each distinct cell and each text is spelt once, and then numbered.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::game::{Cell, Grid, Ground, Mark, Piece, Point, Seat, Shape};
use crate::player::Note;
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
struct Numbering<T>(FxHashMap<T, usize>);

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn number(&mut self, value: &T) -> usize {
        let next = self.0.len();
        self.0.get(value).copied().unwrap_or_else(|| *self.0.entry(value.clone()).or_insert(next))
    }

    fn into_values(self) -> impl Iterator<Item = T> {
        let mut entries: Vec<_> = self.0.into_iter().collect();
        entries.sort_unstable_by_key(|&(_, number)| number);
        entries.into_iter().map(|(value, _)| value)
    }
}

/// The frames of one game, as they are added.
pub(super) struct FrameEncoder {
    width: usize,
    /// The cells of the last frame.
    shown: Vec<Option<Cell>>,
    links: Vec<[Point; 2]>,
    cells: Numbering<Cell>,
    texts: Numbering<String>,
    frames: Vec<FrameChanges>,
    numbers: usize,
}

impl FrameEncoder {
    pub(super) fn new(start: &Grid) -> Self {
        Self {
            width: start.width(),
            shown: vec![None; start.width() * start.height()],
            links: Vec::new(),
            cells: Numbering(FxHashMap::default()),
            texts: Numbering(FxHashMap::default()),
            frames: Vec::new(),
            numbers: 0,
        }
    }

    pub(super) fn add(&mut self, view: &StepView) {
        let mut changes = Vec::new();
        for (place, (cell, shown)) in
            view.grid.rows.iter().flatten().zip(&mut self.shown).enumerate()
        {
            if shown.as_ref() != Some(cell) {
                changes.extend([place, self.cells.number(cell)]);
                *shown = Some(cell.clone());
            }
        }
        let (account, width) = (&view.account, self.width);
        let place = |Point { row, column }| row * width + column;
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

    /// The looks and the texts, in the order of their numbers, and the frames.
    pub(super) fn finish(self) -> (Vec<CellLook>, Vec<String>, Vec<FrameChanges>) {
        (
            self.cells.into_values().map(look).collect(),
            self.texts.into_values().collect(),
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
