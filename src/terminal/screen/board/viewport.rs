//! Where each cell of a grid lies on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::{BoardPicture, Camera};
use crate::game::{Grid, Point};
use crate::terminal::screen::theme::Theme;

/// Sizes of a cell that look square. Odd widths give a letter a middle.
const LARGE_CELLS: [Size; 4] =
    [Size::new(11, 5), Size::new(9, 4), Size::new(7, 3), Size::new(5, 2)];
const SMALL_CELL: Size = Size::new(3, 1);
const SMALLEST_CELL: Size = Size::new(2, 1);
/// How many cells stay in sight beyond the focus.
const LOOKAHEAD: usize = 6;
/// The most columns that a row's label gets.
const WIDEST_LABEL: usize = 8;

/// The part of a grid that is shown, and its scale.
#[derive(Clone, Debug, Default)]
pub(in crate::terminal::screen) struct Viewport {
    /// The top left corner, labels included.
    pub(in crate::terminal::screen) corner: Position,
    cell: Size,
    /// The room for the row labels and for the column labels.
    margin: Size,
    rows: Axis,
    columns: Axis,
}

/// The cells that are shown along one side of the grid.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    first: usize,
    shown: u16,
    total: usize,
    is_flipped: bool,
}

impl Axis {
    /// Scrolls from `first` no further than it must to show `focus` and what lies around it.
    fn new(total: usize, room: u16, first: usize, focus: usize, is_flipped: bool) -> Self {
        let shown = total.min(room.into());
        let focus = if is_flipped { total.saturating_sub(focus + 1) } else { focus };
        let around = LOOKAHEAD.min(shown.saturating_sub(1) / 2);
        let latest_first = focus.saturating_sub(around);
        let earliest_first = (focus + around + 1).saturating_sub(shown);
        let first = first.min(latest_first).max(earliest_first).min(total - shown);
        Self { first, shown: shown as u16, total, is_flipped }
    }

    /// The row or column of the grid that is shown at `place`.
    const fn index(self, place: u16) -> usize {
        let index = self.first + place as usize;
        if self.is_flipped { self.total - 1 - index } else { index }
    }

    fn shows(self, index: usize) -> bool {
        let index = if self.is_flipped { self.total - 1 - index } else { index };
        (self.first..self.first + usize::from(self.shown)).contains(&index)
    }

    const fn hides_after(self) -> bool {
        self.first + (self.shown as usize) < self.total
    }
}

impl Viewport {
    /// The largest view of `board` within `room`.
    pub(in crate::terminal::screen) fn fit(
        board: &mut BoardPicture,
        theme: Theme,
        room: Size,
    ) -> Self {
        let BoardPicture { grid, camera, is_pointed_at, .. } = board;
        let margin = label_margin(grid);
        let capacity = |cell: Size| {
            let height = room.height.saturating_sub(margin.height + half_rows(cell));
            Size::new(room.width.saturating_sub(margin.width) / cell.width, height / cell.height)
        };
        let fits = |cell: &&Size| {
            let Size { width, height } = capacity(**cell);
            grid.width() <= width.into() && grid.height() <= height.into()
        };
        let sizes = cell_sizes(grid, theme, *is_pointed_at);
        let cell = *sizes.iter().find(fits).or(sizes.last()).unwrap_or(&SMALLEST_CELL);
        let Size { width, height } = capacity(cell);
        let Camera { focus, scroll, is_flipped, .. } = **camera;
        let rows = Axis::new(grid.height(), height, scroll.row, focus.row, is_flipped);
        let columns = Axis::new(grid.width(), width, scroll.column, focus.column, is_flipped);
        camera.scroll = Point { row: rows.first, column: columns.first };
        Self { corner: Position::ORIGIN, cell, margin, rows, columns }
    }

    /// The room that it takes, labels included.
    pub(in crate::terminal::screen) fn size(&self) -> Size {
        let cells = self.cells_area();
        Size::new(cells.width + self.margin.width, cells.height + self.margin.height)
    }

    /// The cell under the pointer.
    pub(in crate::terminal::screen) fn point_at(&self, pointer: Position) -> Option<Point> {
        let area = self.cells_area();
        if self.is_empty() || !area.contains(pointer) {
            return None;
        }
        let row = ((pointer.y - area.y) / self.cell.height).min(self.rows.shown - 1);
        let column = (pointer.x - area.x) / self.cell.width;
        Some(Point { row: self.rows.index(row), column: self.columns.index(column) })
    }

    pub(in crate::terminal::screen) const fn is_empty(&self) -> bool {
        self.rows.shown == 0 || self.columns.shown == 0
    }

    /// Whether some rows or columns are out of sight.
    pub(in crate::terminal::screen) fn hides_cells(&self) -> bool {
        [self.rows, self.columns].iter().any(|axis| usize::from(axis.shown) < axis.total)
    }

    pub(super) fn shows(&self, point: Point) -> bool {
        self.rows.shows(point.row) && self.columns.shows(point.column)
    }

    pub(super) fn cells_area(&self) -> Rect {
        let height = self.rows.shown * self.cell.height + half_rows(self.cell);
        Rect::new(
            self.corner.x + self.margin.width,
            self.corner.y,
            self.columns.shown * self.cell.width,
            height,
        )
    }

    /// Each cell in sight, with its place. One of even height reaches half a row below that.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, Rect)> {
        let area = self.cells_area();
        let Size { width, height } = self.cell;
        (0..self.rows.shown).flat_map(move |row| {
            (0..self.columns.shown).map(move |column| {
                let point = Point { row: self.rows.index(row), column: self.columns.index(column) };
                (point, Rect::new(area.x + column * width, area.y + row * height, width, height))
            })
        })
    }

    pub(super) fn draw_labels(&self, grid: &Grid, style: Style, buffer: &mut Buffer) {
        let area = self.cells_area();
        let Size { width, height } = self.cell;
        for row in 0..self.rows.shown {
            let Some(label) = grid.row_labels.get(self.rows.index(row)) else { break };
            let room = usize::from(self.margin.width - 1);
            let y = area.y + row * height + height / 2;
            buffer.set_stringn(self.corner.x, y, format!("{label:>room$}"), room, style);
        }
        for column in 0..self.columns.shown {
            let Some(label) = grid.column_labels.get(self.columns.index(column)) else { break };
            let indent = width.saturating_sub(label.chars().count() as u16) / 2;
            let x = area.x + column * width + indent;
            buffer.set_stringn(x, area.bottom(), label, usize::from(width - indent), style);
        }
    }

    /// Draws an arrow on each side where there is more to see.
    pub(super) fn draw_arrows(&self, buffer: &mut Buffer) {
        let area = self.cells_area();
        let middle_x = area.x + area.width / 2;
        let middle_y = area.y + area.height / 2;
        let style = Style::reset().reversed();
        if self.rows.first > 0 {
            buffer.set_string(middle_x, area.top(), "▲", style);
        }
        if self.rows.hides_after() {
            buffer.set_string(middle_x, area.bottom() - 1, "▼", style);
        }
        if self.columns.first > 0 {
            buffer.set_string(area.left(), middle_y, "◂", style);
        }
        if self.columns.hides_after() {
            buffer.set_string(area.right() - 1, middle_y, "▸", style);
        }
    }
}

/// The room for the row labels with a space after them, and for the line of column labels.
fn label_margin(grid: &Grid) -> Size {
    let widest = grid.row_labels.iter().map(|label| label.chars().count()).max();
    let width = widest.map_or(0, |widest| widest.min(WIDEST_LABEL) + 1);
    Size::new(width as u16, u16::from(!grid.column_labels.is_empty()))
}

/// A cell of even height begins and ends in the middle of a row, so that a letter is centred.
/// That takes one more row for the whole board.
const fn half_rows(cell: Size) -> u16 {
    cell.height.is_multiple_of(2) as u16
}

/// The sizes to try, largest first.
fn cell_sizes(grid: &Grid, theme: Theme, is_pointed_at: bool) -> Vec<Size> {
    match theme {
        Theme::Colour if is_pointed_at => [&LARGE_CELLS[..], &[SMALL_CELL, SMALLEST_CELL]].concat(),
        Theme::Colour => [&LARGE_CELLS[..], &[SMALLEST_CELL]].concat(),
        Theme::Plain if is_pointed_at => {
            let tallest = grid.rows.iter().flatten().map(|cell| cell.pieces.len()).max();
            let letters = tallest.unwrap_or(0).clamp(1, u8::MAX.into()) as u16;
            let with_brackets = letters + 2;
            vec![Size::new(with_brackets.max(5), 2), Size::new(with_brackets, 1)]
        }
        Theme::Plain => vec![SMALLEST_CELL],
    }
}
