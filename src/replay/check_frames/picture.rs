//! What a frame shows.

use std::iter;

use crate::game::{Notation, Point};
use crate::replay::stepper::{Stepper, TypedStepper};

/// How the course's program, and Sokoban's status line, begin a frame.
pub(super) const QUOTA_LABEL: &str = "Undo Quota:";
pub(super) const UNLIMITED: &str = "Unlimited";
const QUOTA_FIGURE: &str = "undo_quota";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    /// Without trailing spaces.
    pub(crate) rows: Vec<String>,
    /// The undo quota as it is spelt, in a game that has one and a frame that states it.
    pub(super) quota: Option<String>,
}

/// What two pictures have in one cell.
struct CellPair {
    cell: Point,
    own: char,
    other: char,
}

impl Picture {
    pub(crate) fn quota_line(&self) -> Option<String> {
        self.quota.as_ref().map(|quota| format!("{QUOTA_LABEL} {quota}"))
    }

    /// The cells in which it differs from `other`.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Point> + 'a {
        let rows = 0..self.rows.len().max(other.rows.len());
        rows.filter(|&row| self.row(row) != other.row(row))
            .flat_map(|row| self.cell_pairs(other, row))
            .filter(|pair| pair.own != pair.other)
            .map(|pair| pair.cell)
    }

    /// 0 if it is what `frame` shows. Another quota counts for less than any cell.
    pub(super) fn distance(&self, frame: &Self) -> usize {
        let has_other_quota = match (&self.quota, &frame.quota) {
            (Some(own), Some(shown)) => own != shown,
            _ => false,
        };
        2 * self.differences(frame).count() + usize::from(has_other_quota)
    }

    /// A copy in which the wanted cells are those of `other`.
    pub(super) fn with_cells_of(&self, other: &Self, is_wanted: impl Fn(Point) -> bool) -> Self {
        let pick = |pair: CellPair| if is_wanted(pair.cell) { pair.other } else { pair.own };
        let mixed_row = |row| {
            let letters: String = self.cell_pairs(other, row).map(pick).collect();
            letters.trim_end().to_owned()
        };
        Self { rows: (0..self.rows.len()).map(mixed_row).collect(), quota: self.quota.clone() }
    }

    /// The cells of a row, as far as either picture has them.
    fn cell_pairs<'a>(&'a self, other: &'a Self, row: usize) -> impl Iterator<Item = CellPair> {
        let width = self.row(row).len().max(other.row(row).len());
        let letters = self.padded(row).zip(other.padded(row));
        (0..width).zip(letters).map(move |(column, (own, other))| CellPair {
            cell: Point { row, column },
            own,
            other,
        })
    }

    fn row(&self, row: usize) -> &str {
        self.rows.get(row).map_or("", String::as_str)
    }

    fn padded(&self, row: usize) -> impl Iterator<Item = char> {
        self.row(row).chars().chain(iter::repeat(' '))
    }
}

pub(super) trait PictureStepper: Stepper {
    fn picture(&self) -> Picture;
}

impl<G: Notation> PictureStepper for TypedStepper<'_, G> {
    fn picture(&self) -> Picture {
        let spelt = |quota: &serde_json::Value| match quota.as_u64() {
            Some(left) => left.to_string(),
            None => UNLIMITED.into(),
        };
        let game = self.game();
        Picture { rows: game.board(), quota: game.figures().get(QUOTA_FIGURE).map(spelt) }
    }
}
