//! Where an archer can slide and shoot, worked out from the masks of its rank and its file.

use super::board::{JesonMorBoard, bits};
use super::square::{Square, bit};
use crate::game::Seat;

/// Squares on the rank and the file of an archer.
#[derive(Clone, Copy)]
pub(super) struct LineSquares {
    middle: Square,
    row: u32,
    column: u32,
}

impl LineSquares {
    /// The empty squares that an archer on `from` can slide to.
    #[inline]
    pub(super) const fn slides(board: &JesonMorBoard, from: Square) -> Self {
        let (x, y) = (from.x(), from.y());
        Self { middle: from, row: run(board.row(y), x), column: run(board.column(x), y) }
    }

    /// The pieces of `victim` that have exactly one piece between them and `from`.
    #[inline]
    pub(super) fn shots(board: &JesonMorBoard, victim: Seat, from: Square) -> Self {
        let (x, y) = (from.x(), from.y());
        let row = screened(board.row(y), x) & board.row_of(victim, y) & board.floor();
        let is_victim = |&y: &usize| board.holds(victim, Square::in_frame(x, y));
        let column = bits(screened(board.column(x), y) & board.floor()).filter(is_victim);
        Self { middle: from, row, column: column.map(|y| 1 << y).sum() }
    }

    #[inline]
    pub(super) const fn with(self, other: Self) -> Self {
        Self { row: self.row | other.row, column: self.column | other.column, ..self }
    }

    #[inline]
    pub(super) const fn is_empty(self) -> bool {
        self.row | self.column == 0
    }

    /// Gives `visit` the squares along the rank from file `a`, then along the file from rank 1.
    // Plain loops: `Iterator::chain` is not inlined across codegen units.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(Square)) {
        for x in bits(self.row) {
            visit(Square::in_frame(x, self.middle.y()));
        }
        for y in bits(self.column) {
            visit(Square::in_frame(self.middle.x(), y));
        }
    }
}

/// Whether an archer on `from` has an empty square above or below it.
#[inline]
pub(super) const fn has_room(board: &JesonMorBoard, from: Square) -> bool {
    const BOTH_NEIGHBOURS: u32 = 0b101;
    board.column(from.x()) >> (from.y() - 1) & BOTH_NEIGHBOURS != BOTH_NEIGHBOURS
}

/// The pieces strictly between two squares of one rank or file, as a mask.
#[inline]
pub(super) const fn between(board: &JesonMorBoard, from: Square, to: Square) -> u32 {
    if from.y() == to.y() {
        strictly_between(board.row(from.y()), from.x(), to.x())
    } else {
        strictly_between(board.column(from.x()), from.y(), to.y())
    }
}

#[inline]
const fn strictly_between(line: u32, start: usize, end: usize) -> u32 {
    line & (below(start) ^ below(end)) & !(1 << start | 1 << end)
}

#[inline]
const fn below(place: usize) -> u32 {
    bit(place) - 1
}

#[inline]
const fn above(place: usize) -> u32 {
    !1 << place
}

/// The highest set bit, or bit 0, which is always wall.
#[inline]
const fn highest(mask: u32) -> u32 {
    1 << (mask | 1).ilog2()
}

#[inline]
const fn lowest(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

/// The clear bits of `line` that stretch away from `place` on both sides.
#[inline]
const fn run(line: u32, place: usize) -> u32 {
    let upper_stop = lowest(line & above(place));
    let lower_stop = highest(line & below(place));
    (upper_stop - (lower_stop << 1)) & !(1 << place)
}

/// The second set bit of `line` on each side of `place`.
#[inline]
const fn screened(line: u32, place: usize) -> u32 {
    let upper = line & above(place);
    let lower = line & below(place);
    lowest(upper ^ lowest(upper)) | highest(lower ^ highest(lower))
}
