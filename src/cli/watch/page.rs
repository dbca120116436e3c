//! The page of `replay watch --html`: as many games as fit, and a word on those that it lacks.

use std::path::Path;

use super::warn_of_fault;
use crate::cli::output::{note, warn, write_file};
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::report::web::{self, Presentation, Unseen, WebGame};
use crate::support::limits::PAGE_BYTES;
use crate::support::text::{InputError, plural, printable};

/// A page that is full says how many more games there are, as far as this.
const COUNTED_GAMES: usize = 100_000;
/// The games that cannot be read and that get a notice each.
const LISTED_FAULTS: usize = 100;

#[derive(Default)]
pub(super) struct PageGames {
    games: Vec<WebGame>,
    /// What the `games` take together.
    bytes: usize,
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
        let presentation = Presentation { first_step, remark: None };
        let Some(drawn) = WebGame::within(game, presentation, PAGE_BYTES) else {
            let cause = format!("the game is past a page's limit of {} MiB", PAGE_BYTES >> 20);
            return Err(InputError::new(cause));
        };
        self.add(game, drawn);
        Ok(())
    }

    /// Adds games for as long as the page stays within its limit.
    pub(super) fn add_following(&mut self, games: &mut GameCursor) {
        while let Some(game) = self.next_readable(games) {
            let Some(drawn) = WebGame::packed(&game, PAGE_BYTES - self.bytes) else {
                let later_games = games.count_rest(COUNTED_GAMES);
                self.overflow = Some(Overflow { first_index: game.info.index, later_games });
                return;
            };
            self.add(&game, drawn);
        }
    }

    fn add(&mut self, game: &SeekableGame, drawn: WebGame) {
        warn_of_fault(game);
        self.bytes += drawn.bytes();
        self.games.push(drawn);
    }

    fn unseen(&self) -> Unseen {
        let without_room = self.overflow.as_ref().map_or(0, |it| 1 + it.later_games);
        let games = (self.unreadable.len() + without_room) as u64;
        Unseen { games, is_lower_bound: without_room > COUNTED_GAMES }
    }

    /// What the page lacks is said both on the page and on standard error.
    pub(super) fn write(&self, title: &str, out: &Path) -> anyhow::Result<()> {
        for fault in &self.unreadable {
            warn(&format!("left out a game: {}", fault.summary()));
        }
        let mut notices = Vec::new();
        if let Some(overflow) = &self.overflow {
            let held = self.share_held();
            note(&format!("the page holds {held}; --index N shows another"));
            notices.push(format!(
                "This page holds {held}. To see the next one, give replay watch the flag --index {}.",
                overflow.first_index
            ));
        }
        notices.extend(self.notices_of_unreadable());
        let player = web::player(&self.games, self.unseen());
        write_file(out, &web::page(title, &player, &notices))
    }

    /// Such as `the first 9000 games of 20000`.
    fn share_held(&self) -> String {
        let unseen = self.unseen();
        let all = self.games.len() as u64 + unseen.games;
        let at_least = if unseen.is_lower_bound { "at least " } else { "" };
        format!("the first {} of {at_least}{all}", plural(self.games.len(), "game"))
    }

    fn notices_of_unreadable(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for fault in self.unreadable.iter().take(LISTED_FAULTS) {
            let summary = fault.summary();
            notices.push(format!("Left out, since it cannot be read: {}", printable(&summary)));
        }
        if self.unreadable.len() > LISTED_FAULTS {
            let more = plural(self.unreadable.len() - LISTED_FAULTS, "more game");
            notices.push(format!("{more} cannot be read either; replay verify lists them."));
        }
        notices
    }
}
