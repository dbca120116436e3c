//! The game that a student's feedback shows.

use std::io::Cursor;

use crate::erased::AnyGame;
use crate::record::GameFile;
use crate::report::diagram::diagram;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::report::web::{self, Presentation, Unseen, WebGame};
use crate::support::limits::FEEDBACK_STEPS;
use crate::support::text::{InputError, Lines};

/// What one game may add to a page.
const GAME_BYTES: usize = 1 << 20;

/// A game that failed, and the step to look at.
pub(super) struct ShownGame {
    pub(super) game: SeekableGame,
    pub(super) step: usize,
}

impl ShownGame {
    /// The board at its step, in letters.
    pub(super) fn position(&mut self) -> String {
        format!("After step {}:\n{}", self.step, diagram(&self.game.at(self.step).grid))
    }

    /// The whole game in HTML, unless that is too large. The page's address tells it from the
    /// page's other games by its `number`.
    pub(super) fn web_player(mut self, number: u64) -> Option<String> {
        self.game.info.index = number;
        let presentation = Presentation { first_step: self.step, remark: None };
        let drawn = WebGame::if_light(&mut self.game, presentation, GAME_BYTES)?;
        Some(web::player(&[drawn], Unseen::default()))
    }
}

/// The games of a `record` that we have written.
pub(super) fn games_of(game: &dyn AnyGame, record: &str) -> Result<GameCursor, InputError> {
    let lines = Lines::new("record", Cursor::new(record.to_owned()));
    GameCursor::open(game, GameFile::open(lines)?)
}

/// The game with this `index` in a `record`, unless it is too long to show.
pub(super) fn game_to_show(game: &dyn AnyGame, record: &str, index: u64) -> Option<SeekableGame> {
    let found = games_of(game, record).ok()?.go_to(index).ok();
    found.filter(|game| game.info.steps <= FEEDBACK_STEPS)
}
