//! One frame as the coloured lines of a tile.

use crossterm::style::{Color, ContentStyle, Stylize};

use super::lanes::{Lane, LaneMark, lanes, rejection_lines};
use super::layout::{STATUS_GAP, Size, TileLayout};
use crate::game::{Cell, Grid, Ground, Outcome, Shape, Tint};
use crate::replay::{AnyFrame, FileId};
use crate::report::palette::{self, Colour, PieceColours};
use crate::support::text::wrap_phrases;

/// A file's letter and a space.
const LANE_LABEL: usize = 2;

/// Some text in one style.
#[derive(Clone)]
struct Span {
    text: String,
    style: ContentStyle,
}

fn span(text: impl Into<String>, style: ContentStyle) -> Span {
    Span { text: text.into(), style }
}

type Line = Vec<Span>;

/// Exactly as many lines and columns as the layout's size has.
pub(super) fn tile(frame: &AnyFrame, layout: &TileLayout, coloured: bool) -> Vec<String> {
    let Size { width, height } = layout.size;
    let steps = (frame.recent_steps)();
    let mut lines = vec![title(frame)];
    lines.extend(board_with_status(&frame.game.grid(), layout));
    for lane in lanes(&steps, layout, width.saturating_sub(LANE_LABEL)) {
        lines.push(lane_line(lane));
    }
    for text in rejection_lines(&steps, frame.actions, width) {
        lines.push(vec![span(text, in_colour(palette::TROUBLE))]);
    }
    lines.resize(height, Line::new());
    lines.into_iter().map(|line| fitted(line, width, coloured)).collect()
}

/// `line`, cut or padded to `width`.
fn fitted(line: Line, width: usize, coloured: bool) -> String {
    let mut fitted = String::new();
    let mut left = width;
    for Span { text, style } in line {
        let text: String = text.chars().take(left).collect();
        left -= text.chars().count();
        let shown = if coloured { style.apply(text).to_string() } else { text };
        fitted += &shown;
    }
    fitted + &" ".repeat(left)
}

fn title(frame: &AnyFrame) -> Line {
    let outcome = frame.ending.map(|ending| ending.outcome());
    let state = match outcome {
        Some(outcome) => outcome.to_string(),
        None => format!("step {}", frame.actions),
    };
    let style = match outcome {
        None | Some(Outcome::Unfinished | Outcome::Draw) => ContentStyle::new(),
        Some(Outcome::Lost) => in_colour(palette::TROUBLE),
        Some(_) => in_colour(palette::ACCENT),
    };
    vec![span(format!("game {}: {state}", frame.index), style.bold())]
}

fn board_with_status(grid: &Grid, layout: &TileLayout) -> Vec<Line> {
    let mut lines = Vec::new();
    for row in &grid.rows {
        for line in 0..layout.cell.height {
            lines.push(row.iter().map(|cell| cell_span(cell, line, layout.cell)).collect::<Line>());
        }
    }
    let gap = " ".repeat(STATUS_GAP);
    let dim = ContentStyle::new().dim();
    if layout.status_lines == 0 {
        for (line, phrase) in lines.iter_mut().zip(&grid.status) {
            line.push(span(format!("{gap}{phrase}"), dim));
        }
    } else {
        let mut status = wrap_phrases(&grid.status, &gap, layout.size.width);
        status.resize(layout.status_lines, String::new());
        lines.extend(status.into_iter().map(|text| vec![span(text, dim)]));
    }
    lines
}

/// One `line` of a cell of this `size`. A wall fills its cell with its letter, and a player in a
/// large cell with its colour.
fn cell_span(cell: &Cell, line: usize, size: Size) -> Span {
    let middle = (size.width - 1) / 2;
    let has_letter = |column| cell.ground == Ground::Wall || (line == 0 && column == middle);
    let letter = |column| if has_letter(column) { cell.top_letter() } else { ' ' };
    let is_token = cell.pieces.last().is_some_and(|top| top.shape == Shape::Token);
    let style = if is_token && size.height > 1 { style(cell).reverse() } else { style(cell) };
    Span { text: (0..size.width).map(letter).collect(), style }
}

fn lane_line(Lane { file, marks }: Lane) -> Line {
    let plain = ContentStyle::new();
    let label = file.map_or(' ', FileId::letter);
    let mut line = vec![span(format!("{label:LANE_LABEL$}"), plain.bold())];
    for mark in marks {
        let style = match mark {
            LaneMark::Idle => plain.dim(),
            LaneMark::Taken(_) => plain,
            LaneMark::Rejected => in_colour(palette::TROUBLE).bold(),
        };
        line.push(span(mark.letter(), style));
    }
    line
}

fn in_colour(colour: Colour) -> ContentStyle {
    ContentStyle::new().with(Color::AnsiValue(colour.terminal))
}

/// Tiles keep the terminal's background, so they take the shades that show on a light one too.
fn style(cell: &Cell) -> ContentStyle {
    let plain = ContentStyle::new();
    let Some(piece) = cell.pieces.last() else {
        return match cell.ground {
            Ground::Wall => in_colour(palette::QUIET).on(Color::AnsiValue(palette::WALL.terminal)),
            Ground::Goal => in_colour(palette::WARNING),
            Ground::Zone => in_colour(palette::DARK_ZONE),
            Ground::Departure => in_colour(palette::DEPARTURE),
            Ground::Arrival => in_colour(palette::ARRIVAL),
            Ground::Void | Ground::Floor | Ground::Light | Ground::Dark => plain.dim(),
        };
    };
    let edge = |tint| plain.with(Color::AnsiValue(PieceColours::of(tint).terminal_edge)).bold();
    let tinted = match piece.tint {
        Tint::White => plain.bold(),
        Tint::Neutral => plain,
        // Black would vanish on a dark terminal.
        Tint::Black => edge(Tint::Owner(1)),
        tint => edge(tint),
    };
    let is_home = piece.shape == Shape::Crate && cell.ground == Ground::Goal;
    if is_home { tinted.reverse() } else { tinted }
}
