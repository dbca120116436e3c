//! Roads: the lines from the left edge to the right that win the game.

use super::square::{SIDE, SquareSet};

const LEFT_COLUMN: SquareSet = 0b00001_00001_00001_00001_00001;

/// Whether `set` holds a whole row, or two runs in neighbouring rows that share one inner column
/// and reach the two edges.
#[inline]
pub(super) const fn holds_road(set: SquareSet) -> bool {
    // The squares at which a run of that length starts. All rows are tested at once.
    let two = set & set >> 1;
    let three = two & set >> 2;
    let four = three & set >> 3;
    let straight = four & set >> 4;
    let turning = two & beside(four >> 1) | three & beside(three >> 2) | four & beside(two >> 3);
    (straight | turning) & LEFT_COLUMN != 0
}

/// The squares just above and below those of `set`.
#[inline]
const fn beside(set: SquareSet) -> SquareSet {
    set << SIDE | set >> SIDE
}
