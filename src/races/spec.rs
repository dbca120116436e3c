//! A replay or an exploration of any game, with the rows that the commands print.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::report::{GameRow, exploration};
use super::{Race, RaceStart};
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::replay::{
    AnyPlayed, BatchSize, DEFAULT_MAX_STATES, GivenSchedule, Mode, ReplayError, ReplayOptions,
};
use crate::report::Format;
use crate::support::cancel::CancelToken;
use crate::support::limits::REPEAT;
use crate::support::text::{InputError, Source};
use crate::support::write_guard::{FileKind, WriteGuard};

/// Action files on a start of any game. The fields are the options of the commands.
/// [`Replay`](crate::replay::Replay) does the same for a game whose type is known.
#[non_exhaustive]
pub struct ReplaySpec {
    /// The game that `start` is of.
    pub game: Arc<dyn AnyGame>,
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
    pub fn new(game: Arc<dyn AnyGame>, start: Box<dyn AnyState>, actions: Vec<Source>) -> Self {
        Self {
            game,
            start,
            start_name: "start".into(),
            actions,
            schedule: None,
            record: None,
            cancel: CancelToken::new(),
        }
    }

    /// Plays `repeat` games without live threads in a `mode` such as `FREE_RACE`, and gives a line
    /// of JSON for each.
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
        let race = self.load(mode.parse()?, seed)?;
        let gather = |rows: &mut Vec<GameRow>, index, played: &dyn AnyPlayed| {
            rows.push(GameRow::of_played(index, played, Format::Json, true));
        };
        let mut rows = Vec::new();
        let deliver = |part: Vec<GameRow>| {
            for row in part {
                row.write_json(&mut rows)?;
            }
            Ok(())
        };
        race.play(BatchSize { repeat, jobs, live: None }, &(), gather, deliver)?;
        Ok(String::from_utf8_lossy(&rows).into_owned())
    }

    /// Gives a line of JSON for each way in which the race can end.
    ///
    /// # Errors
    /// As [`replay`](Self::replay), or if the race has more than `max_states`, by default 5,000,000.
    pub fn explore(
        &self,
        max_states: Option<u64>,
        jobs: Option<NonZeroUsize>,
    ) -> Result<String, ReplayError> {
        let race = self.load(Mode::FreeRace, None)?;
        let endings = race
            .explore(max_states.unwrap_or(DEFAULT_MAX_STATES), jobs)
            .map_err(io::Error::other)?;
        let mut rows = Vec::new();
        exploration::write_json(&endings, &mut rows)?;
        Ok(String::from_utf8_lossy(&rows).into_owned())
    }

    fn load(&self, mode: Mode, seed: Option<u64>) -> Result<Race, InputError> {
        let read_schedule = |value| GivenSchedule::read(value, Path::new(""));
        let schedule = self.schedule.as_deref().map(read_schedule).transpose()?;
        let options = ReplayOptions { level: None, mode, seed, schedule };
        if let Some(path) = &self.record {
            WriteGuard::default().claim("`record`", path, FileKind::RECORD)?;
        }
        let start =
            RaceStart { game: &*self.game, state: &*self.start, map_name: &self.start_name };
        let race = Race::load(&start, &self.actions, &options)?;
        Ok(race.with_record(self.record.clone()).with_cancel(self.cancel.clone()))
    }
}
