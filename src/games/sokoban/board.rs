//! A rectangle of tiles, in reading order.

use std::mem;
use std::ops::{Index, IndexMut};

use super::Action;
use super::tile::Tile;
use crate::game::Point;

/// A cell's place in reading order. The limit on a board's sides makes it fit.
pub(super) type CellIndex = u32;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct SokobanBoard {
    tiles: Vec<Tile>,
    width: u32,
}

impl Clone for SokobanBoard {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), width: self.width }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.tiles.clone_from(&source.tiles);
        self.width = source.width;
    }
}

impl SokobanBoard {
    /// A board from rows of any length, padded with void.
    pub(super) fn from_rows(rows: &[Vec<Tile>]) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let mut tiles = vec![Tile::VOID; width * rows.len()];
        for (padded, row) in tiles.chunks_mut(width).zip(rows) {
            padded[..row.len()].copy_from_slice(row);
        }
        Self { tiles, width: width as u32 }
    }

    #[inline]
    pub(super) fn width(&self) -> usize {
        self.width as usize
    }

    pub(super) fn height(&self) -> usize {
        self.tiles.len() / self.width()
    }

    #[inline]
    pub(super) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Gives `visit` the tiles' bytes, eight to a word and the first lowest. The last word is padded
    /// with zeros.
    #[inline]
    pub(super) fn for_each_word(&self, mut visit: impl FnMut(u64)) {
        let (whole, rest) = self.tiles.as_chunks();
        for tiles in whole {
            visit(u64::from_le_bytes(tiles.map(Tile::byte)));
        }
        if !rest.is_empty() {
            visit(self.word(whole.len()));
        }
    }

    /// The one of those words at `place`.
    #[inline]
    pub(super) fn word(&self, place: usize) -> u64 {
        let tiles = &self.tiles[place * 8..];
        match tiles.first_chunk() {
            Some(whole) => u64::from_le_bytes(whole.map(Tile::byte)),
            None => tiles.iter().rfold(0, |packed, tile| packed << 8 | u64::from(tile.byte())),
        }
    }

    /// The spots whose tiles pass `test`, in reading order.
    pub(super) fn find(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = CellIndex> {
        (0..).zip(&self.tiles).filter(move |&(_, &tile)| test(tile)).map(|(spot, _)| spot)
    }

    pub(super) fn point(&self, spot: CellIndex) -> Point {
        Point { row: (spot / self.width) as usize, column: (spot % self.width) as usize }
    }

    /// What each action adds to a spot, in the order of [`Action`]. An undo goes nowhere.
    #[inline]
    pub(super) fn strides(&self) -> [i32; 5] {
        let width = self.width.cast_signed();
        [-1, width, -width, 1, 0]
    }

    /// The cell one `step` from `spot`, which is not on the edge.
    #[inline]
    pub(super) fn next(&self, spot: CellIndex, step: Action) -> CellIndex {
        spot.wrapping_add_signed(self.strides()[step as usize])
    }

    /// The floor, occupied or not, that is joined to `origins`, nearest first.
    pub(super) fn region(&self, origins: impl IntoIterator<Item = CellIndex>) -> Vec<CellIndex> {
        let mut unvisited: Vec<bool> = self.tiles.iter().map(|tile| tile.is_floor()).collect();
        let mut claim = |spot: &CellIndex| unvisited.get_mut(*spot as usize).is_some_and(mem::take);
        let mut region: Vec<CellIndex> = origins.into_iter().filter(&mut claim).collect();
        let mut done = 0;
        while let Some(&spot) = region.get(done) {
            // A step off one side comes in at the other, which is as much outside the walls.
            let around = Action::STEPS.map(|step| self.next(spot, step));
            region.extend(around.into_iter().filter(&mut claim));
            done += 1;
        }
        region
    }

    /// Whether `spot` has void, or the edge of the board, on one of its four sides.
    pub(super) fn touches_void(&self, spot: CellIndex) -> bool {
        let Point { row, column } = self.point(spot);
        let on_edge =
            row == 0 || column == 0 || row + 1 == self.height() || column + 1 == self.width();
        on_edge || Action::STEPS.iter().any(|&step| self[self.next(spot, step)] == Tile::VOID)
    }
}

impl Index<CellIndex> for SokobanBoard {
    type Output = Tile;

    #[inline]
    fn index(&self, spot: CellIndex) -> &Tile {
        &self.tiles[spot as usize]
    }
}

impl IndexMut<CellIndex> for SokobanBoard {
    #[inline]
    fn index_mut(&mut self, spot: CellIndex) -> &mut Tile {
        &mut self.tiles[spot as usize]
    }
}
