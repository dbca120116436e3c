//! Observing a board of tiles as two planes, which is most of a step's work in such a game.

use super::Spaces;
use crate::support::cpu_features::with_wide_vectors;

/// The two planes of one cell.
type Cell = [u8; 2];

/// The tiles of a board, row by row.
pub(crate) struct TileBoard<'a, Tile> {
    pub(crate) tiles: &'a [Tile],
    pub(crate) width: usize,
}

impl<Tile: Copy> TileBoard<'_, Tile> {
    /// Writes the planes of each tile, and `padding` where the observation is larger than the board.
    /// `planes_of` is quick only if it has no branch and no table, and borrows nothing.
    #[inline]
    pub(crate) fn observe(
        &self,
        spaces: &Spaces,
        cells: &mut [Cell],
        padding: Cell,
        planes_of: impl Fn(Tile) -> Cell,
    ) {
        // One run over all rows fills whole vectors, which a single row is too short for.
        with_wide_vectors(
            #[inline(always)]
            || convert(self.tiles, cells, planes_of),
        );
        if cells.len() > self.tiles.len() {
            self.spread(cells, spaces.width, padding);
        }
    }

    /// Moves the packed rows to their places in rows of `wider` cells, the last one first.
    fn spread(&self, cells: &mut [Cell], wider: usize, padding: Cell) {
        let height = self.tiles.len() / self.width;
        cells[height * wider..].fill(padding);
        for row in (0..height).rev() {
            cells.copy_within(row * self.width..(row + 1) * self.width, row * wider);
            cells[row * wider + self.width..(row + 1) * wider].fill(padding);
        }
    }
}

/// As arguments, the slices are known not to overlap, which the compiler needs to use vectors.
#[inline(always)]
fn convert<Tile: Copy>(tiles: &[Tile], cells: &mut [Cell], planes_of: impl Fn(Tile) -> Cell) {
    for (cell, &tile) in cells.iter_mut().zip(tiles) {
        *cell = planes_of(tile);
    }
}
