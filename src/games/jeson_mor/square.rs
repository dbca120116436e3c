//! Squares and moves.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::support::text::NotationError;

/// The side of the frame that every board lies in. It is the width of a line's mask.
pub(super) const FRAME: usize = u32::BITS as usize;
/// The wall to the left of a board and below it, so thick that no jump leaves the frame.
pub(super) const MARGIN: usize = 2;
/// The files and the ranks that have a name: `a` to `z`, and 1 to 26.
const NAMED: usize = 26;

/// Every name is padded to this, since a copy of a fixed length is one instruction.
const NAME_BYTES: usize = 4;

/// The name of each square, at its index in the frame.
const NAMES: &str = {
    const BYTES: [[u8; NAME_BYTES]; FRAME * FRAME] = {
        let mut names = [[b' '; NAME_BYTES]; FRAME * FRAME];
        let mut place = 0;
        while place < NAMED * NAMED {
            let square = Square::new(place % NAMED, place / NAMED);
            let file = square.file_name() as u8;
            let number = square.rank() as u8 + 1;
            names[square.index()] = match number {
                ..10 => [file, b'0' + number, b' ', b' '],
                _ => [file, b'0' + number / 10, b'0' + number % 10, b' '],
            };
            place += 1;
        }
        names
    };
    match str::from_utf8(BYTES.as_flattened()) {
        Ok(names) => names,
        Err(_) => panic!("the names are ASCII"),
    }
};

/// A square, such as `b3`. It may lie off a small board.
///
/// ```
/// use replay::games::jeson_mor::Square;
///
/// let square: Square = "B10".parse()?;
/// assert_eq!((square.file(), square.rank()), (1, 9));
/// # Ok::<(), replay::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    #[inline]
    pub(super) const fn new(file: usize, rank: usize) -> Self {
        Self::in_frame(file + MARGIN, rank + MARGIN)
    }

    #[inline]
    pub(super) const fn in_frame(x: usize, y: usize) -> Self {
        Self((y * FRAME + x) as u16)
    }

    /// The file, from 0 for `a`.
    #[inline]
    pub const fn file(self) -> usize {
        self.x() - MARGIN
    }

    /// The rank, from 0 for White's own.
    #[inline]
    pub const fn rank(self) -> usize {
        self.y() - MARGIN
    }

    /// The column in the frame.
    #[inline]
    pub(super) const fn x(self) -> usize {
        self.0 as usize % FRAME
    }

    /// The row in the frame.
    #[inline]
    pub(super) const fn y(self) -> usize {
        self.0 as usize / FRAME % FRAME
    }

    /// The place in a table of the whole frame. The remainder spares a bounds check.
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % (FRAME * FRAME)
    }

    /// The square that lies `step` further in the frame.
    #[inline]
    pub(super) const fn offset(self, step: i16) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The file distance plus the rank distance.
    #[inline]
    pub(super) const fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }

    #[inline(always)]
    pub(super) fn write(self, text: &mut String) {
        let end = text.len() + "a1".len() + usize::from(self.rank() + 1 >= 10);
        text.push_str(&NAMES[self.index() * NAME_BYTES..][..NAME_BYTES]);
        text.truncate(end);
    }

    #[inline]
    pub(super) const fn file_name(self) -> char {
        ((b'a' + self.file() as u8) & 0x7F) as char
    }
}

/// The mask with one bit, at `place` in a line. Baseline x86-64 loads it faster than it shifts.
#[inline]
pub(super) const fn bit(place: usize) -> u32 {
    static BITS: [u32; FRAME] = {
        let mut bits = [0; FRAME];
        let mut place = 0;
        while place < FRAME {
            bits[place] = 1 << place;
            place += 1;
        }
        bits
    };
    BITS[place % FRAME]
}

/// The step in the frame of a move by so many files and ranks.
pub(super) const fn step(files: i16, ranks: i16) -> i16 {
    ranks * FRAME as i16 + files
}

fn square_named(text: &str) -> Option<Square> {
    let (letter, digits) = text.split_at_checked(1)?;
    let letter = letter.as_bytes()[0].to_ascii_lowercase();
    if !letter.is_ascii_lowercase() || digits.starts_with(['0', '+']) {
        return None;
    }
    let number: usize = digits.parse().ok()?;
    if number > NAMED {
        return None;
    }
    Some(Square::new(usize::from(letter - b'a'), number - 1))
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        square_named(text).ok_or_else(|| {
            NotationError::new(match text {
                "" => "a square is missing; write its file and its rank, such as b3".to_owned(),
                _ => format!("`{text}` is not a square; write its file and its rank, such as b3"),
            })
        })
    }
}

impl Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.file_name(), self.rank() + 1)
    }
}

impl Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

/// A move, written `a1->b3`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    pub(super) from: Square,
    pub(super) to: Square,
}

/// As one word, since every move of a tournament's game is hashed.
impl Hash for Move {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.from.0) | u32::from(self.to.0) << 16);
    }
}

impl Move {
    /// The move between two squares, legal or not.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// Where the piece starts.
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it lands.
    pub const fn to(self) -> Square {
        self.to
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}->{}", self.from, self.to)
    }
}

impl Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}
