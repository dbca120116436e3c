//! A replay or an exploration of any game, with the rows that the commands print.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::cancel::CancelToken;
use crate::erased::{AnyPlayed, AnyReplay, AnyState};
use crate::limits::REPEAT;
use crate::record::ReplayFile;
use crate::replay::{
    BatchSize, DEFAULT_MAX_STATES, GivenSchedule, Mode, ReplayError, ReplayOptions,
};
use crate::report::Format;
use crate::report::replay::{GameRow, exploration};
use crate::text::{InputError, Source};
use crate::write_guard::{FileKind, WriteGuard};

/// Action files on a start of any game. The fields are the options of the commands. It needs the
/// feature `cli`; [`Replay`](crate::replay::Replay) does the same for a game whose type is known.
#[non_exhaustive]
pub struct ReplaySpec {
    /// The position from which the files play.
    pub start: Box<dyn AnyState>,
    /// What a record calls it.
    pub start_name: String,
    /// The action files.
    pub actions: Vec<Source>,
    /// As `--schedule` takes it.
    pub schedule: Option<String>,
    /// Where the games are kept.
    pub record: Option<PathBuf>,
    /// Ends the work early, with an error.
    pub cancel: CancelToken,
}

impl ReplaySpec {
    /// No schedule and no record.
    pub fn new(start: Box<dyn AnyState>, actions: Vec<Source>) -> Self {
        Self {
            start,
            start_name: "start".into(),
            actions,
            schedule: None,
            record: None,
            cancel: CancelToken::new(),
        }
    }

    /// Plays `repeat` games without live threads in a `mode` such as `FREE_RACE`, and gives a line of JSON for each.
    ///
    /// # Errors
    /// If the files or the options do not fit, the record cannot be written, or it is cancelled.
    pub fn replay(
        &self,
        mode: &str,
        seed: Option<u64>,
        repeat: u64,
        jobs: Option<NonZeroUsize>,
    ) -> Result<String, ReplayError> {
        if !(1..=REPEAT).contains(&repeat) {
            return Err(InputError::new(format!("`repeat` goes from 1 to {REPEAT}")).into());
        }
        let (replay, mode) = self.load(mode.parse()?, seed)?;
        let create = |path| ReplayFile::create(path, &*replay, &self.start_name, repeat, mode);
        let (record, mut rows) = (self.record.as_deref().map(create).transpose()?, Vec::new());
        let gather = |(rows, lines): &mut (Vec<GameRow>, String), index, played: &dyn AnyPlayed| {
            rows.push(GameRow::of_played(index, played, Format::Json, true));
            record.iter().for_each(|_| replay.write_record_line(index, played.schedule(), lines));
        };
        replay.run(BatchSize { repeat, jobs, live: None }, &(), gather, |(part, lines)| {
            self.check_not_cancelled()?;
            record.iter().try_for_each(|record| record.append(&lines))?;
            part.iter().try_for_each(|row| row.write_json(&mut rows))
        })?;
        Ok(String::from_utf8_lossy(&rows).into_owned())
    }

    /// Gives a line of JSON for each way in which the race can end.
    ///
    /// # Errors
    /// As [`replay`](Self::replay), or if the race has more than `max_states`, by default 5,000,000.
    pub fn explore(&self, max_states: Option<u64>) -> Result<String, ReplayError> {
        let (replay, _) = self.load(Mode::FreeRace, None)?;
        let endings = replay.explore_until(max_states.unwrap_or(DEFAULT_MAX_STATES), &self.cancel);
        self.check_not_cancelled()?;
        let (endings, mut rows) = (endings.map_err(io::Error::other)?, Vec::new());
        self.record.iter().try_for_each(|path| {
            ReplayFile::write_witnesses(path, &*replay, &self.start_name, &endings)
        })?;
        exploration::write_json(&endings, &mut rows)?;
        Ok(String::from_utf8_lossy(&rows).into_owned())
    }

    /// Also gives the mode that the games keep to.
    fn load(
        &self,
        mode: Mode,
        seed: Option<u64>,
    ) -> Result<(Box<dyn AnyReplay>, Mode), InputError> {
        let schedule = self
            .schedule
            .as_ref()
            .map(|value| GivenSchedule::read(value, Path::new("")))
            .transpose()?;
        let options = ReplayOptions { level: None, mode, seed, schedule };
        self.record
            .iter()
            .try_for_each(|path| WriteGuard::default().claim("`record`", path, FileKind::RECORD))?;
        Ok((self.start.replay(&self.actions, &options)?, options.kept_mode()))
    }

    fn check_not_cancelled(&self) -> io::Result<()> {
        if self.cancel.is_cancelled() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }
}
