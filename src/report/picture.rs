//! A grid as a still picture: in pixels for a video, or as SVG for a notebook.

use super::palette::{self, Colour, PieceColours};
use super::pixel_figures;
use crate::game::{Cell, Grid, Ground, Mark, Piece, Shape};

/// The side of a cell, in pixels.
const CELL: usize = 16;
/// The radius of a piece that fills its cell.
const PIECE_RADIUS: usize = 6;
/// The line of pixels at which the covered stones of a stack begin.
const COVERED_STONES_TOP: usize = 12;
/// An SVG is shown this many times as large as its pixels, as far as its longest side allows.
const SVG_ZOOM: usize = 3;
const SVG_LONGEST_SIDE: usize = 480;
/// How far below the middle of its cell a letter stands.
const BASELINE_DROP: usize = 3;

/// Part of a cell's picture, in pixels from the cell's corner.
#[derive(Clone, Copy)]
enum Form {
    Block {
        left: usize,
        top: usize,
        width: usize,
        height: usize,
    },
    /// Around the middle.
    Disc {
        radius: usize,
    },
    /// Only SVG has letters.
    Letter(char),
}

const fn block(left: usize, top: usize, width: usize, height: usize) -> Form {
    Form::Block { left, top, width, height }
}

const fn disc(radius: usize) -> Form {
    Form::Disc { radius }
}

impl Form {
    fn covers(self, x: usize, y: usize) -> bool {
        match self {
            Self::Block { left, top, width, height } => {
                (left..left + width).contains(&x) && (top..top + height).contains(&y)
            }
            Self::Disc { radius } => {
                // In half pixels, from the middle of the cell to the middle of a pixel.
                let distance = |at: usize| (2 * at + 1).abs_diff(CELL);
                distance(x).pow(2) + distance(y).pow(2) <= (2 * radius).pow(2)
            }
            Self::Letter(_) => false,
        }
    }
}

struct Patch {
    form: Form,
    colour: Colour,
}

/// The top left pixel of a cell.
#[derive(Clone, Copy)]
struct Corner {
    x: usize,
    y: usize,
}

impl Patch {
    fn svg(&self, corner: Corner) -> String {
        let [red, green, blue] = self.colour.rgb();
        let fill = format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##);
        let middle_x = corner.x + CELL / 2;
        let middle_y = corner.y + CELL / 2;
        match self.form {
            Form::Block { left, top, width, height } => {
                let place = format!(r#"x="{}" y="{}""#, corner.x + left, corner.y + top);
                let size = format!(r#"width="{width}" height="{height}""#);
                format!(r#"<rect {place} {size} shape-rendering="crispEdges" {fill}/>"#)
            }
            Form::Disc { radius } => {
                format!(r#"<circle cx="{middle_x}" cy="{middle_y}" r="{radius}" {fill}/>"#)
            }
            Form::Letter(letter) => {
                let baseline = middle_y + BASELINE_DROP;
                format!(r#"<text x="{middle_x}" y="{baseline}" {fill}>{letter}</text>"#)
            }
        }
    }
}

/// The picture of a cell, from the bottom layer up.
fn patches(cell: &Cell) -> Vec<Patch> {
    let mut patches = ground_patches(cell);
    let Some((&Piece { letter, shape, tint }, covered)) = cell.pieces.split_last() else {
        return patches;
    };
    let colour = PieceColours::of(tint).face;
    patches.extend(forms(shape).into_iter().map(|form| Patch { form, colour }));
    match shape {
        Shape::Token | Shape::Crate if letter.is_alphanumeric() => {
            patches.push(Patch { form: Form::Letter(letter), colour: palette::BLACK });
        }
        Shape::Flat | Shape::Standing => {
            for (stone, y) in covered.iter().rev().zip(COVERED_STONES_TOP..CELL) {
                let colour = PieceColours::of(stone.tint).face;
                patches.push(Patch { form: block(2, y, 12, 1), colour });
            }
        }
        _ => {}
    }
    patches
}

fn ground_patches(cell: &Cell) -> Vec<Patch> {
    let ground = ground_colour(cell);
    let whole = Patch { form: block(0, 0, CELL, CELL), colour: ground };
    let ring = match cell.ground {
        Ground::Departure => palette::DEPARTURE,
        Ground::Arrival => palette::ARRIVAL,
        _ => return vec![whole],
    };
    let outside = Patch { form: disc(PIECE_RADIUS), colour: ring };
    let hole = Patch { form: disc(4), colour: ground };
    vec![whole, outside, hole]
}

fn ground_colour(cell: &Cell) -> Colour {
    match (cell.mark, cell.ground) {
        (Some(Mark::Check), _) => palette::CHECK,
        (Some(Mark::Winning), _) => palette::WINNING,
        (_, Ground::Void) => palette::BLACK,
        (_, Ground::Wall) => palette::WALL,
        (_, Ground::Light) => palette::LIGHT_SQUARE,
        (_, Ground::Dark) => palette::DARK_SQUARE,
        (_, Ground::Zone) => palette::LIGHT_ZONE,
        (_, Ground::Goal) => palette::CENTRE,
        (_, Ground::Floor | Ground::Departure | Ground::Arrival) => palette::LIGHT_FLOOR,
    }
}

fn forms(shape: Shape) -> Vec<Form> {
    match shape {
        Shape::Token | Shape::Eater => vec![disc(PIECE_RADIUS)],
        Shape::Crate => vec![block(2, 2, 12, 12)],
        Shape::Dot => vec![disc(2)],
        Shape::Pellet => vec![disc(4)],
        Shape::Ghost => vec![disc(PIECE_RADIUS), block(2, 8, 12, 6)],
        Shape::Flat => vec![block(2, 6, 12, 5)],
        Shape::Standing => vec![block(6, 2, 4, 9)],
        Shape::Figure(figure) => figure_forms(figure),
    }
}

/// The figure's small picture at twice its size, or a disc if it has none.
fn figure_forms(figure: char) -> Vec<Form> {
    let Some(rows) = pixel_figures::picture(figure, pixel_figures::SMALL_CELL_ROWS) else {
        return vec![disc(PIECE_RADIUS)];
    };
    let mut forms = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| row[x] == pixel_figures::INK) {
            forms.push(block(1 + 2 * x, 1 + 2 * y, 2, 2));
        }
    }
    forms
}

impl Grid {
    /// The side of a cell in [`pixels`](Self::pixels).
    pub const CELL_PIXELS: usize = CELL;

    /// Red, green and blue for each pixel, row by row.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let width = self.width() * CELL;
        let mut pixels = vec![[0; 3]; width * self.height() * CELL];
        self.for_each_patch(|corner, patch| {
            let colour = patch.colour.rgb();
            for y in 0..CELL {
                for x in (0..CELL).filter(|&x| patch.form.covers(x, y)) {
                    pixels[(corner.y + y) * width + corner.x + x] = colour;
                }
            }
        });
        pixels
    }

    /// The same picture as an SVG element.
    pub fn svg(&self) -> String {
        let width = self.width() * CELL;
        let height = self.height() * CELL;
        let longest_side = width.max(height).max(1);
        let shown_width = (width * SVG_ZOOM).min(SVG_LONGEST_SIDE * width / longest_side);
        let size = format!(r#"viewBox="0 0 {width} {height}" width="{shown_width}""#);
        let font = r#"font-size="8" font-family="sans-serif" text-anchor="middle""#;
        let mut text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>"#);
        self.for_each_patch(|corner, patch| text += &patch.svg(corner));
        text + "</svg>"
    }

    fn for_each_patch(&self, mut draw: impl FnMut(Corner, &Patch)) {
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                for patch in patches(cell) {
                    draw(Corner { x: column * CELL, y: row * CELL }, &patch);
                }
            }
        }
    }
}
