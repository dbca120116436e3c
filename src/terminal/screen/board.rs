//! A grid on the screen: as large as it fits, and scrolled where it does not.

mod canvas;
mod overview;
mod paint;
mod viewport;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use self::canvas::Canvas;
pub(super) use self::viewport::Viewport;
use super::theme::Theme;
use crate::game::{Button, Cell, Grid, Mark, Point};
use crate::report::diagram::{letters, sign};

/// The room for a cell in a legend.
const SAMPLE_SIZE: Size = Size::new(5, 1);

/// What is pointed out on a board, beyond what the grid holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Highlights {
    pub(super) last_move: Vec<Point>,
    /// The cells of a move that is being made.
    pub(super) picked: Vec<Point>,
    /// Where that move can go on.
    pub(super) targets: Vec<Point>,
    pub(super) cursor: Option<Point>,
}

/// How the board is looked at. It lasts from frame to frame, so that scrolling is steady.
#[derive(Clone, Debug)]
pub(super) struct Camera {
    /// Whether the first row is at the bottom.
    pub(super) is_flipped: bool,
    /// The cell that must stay in sight.
    pub(super) focus: Point,
    /// The way in which a piece with a mouth faces.
    facing: Button,
    /// The first row and column in sight, counted as shown.
    scroll: Point,
}

impl Camera {
    pub(super) fn new() -> Self {
        Self {
            is_flipped: false,
            focus: Point::default(),
            facing: Button::Right,
            scroll: Point::default(),
        }
    }

    /// Turns to a move. A step of more than one cell has wrapped around an edge.
    pub(super) fn follow(&mut self, path: &[Point]) {
        if let Some(&last) = path.last() {
            self.focus = last;
        }
        let [from, to, ..] = path else { return };
        let is_onward = |from: usize, to: usize| (to > from) == (from.abs_diff(to) == 1);
        self.facing = if from.row == to.row {
            if is_onward(from.column, to.column) { Button::Right } else { Button::Left }
        } else if is_onward(from.row, to.row) {
            Button::Down
        } else {
            Button::Up
        };
    }
}

/// Everything that decides how a board is drawn.
pub(super) struct BoardPicture<'a> {
    pub(super) grid: &'a Grid,
    pub(super) highlights: Highlights,
    pub(super) camera: &'a mut Camera,
    /// Whether moves are made by pointing, so that cells need room for marks.
    pub(super) is_pointed_at: bool,
}

impl BoardPicture<'_> {
    pub(super) fn draw(&self, view: &Viewport, theme: Theme, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(view.cells_area());
        for (point, place) in view.cells() {
            match theme {
                Theme::Colour => paint::cell(&mut canvas.tile(place), self, point),
                Theme::Plain => self.spell(point, place, buffer),
            }
        }
        canvas.draw(buffer);
        view.draw_labels(self.grid, theme.quiet(), buffer);
        view.draw_arrows(buffer);
    }

    /// A portal's `sign` in a cell of this `width`, with the letter of each place that it leads to. The
    /// portal there bears that letter too.
    fn portal_text(&self, point: Point, sign: &str, width: u16) -> String {
        let links = &self.grid.links;
        let arrivals: BTreeSet<Point> = links.iter().map(|&[_, to]| to).collect();
        let mut letters = String::new();
        for (arrival, letter) in arrivals.into_iter().zip(('a'..='z').chain('A'..='Z')) {
            if links.iter().any(|&[from, to]| to == arrival && (point == from || point == to)) {
                letters.push(letter);
            }
        }
        let room = usize::from(width);
        if sign.chars().count() + letters.len() <= room {
            format!("{sign}{letters}")
        } else if letters.len() <= room {
            letters
        } else {
            format!("{sign}+")
        }
    }

    fn cell(&self, point: Point) -> &Cell {
        &self.grid.rows[point.row][point.column]
    }

    /// Draws a cell without colour.
    fn spell(&self, point: Point, place: Rect, buffer: &mut Buffer) {
        let cell = self.cell(point);
        let text = if self.is_pointed_at {
            self.bracketed(point)
        } else if cell.pieces.is_empty() {
            self.portal_text(point, &letters(cell), place.width)
        } else {
            cell.top_letter().into()
        };
        let style = if self.highlights.cursor == Some(point) || cell.mark == Some(Mark::Blocker) {
            Style::new().reversed()
        } else if self.highlights.last_move.contains(&point) {
            Style::new().underlined()
        } else {
            Style::new()
        };
        let indent = place.width.saturating_sub(text.chars().count() as u16) / 2;
        let middle_row = place.y + place.height / 2;
        let room = usize::from(place.width - indent);
        buffer.set_stringn(place.x + indent, middle_row, text, room, style);
    }

    /// A cell's letters between the brackets of the move under way. A mark takes the closing one's place.
    fn bracketed(&self, point: Point) -> String {
        let cell = self.cell(point);
        let (opening, closing) = if self.highlights.picked.contains(&point) {
            ('[', ']')
        } else if self.highlights.targets.contains(&point) {
            ('(', ')')
        } else {
            (' ', ' ')
        };
        format!("{opening}{}{}", letters(cell), cell.mark.map_or(closing, sign))
    }
}

/// One cell as a board one row high shows it, for a legend.
pub(super) fn sample(cell: &Cell, is_pointed_at: bool, theme: Theme) -> Vec<Span<'static>> {
    let grid = Grid::new(1, 1, |_| cell.clone());
    let mut camera = Camera::new();
    let mut board = BoardPicture {
        grid: &grid,
        highlights: Highlights::default(),
        camera: &mut camera,
        is_pointed_at,
    };
    let view = Viewport::fit(&mut board, theme, SAMPLE_SIZE);
    let mut buffer = Buffer::empty(Rect::new(0, 0, SAMPLE_SIZE.width, SAMPLE_SIZE.height));
    board.draw(&view, theme, &mut buffer);
    buffer
        .content
        .iter()
        .map(|drawn| Span::styled(drawn.symbol().to_owned(), drawn.style()))
        .collect()
}
