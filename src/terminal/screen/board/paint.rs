//! One cell in colour, at any of the sizes that a cell can have.

use ratatui::style::Color;

use super::BoardPicture;
use super::canvas::CellCanvas;
use crate::game::{Button, Cell, Ground, Mark, Piece, Point, Shape};
use crate::report::diagram::sign;
use crate::report::palette::{self, screen_only};
use crate::report::pixel_figures;
use crate::terminal::screen::theme::{Paint, colour};

pub(super) fn cell(tile: &mut CellCanvas, board: &BoardPicture, point: Point) {
    let (cell, highlights) = (&board.grid.rows[point.row][point.column], &board.highlights);
    let facing = board.camera.facing;
    let Some(ground) = ground_colour(cell, point, board, tile.rows()) else { return };
    let has_cursor = highlights.cursor == Some(point);
    tile.fill(if has_cursor && tile.rows() == 1 {
        Color::Indexed(screen_only::CURSOR)
    } else {
        ground
    });
    match cell.pieces.last() {
        Some(top) if matches!(top.shape, Shape::Flat | Shape::Standing) => {
            stack(tile, &cell.pieces)
        }
        Some(top) if tile.rows() == 1 => small_piece(tile, *top, cell.ground, facing),
        Some(top) => large_piece(tile, *top, cell.ground, facing),
        None if highlights.targets.contains(&point) => {
            tile.write("●", Color::Indexed(screen_only::TARGET_DOT))
        }
        None => ground_sign(tile, board, point),
    }
    if cell.ground == Ground::Goal
        && !board.is_pointed_at
        && cell.pieces.last().is_some_and(|top| top.shape == Shape::Token)
    {
        tile.letter(tile.width - 1, '◆', colour(palette::GOAL));
    }
    if cell.mark == Some(Mark::Blocker) {
        tile.letter(tile.width - 1, '✕', colour(palette::CHECK));
    }
    if let Some(mark @ (Mark::Paused | Mark::Terminated)) = cell.mark {
        tile.letter(tile.width - 1, sign(mark), colour(palette::WHITE));
    }
    if has_cursor && tile.rows() > 1 {
        let (right, bottom) = (tile.width - 1, tile.height - 1);
        let reach = u16::from(tile.rows() > 2);
        tile.paint(Color::Indexed(screen_only::CURSOR), |x, y| {
            x.min(right - x) + y.min(bottom - y) <= reach
        });
    }
}

fn ground_colour(cell: &Cell, point: Point, board: &BoardPicture, rows: u16) -> Option<Color> {
    let highlights = &board.highlights;
    let shade = match cell.ground {
        Ground::Light => 0,
        Ground::Dark => 1,
        _ => (point.row + point.column + 1) % 2,
    };
    let is_target = highlights.targets.contains(&point) && !cell.pieces.is_empty();
    Some(match (cell.ground, cell.mark) {
        (Ground::Void, _) => return None,
        _ if highlights.picked.contains(&point) => Color::Indexed(screen_only::PICKED),
        _ if is_target => Color::Indexed(screen_only::TARGET[shade]),
        (_, Some(Mark::Check)) => colour(palette::CHECK),
        (_, Some(Mark::Winning)) => colour(palette::WINNING),
        (_, Some(Mark::Paused | Mark::Terminated)) => colour(palette::HALTED),
        (Ground::Goal, _) if board.is_pointed_at => colour(palette::CENTRE),
        _ if highlights.last_move.contains(&point) => {
            Color::Indexed([palette::LAST_MOVE.terminal, screen_only::DARK_LAST_MOVE][shade])
        }
        (Ground::Light | Ground::Dark, _) => {
            colour([palette::LIGHT_SQUARE, palette::DARK_SQUARE][shade])
        }
        (Ground::Zone, _) => colour([palette::LIGHT_ZONE, palette::DARK_ZONE][shade]),
        (Ground::Wall, _) => colour(palette::WALL),
        // Small chequers would drown a maze's dots.
        _ if rows == 1 => colour(palette::DARK_FLOOR),
        (Ground::Floor | Ground::Goal | Ground::Departure | Ground::Arrival, _) => {
            colour([palette::LIGHT_FLOOR, palette::DARK_FLOOR][shade])
        }
    })
}

/// The sign of an empty cell that is more than floor.
fn ground_sign(tile: &mut CellCanvas, board: &BoardPicture, point: Point) {
    let ground = board.grid.rows[point.row][point.column].ground;
    let (ink, sign) = match ground {
        Ground::Goal => (colour(palette::GOAL), "◆"),
        Ground::Departure => (colour(palette::DEPARTURE), "◎"),
        Ground::Arrival => (colour(palette::ARRIVAL), "○"),
        _ => return,
    };

    match ground {
        _ if tile.rows() < 3 => tile.write(&board.portal_text(point, sign, tile.width), ink),
        Ground::Goal => tile.shape(ink, tile.rows() / 2, |x, y| x.abs() + y.abs() < 1.0),
        _ => {
            tile.shape(ink, 1, |x, y| (0.6..1.05).contains(&x.hypot(y)));
            tile.write(&board.portal_text(point, "", tile.width / 2), ink);
        }
    }
}

/// A piece in a cell that is one row high.
fn small_piece(tile: &mut CellCanvas, piece: Piece, ground: Ground, facing: Button) {
    let paint = Paint::of(piece.tint);
    let (block, text) = match piece.shape {
        Shape::Figure(figure) => (None, figure.to_string()),
        Shape::Dot => (None, "·".into()),
        Shape::Pellet => (None, "●".into()),
        Shape::Crate => {
            let text =
                if piece.letter.is_alphanumeric() { piece.letter.into() } else { "[]".into() };
            (Some(if ground == Ground::Goal { colour(palette::GOAL) } else { paint.face }), text)
        }
        Shape::Ghost => (Some(paint.face), "°°".into()),
        Shape::Eater => {
            let mouth = match facing {
                Button::Left => "> ",
                Button::Up => "\\/",
                Button::Down => "/\\",
                _ => " <",
            };
            (Some(paint.face), mouth.into())
        }
        Shape::Token | Shape::Flat | Shape::Standing => (None, piece.letter.into()),
    };
    block.into_iter().for_each(|colour| tile.fill(colour));
    tile.write(&text, if block.is_some() { paint.ink } else { paint.face });
}

fn large_piece(tile: &mut CellCanvas, piece: Piece, ground: Ground, facing: Button) {
    let paint = Paint::of(piece.tint);
    let inset = u16::from(tile.rows() > 2);
    let is_in_disc = |x: f32, y: f32| x.hypot(y) < 1.05;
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
            is_in_disc(x, y) && aside.abs() > 0.75 * ahead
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
    tile.paint(colour, |x, y| pixel(x, y) == Some(b'#'));
}

fn ghost(tile: &mut CellCanvas, paint: Paint) {
    let inset = u16::from(tile.rows() > 3);
    let (hem, middle, right) = (tile.height - inset - 1, tile.width / 2, tile.width - inset);
    tile.paint(paint.face, |x, y| {
        let is_shoulder = y == inset && (x == inset || x == right - 1);
        let is_gap = y == hem && (x + inset) % 2 == 1;
        (inset..right).contains(&x) && (inset..=hem).contains(&y) && !is_shoulder && !is_gap
    });
    if tile.rows() == 2 {
        return tile.write("° °", paint.ink);
    }
    let (eye_row, apart) = (tile.rows() - 1, if tile.rows() > 4 { 2 } else { 1 });
    tile.paint(paint.ink, |x, y| y == eye_row && x.abs_diff(middle) == apart);
}

/// Stones: the top one with the height of the stack on it, over the edges of the lowest ones.
fn stack(tile: &mut CellCanvas, stones: &[Piece]) {
    let Some((top, covered)) = stones.split_last() else { return };
    let (paint, rows, is_flat) = (Paint::of(top.tint), tile.rows(), top.shape == Shape::Flat);
    let count = if covered.is_empty() { String::new() } else { stones.len().to_string() };
    if rows == 1 {
        return tile.write(&format!("{}{count}", if is_flat { '▬' } else { '▮' }), paint.face);
    }
    let thickness = if rows > 3 { 2 } else { 1 };
    let edges = covered.len().min(thickness.into()) as u16;
    let floor = (tile.height - 1).max(4);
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
