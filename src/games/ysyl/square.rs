//! The 25 squares, and sets of them.

use std::fmt::{self, Debug, Display};
use std::iter;
use std::str::FromStr;

use crate::game::Point;
use crate::support::text::NotationError;

/// Squares along one edge of the board.
pub(super) const SIDE: usize = 5;
pub(super) const AREA: usize = SIDE * SIDE;

/// A set of squares, each as its [`Square::bit`].
pub(super) type SquareSet = u32;
pub(super) const WHOLE_BOARD: SquareSet = (1 << AREA) - 1;

/// The steps to the left, right, top and bottom, as changes of x and y.
pub(super) const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

const NAMES: [&str; AREA] = [
    "a1", "b1", "c1", "d1", "e1", "a2", "b2", "c2", "d2", "e2", "a3", "b3", "c3", "d3", "e3", "a4",
    "b4", "c4", "d4", "e4", "a5", "b5", "c5", "d5", "e5",
];

/// A square. It displays and parses as `a1`, the top left, to `e5`, the bottom right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in column `x` from the left and row `y` from the top, if the board has one.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < SIDE && y < SIDE { Some(Self::from_index(y * SIDE + x)) } else { None }
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        debug_assert!(index < AREA);
        Self(index as u8)
    }

    /// The square with this name, in either letter case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let &[letter, digit] = name.as_bytes() else { return None };
        let x = letter.to_ascii_lowercase().checked_sub(b'a')?;
        Self::new(x.into(), digit.checked_sub(b'1')?.into())
    }

    /// The column, from 0 at the left to 4.
    #[inline]
    pub const fn x(self) -> usize {
        self.index() % SIDE
    }

    /// The row, from 0 at the top to 4.
    #[inline]
    pub const fn y(self) -> usize {
        self.index() / SIDE
    }

    pub(super) const fn point(self) -> Point {
        Point { row: self.y(), column: self.x() }
    }

    /// Its place in reading order.
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn bit(self) -> SquareSet {
        1 << self.0
    }

    #[inline]
    pub(super) const fn is_in(self, set: SquareSet) -> bool {
        set & self.bit() != 0
    }

    #[inline]
    pub(super) const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The next square in one of the [`DIRECTIONS`].
    #[inline]
    pub(super) const fn neighbour(self, (across, down): (isize, isize)) -> Option<Self> {
        Self::new(self.x().wrapping_add_signed(across), self.y().wrapping_add_signed(down))
    }
}

impl Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        let unknown = || NotationError::new(format!("`{name}` is not a square from a1 to e5"));
        Self::named(name).ok_or_else(unknown)
    }
}

impl Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

/// The members of `set`, in reading order.
#[inline]
pub(super) fn squares(set: SquareSet) -> impl Iterator<Item = Square> {
    set_bits(set).map(Square::from_index)
}

/// The places of the ones in `bits`, lowest first.
#[inline]
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
