//! The squares of a maze, and how they join.

use super::Direction;
use crate::game::Point;

/// A square's place in reading order.
pub(super) type Square = u32;

/// What a square holds, apart from PacMan and ghosts. Its value is its letter in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum MazeTile {
    Wall = b'#',
    Empty = b' ',
    Dot = b'.',
    Pellet = b'p',
    Departure = b'D',
    Arrival = b'A',
}

impl MazeTile {
    pub(super) fn from_letter(letter: char) -> Option<Self> {
        [Self::Wall, Self::Empty, Self::Dot, Self::Pellet, Self::Departure, Self::Arrival]
            .into_iter()
            .find(|tile| tile.letter() == letter)
    }

    pub(super) const fn letter(self) -> char {
        self as u8 as char
    }

    #[inline]
    pub(super) const fn is_food(self) -> bool {
        matches!(self, Self::Dot | Self::Pellet)
    }
}

pub(super) fn count_food(tiles: &[MazeTile]) -> u32 {
    tiles.iter().filter(|tile| tile.is_food()).count() as u32
}

/// A set of directions. It iterates in the rules' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Directions(u8);

impl Directions {
    #[inline]
    pub(super) const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub(super) const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    #[inline]
    pub(super) const fn size(self) -> u32 {
        // A table of sixteen nibbles: baseline x86-64 has no instruction that counts bits.
        (0x4332_3221_3221_2110_u64 >> (4 * self.0) & 7) as u32
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The part of a maze that never changes: its size and its walls.
#[derive(Debug)]
pub(super) struct Layout {
    width: usize,
    /// For each square, a bit for each direction that is open, then one for each that wraps.
    links: Vec<u8>,
    /// What a step in each direction adds to a square, without and with wrapping.
    strides: [[i32; 4]; 2],
}

impl Layout {
    /// The layout of `tiles`, which are whole rows of `width`.
    pub(super) fn new(tiles: &[MazeTile], width: usize) -> Self {
        let across = width as i32;
        let area = tiles.len() as i32;
        let inner_strides = [1, across, -1, -across];
        let wrapping_strides = [1 - across, across - area, across - 1, area - across];
        let strides = [inner_strides, wrapping_strides];
        let height = tiles.len() / width;
        let links_of = |row: usize, column: usize| {
            let square = (row * width + column) as i32;
            let at_edge = [column + 1 == width, row + 1 == height, column == 0, row == 0];
            let mut links = 0;
            for (direction, wraps) in at_edge.into_iter().enumerate() {
                let next = square + strides[usize::from(wraps)][direction];
                let is_open = tiles[next as usize] != MazeTile::Wall;
                links |= (u8::from(is_open) | u8::from(wraps) << 4) << direction;
            }
            links
        };
        let mut links = Vec::with_capacity(tiles.len());
        for row in 0..height {
            links.extend((0..width).map(|column| links_of(row, column)));
        }
        Self { width, links, strides }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn height(&self) -> usize {
        self.links.len() / self.width
    }

    /// The directions in which the neighbour of `square` is no wall.
    #[inline]
    pub(super) fn exits(&self, square: Square) -> Directions {
        Directions(self.links[square as usize] & 0xF)
    }

    /// The neighbour of `square`, wall or not.
    #[inline]
    pub(super) fn step(&self, square: Square, direction: Direction) -> Square {
        let wraps = self.links[square as usize] >> (4 + direction as u8) & 1;
        square.wrapping_add_signed(self.strides[usize::from(wraps)][direction as usize])
    }

    pub(super) fn point(&self, square: Square) -> Point {
        Point { row: square as usize / self.width, column: square as usize % self.width }
    }

    pub(super) fn square(&self, point: Point) -> Square {
        (point.row * self.width + point.column) as Square
    }
}
