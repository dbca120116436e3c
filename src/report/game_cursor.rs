//! The games of one file, read as a stream and shown one at a time.

use std::collections::VecDeque;
use std::rc::Rc;

use super::seekable::SeekableGame;
use crate::erased::AnyGame;
use crate::game::Excerpts;
use crate::record::{GameDecoder, GameFile, GameLine, StoredGame};
use crate::support::limits::WATCH_BACK_GAMES;
use crate::support::text::{InputError, Source};

/// A place among the games of a file. It begins before the first, and each item is the next game
/// or the reason why that cannot be shown.
pub(crate) struct GameCursor {
    file_name: String,
    is_record: bool,
    excerpts: Excerpts,
    decode: GameDecoder,
    excerpts_read: usize,
    games_read: u64,
    /// The last games that were read, each with its index.
    recent: VecDeque<(u64, RecentGame)>,
    /// How many of `recent` are the current game or before it.
    passed: usize,
}

enum RecentGame {
    /// A line of a record, which is played only if it is shown.
    Line(Source),
    Played(Rc<StoredGame>),
    Unreadable(InputError),
}

impl GameCursor {
    pub(crate) fn open(game: &dyn AnyGame, file: GameFile) -> Result<Self, InputError> {
        let (file_name, is_record) = (file.name().to_owned(), file.header().is_some());
        let (excerpts, decode) = game.split(file)?;
        Ok(Self {
            file_name,
            is_record,
            excerpts,
            decode,
            excerpts_read: 0,
            games_read: 0,
            recent: VecDeque::new(),
            passed: 0,
        })
    }

    /// Goes to the game before, if that is still remembered.
    pub(crate) fn previous(&mut self) -> Option<Result<SeekableGame, InputError>> {
        self.passed = self.passed.checked_sub(1).filter(|&passed| passed > 0)?;
        Some(self.current())
    }

    /// Goes on to the game with the `index` that `verify` reports.
    pub(crate) fn go_to(&mut self, index: u64) -> Result<SeekableGame, InputError> {
        let mut seen = None;
        while let Some(own) = self.advance() {
            if own == index {
                return self.current();
            }
            seen = Some((seen.map_or(own, |(first, _)| first), own));
        }
        let cause = match seen {
            Some((first, last)) => {
                format!("there is no game {index}; the first is {first} and the last {last}")
            }
            None => "the file holds no game".into(),
        };
        Err(InputError::new(cause).in_file(&self.file_name))
    }

    /// Goes on to the first game of a collection's `level`, from 1.
    pub(crate) fn go_to_level(&mut self, level: usize) -> Result<SeekableGame, InputError> {
        let mut last = None;
        while self.advance().is_some() {
            let own = match &self.recent[self.passed - 1].1 {
                RecentGame::Played(stored) => stored.level,
                RecentGame::Line(_) | RecentGame::Unreadable(_) => None,
            };
            if own == Some(level) {
                return self.current();
            }
            last = own.or(last);
        }
        let error = match last {
            Some(last) => InputError::new(format!("there is no level {level}; the last is {last}")),
            None => InputError::new("this is no collection of levels")
                .with_hint("--index N picks a game"),
        };
        Err(error.in_file(&self.file_name))
    }

    /// Passes over the games that are left, and counts them as far as `most`.
    pub(crate) fn count_rest(&mut self, most: usize) -> usize {
        std::iter::from_fn(|| self.advance()).take(most).count()
    }

    /// Goes to the next game without playing it, and gives its index.
    fn advance(&mut self) -> Option<u64> {
        while self.passed == self.recent.len() {
            let excerpt = self.excerpts.next()?;
            self.excerpts_read += 1;
            match excerpt {
                Ok(line) if self.is_record => {
                    let index = GameLine::parse(&line).map(|game| game.index).ok();
                    self.remember(index, RecentGame::Line(line));
                }
                Ok(excerpt) => {
                    for game in (self.decode)(&excerpt, self.excerpts_read) {
                        self.remember(None, RecentGame::Played(Rc::new(game)));
                    }
                }
                Err(fault) => self.remember(None, RecentGame::Unreadable(fault)),
            }
        }
        if self.passed > WATCH_BACK_GAMES {
            self.recent.pop_front();
        } else {
            self.passed += 1;
        }
        Some(self.recent[self.passed - 1].0)
    }

    fn remember(&mut self, index: Option<u64>, game: RecentGame) {
        self.recent.push_back((index.unwrap_or(self.games_read), game));
        self.games_read += 1;
    }

    fn current(&self) -> Result<SeekableGame, InputError> {
        let (index, game) = &self.recent[self.passed - 1];
        let stored = match game {
            RecentGame::Line(line) => Rc::new((self.decode)(line, 1).remove(0)),
            RecentGame::Played(stored) => Rc::clone(stored),
            RecentGame::Unreadable(fault) => return Err(fault.clone().of_game(*index)),
        };
        SeekableGame::new(stored, *index)
    }
}

impl Iterator for GameCursor {
    type Item = Result<SeekableGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().map(|_| self.current())
    }
}
