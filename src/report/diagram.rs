//! A grid in plain text, with its labels, whole stacks, marks and status.

use std::fmt;

use crate::game::{Cell, Grid, Mark};

/// The letters of a cell: its pieces from the bottom up, or else its own.
pub(crate) fn letters(cell: &Cell) -> String {
    match cell.pieces.as_slice() {
        [] => cell.letter.into(),
        pieces => pieces.iter().map(|piece| piece.letter).collect(),
    }
}

/// Its [`letters`] and the sign of its mark.
pub(crate) fn spelt(cell: &Cell) -> String {
    let mut text = letters(cell);
    if let Some(mark) = cell.mark {
        text.push(sign(mark));
    }
    text
}

/// The sign that follows a marked cell.
pub(crate) fn sign(mark: Mark) -> char {
    match mark {
        Mark::Check => '+',
        Mark::Paused => '~',
        Mark::Terminated => '!',
        Mark::Winning => '=',
        Mark::Blocker => 'x',
    }
}

fn meaning(mark: Mark) -> &'static str {
    match mark {
        Mark::Check => "in check",
        Mark::Paused => "paused",
        Mark::Terminated => "terminated",
        Mark::Winning => "the winning line",
        Mark::Blocker => "in the way",
    }
}

/// The board and then its status, each line with its ending.
pub(crate) fn diagram(grid: &Grid) -> String {
    let has_room_for_signs = !grid.column_labels.is_empty() || !grid.row_labels.is_empty();
    let mut lines = if has_room_for_signs {
        labelled_rows(grid)
    } else {
        grid.rows.iter().map(|row| row.iter().map(Cell::top_letter).collect()).collect()
    };
    lines.extend(grid.status.iter().cloned());
    if has_room_for_signs && let Some(legend) = legend(grid) {
        lines.push(format!("Marks: {legend}"));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// As the line console prints it.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(diagram(self).trim_end())
    }
}

/// What the signs on the board mean, if it has any.
pub(crate) fn legend(grid: &Grid) -> Option<String> {
    let mut marks: Vec<Mark> = grid.rows.iter().flatten().filter_map(|cell| cell.mark).collect();
    if marks.is_empty() {
        return None;
    }
    marks.sort_unstable_by_key(|&mark| sign(mark));
    marks.dedup();
    let entries: Vec<String> =
        marks.into_iter().map(|mark| format!("{} {}", sign(mark), meaning(mark))).collect();
    Some(entries.join(", "))
}

fn labelled_rows(grid: &Grid) -> Vec<String> {
    let widest = |labels: &[String]| labels.iter().map(|label| label.chars().count()).max();
    let margin = widest(&grid.row_labels).unwrap_or(0);
    let tallest = grid.rows.iter().flatten().map(|cell| cell.pieces.len()).max();
    let width = tallest.max(widest(&grid.column_labels)).unwrap_or(0).max(1) + 1;
    let line = |label: &str, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!("{cell:width$}")).collect();
        format!("{label:>margin$}  {cells}")
    };
    let mut lines = Vec::new();
    for (place, row) in grid.rows.iter().enumerate() {
        let label = grid.row_labels.get(place).map_or("", String::as_str);
        let cells: Vec<String> = row.iter().map(spelt).collect();
        lines.push(line(label, &cells));
    }
    if !grid.column_labels.is_empty() {
        lines.push(line("", &grid.column_labels));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Ground, Piece, Point, Shape, Tint};

    #[test]
    fn columns_stay_in_line_under_stacks_marks_and_long_labels() {
        let stone = Piece::new('w', Shape::Flat, Tint::White);
        let cell = |Point { row, column }| {
            let mark = (row + column == 2).then_some(Mark::Paused);
            Cell::new(Ground::Light, '.').holding(vec![stone; row + column]).marked(mark)
        };
        let grid = Grid::new(2, 2, cell).labelled([10, 9], ['a', 'b']).with_status("Ply: 3");
        assert_eq!(diagram(&grid), "10  .  w\n 9  w  ww~\n    a  b\nPly: 3\nMarks: ~ paused\n");
    }
}
