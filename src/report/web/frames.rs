//! The steps of a game as differences. Each distinct cell and each text is spelt once, and then numbered.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::looks::CellLook;
use crate::game::player::Note;
use crate::game::{Cell, Grid, Point};
use crate::report::labels;
use crate::report::seekable::StepView;

/// One step. Texts and looks are given by their numbers, and cells count in reading order.
struct FrameChanges {
    caption: usize,
    label: usize,
    lane: usize,
    status: Vec<usize>,
    path: Vec<usize>,
    /// Each changed cell, followed by its new look.
    changes: Vec<usize>,
    remarks: Remarks,
}

impl FrameChanges {
    /// How many numbers it has: the caption, the label, the lane, and those of its lists.
    fn numbers(&self) -> usize {
        3 + self.status.len() + self.path.len() + self.changes.len()
    }
}

/// As an array in the order of its fields, since their names would fill most of a page.
impl Serialize for FrameChanges {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(None)?;
        array.serialize_element(&self.caption)?;
        array.serialize_element(&self.label)?;
        array.serialize_element(&self.lane)?;
        array.serialize_element(&self.status)?;
        array.serialize_element(&self.path)?;
        array.serialize_element(&self.changes)?;
        if self.remarks != Remarks::default() {
            array.serialize_element(&self.remarks)?;
        }
        array.end()
    }
}

/// What only some steps have.
#[derive(Default, PartialEq, Eq, Serialize)]
struct Remarks {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rejected: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    /// The figures of its note, the most telling first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    /// From the mover's side, as is `mate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
    /// All of them, in a step that has changed any.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<[usize; 2]>>,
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
        if let Some(&known) = self.numbers.get(value) {
            return known;
        }
        let number = self.values.len();
        self.numbers.insert(value.clone(), number);
        self.values.push(value.clone());
        number
    }
}

/// What all frames of a game share.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct BoardShape {
    width: usize,
    height: usize,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
}

impl BoardShape {
    fn of(grid: &Grid) -> Self {
        Self {
            width: grid.width(),
            height: grid.height(),
            row_labels: grid.row_labels.clone(),
            column_labels: grid.column_labels.clone(),
        }
    }

    /// Where a cell comes in reading order.
    fn place(&self, point: Point) -> usize {
        point.row * self.width + point.column
    }
}

/// The frames of one game, with the looks and the texts in the order of their numbers.
#[derive(Serialize)]
pub(super) struct EncodedFrames {
    #[serde(flatten)]
    board: BoardShape,
    looks: Vec<CellLook>,
    texts: Vec<String>,
    frames: Vec<FrameChanges>,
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
    /// How many numbers the frames have.
    numbers: usize,
}

impl FrameEncoder {
    /// Only the `stale` cells can differ from the last frame, if they are given.
    pub(super) fn add(&mut self, view: &StepView, stale: Option<&[Point]>) {
        let StepView { grid, account, .. } = view;
        if self.frames.is_empty() {
            self.board = BoardShape::of(grid);
            self.shown = vec![None; grid.width() * grid.height()];
        }
        let status = grid.status_without_signs();
        let frame = FrameChanges {
            caption: self.texts.number(&account.narration.sentence),
            label: self.texts.number(&account.label),
            lane: account.lane,
            status: status.iter().map(|phrase| self.texts.number(phrase)).collect(),
            path: account.path.iter().map(|&point| self.board.place(point)).collect(),
            changes: self.changed_cells(grid, stale),
            remarks: self.remarks(view),
        };
        self.numbers += frame.numbers();
        self.frames.push(frame);
    }

    fn changed_cells(&mut self, grid: &Grid, stale: Option<&[Point]>) -> Vec<usize> {
        let mut changes = Vec::new();
        if let Some(stale) = stale {
            for &point in stale {
                self.show(
                    self.board.place(point),
                    &grid.rows[point.row][point.column],
                    &mut changes,
                );
            }
        } else {
            for (place, cell) in grid.rows.iter().flatten().enumerate() {
                self.show(place, cell, &mut changes);
            }
        }
        changes
    }

    /// Adds `cell` to the `changes`, unless it is shown at `place` already.
    #[inline]
    fn show(&mut self, place: usize, cell: &Cell, changes: &mut Vec<usize>) {
        let Some(shown) = self.shown.get_mut(place) else { return };
        if shown.is_none_or(|number| self.cells.values[number as usize] != *cell) {
            let number = self.cells.number(cell);
            changes.extend([place, number]);
            *shown = Some(number as u32);
        }
    }

    fn remarks(&mut self, view: &StepView) -> Remarks {
        let account = &view.account;
        let note = account.note.as_ref();
        Remarks {
            rejected: account.is_rejected,
            event: account.narration.event,
            number: account.move_number,
            figures: note.map(Note::figures).unwrap_or_default(),
            comment: note.and_then(|note| note.comment.as_deref()).map(labels::text),
            score: note.and_then(|note| note.score),
            mate: note.and_then(|note| note.mate),
            links: self.changed_links(&view.grid),
        }
    }

    fn changed_links(&mut self, grid: &Grid) -> Option<Vec<[usize; 2]>> {
        if self.links == grid.links {
            return None;
        }
        self.links.clone_from(&grid.links);
        Some(self.links.iter().map(|ends| ends.map(|end| self.board.place(end))).collect())
    }

    /// A bound that lets a game that is far too long be given up early: a number takes at least
    /// a digit and a comma.
    pub(super) const fn bytes_at_least(&self) -> usize {
        2 * self.numbers
    }

    pub(super) fn finish(self) -> EncodedFrames {
        EncodedFrames {
            board: self.board,
            looks: self.cells.values.iter().map(CellLook::of).collect(),
            texts: self.texts.values,
            frames: self.frames,
        }
    }
}
