//! The page of `replay watch --html`: as many games as fit, and a word on those that it lacks.

use std::path::Path;

use super::warn_of_fault;
use crate::cli::output::{note, warn, write_file};
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::report::web::{self, Presentation, WebGame};
use crate::support::limits::{PAGE_BYTES, PAGE_GAMES};
use crate::support::text::{InputError, plural, printable};

/// A page that is full says how many more games there are, as far as this.
const COUNTED_GAMES: usize = 10_000;

#[derive(Default)]
pub(super) struct PageGames {
    games: Vec<WebGame>,
    unreadable: Vec<InputError>,
    overflow: Option<Overflow>,
}

/// The games that found no room.
struct Overflow {
    first_index: u64,
    /// How many come after that one.
    later_games: usize,
}

impl PageGames {
    /// It takes note of the games that it passes over.
    pub(super) fn next_readable(&mut self, games: &mut GameCursor) -> Option<SeekableGame> {
        for game in games {
            match game {
                Ok(game) => return Some(game),
                Err(fault) => self.unreadable.push(fault),
            }
        }
        None
    }

    pub(super) fn first_fault(&self) -> Option<InputError> {
        self.unreadable.first().cloned()
    }

    pub(super) fn add_first(
        &mut self,
        game: &SeekableGame,
        first_step: usize,
    ) -> Result<(), InputError> {
        if self.try_add(game, Presentation { first_step, remark: None }) {
            return Ok(());
        }
        Err(InputError::new(format!("the game is past a page's limit of {} MiB", PAGE_BYTES >> 20)))
    }

    /// Adds games for as long as the page stays within its limits.
    pub(super) fn add_following(&mut self, games: &mut GameCursor) {
        while let Some(game) = self.next_readable(games) {
            if !self.try_add(&game, Presentation::default()) {
                let later_games = games.count_rest(COUNTED_GAMES);
                self.overflow = Some(Overflow { first_index: game.info.index, later_games });
                return;
            }
        }
    }

    /// Gives whether there was room for `game`.
    fn try_add(&mut self, game: &SeekableGame, presentation: Presentation) -> bool {
        if self.games.len() == PAGE_GAMES {
            return false;
        }
        let room = PAGE_BYTES - self.games.iter().map(WebGame::bytes).sum::<usize>();
        let Some(drawn) = WebGame::within(game, presentation, room) else { return false };
        warn_of_fault(game);
        self.games.push(drawn);
        true
    }

    /// What the page lacks is said both on the page and on standard error.
    pub(super) fn write(&self, title: &str, out: &Path) -> anyhow::Result<()> {
        for fault in &self.unreadable {
            warn(&format!("left out a game: {}", fault.summary()));
        }
        let mut notices = Vec::new();
        if let Some(overflow) = &self.overflow {
            let held = self.share_held(overflow);
            note(&format!("the page holds {held}; --index N shows another"));
            notices.push(format!(
                "This page holds {held}. To see the next one, give replay watch the flag --index {}.",
                overflow.first_index
            ));
        }
        notices.extend(self.notices_of_unreadable());
        write_file(out, &web::page(title, &self.games, &notices))
    }

    /// Such as `the first 100 games of 1000`.
    fn share_held(&self, overflow: &Overflow) -> String {
        let all = self.games.len() + self.unreadable.len() + 1 + overflow.later_games;
        let at_least = if overflow.later_games == COUNTED_GAMES { "at least " } else { "" };
        format!("the first {} of {at_least}{all}", plural(self.games.len(), "game"))
    }

    fn notices_of_unreadable(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for fault in self.unreadable.iter().take(PAGE_GAMES) {
            let summary = fault.summary();
            notices.push(format!("Left out, since it cannot be read: {}", printable(&summary)));
        }
        if self.unreadable.len() > PAGE_GAMES {
            let more = plural(self.unreadable.len() - PAGE_GAMES, "more game");
            notices.push(format!("{more} cannot be read either; replay verify lists them."));
        }
        notices
    }
}
