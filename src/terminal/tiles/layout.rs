//! How large a tile and its parts are, in a given window.

use crate::game::Grid;
use crate::support::text::wrap_phrases;

/// The columns between two tiles.
pub(super) const GAP: usize = 3;
/// The columns between a board and the status beside it.
pub(super) const STATUS_GAP: usize = 2;
pub(super) const REJECTION_LINES: usize = 3;
/// Room for the longest of Sokoban's rejections on two lines, and three tiles in 80 columns.
const LEAST_WIDTH: usize = 24;
const MOST_SPARE_WIDTH: usize = 56;
/// The columns that a status phrase under the board has to grow in.
const PHRASE_SLACK: usize = 3;
/// With more files than this, one lane shows whose each step was.
const MOST_LANES: usize = 6;
/// What shares the window with the tiles: the command, a note, and the summary.
const OTHER_LINES: usize = 6;
/// The sizes of a cell, largest first. Twice as wide as high looks square.
const CELLS: [Size; 3] =
    [Size { width: 4, height: 2 }, Size { width: 2, height: 1 }, Size { width: 1, height: 1 }];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// What every tile of a run has to show.
pub(super) struct Content {
    board: Size,
    /// A board with coordinates needs air between its letters, and a maze does not.
    least_cell_width: usize,
    /// The start's phrases, each with a column to spare, since the figures grow longer in play.
    status: Vec<String>,
    files: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileLayout {
    pub(super) size: Size,
    pub(super) cell: Size,
    /// The lines for the status under the board. With none, it stands beside the board.
    pub(super) status_lines: usize,
    pub(super) files: usize,
    pub(super) lanes: usize,
    /// Whether the window is large enough for all of a tile.
    pub(super) is_whole: bool,
}

impl TileLayout {
    /// With the empty line under it.
    pub(super) fn row_height(&self) -> usize {
        self.size.height + 1
    }
}

/// How many tiles of this `width` fit side by side in so many `columns`.
pub(super) fn tiles_across(columns: usize, width: usize) -> usize {
    (columns + GAP) / (width + GAP)
}

impl Content {
    pub(super) fn of(start: &Grid, files: usize) -> Self {
        Self {
            board: Size { width: start.width(), height: start.height() },
            least_cell_width: if start.column_labels.is_empty() { 1 } else { 2 },
            status: start.status.iter().map(|phrase| format!("{phrase}0")).collect(),
            files,
        }
    }

    /// The largest cells with which all `games` and the summary fit in `room`, or else the smallest.
    pub(super) fn layout(&self, room: Size, games: u64) -> TileLayout {
        let cells = CELLS.into_iter().filter(|cell| cell.width >= self.least_cell_width);
        let mut layouts: Vec<_> = cells.map(|cell| self.with_cell(cell, room, games)).collect();
        let fits = |layout: &TileLayout| {
            let across = tiles_across(room.width, layout.size.width);
            let down = room.height.saturating_sub(OTHER_LINES) / layout.row_height();
            (across * down) as u64 >= games
        };
        let smallest = layouts.len() - 1;
        let chosen = layouts.iter().position(fits).unwrap_or(smallest);
        let mut layout = layouts.swap_remove(chosen);
        let wanted = layout.size;
        layout.size.width = wanted.width.min(room.width);
        layout.size.height = wanted.height.min(room.height.saturating_sub(1));
        TileLayout { is_whole: layout.size == wanted, ..layout }
    }

    fn with_cell(&self, cell: Size, room: Size, games: u64) -> TileLayout {
        let board =
            Size { width: self.board.width * cell.width, height: self.board.height * cell.height };
        let longest_phrase = self.status.iter().map(String::len).max().unwrap_or(0);
        let least = board.width.max(longest_phrase + PHRASE_SLACK).max(LEAST_WIDTH);
        // The tiles of a row share the window, which lets the lanes be longer.
        let across = (tiles_across(room.width, least) as u64).clamp(1, games.max(1)) as usize;
        let share = ((room.width + GAP) / across).saturating_sub(GAP);
        let width = share.min(MOST_SPARE_WIDTH).max(least);
        let is_beside =
            board.width + STATUS_GAP + longest_phrase <= width && self.status.len() < board.height;
        let status_lines =
            if is_beside { 0 } else { wrap_phrases(&self.status, "  ", width).len().max(1) };
        let lanes = if self.files > MOST_LANES { 1 } else { self.files };
        let height = 1 + board.height + status_lines + lanes + REJECTION_LINES;
        let size = Size { width, height };
        TileLayout { size, cell, status_lines, files: self.files, lanes, is_whole: true }
    }
}
