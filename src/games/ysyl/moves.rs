//! A move as a value: which pieces, from where, over which squares.

use std::fmt::{self, Debug};

use super::square::{DIRECTIONS, SIDE, Square, SquareSet};

/// How a piece lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Other pieces can go on it.
    Flat,
    /// Nothing can go on it.
    Standing,
}

impl Orientation {
    pub(super) const BOTH: [Self; 2] = [Self::Flat, Self::Standing];
}

/// Placing a piece, standing one up, or moving pieces. It displays as in an action file.
///
/// A move need not be legal: [`Rules::play`](crate::game::Rules::play) checks it.
///
/// ```
/// use replay::games::ysyl::{Move, Orientation, Square};
///
/// let a1: Square = "a1".parse()?;
/// let b2: Square = "b2".parse()?;
/// let c2: Square = "c2".parse()?;
/// assert_eq!(Move::place(b2, Orientation::Flat).to_string(), "F b2");
///
/// let spread = Move::spread(3, a1, &[b2, c2], Orientation::Standing).unwrap();
/// assert_eq!(spread.to_string(), "M 3 a1 b2 c2 S");
/// assert_eq!((spread.source(), spread.pieces(), spread.destination()), (Some(a1), 3, c2));
/// # Ok::<(), replay::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    source: Option<Square>,
    pieces: u8,
    path: MovePath,
    orientation: Orientation,
}

impl Move {
    /// Puts a piece from the pile on `square`. In the opening it is a piece of the opponent's.
    #[inline]
    pub const fn place(square: Square, orientation: Orientation) -> Self {
        Self { source: None, pieces: 1, path: MovePath::new(square), orientation }
    }

    /// Stands up the flat top of `square`.
    #[inline]
    pub const fn rotate(square: Square) -> Self {
        Self::carry(1, square, square, Orientation::Standing)
    }

    /// Moves the top `pieces` of `source` to `destination`. The topmost lands with `orientation`,
    /// and the others flat.
    #[inline]
    pub const fn carry(
        pieces: u8,
        source: Square,
        destination: Square,
        orientation: Orientation,
    ) -> Self {
        Self::along(pieces, source, MovePath::new(destination), orientation)
    }

    /// Drops the top `pieces` of `source` on `squares`: one on each, and the rest on the last. The
    /// topmost lands with `orientation`. It is `None` unless there are 1 to 5 squares.
    pub fn spread(
        pieces: u8,
        source: Square,
        squares: &[Square],
        orientation: Orientation,
    ) -> Option<Self> {
        if squares.len() > SIDE {
            return None;
        }
        let path = MovePath::through(squares.iter().copied())?;
        Some(Self::along(pieces, source, path, orientation))
    }

    #[inline]
    pub(super) const fn along(
        pieces: u8,
        source: Square,
        path: MovePath,
        orientation: Orientation,
    ) -> Self {
        Self { source: Some(source), pieces, path, orientation }
    }

    /// The square that the pieces come from, or `None` for the pile.
    #[inline]
    pub const fn source(self) -> Option<Square> {
        self.source
    }

    /// How many pieces it moves. It is 1 for a placement and a rotation.
    #[inline]
    pub const fn pieces(self) -> u8 {
        self.pieces
    }

    /// The squares that get pieces, in order. There is at least one.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.path.squares()
    }

    /// The last of those [`squares`](Self::squares).
    #[inline]
    pub const fn destination(self) -> Square {
        self.path.last()
    }

    /// How the topmost piece lands.
    #[inline]
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    /// Whether it stands a piece up in place.
    #[inline]
    pub fn is_rotation(self) -> bool {
        self == Self::rotate(self.path.first())
    }

    #[inline]
    pub(super) const fn path(self) -> MovePath {
        self.path
    }
}

/// The squares that a move drops pieces on, in order. There is at least one.
///
/// Each takes five bits, the first lowest, and counts from 1 so that zeros end the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MovePath(u32);

impl MovePath {
    const SQUARE_BITS: usize = 5;
    /// One more than a straight line holds, so that a path that is cut short stays invalid.
    const CAPACITY: usize = SIDE + 1;

    #[inline]
    pub(super) const fn new(first: Square) -> Self {
        Self(first.index() as u32 + 1)
    }

    /// The path through `squares`, unless there are none.
    pub(super) fn through(squares: impl IntoIterator<Item = Square>) -> Option<Self> {
        let mut squares = squares.into_iter();
        let first = Self::new(squares.next()?);
        Some(squares.fold(first, Self::then))
    }

    /// This path, continued to `next`.
    #[inline]
    pub(super) const fn then(self, next: Square) -> Self {
        match self.length() {
            Self::CAPACITY => self,
            length => Self(self.0 | Self::new(next).0 << (length * Self::SQUARE_BITS)),
        }
    }

    #[inline]
    pub(super) const fn length(self) -> usize {
        self.0.ilog2() as usize / Self::SQUARE_BITS + 1
    }

    #[inline]
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.length()).map(move |step| self.square(step))
    }

    #[inline]
    pub(super) const fn first(self) -> Square {
        self.square(0)
    }

    #[inline]
    pub(super) const fn last(self) -> Square {
        self.square(self.length() - 1)
    }

    #[inline]
    pub(super) fn set(self) -> SquareSet {
        self.squares().fold(0, |set, square| set | square.bit())
    }

    /// Whether its squares follow each other side by side, in one direction.
    pub(super) fn is_straight(self) -> bool {
        let steps = || self.squares().zip(self.squares().skip(1));
        let runs = |direction| steps().all(|(from, to)| from.neighbour(direction) == Some(to));
        DIRECTIONS.into_iter().any(runs)
    }

    #[inline]
    const fn square(self, step: usize) -> Square {
        let number = (self.0 >> (step * Self::SQUARE_BITS)) % (1 << Self::SQUARE_BITS);
        Square::from_index(number as usize - 1)
    }
}

impl Debug for MovePath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.squares()).finish()
    }
}
