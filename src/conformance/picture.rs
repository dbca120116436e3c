//! The promises of a game's grid.

use super::require;
use crate::game::{Game, Point, Seat};

pub(super) fn check_shape<G: Game>(game: &G) -> Result<(), String> {
    let grid = game.grid();
    let fits = |labels: &[String], count| labels.is_empty() || labels.len() == count;
    let rows_fit = grid.rows.iter().all(|row| row.len() == grid.width());
    let labels_fit =
        fits(&grid.row_labels, grid.height()) && fits(&grid.column_labels, grid.width());
    require(rows_fit && labels_fit, || "the grid's rows or labels differ in length".into())
}

/// Checks that drawing only what the move `played` may have changed gives the whole grid `after` it.
pub(super) fn check_redraw<G: Game>(
    before: &G,
    seat: Seat,
    played: G::Move,
    after: &G,
) -> Result<(), String> {
    let whole = after.grid();
    require(after.status_phrases() == whole.status, || {
        "`status_phrases` is not the grid's status".into()
    })?;
    let Some(mut stale) = before.active_cells() else { return Ok(()) };
    let Some(active_after) = after.active_cells() else { return Ok(()) };
    stale.extend(active_after);
    // Only a move of the seat to move has a path.
    if seat == before.to_move() {
        stale.extend(before.path(played));
    }

    let mut grid = before.grid();
    let mut patched = grid.rows.clone();
    for &Point { row, column } in &stale {
        patched[row][column] = whole.rows[row][column].clone();
    }
    require(patched == whole.rows, || {
        "a move changes a cell that is not among `active_cells`".into()
    })?;
    after.redraw(&mut grid, &stale);
    require(grid == whole, || "`redraw` does not give the grid".into())
}
