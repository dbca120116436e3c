//! The whole of a board that is too large for the window, in Braille dots.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{BoardPicture, Viewport};
use crate::game::{Cell, Ground, Piece, Point, Shape};
use crate::terminal::screen::theme::{Paint, Theme};

const DOT_ROWS: usize = 4;
const DOT_COLUMNS: usize = 2;
/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u32; DOT_COLUMNS]; DOT_ROWS] =
    [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_BRAILLE: u32 = 0x2800;

/// What one character shows of the cells that fall into it.
#[derive(Clone, Copy, Default)]
struct Block {
    dots: u32,
    /// A piece that moves, which hides the dots.
    figure: Option<Piece>,
    is_in_sight: bool,
}

impl Block {
    /// Adds a cell, whose bit is `dot`.
    fn add(&mut self, cell: &Cell, dot: u32) {
        let Some(&top) = cell.pieces.last() else {
            if cell.ground == Ground::Goal {
                self.dots |= dot;
            }
            return;
        };
        match top.shape {
            Shape::Token | Shape::Eater => self.figure = Some(top),
            // A ghost does not hide another figure.
            Shape::Ghost => self.figure = self.figure.or(Some(top)),
            _ => self.dots |= dot,
        }
    }

    fn span(self, theme: Theme) -> Span<'static> {
        if let Some(piece) = self.figure {
            let style = match theme {
                Theme::Colour => Style::new().fg(Paint::of(piece.tint).edge),
                Theme::Plain => Style::new(),
            };
            return Span::styled(piece.letter.to_string(), style.bold());
        }
        let dots = char::from_u32(BLANK_BRAILLE + self.dots).unwrap_or(' ');
        let style = if self.is_in_sight { Style::new() } else { theme.quiet() };
        Span::styled(dots.to_string(), style)
    }
}

impl BoardPicture<'_> {
    /// A dot stands for food, a box or a goal, and a letter for what moves. The part in sight is brighter.
    pub(in crate::terminal::screen) fn overview(
        &self,
        view: &Viewport,
        room: Size,
        theme: Theme,
    ) -> Vec<Line<'static>> {
        if room.width == 0 || room.height == 0 {
            return Vec::new();
        }
        self.blocks(view, room).iter().map(|row| line(row, theme)).collect()
    }

    fn blocks(&self, view: &Viewport, room: Size) -> Vec<Vec<Block>> {
        let height = self.grid.height();
        let width = self.grid.width();
        let rows_per_dot = height.div_ceil(DOT_ROWS * usize::from(room.height));
        let columns_per_dot = width.div_ceil(DOT_COLUMNS * usize::from(room.width));
        let scale = rows_per_dot.max(columns_per_dot);
        let empty_row = vec![Block::default(); width.div_ceil(DOT_COLUMNS * scale)];
        let mut blocks = vec![empty_row; height.div_ceil(DOT_ROWS * scale)];
        for (row, cells) in self.grid.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let y = row / scale;
                let x = column / scale;
                let block = &mut blocks[y / DOT_ROWS][x / DOT_COLUMNS];
                block.is_in_sight |= view.shows(Point { row, column });
                block.add(cell, DOTS[y % DOT_ROWS][x % DOT_COLUMNS]);
            }
        }
        blocks
    }
}

/// The blocks of a row, after an edge that shows whether any is in sight.
fn line(row: &[Block], theme: Theme) -> Line<'static> {
    let edge = if row.iter().any(|block| block.is_in_sight) {
        Span::styled("┃", theme.accent())
    } else {
        Span::styled("│", theme.quiet())
    };
    let mut spans = vec![edge];
    spans.extend(row.iter().map(|block| block.span(theme)));
    Line::from(spans)
}
