//! Any file that carries its own moves, read as a stream and checked game by game.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{mem, vec};

use super::plan_check::{PlannedGames, Shortfall};
use super::{FindsGames, GameDecoder, GameFile, GameLine, RECORD_FILE, RecordGame, StoredGame};
use crate::game::{Excerpts, GameFacts};
use crate::support::text::{InputError, Lines, Source};

/// Text in one bundle: about a millisecond's work.
const BUNDLE_BYTES: usize = 32 << 10;

/// The games of a record, a PGN file or a Sokoban collection with solutions. Each is played again
/// from its moves, as `replay verify` does, and one with a [fault](StoredGame::fault) does not
/// hide the others. Memory does not grow with the file.
pub struct Reader {
    facts: &'static GameFacts,
    file: Arc<FileContext>,
    excerpts: Excerpts,
    excerpts_read: usize,
    last_line: Option<Arc<Source>>,
    pending: vec::IntoIter<StoredGame>,
}

/// What every thread needs to check a part of one file.
struct FileContext {
    name: String,
    decode: GameDecoder,
    planned: Arc<PlannedGames>,
}

/// Some excerpts in a row, which any thread can check.
pub(crate) struct Bundle {
    file: Arc<FileContext>,
    /// The place of the first in the file, from 1.
    first: usize,
    excerpts: Vec<Result<Arc<Source>, InputError>>,
    line_before: Option<Arc<Source>>,
}

/// The record of a result folder, or else `path` itself.
pub(crate) fn record_in(path: &Path) -> PathBuf {
    let record = path.join(RECORD_FILE);
    if record.is_file() { record } else { path.into() }
}

#[expect(private_bounds, reason = "only a `Registry` finds games")]
impl Reader {
    /// Opens a file, or the record of a result folder. `registry` is a [`Registry`](crate::Registry).
    ///
    /// # Errors
    /// If it cannot be read, holds no moves, or is of a game that `registry` does not have.
    pub fn open(path: impl AsRef<Path>, registry: &impl FindsGames) -> Result<Self, InputError> {
        Self::new(Lines::open(record_in(path.as_ref()))?, registry)
    }

    /// Reads from `lines`. Unless they are a record, the extension of their name tells the game.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn new(lines: Lines, registry: &impl FindsGames) -> Result<Self, InputError> {
        let file = GameFile::open(lines)?;
        Self::of_file(&*registry.reader_of(&file)?, file)
    }

    /// As [`open`](Self::open), for a file of this `game`. That is the way to read the record of a game
    /// that is another program, since a command in a record is never run.
    ///
    /// # Errors
    /// If it cannot be read, or holds no moves of that game.
    pub fn open_as(
        path: impl AsRef<Path>,
        game: &(impl RecordGame + ?Sized),
    ) -> Result<Self, InputError> {
        Self::of_file(game, GameFile::open(Lines::open(record_in(path.as_ref()))?)?)
    }

    pub(crate) fn of_file(
        game: &(impl RecordGame + ?Sized),
        file: GameFile,
    ) -> Result<Self, InputError> {
        let name = file.name().to_owned();
        if let Some(header) = file.header()
            && game.facts().outside.is_none()
            && (header.game != game.name() || header.outside.is_some())
        {
            let cause = format!("its games are {}, not {}", header.game, game.name());
            return Err(InputError::new(cause).in_file(name));
        }
        let planned = PlannedGames::of(file.header()).map_err(|error| error.in_file(&name))?;
        let (mut excerpts, decode) = game.split(file)?;
        // A file that is unreadable from its first line on is bad input, not a failed game.
        let first = excerpts.next().transpose()?;
        Ok(Self {
            facts: game.facts(),
            file: Arc::new(FileContext { name, decode, planned: Arc::new(planned) }),
            excerpts: Box::new(first.map(Ok).into_iter().chain(excerpts).fuse()),
            excerpts_read: 0,
            last_line: None,
            pending: Vec::new().into_iter(),
        })
    }

    /// The constants of the game that the file is of.
    pub fn facts(&self) -> &'static GameFacts {
        self.facts
    }

    /// Checks the whole file, and gives the number of its games. Unlike `replay verify`, which
    /// only warns of it, this refuses the record of an unfinished tournament.
    ///
    /// # Errors
    /// The first fault of a game, or that games are missing.
    pub fn verify(mut self) -> Result<u64, InputError> {
        let mut games = 0;
        for game in self.by_ref() {
            if let Some(fault) = game.fault {
                return Err(fault);
            }
            games += 1;
        }
        if games == 0 {
            return Err(Self::no_games().in_file(&self.file.name));
        }
        let error = match self.file.planned.shortfall(games) {
            Some(Shortfall::Unfinished { planned }) => {
                InputError::new(format!("the run is unfinished: it has {games} of {planned} games"))
            }
            Some(Shortfall::Damaged(error)) => error,
            None => return Ok(games),
        };
        Err(error.in_file(&self.file.name))
    }

    pub(crate) fn no_games() -> InputError {
        InputError::new("there is no game in this file")
    }

    pub(crate) fn planned(&self) -> Arc<PlannedGames> {
        self.file.planned.clone()
    }

    pub(crate) fn next_bundle(&mut self) -> Option<Bundle> {
        let mut excerpts = Vec::new();
        let mut bytes = 0;
        while bytes < BUNDLE_BYTES
            && let Some(excerpt) = self.excerpts.next()
        {
            bytes += excerpt.as_ref().map_or(0, |source| source.text().len()) + 1;
            excerpts.push(excerpt.map(Arc::new));
        }
        let last = excerpts.last()?;
        // Only a line whose place is checked needs the one before it.
        let last_line = match *self.file.planned {
            PlannedGames::Unknown => None,
            _ => last.as_ref().ok().cloned(),
        };
        let line_before = mem::replace(&mut self.last_line, last_line);
        let first = self.excerpts_read + 1;
        self.excerpts_read += excerpts.len();
        Some(Bundle { file: self.file.clone(), first, excerpts, line_before })
    }
}

impl Iterator for Reader {
    type Item = StoredGame;

    fn next(&mut self) -> Option<StoredGame> {
        while self.pending.len() == 0 {
            let mut games = Vec::new();
            self.next_bundle()?.check(&mut |game, _| games.push(game));
            self.pending = games.into_iter();
        }
        self.pending.next()
    }
}

impl Bundle {
    /// Plays its games, and hands each on with the excerpt that it came from.
    pub(crate) fn check(&self, take: &mut dyn FnMut(StoredGame, Option<&Source>)) {
        let mut before = self.line_before.as_deref();
        for (number, excerpt) in (self.first..).zip(&self.excerpts) {
            match excerpt {
                Ok(source) => self.check_excerpt(source, number, before, take),
                Err(fault) => take(StoredGame::unreadable(fault.clone()), None),
            }
            before = excerpt.as_deref().ok();
        }
    }

    fn check_excerpt(
        &self,
        source: &Source,
        number: usize,
        before: Option<&Source>,
        take: &mut dyn FnMut(StoredGame, Option<&Source>),
    ) {
        for mut game in (self.file.decode)(source, number) {
            if game.fault.is_none()
                && let Err(misfit) = self.check_place(&game, number as u64 - 1, before)
            {
                game.fault = Some(source.error_on_first_line(misfit.cause()));
            }
            take(game, Some(source));
        }
    }

    /// A line that is missing or doubled fails once, and not again with every line after it.
    fn check_place(
        &self,
        game: &StoredGame,
        position: u64,
        before: Option<&Source>,
    ) -> Result<(), InputError> {
        let Some(heading) = &game.heading else { return Ok(()) };
        let planned = &self.file.planned;
        let Err(misfit) = planned.check(position, heading) else { return Ok(()) };
        match before.map(GameLine::parse) {
            Some(Ok(before)) => planned.check(planned.position_after(before.index), heading),
            _ => Err(misfit),
        }
    }
}
