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
    text.extend(cell.mark.map(|mark| sign(mark).0));
    text
}

/// The sign that follows a marked cell, and what it means.
pub(crate) fn sign(mark: Mark) -> (char, &'static str) {
    match mark {
        Mark::Check => ('+', "in check"),
        Mark::Paused => ('~', "paused"),
        Mark::Terminated => ('!', "terminated"),
        Mark::Winning => ('=', "the winning line"),
        Mark::Blocker => ('x', "in the way"),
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
    lines.extend(
        legend(grid).filter(|_| has_room_for_signs).map(|legend| format!("Marks: {legend}")),
    );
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
    let mut signs: Vec<_> =
        grid.rows.iter().flatten().filter_map(|cell| cell.mark).map(sign).collect();
    signs.sort_unstable();
    signs.dedup();
    let meanings: Vec<_> =
        signs.iter().map(|(sign, meaning)| format!("{sign} {meaning}")).collect();
    (!signs.is_empty()).then(|| meanings.join(", "))
}

fn labelled_rows(grid: &Grid) -> Vec<String> {
    let widest = |labels: &[String]| labels.iter().map(|label| label.chars().count()).max();
    let margin = widest(&grid.row_labels).unwrap_or(0);
    let tallest = grid.rows.iter().flatten().map(|cell| cell.pieces.len()).max();
    let width = tallest.max(widest(&grid.column_labels)).unwrap_or(0).max(1) + 1;
    let line = |label: &str, cells: &mut dyn Iterator<Item = String>| {
        cells.fold(format!("{label:>margin$}  "), |line, cell| format!("{line}{cell:width$}"))
    };

    let rows = grid.rows.iter().enumerate().map(|(number, row)| {
        line(grid.row_labels.get(number).map_or("", String::as_str), &mut row.iter().map(spelt))
    });
    let columns = line("", &mut grid.column_labels.iter().cloned());
    rows.chain((!grid.column_labels.is_empty()).then_some(columns)).collect()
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
