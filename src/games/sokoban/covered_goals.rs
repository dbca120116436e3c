//! The last line of a course map, such as `covered = 2,5 3,4`. The course's letters cannot show a
//! goal under a box or a player, so this line gives the row and the column of each.

use super::board::{CellIndex, SokobanBoard};
use super::tile::Tile;
use crate::game::Point;
use crate::support::text::{InputError, Source};

const KEY: &str = "covered";

/// The line for `board`, if any of its goals is covered.
pub(super) fn line(board: &SokobanBoard) -> Option<String> {
    let mut places = String::new();
    for spot in board.find(|tile| tile.is_goal() && !tile.is_free()) {
        places.extend([" ", &board.point(spot).place()]);
    }
    (!places.is_empty()).then(|| format!("{KEY} ={places}"))
}

/// The rows of a map, and the places on the line after them.
pub(super) fn split(text: &str) -> (&str, &str) {
    if let Some((rows, last_line)) = text.rsplit_once('\n')
        && let Some((key, places)) = last_line.split_once('=')
        && key.trim().eq_ignore_ascii_case(KEY)
    {
        return (rows.trim_end(), places);
    }
    (text, "")
}

/// Puts a goal under each of the `places`, which are a slice of `source`.
pub(super) fn mark(
    source: &Source,
    places: &str,
    board: &mut SokobanBoard,
) -> Result<(), InputError> {
    for place in places.split_whitespace() {
        let is_taken = |&spot: &CellIndex| board[spot].has_box() || board[spot].has_player();
        let Some(spot) = spot_of(place, board).filter(is_taken) else {
            let error = source.error_at(place, format!("no box or player stands at `{place}`"));
            return Err(error.with_hint("a place is a row and a column from 1, such as `2,5`"));
        };
        board[spot] = Tile::GOAL.with_piece_of(board[spot]);
    }
    Ok(())
}

fn spot_of(place: &str, board: &SokobanBoard) -> Option<CellIndex> {
    let Point { row, column } = Point::from_place(place)?;
    let is_inside = row < board.height() && column < board.width();
    is_inside.then(|| (row * board.width() + column) as CellIndex)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Notation, Rules};
    use crate::games::sokoban::Sokoban;

    fn parse(places: &str) -> Result<Sokoban, InputError> {
        Sokoban::parse(&Source::new(
            "map",
            format!("0\n######\n#Aaa.#\n######\ncovered = {places}\n"),
        ))
    }

    #[test]
    fn covered_goals_are_read_and_written_back() {
        let game = parse("2,2 2,4").unwrap();
        assert!(game.start_text().ends_with("#\ncovered = 2,2 2,4\n"));
        assert!(game.ending().is_none());
        assert!(parse("2,3 2,4").unwrap().ending().is_some());
    }

    #[test]
    fn a_place_on_which_nothing_stands_is_refused() {
        for place in ["2,5", "1,1", "0,2", "2,9", "9,2", "2"] {
            let error = parse(&format!("2,3 {place}")).unwrap_err();
            assert!(error.line() == Some(5) && error.cause().contains(place), "{error}");
        }
    }
}
