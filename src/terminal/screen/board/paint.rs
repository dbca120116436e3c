//! One cell in colour, at any of the sizes that a cell can have.

use ratatui::style::Color;

use super::BoardPicture;
use super::canvas::CellCanvas;
use crate::game::{Button, Cell, Ground, Mark, Piece, Point, Shape};
use crate::report::diagram::sign;
use crate::report::palette::{self, Colour, screen_only};
use crate::report::pixel_figures;
use crate::terminal::screen::theme::{Paint, colour};

/// A little over 1, so that a disc of few pixels looks round.
const DISC_RADIUS: f32 = 1.05;
const RING_HOLE: f32 = 0.6;
/// How wide a mouth opens, for each step ahead.
const MOUTH_SLOPE: f32 = 0.75;

pub(super) fn cell(tile: &mut CellCanvas, board: &BoardPicture, point: Point) {
    let cell = board.cell(point);
    let Some(ground) = ground_colour(board, point, tile.rows()) else { return };
    let has_cursor = board.highlights.cursor == Some(point);
    let is_small = tile.rows() == 1;
    tile.fill(if has_cursor && is_small { Color::Indexed(screen_only::CURSOR) } else { ground });
    let facing = board.camera.facing;
    match cell.pieces.last() {
        Some(top) if matches!(top.shape, Shape::Flat | Shape::Standing) => {
            stack(tile, &cell.pieces);
        }
        Some(top) if is_small => small_piece(tile, *top, cell.ground, facing),
        Some(top) => large_piece(tile, *top, cell.ground, facing),
        None if board.highlights.targets.contains(&point) => {
            tile.write("●", Color::Indexed(screen_only::TARGET_DOT));
        }
        None => ground_sign(tile, board, point),
    }
    side_signs(tile, cell, board);
    if has_cursor && !is_small {
        cursor_corners(tile);
    }
}

/// The signs at the right edge: a goal that a player covers, and a mark.
fn side_signs(tile: &mut CellCanvas, cell: &Cell, board: &BoardPicture) {
    let right = tile.width - 1;
    let has_token = cell.pieces.last().is_some_and(|top| top.shape == Shape::Token);
    if cell.ground == Ground::Goal && has_token && !board.is_pointed_at {
        tile.letter(right, '◆', colour(palette::GOAL));
    }
    match cell.mark {
        Some(Mark::Blocker) => tile.letter(right, '✕', colour(palette::CHECK)),
        Some(mark @ (Mark::Paused | Mark::Terminated)) => {
            tile.letter(right, sign(mark), colour(palette::WHITE));
        }
        _ => {}
    }
}

fn cursor_corners(tile: &mut CellCanvas) {
    let right = tile.width - 1;
    let bottom = tile.height - 1;
    let reach = u16::from(tile.rows() > 2);
    let is_near_corner = |x: u16, y: u16| x.min(right - x) + y.min(bottom - y) <= reach;
    tile.paint(Color::Indexed(screen_only::CURSOR), is_near_corner);
}

/// `None` outside the board. The cell is so many `rows` high.
fn ground_colour(board: &BoardPicture, point: Point, rows: u16) -> Option<Color> {
    let cell = board.cell(point);
    let highlights = &board.highlights;
    let is_light = match cell.ground {
        Ground::Light => true,
        Ground::Dark => false,
        _ => (point.row + point.column) % 2 == 1,
    };
    let shaded = |[light, dark]: [u8; 2]| Color::Indexed(if is_light { light } else { dark });
    let chequered = |light: Colour, dark: Colour| shaded([light.terminal, dark.terminal]);
    let is_target = highlights.targets.contains(&point) && !cell.pieces.is_empty();
    Some(match (cell.ground, cell.mark) {
        (Ground::Void, _) => return None,
        _ if highlights.picked.contains(&point) => Color::Indexed(screen_only::PICKED),
        _ if is_target => shaded(screen_only::TARGET),
        (_, Some(Mark::Check)) => colour(palette::CHECK),
        (_, Some(Mark::Winning)) => colour(palette::WINNING),
        (_, Some(Mark::Paused | Mark::Terminated)) => colour(palette::HALTED),
        (Ground::Goal, _) if board.is_pointed_at => colour(palette::CENTRE),
        _ if highlights.last_move.contains(&point) => {
            shaded([palette::LAST_MOVE.terminal, screen_only::DARK_LAST_MOVE])
        }
        (Ground::Light | Ground::Dark, _) => chequered(palette::LIGHT_SQUARE, palette::DARK_SQUARE),
        (Ground::Zone, _) => chequered(palette::LIGHT_ZONE, palette::DARK_ZONE),
        (Ground::Wall, _) => colour(palette::WALL),
        // Small chequers would drown a maze's dots.
        _ if rows == 1 => colour(palette::DARK_FLOOR),
        (Ground::Floor | Ground::Goal | Ground::Departure | Ground::Arrival, _) => {
            chequered(palette::LIGHT_FLOOR, palette::DARK_FLOOR)
        }
    })
}

/// The sign of an empty cell that is more than floor.
fn ground_sign(tile: &mut CellCanvas, board: &BoardPicture, point: Point) {
    let ground = board.cell(point).ground;
    let (ink, sign) = match ground {
        Ground::Goal => (colour(palette::GOAL), "◆"),
        Ground::Departure => (colour(palette::DEPARTURE), "◎"),
        Ground::Arrival => (colour(palette::ARRIVAL), "○"),
        _ => return,
    };
    if tile.rows() < 3 {
        tile.write(&board.portal_text(point, sign, tile.width), ink);
    } else if ground == Ground::Goal {
        let is_in_diamond = |x: f32, y: f32| x.abs() + y.abs() < 1.0;
        tile.shape(ink, tile.rows() / 2, is_in_diamond);
    } else {
        let is_on_ring = |x: f32, y: f32| (RING_HOLE..DISC_RADIUS).contains(&x.hypot(y));
        tile.shape(ink, 1, is_on_ring);
        tile.write(&board.portal_text(point, "", tile.width / 2), ink);
    }
}

/// A piece in a cell that is one row high.
fn small_piece(tile: &mut CellCanvas, piece: Piece, ground: Ground, facing: Button) {
    let paint = Paint::of(piece.tint);
    let letter = piece.letter.to_string();
    let mut write_on = |block: Color, text: &str| {
        tile.fill(block);
        tile.write(text, paint.ink);
    };
    match piece.shape {
        Shape::Crate => {
            let block = if ground == Ground::Goal { colour(palette::GOAL) } else { paint.face };
            write_on(block, if piece.letter.is_alphanumeric() { &letter } else { "[]" });
        }
        Shape::Ghost => write_on(paint.face, "°°"),
        Shape::Eater => write_on(paint.face, small_mouth(facing)),
        Shape::Figure(figure) => tile.write(&figure.to_string(), paint.face),
        Shape::Dot => tile.write("·", paint.face),
        Shape::Pellet => tile.write("●", paint.face),
        Shape::Token | Shape::Flat | Shape::Standing => tile.write(&letter, paint.face),
    }
}

fn small_mouth(facing: Button) -> &'static str {
    match facing {
        Button::Left => "> ",
        Button::Up => "\\/",
        Button::Down => "/\\",
        _ => " <",
    }
}

fn large_piece(tile: &mut CellCanvas, piece: Piece, ground: Ground, facing: Button) {
    let paint = Paint::of(piece.tint);
    let inset = u16::from(tile.rows() > 2);
    let is_in_disc = |x: f32, y: f32| x.hypot(y) < DISC_RADIUS;
    match piece.shape {
        Shape::Figure(character) => figure(tile, character, paint.face),
        Shape::Token => tile.shape(paint.face, inset, is_in_disc),
        Shape::Crate => {
            let edge = if ground == Ground::Goal { colour(palette::GOAL) } else { paint.edge };
            tile.shape(edge, inset, |_, _| true);
            tile.shape(paint.face, inset + 1, |_, _| true);
        }
        Shape::Dot => tile.write(if tile.rows() > 2 { "●" } else { "•" }, paint.face),
        Shape::Pellet if tile.rows() == 2 => tile.write("●", paint.face),
        Shape::Pellet => tile.shape(paint.face, tile.rows().div_ceil(2), is_in_disc),
        Shape::Eater => tile.shape(paint.face, u16::from(tile.rows() > 3), |x, y| {
            let (ahead, aside) = match facing {
                Button::Left => (-x, y),
                Button::Up => (-y, x),
                Button::Down => (y, x),
                _ => (x, y),
            };
            is_in_disc(x, y) && aside.abs() > MOUTH_SLOPE * ahead
        }),
        Shape::Ghost => ghost(tile, paint),
        Shape::Flat | Shape::Standing => stack(tile, &[piece]),
    }
    if matches!(piece.shape, Shape::Token | Shape::Crate) && piece.letter.is_alphanumeric() {
        tile.write(&piece.letter.to_string(), paint.ink);
    }
}

fn figure(tile: &mut CellCanvas, character: char, colour: Color) {
    let Some(picture) = pixel_figures::picture(character, tile.rows()) else {
        return tile.write(&character.to_string(), colour);
    };
    let pixel = |x: u16, y: u16| {
        let row = picture.get(usize::from(y.checked_sub(1)?))?;
        row.get(usize::from(x.checked_sub(1)?)).copied()
    };
    tile.paint(colour, |x, y| pixel(x, y) == Some(pixel_figures::INK));
}

fn ghost(tile: &mut CellCanvas, paint: Paint) {
    let inset = u16::from(tile.rows() > 3);
    let hem = tile.height - inset - 1;
    let right = tile.width - inset;
    tile.paint(paint.face, |x, y| {
        let is_shoulder = y == inset && (x == inset || x == right - 1);
        let is_gap = y == hem && (x + inset) % 2 == 1;
        (inset..right).contains(&x) && (inset..=hem).contains(&y) && !is_shoulder && !is_gap
    });
    if tile.rows() == 2 {
        return tile.write("° °", paint.ink);
    }
    let eye_row = tile.rows() - 1;
    let middle = tile.width / 2;
    let apart = if tile.rows() > 4 { 2 } else { 1 };
    tile.paint(paint.ink, |x, y| y == eye_row && x.abs_diff(middle) == apart);
}

/// Stones: the top one with the height of the stack on it, over the edges of the lowest ones.
fn stack(tile: &mut CellCanvas, stones: &[Piece]) {
    let Some((top, covered)) = stones.split_last() else { return };
    let paint = Paint::of(top.tint);
    let rows = tile.rows();
    let is_flat = top.shape == Shape::Flat;
    let count = if covered.is_empty() { String::new() } else { stones.len().to_string() };
    if rows == 1 {
        return tile.write(&format!("{}{count}", if is_flat { '▬' } else { '▮' }), paint.face);
    }
    let thickness = if rows > 3 { 2 } else { 1 };
    let edges = covered.len().min(thickness.into()) as u16;
    let floor = (tile.height - 1).max(4);
    // The row of pixels under the top stone.
    let base = (rows + thickness + edges).min(floor) - edges;
    let inset = if rows > 4 { 2 } else { 1 };
    for (level, stone) in (0..edges).zip(covered) {
        let row = base + edges - 1 - level;
        let paint = Paint::of(stone.tint);
        tile.band(if row == base { paint.edge } else { paint.face }, inset, row..row + 1);
    }
    if is_flat {
        tile.band(paint.face, inset, base - 2 * thickness..base);
    } else {
        let foot = if covered.is_empty() { floor } else { base };
        tile.band(paint.face, tile.width / 2 + 1 - thickness, u16::from(rows > 2)..foot);
    }
    tile.write(&count, paint.ink);
}
