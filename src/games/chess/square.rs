//! Squares, and sets of them.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use crate::support::text::NotationError;

/// A set of squares: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
pub(super) type Bitboard = u64;
/// What chess players call a [`ChessPosition`].
pub(super) type Square = ChessPosition;

pub(super) const EVERYWHERE: Bitboard = Bitboard::MAX;
pub(super) const FILE_A: Bitboard = 0x0101_0101_0101_0101;
pub(super) const FILE_H: Bitboard = FILE_A << 7;
pub(super) const RANK_1: Bitboard = 0xFF;
pub(super) const BACK_RANKS: Bitboard = RANK_1 | RANK_1 << 56;
pub(super) const DARK_SQUARES: Bitboard = 0xAA55_AA55_AA55_AA55;

/// A square of the board. Row 1 is White's back rank and column 1 is the a-file.
///
/// ```
/// use replay::games::chess::ChessPosition;
///
/// assert_eq!(ChessPosition::new(2, 5)?, "e2".parse()?);
/// assert!(ChessPosition::new(9, 1).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChessPosition(u8);

/// Coordinates that name no square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}, column {column} is off the board: both run from 1 to 8")]
pub struct OffBoard {
    row: u8,
    column: u8,
}

impl ChessPosition {
    /// The square in `row` and `column`.
    ///
    /// # Errors
    /// Unless both are from 1 to 8.
    pub const fn new(row: u8, column: u8) -> Result<Self, OffBoard> {
        match (row, column) {
            (1..=8, 1..=8) => Ok(Self::at(column - 1, row - 1)),
            _ => Err(OffBoard { row, column }),
        }
    }

    /// The row, from 1 to 8.
    pub const fn row(self) -> u8 {
        self.rank() + 1
    }

    /// The column, from 1 to 8.
    pub const fn column(self) -> u8 {
        self.file() + 1
    }

    /// The square on a file and a rank that both count from 0.
    #[inline(always)]
    pub(super) const fn at(file: u8, rank: u8) -> Self {
        Self(rank * 8 + file)
    }

    #[inline(always)]
    pub(super) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub(super) const fn first_of(set: Bitboard) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    /// The square that a file's letter, in either case, and a rank's digit name.
    #[inline]
    pub(super) fn from_name(letter: u8, digit: u8) -> Option<Self> {
        Some(Self::at(file_named(letter)?, rank_named(digit)?))
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        // The mask changes nothing, but spares every table look-up its bounds check.
        self.0 as usize & 63
    }

    #[inline(always)]
    pub(super) const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub(super) const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> Bitboard {
        1 << self.index()
    }

    #[inline]
    pub(super) fn write(self, text: &mut String) {
        text.push(file_letter(self.file()));
        text.push(rank_digit(self.rank()));
    }
}

#[inline]
pub(super) fn file_named(letter: u8) -> Option<u8> {
    let file = letter.to_ascii_lowercase().wrapping_sub(b'a');
    if file < 8 { Some(file) } else { None }
}

#[inline]
pub(super) fn rank_named(digit: u8) -> Option<u8> {
    let rank = digit.wrapping_sub(b'1');
    if rank < 8 { Some(rank) } else { None }
}

#[inline]
pub(super) const fn file_letter(file: u8) -> char {
    (b'a' + file) as char
}

#[inline]
pub(super) const fn rank_digit(rank: u8) -> char {
    (b'1' + rank) as char
}

/// Whether a set has two squares or more.
#[inline(always)]
pub(super) const fn several(set: Bitboard) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares of a set, from a1 to h8.
pub(super) struct Squares(pub(super) Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let first = Square::first_of(self.0);
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl Display for ChessPosition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", file_letter(self.file()), rank_digit(self.rank()))
    }
}

impl Debug for ChessPosition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl FromStr for ChessPosition {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        let square = match *name.as_bytes() {
            [letter, digit] => Self::from_name(letter, digit),
            _ => None,
        };
        square.ok_or_else(|| NotationError::new(format!("`{name}` is not a square from a1 to h8")))
    }
}
