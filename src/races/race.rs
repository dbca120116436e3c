//! The one driver of action files: it plays them, explores them, and keeps the record.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::record_file::RecordFile;
use crate::game::AnyState;
use crate::record::{Header, replay_header, write_race_line};
use crate::replay::{
    AnyPlayed, AnyRaceEnding, AnyRenderer, AnyReplay, BatchSize, Budget, Mode, RaceGame,
    ReplayError, ReplayOptions, ReplayWorker, Schedule, TooManyStates,
};
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Source};

/// A start of any game, with the name of the file that it came from.
pub(crate) struct RaceStart<'a> {
    pub(crate) game: &'a dyn RaceGame,
    pub(crate) state: &'a dyn AnyState,
    pub(crate) map_name: &'a str,
}

/// Action files on a start, ready to be played.
pub(crate) struct Race {
    replay: Box<dyn AnyReplay>,
    map_name: String,
    mode: Mode,
    record: Option<PathBuf>,
    cancel: CancelToken,
}

/// Why an exploration has no result.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ExploreError {
    #[error(transparent)]
    TooManyStates(#[from] TooManyStates),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Race {
    pub(crate) fn load(
        start: &RaceStart,
        actions: &[Source],
        options: &ReplayOptions,
    ) -> Result<Self, InputError> {
        Ok(Self {
            replay: start.game.load_replay(start.state, actions, options)?,
            map_name: start.map_name.into(),
            mode: options.kept_mode(),
            record: None,
            cancel: CancelToken::new(),
        })
    }

    /// Keeps its games in the file `record`, which the caller has claimed.
    pub(crate) fn with_record(self, record: Option<PathBuf>) -> Self {
        Self { record, ..self }
    }

    pub(crate) fn with_cancel(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    pub(crate) fn replay(&self) -> &dyn AnyReplay {
        &*self.replay
    }

    /// The mode that its games keep to.
    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn has_record(&self) -> bool {
        self.record.is_some()
    }

    /// Plays a batch. Each worker `gather`s some games in a row into a part, and `deliver` gets the
    /// parts in the order of their games.
    pub(crate) fn play<Part: Default + Send>(
        &self,
        size: BatchSize,
        renderer: &dyn AnyRenderer,
        gather: impl Fn(&mut Part, u64, &dyn AnyPlayed) + Sync,
        mut deliver: impl FnMut(Part) -> io::Result<()> + Send,
    ) -> Result<(), ReplayError> {
        let record = self.create_record(size.repeat, self.mode)?;
        let work = |worker: &mut Box<ReplayWorker>, indexes| {
            let mut recorded = Recorded::<Part>::default();
            worker(indexes, &mut |index, played| {
                gather(&mut recorded.part, index, played);
                if record.is_some() {
                    self.write_line(index, played.schedule(), &mut recorded.lines);
                }
            })?;
            Ok(recorded)
        };
        let keep = |recorded: Recorded<Part>| {
            self.check_not_cancelled()?;
            if let Some(record) = &record {
                record.append(&recorded.lines)?;
            }
            deliver(recorded.part)
        };
        size.run(|| self.replay.worker(size.live, renderer), work, keep)
    }

    /// Plays one game, without live threads.
    pub(crate) fn play_one(&self) -> Result<Box<dyn AnyPlayed>, ReplayError> {
        let size = BatchSize { repeat: 1, jobs: Some(NonZeroUsize::MIN), live: None };
        let keep = |kept: &mut Option<Box<dyn AnyPlayed>>, _, played: &dyn AnyPlayed| {
            *kept = Some(played.clone_box());
        };
        let mut only = None;
        self.play(size, &(), keep, |kept| {
            only = kept;
            Ok(())
        })?;
        Ok(only.expect("one game was played"))
    }

    /// Finds every way in which it can end. The record gets one game for each.
    pub(crate) fn explore(
        &self,
        max_states: u64,
        jobs: Option<NonZeroUsize>,
    ) -> Result<Vec<AnyRaceEnding>, ExploreError> {
        let endings =
            self.replay.all_endings(Budget::new(max_states).until(&self.cancel).with_jobs(jobs));
        self.check_not_cancelled()?;
        let endings = endings?;
        if let Some(record) = self.create_record(endings.len() as u64, Mode::FreeRace)? {
            let mut lines = String::new();
            for (index, ending) in (0..).zip(&endings) {
                self.write_line(index, ending.witness.schedule(), &mut lines);
            }
            record.append(&lines)?;
        }
        Ok(endings)
    }

    /// The text of a record of the one game that follows `schedule`.
    pub(crate) fn record_of(&self, schedule: &Schedule) -> String {
        let mut record = self.header(1, Mode::FreeRace).line();
        self.write_line(0, schedule, &mut record);
        record
    }

    fn create_record(&self, games: u64, mode: Mode) -> io::Result<Option<RecordFile>> {
        let Some(path) = &self.record else { return Ok(None) };
        RecordFile::create(path, &self.header(games, mode)).map(Some)
    }

    fn header(&self, games: u64, mode: Mode) -> Header {
        let start_name =
            Path::new(&self.map_name).file_name().unwrap_or_default().to_string_lossy();
        replay_header(&*self.replay.start(), &start_name, &self.replay.seats(), games, mode)
    }

    fn write_line(&self, index: u64, schedule: &Schedule, text: &mut String) {
        write_race_line(index, &self.replay.retrace(schedule), text);
    }

    fn check_not_cancelled(&self) -> io::Result<()> {
        if self.cancel.is_cancelled() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }
}

/// Some games in a row: what the caller has made of them, and their lines of the record.
#[derive(Default)]
struct Recorded<Part> {
    part: Part,
    lines: String,
}
