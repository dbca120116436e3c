//! Sokoban as text.

use super::collection::{self, Level};
use super::tile::Tile;
use super::{Action, Sokoban, course, lurd, xsb};
use crate::game::{Figures, Notation, Start};
use crate::limits::BOARD_SIDE;
use crate::text::{InputError, NotationError, Source};

/// The letters of the actions, in the order of [`Action`].
const LETTERS: [char; 5] = ['H', 'J', 'K', 'L', 'U'];

/// The notation that a level came in, and is written back in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The course's maps, for several players.
    Course,
    /// The levels of the Sokoban world.
    Xsb,
}

impl Dialect {
    /// A `.map` file is the course's. Any other is if two of three signs say so, which leaves room
    /// for one mistake in a map, and for a collection whose first title is a number.
    pub(super) fn of(source: &Source) -> Self {
        let lines = || source.text().trim_start().lines();
        let is_course = source.has_extension("map") || {
            let has_limit = lines().next().is_none_or(|line| line.trim().parse::<i64>().is_ok());
            let lacks_xsb_boxes = !lines().any(collection::is_row_with_box);
            if has_limit == lacks_xsb_boxes {
                has_limit
            } else {
                lines().any(course::is_row_with_letter)
            }
        };
        if is_course { Self::Course } else { Self::Xsb }
    }

    pub(super) fn letter(self, tile: Tile) -> char {
        match self {
            Self::Course => course::letter(tile),
            Self::Xsb => xsb::letter(tile),
        }
    }
}

impl Notation for Sokoban {
    fn parse(source: &Source) -> Result<Self, InputError> {
        match Dialect::of(source) {
            Dialect::Course => course::parse(source),
            Dialect::Xsb => Level::read(&collection::split(source)?[0]).game(),
        }
    }

    fn parse_all(source: &Source) -> Vec<Result<Start<Self>, InputError>> {
        match Dialect::of(source) {
            Dialect::Course => vec![course::parse(source).map(Start::new)],
            Dialect::Xsb => collection::parse_all(source),
        }
    }

    fn start_text(&self) -> String {
        let mut rows = self.board();
        match self.dialect {
            Dialect::Course => rows.insert(0, self.undo_quota().map_or(-1, i64::from).to_string()),
            // A blank line would end the board.
            Dialect::Xsb => {
                rows.iter_mut().filter(|row| row.is_empty()).for_each(|row| row.push('-'))
            }
        }
        rows.join("\n") + "\n"
    }

    #[inline]
    fn parse_action(&self, text: &str) -> Result<Action, NotationError> {
        match text.as_bytes() {
            [b'H' | b'h'] => Ok(Action::Left),
            [b'J' | b'j'] => Ok(Action::Down),
            [b'K' | b'k'] => Ok(Action::Up),
            [b'L' | b'l'] => Ok(Action::Right),
            [b'U' | b'u'] => Ok(Action::Undo),
            _ => Err(NotationError::new(format!(
                "unknown action `{text}`; expected one letter a line: H (left), J (down), K (up), \
                 L (right), U (undo) or E (exit)"
            ))),
        }
    }

    #[inline]
    fn write_action(action: Action, text: &mut String) {
        text.push(LETTERS[action as usize]);
    }

    fn parse_solution(&self, source: &Source) -> Option<Result<Vec<Action>, InputError>> {
        lurd::parse_file(source)
    }

    fn board(&self) -> Vec<String> {
        let spelt = |row: &[Tile]| {
            let mut text: String = row.iter().map(|&tile| self.dialect.letter(tile)).collect();
            text.truncate(text.trim_end().len());
            text
        };
        self.board.tiles().chunks(self.board.width()).map(spelt).collect()
    }

    fn figures(&self) -> Figures {
        Figures::new()
            .with("undo_quota", self.undo_quota())
            .with("moves", self.moves())
            .with("pushes", self.pushes())
    }
}

/// `1 box` or `2 boxes`.
pub(super) fn box_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "box" } else { "boxes" })
}

pub(super) fn past_board_limit() -> String {
    format!("the board is past the limit of {BOARD_SIDE} rows and columns")
}

#[cfg(test)]
mod tests;
