//! Sokoban as text.

use super::tile::Tile;
use super::{Action, Sokoban, course};
use crate::game::{Figures, Notation};
use crate::text::{InputError, NotationError, Source};

/// The letters of the actions, in the order of [`Action`].
const LETTERS: [char; 5] = ['H', 'J', 'K', 'L', 'U'];

/// The notation that a level came in, and is written back in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Course,
}

impl Dialect {
    pub(super) fn letter(self, tile: Tile) -> char {
        match self {
            Self::Course => course::letter(tile),
        }
    }
}

impl Notation for Sokoban {
    fn parse(source: &Source) -> Result<Self, InputError> {
        course::parse(source)
    }

    fn start_text(&self) -> String {
        let rows = self.board().join("\n");
        match self.dialect {
            Dialect::Course => format!("{}\n{rows}\n", self.undo_quota().map_or(-1, i64::from)),
        }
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
