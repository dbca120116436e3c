//! The course's map files: an undo limit, then rows in which letters are players and boxes.

use std::fmt::Display;

use super::board::{CellIndex, SokobanBoard};
use super::dialect::{Dialect, course_letter, course_tile};
use super::tile::{MAX_PLAYERS, Tile};
use super::wording::{box_count, past_board_limit};
use super::{Sokoban, covered_goals};
use crate::game::Point;
use crate::support::limits::BOARD_SIDE;
use crate::support::text::{InputError, Source, plural};

const UNLIMITED: i32 = -1;
const NOT_CLOSED: &str = "not a closed boundary map";
const LEGEND: &str = "`#` is a wall, `.` floor, `@` a destination, `A` to `Z` players and `a` to \
                      `z` their boxes";

/// Reads a map. The checks run in the course's order, and their errors have the course's words.
pub(super) fn parse(source: &Source) -> Result<Sokoban, InputError> {
    let text = source.text().trim();
    if text.is_empty() {
        return Err(source.error("Invalid map file. It is empty."));
    }
    let (limit_text, rows) = text.split_once('\n').unwrap_or((text, ""));
    let limit = limit_text.trim().parse::<i32>().map_err(|_| {
        source.error_at(limit_text, "Failed to parse undo limit.").with_hint(
            "a map's first line is how many undos it allows, or -1 for any number; a level in \
             XSB notation needs another extension than .map",
        )
    })?;
    let (rows, covered) = covered_goals::split(rows);
    let mut map = UncheckedMap::read(source, rows)?;
    covered_goals::mark(source, covered, &mut map.board)?;
    map.check_players_are_distinct()?;
    map.check_characters()?;
    map.check_is_closed()?;
    if limit < UNLIMITED {
        let cause = format!("invalid undo limit {limit}: the least is -1, for any number of undos");
        return Err(source.error_at(limit_text, cause));
    }
    if map.board.find(Tile::has_player).next().is_none() {
        let first_row = map.rows.first().unwrap_or(&limit_text);
        return Err(source.error_at(first_row, "no player on the map").with_hint(LEGEND));
    }
    map.check_destinations()?;
    map.check_owners()?;
    let empty_goals = map.board.find(|tile| tile.is_goal() && !tile.has_box()).count();
    Ok(Sokoban::new(map.board, Dialect::Course, limit.try_into().ok(), empty_goals))
}

/// The text from the first cell past the last allowed column, or else the first row too many.
fn first_past_limit<'a>(rows: &[&'a str]) -> Option<&'a str> {
    for row in rows {
        if let Some((offset, _)) = row.char_indices().nth(BOARD_SIDE) {
            return Some(&row[offset..]);
        }
    }
    rows.get(BOARD_SIDE).copied()
}

/// A map that is not yet checked. Unknown characters are void on its board.
struct UncheckedMap<'a> {
    source: &'a Source,
    rows: Vec<&'a str>,
    board: SokobanBoard,
}

impl<'a> UncheckedMap<'a> {
    fn read(source: &'a Source, text: &'a str) -> Result<Self, InputError> {
        let rows: Vec<&str> = text.lines().map(str::trim_end).take(BOARD_SIDE + 1).collect();
        if let Some(excess) = first_past_limit(&rows) {
            return Err(source.error_at(excess, past_board_limit()));
        }
        let tiles =
            |row: &&str| row.chars().map(|c| course_tile(c).unwrap_or(Tile::VOID)).collect();
        let board = SokobanBoard::from_rows(&rows.iter().map(tiles).collect::<Vec<_>>());
        Ok(Self { source, rows, board })
    }

    fn error_at(&self, spot: CellIndex, reason: impl Display, detail: impl Display) -> InputError {
        let Point { row, column } = self.board.point(spot);
        let text = self.rows[row];
        let offset = text.char_indices().nth(column).map_or(0, |(offset, _)| offset);
        let place = format!("row {}, column {}", row + 1, column + 1);
        self.source.error_at(&text[offset..], format!("{reason} at {place}: {detail}"))
    }

    fn check_players_are_distinct(&self) -> Result<(), InputError> {
        let mut seen = [false; MAX_PLAYERS];
        for spot in self.board.find(Tile::has_player) {
            let player = self.board[spot];
            let id = player.owner().index();
            if seen[id] {
                let detail = format!("a second `{}`", course_letter(player));
                return Err(self.error_at(spot, "duplicate players detected in the map", detail));
            }
            seen[id] = true;
        }
        Ok(())
    }

    fn check_characters(&self) -> Result<(), InputError> {
        for (row, text) in self.rows.iter().enumerate() {
            for (column, letter) in text.chars().enumerate() {
                if course_tile(letter).is_none() {
                    let spot = (row * self.board.width() + column) as CellIndex;
                    return Err(self.unknown_character(spot, letter));
                }
            }
        }
        Ok(())
    }

    fn unknown_character(&self, spot: CellIndex, found: char) -> InputError {
        let detail = match self.first_gap() {
            Some(_) => format!("it is no cell, and this is {NOT_CLOSED}"),
            None => "it is no cell".to_owned(),
        };
        let reason = format!("unknown character `{}`", found.escape_debug());
        self.error_at(spot, reason, detail).with_hint(LEGEND)
    }

    fn first_gap(&self) -> Option<CellIndex> {
        self.board.find(Tile::is_floor).find(|&spot| self.board.touches_void(spot))
    }

    fn check_is_closed(&self) -> Result<(), InputError> {
        let Some(spot) = self.first_gap() else { return Ok(()) };
        let error = self.error_at(spot, NOT_CLOSED, "this floor has no cell on one side");
        Err(error.with_hint("walls must enclose all floor; a space is no cell, and floor is `.`"))
    }

    fn check_destinations(&self) -> Result<(), InputError> {
        let boxes = self.board.find(Tile::has_box).count();
        let goals = self.board.find(Tile::is_goal).count();
        let spare_box = self.board.find(Tile::has_box).nth(goals);
        let Some(spare) = spare_box.or_else(|| self.board.find(Tile::is_goal).nth(boxes)) else {
            return Ok(());
        };
        let detail =
            format!("the map has {} for {}", box_count(boxes), plural(goals, "destination"));
        Err(self.error_at(spare, "mismatch destinations", detail))
    }

    /// A bit for the owner of each tile that passes `test`.
    fn owners(&self, test: fn(Tile) -> bool) -> u32 {
        let mut owners = 0;
        for spot in self.board.find(test) {
            owners |= 1 << self.board[spot].owner().index();
        }
        owners
    }

    fn check_owners(&self) -> Result<(), InputError> {
        let unmatched = self.owners(Tile::has_player) ^ self.owners(Tile::has_box);
        let is_unmatched = |tile: Tile| {
            (tile.has_player() || tile.has_box()) && unmatched >> tile.owner().index() & 1 == 1
        };
        let Some(spot) = self.board.find(is_unmatched).next() else { return Ok(()) };
        let name = course_letter(self.board[spot]);
        let detail = if self.board[spot].has_box() {
            format!("box `{name}` has no player `{}`", name.to_ascii_uppercase())
        } else {
            format!("player `{name}` has no box `{}`", name.to_ascii_lowercase())
        };
        Err(self.error_at(spot, "unmatched players", detail))
    }
}
