//! A grid as a still picture: in pixels for a video, or as SVG for a notebook.

use std::fmt::Write;

use super::palette::{Colour, PieceColours};
use super::{palette, pixel_figures};
use crate::game::{Cell, Grid, Ground, Mark, Piece, Shape};

/// The side of a cell, in pixels.
const CELL: usize = 16;

/// Part of a cell's picture, in pixels from the cell's corner.
enum Patch {
    /// Left, top, width and height.
    Block([usize; 4]),
    /// Around the middle, with this radius.
    Disc(usize),
    /// Pixels have no letters.
    Letter(char),
}

fn patches(cell: &Cell) -> Vec<(Patch, Colour)> {
    let ground = match (cell.mark, cell.ground) {
        (Some(Mark::Check), _) => palette::CHECK,
        (Some(Mark::Winning), _) => palette::WINNING,
        (_, Ground::Void) => palette::BLACK,
        (_, Ground::Wall) => palette::WALL,
        (_, Ground::Light) => palette::LIGHT_SQUARE,
        (_, Ground::Dark) => palette::DARK_SQUARE,
        (_, Ground::Zone) => palette::LIGHT_ZONE,
        (_, Ground::Goal) => palette::CENTRE,
        (_, Ground::Floor | Ground::Departure | Ground::Arrival) => palette::LIGHT_FLOOR,
    };
    let mut patches = vec![(Patch::Block([0, 0, CELL, CELL]), ground)];
    let portal = [(Ground::Departure, palette::DEPARTURE), (Ground::Arrival, palette::ARRIVAL)]
        .into_iter()
        .find(|(own, _)| *own == cell.ground);
    patches.extend(
        portal
            .into_iter()
            .flat_map(|(_, colour)| [(Patch::Disc(6), colour), (Patch::Disc(4), ground)]),
    );
    let Some(&Piece { letter, shape, tint }) = cell.pieces.last() else { return patches };
    let face = PieceColours::of(tint).face;
    let parts = match shape {
        Shape::Token | Shape::Eater => vec![Patch::Disc(6)],
        Shape::Crate => vec![Patch::Block([2, 2, 12, 12])],
        Shape::Dot => vec![Patch::Disc(2)],
        Shape::Pellet => vec![Patch::Disc(4)],
        Shape::Ghost => vec![Patch::Disc(6), Patch::Block([2, 8, 12, 6])],
        Shape::Flat => vec![Patch::Block([2, 6, 12, 5])],
        Shape::Standing => vec![Patch::Block([6, 2, 4, 9])],
        Shape::Figure(figure) => {
            pixel_figures::picture(figure, 4).map_or(vec![Patch::Disc(6)], |rows| {
                let pixels = rows.iter().enumerate().flat_map(|(y, row)| {
                    (0..row.len()).filter(|&x| row[x] == b'#').map(move |x| (x, y))
                });
                pixels.map(|(x, y)| Patch::Block([1 + 2 * x, 1 + 2 * y, 2, 2])).collect()
            })
        }
    };
    patches.extend(parts.into_iter().map(|part| (part, face)));
    if matches!(shape, Shape::Token | Shape::Crate) && letter.is_alphanumeric() {
        patches.push((Patch::Letter(letter), palette::BLACK));
    } else if matches!(shape, Shape::Flat | Shape::Standing) {
        let covered = cell.pieces.iter().rev().skip(1).zip(12..CELL);
        patches
            .extend(covered.map(|(stone, y)| {
                (Patch::Block([2, y, 12, 1]), PieceColours::of(stone.tint).face)
            }));
    }
    patches
}

/// These need the feature `cli`.
impl Grid {
    /// The side of a cell in [`pixels`](Self::pixels).
    pub const CELL_PIXELS: usize = CELL;

    /// Red, green and blue for each pixel, row by row.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let width = self.width() * CELL;
        let mut pixels = vec![[0; 3]; width * self.height() * CELL];
        self.for_each_patch(|left, top, patch, colour| {
            let covers = |x: usize, y: usize| match *patch {
                Patch::Block([own_x, own_y, across, down]) => {
                    (own_x..own_x + across).contains(&x) && (own_y..own_y + down).contains(&y)
                }
                Patch::Disc(radius) => {
                    [x, y].map(|at| (2 * at + 1).abs_diff(CELL).pow(2)).iter().sum::<usize>()
                        <= 4 * radius * radius
                }
                Patch::Letter(_) => false,
            };
            let covered = (0..CELL)
                .flat_map(|y| (0..CELL).map(move |x| (x, y)))
                .filter(|&(x, y)| covers(x, y));
            covered.for_each(|(x, y)| pixels[(top + y) * width + left + x] = colour);
        });
        pixels
    }

    /// The same picture as an SVG element.
    pub fn svg(&self) -> String {
        let (width, height, middle) = (self.width() * CELL, self.height() * CELL, CELL / 2);
        let shown = (width * 3).min(480 * width / width.max(height).max(1));
        let mut text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{shown}" font-size="8" font-family="sans-serif" text-anchor="middle">"#
        );
        self.for_each_patch(|left, top, patch, [red, green, blue]| {
            let fill = format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##);
            // Writing to a string cannot fail.
            let _ = match *patch {
                Patch::Block([x, y, across, down]) => write!(text, r#"<rect x="{}" y="{}" width="{across}" height="{down}" shape-rendering="crispEdges" {fill}/>"#, left + x, top + y),
                Patch::Disc(radius) => write!(text, r#"<circle cx="{}" cy="{}" r="{radius}" {fill}/>"#, left + middle, top + middle),
                Patch::Letter(letter) => write!(text, r#"<text x="{}" y="{}" {fill}>{letter}</text>"#, left + middle, top + middle + 3),
            };
        });
        text + "</svg>"
    }

    fn for_each_patch(&self, mut draw: impl FnMut(usize, usize, &Patch, [u8; 3])) {
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                patches(cell).iter().for_each(|(patch, colour)| {
                    draw(column * CELL, row * CELL, patch, colour.rgb())
                });
            }
        }
    }
}
