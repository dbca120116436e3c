//! One board in XSB, the usual notation of levels: `@` is the player and `.` a goal.

use std::fmt::Display;

use super::Sokoban;
use super::board::{CellIndex, SokobanBoard};
use super::dialect::{Dialect, xsb_letter, xsb_tile};
use super::run_length::{RunSymbol, expand};
use super::tile::Tile;
use super::wording::{box_count, past_board_limit};
use crate::game::Point;
use crate::support::limits::BOARD_SIDE;
use crate::support::text::{InputError, Source, plural};

const TAB_COLUMNS: usize = 8;
/// The largest board, on one line.
const LINE_LETTERS: usize = BOARD_SIDE * (BOARD_SIDE + 1);
const LEGEND: &str = "`#` is a wall, `@` the player, `$` a box and `.` a goal; on a goal, they are \
                      `+` and `*`; floor is a space, `-` or `_`";

/// Reads the board in `text`, a slice of `source`. Boxes and goals that the player cannot get to
/// are scenery: they are shown, and take no part in the game.
pub(super) fn parse(source: &Source, text: &str) -> Result<Sokoban, InputError> {
    let level = UncheckedLevel::read(source, text)?;
    let board = &level.board;
    let player = level.only_player(text)?;
    let inside = board.region([player]);
    if let Some(&gap) = inside.iter().find(|&&spot| board.touches_void(spot)) {
        return Err(level.error_at(gap, "the walls are not closed: the player can get out"));
    }
    let count = |test: fn(Tile) -> bool| inside.iter().filter(|&&spot| test(board[spot])).count();
    let boxes = count(Tile::has_box);
    let goals = count(Tile::is_goal);
    if boxes != goals || boxes == 0 {
        let cause =
            format!("the player can get to {} and {}", box_count(boxes), plural(goals, "goal"));
        let error = source.error_at(text, cause);
        return Err(error.with_hint("a level has as many boxes as goals, and at least one"));
    }
    let empty_goals = count(|tile| tile.is_goal() && !tile.has_box());

    Ok(Sokoban::new(without_outer_floor(level.board), Dialect::Xsb, None, empty_goals))
}

/// About how many cells the board in `text` would take, whether or not it is a valid one.
pub(super) fn area(text: &str) -> usize {
    let mut height = 0;
    let mut width = 0;
    for line in text.lines() {
        let symbol = |_, found| RunSymbol::Item(u8::from(found == '|'));
        let breaks = expand(line, LINE_LETTERS, String::new, symbol).unwrap_or_default();
        let mut row_start = 0;
        for row_end in memchr::memchr_iter(1, &breaks).chain([breaks.len()]) {
            height += 1;
            width = width.max(row_end - row_start);
            if height.max(width) > BOARD_SIDE {
                return breaks.len().max(height * width);
            }
            row_start = row_end + 1;
        }
    }
    height * width
}

/// Turns the floor outside the walls into void. XSB spells both as a space.
fn without_outer_floor(mut board: SokobanBoard) -> SokobanBoard {
    let border = board.find(Tile::is_floor).filter(|&spot| board.touches_void(spot));
    for spot in board.region(border) {
        if board[spot] == Tile::FLOOR {
            board[spot] = Tile::VOID;
        }
    }
    board
}

/// A board that is not yet checked.
struct UncheckedLevel<'a> {
    source: &'a Source,
    /// The line that spells each row.
    lines: Vec<&'a str>,
    board: SokobanBoard,
}

impl<'a> UncheckedLevel<'a> {
    fn read(source: &'a Source, text: &'a str) -> Result<Self, InputError> {
        let mut lines = Vec::new();
        let mut rows = Vec::new();
        for line in text.lines() {
            let letters = spell_out(source, line)?;
            for letters in letters.strip_suffix(b"|").unwrap_or(&letters).split(|&c| c == b'|') {
                let row = read_row(letters);
                if row.len() > BOARD_SIDE || rows.len() == BOARD_SIDE {
                    return Err(source.error_at(line, past_board_limit()));
                }
                if !(rows.is_empty() && row.is_empty()) {
                    lines.push(line);
                    rows.push(row);
                }
            }
        }
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        Ok(Self { source, lines, board: SokobanBoard::from_rows(&rows) })
    }

    /// Where the one player stands. `text` is the board's.
    fn only_player(&self, text: &str) -> Result<CellIndex, InputError> {
        let mut players = self.board.find(Tile::has_player);
        let Some(player) = players.next() else {
            return Err(self.source.error_at(text, "no player on the board").with_hint(LEGEND));
        };
        match players.next() {
            Some(second) => Err(self.error_at(second, "a second player")),
            None => Ok(player),
        }
    }

    fn error_at(&self, spot: CellIndex, cause: impl Display) -> InputError {
        let Point { row, column } = self.board.point(spot);
        let line = self.lines[row];
        let is_plain = line.chars().all(|letter| xsb_tile(letter).is_some());
        // With run lengths or tabs, a column of the board is no column of the line.
        let offset = match line.char_indices().nth(column) {
            Some((offset, _)) if is_plain => offset,
            _ => 0,
        };
        let cause = format!("{cause} at row {}, column {}", row + 1, column + 1);
        self.source.error_at(&line[offset..], cause)
    }
}

/// The letters of `line` without run lengths: those of tiles, tabs, and `|` between rows.
fn spell_out(source: &Source, line: &str) -> Result<Vec<u8>, InputError> {
    let symbol = |_, found| match xsb_tile(found) {
        Some(tile) => RunSymbol::Item(xsb_letter(tile) as u8),
        None if found == '|' || found == '\t' => RunSymbol::Item(found as u8),
        None => RunSymbol::Refused(format!("unknown character `{}`", found.escape_debug())),
    };
    expand(line.trim_end(), LINE_LETTERS, past_board_limit, symbol)
        .map_err(|error| source.locate(line, &error).with_hint(LEGEND))
}

/// The tiles of a row, less the floor at its end. It stops once the row is too long.
fn read_row(letters: &[u8]) -> Vec<Tile> {
    let mut row = Vec::new();
    for &letter in letters.trim_ascii_end().iter().take(BOARD_SIDE + 1) {
        match xsb_tile(letter.into()) {
            Some(tile) => row.push(tile),
            None => row.resize((row.len() + 1).next_multiple_of(TAB_COLUMNS), Tile::FLOOR),
        }
    }
    row
}
