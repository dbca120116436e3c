//! The whole of a board that is too large for the window, in Braille dots.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{BoardPicture, Viewport};
use crate::game::{Ground, Point, Shape};
use crate::terminal::screen::theme::{Paint, Theme};

/// The bit of each dot of a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_BRAILLE: u32 = 0x2800;

/// What one character shows of the cells that fall into it.
#[derive(Clone, Copy, Default)]
struct Block {
    dots: u32,
    figure: Option<(char, Style)>,
    is_in_sight: bool,
}

impl BoardPicture<'_> {
    /// A dot stands for food, a box or a goal, and a letter for what moves. The part in sight is brighter.
    pub(in crate::terminal::screen) fn overview(
        &self,
        view: &Viewport,
        room: Size,
        theme: Theme,
    ) -> Vec<Line<'static>> {
        let (height, width) = (self.grid.height(), self.grid.width());
        if room.width == 0 || room.height == 0 {
            return Vec::new();
        }
        let scale = height
            .div_ceil(4 * usize::from(room.height))
            .max(width.div_ceil(2 * usize::from(room.width)));
        let mut blocks =
            vec![vec![Block::default(); width.div_ceil(2 * scale)]; height.div_ceil(4 * scale)];
        for (row, cells) in self.grid.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let (y, x) = (row / scale, column / scale);
                let block = &mut blocks[y / 4][x / 2];
                block.is_in_sight |= view.shows(Point { row, column });
                match cell.pieces.last() {
                    Some(top) if top.shape == Shape::Ghost && block.figure.is_some() => {}
                    Some(top)
                        if matches!(top.shape, Shape::Token | Shape::Eater | Shape::Ghost) =>
                    {
                        let style = if theme == Theme::Colour {
                            Style::new().fg(Paint::of(top.tint).edge)
                        } else {
                            Style::new()
                        };
                        block.figure = Some((top.letter, style.bold()));
                    }
                    None if cell.ground != Ground::Goal => {}
                    _ => block.dots |= DOTS[y % 4][x % 2],
                }
            }
        }
        let span = |block: Block| {
            let dots = char::from_u32(BLANK_BRAILLE + block.dots).unwrap_or(' ');
            let (sign, style) = block
                .figure
                .unwrap_or((dots, if block.is_in_sight { Style::new() } else { theme.quiet() }));
            Span::styled(sign.to_string(), style)
        };
        let line = |row: Vec<Block>| {
            let edge = if row.iter().any(|block| block.is_in_sight) {
                Span::styled("┃", theme.accent())
            } else {
                Span::styled("│", theme.quiet())
            };
            Line::from_iter([edge].into_iter().chain(row.into_iter().map(span)))
        };
        blocks.into_iter().map(line).collect()
    }
}
