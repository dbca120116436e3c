//! The games of one file, read as a stream and shown one at a time.

use std::collections::VecDeque;
use std::iter;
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
    /// The last games that were read.
    recent: VecDeque<RecentGame>,
    /// How many of `recent` are the current game or before it.
    passed: usize,
}

struct RecentGame {
    /// As `verify` reports it.
    index: u64,
    content: Content,
}

enum Content {
    /// A line of a record, which is played only if it is shown.
    Line(Source),
    Played(Rc<StoredGame>),
    Unreadable(InputError),
}

impl GameCursor {
    pub(crate) fn open(game: &dyn AnyGame, file: GameFile) -> Result<Self, InputError> {
        let file_name = file.name().to_owned();
        let is_record = file.header().is_some();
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
        if self.passed <= 1 {
            return None;
        }
        self.passed -= 1;
        Some(self.current())
    }

    /// Goes on to the game with the `index` that `verify` reports.
    pub(crate) fn go_to(&mut self, index: u64) -> Result<SeekableGame, InputError> {
        let mut first = None;
        let mut last = 0;
        while let Some(own) = self.advance() {
            if own == index {
                return self.current();
            }
            first.get_or_insert(own);
            last = own;
        }
        let cause = match first {
            Some(first) => {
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
            let own = match &self.here().content {
                Content::Played(stored) => stored.level,
                Content::Line(_) | Content::Unreadable(_) => None,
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
        iter::from_fn(|| self.advance()).take(most).count()
    }

    /// Goes to the next game without playing it, and gives its index.
    fn advance(&mut self) -> Option<u64> {
        while self.passed == self.recent.len() {
            let excerpt = self.excerpts.next()?;
            self.excerpts_read += 1;
            match excerpt {
                Ok(line) if self.is_record => {
                    let index = GameLine::parse(&line).map(|game| game.index).ok();
                    self.remember(index, Content::Line(line));
                }
                Ok(excerpt) => {
                    for game in (self.decode)(&excerpt, self.excerpts_read) {
                        self.remember(None, Content::Played(Rc::new(game)));
                    }
                }
                Err(fault) => self.remember(None, Content::Unreadable(fault)),
            }
        }
        if self.passed > WATCH_BACK_GAMES {
            self.recent.pop_front();
        } else {
            self.passed += 1;
        }
        Some(self.here().index)
    }

    /// A game without an `index` of its own is numbered by its place.
    fn remember(&mut self, index: Option<u64>, content: Content) {
        self.recent.push_back(RecentGame { index: index.unwrap_or(self.games_read), content });
        self.games_read += 1;
    }

    fn here(&self) -> &RecentGame {
        &self.recent[self.passed - 1]
    }

    fn current(&self) -> Result<SeekableGame, InputError> {
        let RecentGame { index, content } = self.here();
        let stored = match content {
            Content::Line(line) => Rc::new((self.decode)(line, 1).remove(0)),
            Content::Played(stored) => Rc::clone(stored),
            Content::Unreadable(fault) => return Err(fault.clone().of_game(*index)),
        };
        SeekableGame::new(stored, *index)
    }
}

impl Iterator for GameCursor {
    type Item = Result<SeekableGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance()?;
        Some(self.current())
    }
}
