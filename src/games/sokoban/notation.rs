//! Sokoban as text.

use super::collection::{self, CollectionLevel};
use super::detect::dialect_of;
use super::dialect::Dialect;
use super::tile::Tile;
use super::{Action, Sokoban, course_map, covered_goals, lurd};
use crate::game::{Figures, Notation, Start};
use crate::support::text::{InputError, NotationError, Source};

/// The letters of the actions, in the order of [`Action`].
const LETTERS: [char; 5] = ['H', 'J', 'K', 'L', 'U'];

impl Notation for Sokoban {
    fn parse(source: &Source) -> Result<Self, InputError> {
        match dialect_of(source) {
            Dialect::Course => course_map::parse(source),
            Dialect::Xsb => CollectionLevel::read(&collection::split(source)?[0]).game(),
        }
    }

    fn parse_all(source: &Source) -> Vec<Result<Start<Self>, InputError>> {
        match dialect_of(source) {
            Dialect::Course => vec![course_map::parse(source).map(Start::new)],
            Dialect::Xsb => collection::parse_all(source),
        }
    }

    fn start_text(&self) -> String {
        let mut rows = self.board();
        match self.dialect {
            Dialect::Course => {
                rows.insert(0, self.undo_quota().map_or(-1, i64::from).to_string());
                rows.extend(covered_goals::line(&self.board));
            }
            // A blank line would end the board.
            Dialect::Xsb => {
                for row in rows.iter_mut().filter(|row| row.is_empty()) {
                    row.push('-');
                }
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
        let moves = lurd::parse_file(source)?;
        let is_course_action = |word| self.parse_action(word).is_ok();
        if self.dialect == Dialect::Course && source.text().split_whitespace().all(is_course_action)
        {
            let cause =
                "the file has no player id, so `L` may be right or left, and `U` undo or up";
            let hint =
                "put the id, such as 0, on the first line, or write a LURD solution on one line";
            return Some(Err(source.error(cause).with_hint(hint)));
        }
        Some(moves)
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

#[cfg(test)]
mod tests;
