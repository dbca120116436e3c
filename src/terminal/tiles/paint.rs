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

/// Pieces of text, each with its style.
type Line = Vec<(String, ContentStyle)>;

/// Exactly as many lines and columns as the layout's size has.
pub(super) fn tile(frame: &AnyFrame, layout: &TileLayout, coloured: bool) -> Vec<String> {
    let (grid, steps, plain) = (frame.game.grid(), (frame.recent_steps)(), ContentStyle::new());
    let Size { width, height } = layout.size;
    let mut lines = board(&grid, layout.cell);
    let gap = " ".repeat(STATUS_GAP);
    if layout.status_lines == 0 {
        let beside = lines.iter_mut().zip(&grid.status);
        beside.for_each(|(line, phrase)| line.push((format!("{gap}{phrase}"), plain.dim())));
    } else {
        let mut status = wrap_phrases(&grid.status, &gap, width);
        status.resize(layout.status_lines, String::new());
        lines.extend(status.into_iter().map(|text| vec![(text, plain.dim())]));
    }
    lines.insert(0, title(frame));
    lines.extend(lanes(&steps, layout, width.saturating_sub(LANE_LABEL)).into_iter().map(lane));
    let rejections = rejection_lines(&steps, frame.actions, width);
    lines.extend(rejections.into_iter().map(|text| vec![(text, in_colour(palette::TROUBLE))]));
    lines.resize(height, Line::new());
    lines.into_iter().map(|line| fitted(line, width, coloured)).collect()
}

fn fitted(line: Line, width: usize, coloured: bool) -> String {
    let (mut fitted, mut left) = (String::new(), width);
    for (text, style) in line {
        let text: String = text.chars().take(left).collect();
        left -= text.chars().count();
        fitted += &if coloured { style.apply(text).to_string() } else { text };
    }
    fitted + &" ".repeat(left)
}

fn title(frame: &AnyFrame) -> Line {
    let plain = ContentStyle::new();
    let (title, style) = match frame.ending.map(|ending| ending.outcome()) {
        None => (format!("step {}", frame.actions), plain),
        Some(outcome @ (Outcome::Unfinished | Outcome::Draw)) => (outcome.to_string(), plain),
        Some(outcome @ Outcome::Lost) => (outcome.to_string(), in_colour(palette::TROUBLE)),
        Some(outcome) => (outcome.to_string(), in_colour(palette::ACCENT)),
    };
    vec![(format!("game {}: {title}", frame.index), style.bold())]
}

fn board(grid: &Grid, size: Size) -> Vec<Line> {
    let part = |cell: &Cell, line: usize| {
        // A wall fills its cell with its letter, and a player in a large cell with its colour.
        let has_letter =
            |column| cell.ground == Ground::Wall || line == 0 && column == (size.width - 1) / 2;
        let letter = |column| if has_letter(column) { cell.top_letter() } else { ' ' };
        let is_tall_token =
            size.height > 1 && cell.pieces.last().is_some_and(|it| it.shape == Shape::Token);
        let style = if is_tall_token { style(cell).reverse() } else { style(cell) };
        ((0..size.width).map(letter).collect(), style)
    };
    let lines = grid.rows.iter().flat_map(|row| (0..size.height).map(move |line| (row, line)));
    lines.map(|(row, line)| row.iter().map(|cell| part(cell, line)).collect()).collect()
}

fn lane(Lane { file, marks }: Lane) -> Line {
    let plain = ContentStyle::new();
    let styled = |mark: LaneMark| match mark {
        LaneMark::Idle => plain.dim(),
        LaneMark::Taken(_) => plain,
        LaneMark::Rejected => in_colour(palette::TROUBLE).bold(),
    };
    let label = (format!("{:LANE_LABEL$}", file.map_or(' ', FileId::letter)), plain.bold());
    [label]
        .into_iter()
        .chain(marks.into_iter().map(|mark| (mark.letter().into(), styled(mark))))
        .collect()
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
