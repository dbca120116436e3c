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
        self.focus = path.last().copied().unwrap_or(self.focus);
        let [from, to, ..] = path else { return };
        let is_onward = |from: usize, to: usize| (to > from) == (from.abs_diff(to) == 1);
        self.facing = match from.row == to.row {
            true if is_onward(from.column, to.column) => Button::Right,
            true => Button::Left,
            false if is_onward(from.row, to.row) => Button::Down,
            false => Button::Up,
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
        view.draw_edges(self.grid, theme.quiet(), buffer);
    }

    /// A portal's `sign` in a cell of this `width`, with the letter of each place that it leads to. The
    /// portal there bears that letter too.
    fn portal_text(&self, point: Point, sign: &str, width: u16) -> String {
        let links = &self.grid.links;
        let leads_to =
            |end: &Point| links.iter().any(|link| link.contains(&point) && link[1] == *end);
        let ends = BTreeSet::from_iter(links.iter().map(|link| link[1])).into_iter();
        let letters: String = ends
            .zip(('a'..='z').chain('A'..='Z'))
            .filter(|(end, _)| leads_to(end))
            .map(|(_, letter)| letter)
            .collect();
        let fits = |text: &String| text.chars().count() <= width.into();
        [format!("{sign}{letters}"), letters]
            .into_iter()
            .find(fits)
            .unwrap_or_else(|| format!("{sign}+"))
    }

    /// Draws a cell without colour.
    fn spell(&self, point: Point, place: Rect, buffer: &mut Buffer) {
        let cell = &self.grid.rows[point.row][point.column];
        let Highlights { last_move, picked, targets, cursor } = &self.highlights;
        let (opening, closing) = match (picked.contains(&point), targets.contains(&point)) {
            (true, _) => ('[', ']'),
            (false, true) => ('(', ')'),
            (false, false) => (' ', ' '),
        };
        let closing = cell.mark.map_or(closing, |mark| sign(mark));
        let text = match self.is_pointed_at {
            true => format!("{opening}{}{closing}", letters(cell)),
            false => {
                if cell.pieces.is_empty() {
                    self.portal_text(point, &letters(cell), place.width)
                } else {
                    cell.top_letter().into()
                }
            }
        };
        let style = match (
            *cursor == Some(point) || cell.mark == Some(Mark::Blocker),
            last_move.contains(&point),
        ) {
            (true, _) => Style::new().reversed(),
            (false, true) => Style::new().underlined(),
            (false, false) => Style::new(),
        };
        let indent = place.width.saturating_sub(text.chars().count() as u16) / 2;
        let (x, y) = (place.x + indent, place.y + place.height / 2);
        buffer.set_stringn(x, y, text, usize::from(place.width - indent), style);
    }
}

/// One cell as a board one row high shows it, for a legend.
pub(super) fn sample(cell: &Cell, is_pointed_at: bool, theme: Theme) -> Vec<Span<'static>> {
    let (grid, mut camera) = (Grid::new(1, 1, |_| cell.clone()), Camera::new());
    let mut board = BoardPicture {
        grid: &grid,
        highlights: Highlights::default(),
        camera: &mut camera,
        is_pointed_at,
    };
    let room = Size::new(5, 1);
    let (view, mut buffer) =
        (Viewport::fit(&mut board, theme, room), Buffer::empty(Rect::new(0, 0, room.width, 1)));
    board.draw(&view, theme, &mut buffer);
    buffer
        .content
        .iter()
        .map(|drawn| Span::styled(drawn.symbol().to_owned(), drawn.style()))
        .collect()
}
