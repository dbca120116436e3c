//! Square pixels, two to a character, with letters on top.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// The pixels of one area of the screen. Those that are never painted stay transparent.
pub(super) struct Canvas {
    area: Rect,
    pixels: Vec<Option<Color>>,
    letters: Vec<Letter>,
}

struct Letter {
    position: Position,
    character: char,
    colour: Color,
}

/// The part of a [`Canvas`] that shows one cell, with its own origin.
pub(super) struct CellCanvas<'a> {
    canvas: &'a mut Canvas,
    place: Rect,
    /// In pixels.
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Canvas {
    pub(super) fn new(area: Rect) -> Self {
        Self { area, pixels: vec![None; 2 * area.area() as usize], letters: Vec::new() }
    }

    pub(super) const fn tile(&mut self, place: Rect) -> CellCanvas<'_> {
        CellCanvas { canvas: self, place, width: place.width, height: 2 * place.height }
    }

    /// The index of the pixel in column `x` of the screen, `y` half rows from its top.
    fn index(&self, x: u16, y: usize) -> usize {
        let row = y - 2 * usize::from(self.area.y);
        let column = usize::from(x - self.area.x);
        row * usize::from(self.area.width) + column
    }

    /// The upper and the lower pixel of a character.
    fn halves(&self, Position { x, y }: Position) -> [Option<Color>; 2] {
        let upper = 2 * usize::from(y);
        [self.pixels[self.index(x, upper)], self.pixels[self.index(x, upper + 1)]]
    }

    pub(super) fn draw(&self, buffer: &mut Buffer) {
        for position in self.area.positions() {
            match self.halves(position) {
                [None, None] => continue,
                [Some(upper), Some(lower)] if upper == lower => buffer[position].set_bg(upper),
                [Some(upper), Some(lower)] => {
                    buffer[position].set_char('▄').set_fg(lower).set_bg(upper)
                }
                [Some(upper), None] => buffer[position].set_char('▀').set_fg(upper),
                [None, Some(lower)] => buffer[position].set_char('▄').set_fg(lower),
            };
        }
        for &Letter { position, character, colour } in &self.letters {
            let [upper, _] = self.halves(position);
            let style = Style::new().fg(colour).bg(upper.unwrap_or_default()).bold();
            buffer[position].set_char(character).set_style(style);
        }
    }
}

impl CellCanvas<'_> {
    /// How many rows of the screen it is high.
    pub(super) const fn rows(&self) -> u16 {
        self.place.height
    }

    /// Paints the pixels for which `is_inside(x, y)` holds.
    pub(super) fn paint(&mut self, colour: Color, is_inside: impl Fn(u16, u16) -> bool) {
        // A cell of even height begins in the middle of a row.
        let top = 2 * usize::from(self.place.y) + usize::from(self.rows().is_multiple_of(2));
        for y in 0..self.height {
            for x in (0..self.width).filter(|&x| is_inside(x, y)) {
                let index = self.canvas.index(self.place.x + x, top + usize::from(y));
                self.canvas.pixels[index] = Some(colour);
            }
        }
    }

    pub(super) fn fill(&mut self, colour: Color) {
        self.paint(colour, |_, _| true);
    }

    /// Paints these `rows` of pixels, but for `inset` columns on each side.
    pub(super) fn band(&mut self, colour: Color, inset: u16, rows: Range<u16>) {
        let columns = inset..self.width - inset;
        self.paint(colour, |x, y| columns.contains(&x) && rows.contains(&y));
    }

    /// Paints a shape whose coordinates run from -1 to 1, with `inset` pixels left around it.
    pub(super) fn shape(
        &mut self,
        colour: Color,
        inset: u16,
        is_inside: impl Fn(f32, f32) -> bool,
    ) {
        let scaled = |at: u16, length: u16| {
            (f32::from(2 * at + 1) - f32::from(length)) / f32::from(length - 2 * inset)
        };
        let Self { width, height, .. } = *self;
        self.paint(colour, |x, y| {
            let x = scaled(x, width);
            let y = scaled(y, height);
            x.abs() < 1.0 && y.abs() < 1.0 && is_inside(x, y)
        });
    }

    /// Writes `text` in the middle.
    pub(super) fn write(&mut self, text: &str, colour: Color) {
        let indent = self.width.saturating_sub(text.chars().count() as u16) / 2;
        for (x, letter) in (indent..self.width).zip(text.chars()) {
            self.letter(x, letter, colour);
        }
    }

    /// Writes `letter` in column `x` of the middle row.
    pub(super) fn letter(&mut self, x: u16, letter: char, colour: Color) {
        let position = Position::new(self.place.x + x, self.place.y + self.rows() / 2);
        self.canvas.letters.push(Letter { position, character: letter, colour });
    }
}
