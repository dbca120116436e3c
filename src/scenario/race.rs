//! Scenarios of action files: a replay, an exploration, or a check of frames.

mod run;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Fields;
use super::expectations::Expectations;
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::races::{Race, RaceStart};
use crate::replay::{DEFAULT_MAX_STATES, GivenSchedule, Live, Mode, ReplayOptions, Speed};
use crate::support::limits::{FPS, REPEAT};
use crate::support::text::{InputError, Source};
use crate::support::write_guard::{FileKind, WriteGuard};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RaceCommand {
    Replay,
    Explore,
    CheckFrames,
}

impl RaceCommand {
    /// The keys that it takes, beside those that every scenario does.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Replay => &[
                "actions", "level", "repeat", "mode", "fps", "headless", "seed", "schedule",
                "pace", "record",
            ],
            Self::Explore => &["actions", "level", "max-states", "schedule", "record"],
            Self::CheckFrames => &["frames", "actions", "level", "mode", "max-states"],
        }
    }

    fn default_mode(self) -> Mode {
        match self {
            Self::Explore => Mode::FreeRace,
            Self::Replay | Self::CheckFrames => Mode::RoundRobin,
        }
    }
}

/// The names of its action files, frames and record are relative to the folder that it runs in.
pub(crate) struct RaceScenario {
    map: PathBuf,
    actions: Vec<PathBuf>,
    schedule_file: Option<PathBuf>,
    options: ReplayOptions,
    record: Option<PathBuf>,
    max_states: u64,
    method: Method,
    expectations: Expectations,
}

/// A [`RaceCommand`] with the values that only it takes.
enum Method {
    Replay { repeat: u64, live: Option<Live> },
    Explore,
    CheckFrames { frames: PathBuf },
}

/// A scenario's start. It is read once, however many people's files are played on it.
pub(crate) struct LoadedStart {
    game: Arc<dyn AnyGame>,
    state: Box<dyn AnyState>,
    map_name: String,
}

impl RaceScenario {
    /// `map` is the value of that key, within the scenario's `folder`.
    pub(super) fn parse(
        fields: &Fields,
        command: RaceCommand,
        map: Option<PathBuf>,
        folder: &Path,
    ) -> Result<Self, InputError> {
        let hint = "a replay needs `map` and `actions`; a tournament needs `players`";
        let map = map.ok_or_else(|| fields.missing("map").with_hint(hint))?;
        if !fields.has("actions") {
            return Err(fields.missing("actions").with_hint(hint));
        }
        let max_states = fields.number("max-states", 0..=u64::MAX)?.unwrap_or(DEFAULT_MAX_STATES);
        let method = Method::parse(fields, command)?;
        let schedule = fields.value::<String>("schedule")?;
        Ok(Self {
            map,
            actions: fields.list("actions")?,
            schedule_file: schedule.and_then(|value| GivenSchedule::file(&value, folder)),
            record: fields.value("record")?,
            options: ReplayOptions {
                level: fields.value("level")?,
                mode: fields.value("mode")?.unwrap_or(command.default_mode()),
                seed: fields.number("seed", 0..=u64::MAX)?,
                schedule: read_schedule(fields, folder)?,
            },
            max_states,
            method,
            expectations: Expectations::parse(fields, command)?,
        })
    }

    pub(crate) fn read_start(&self, game: Arc<dyn AnyGame>) -> Result<LoadedStart, InputError> {
        let map = Source::read(&self.map)?;
        let state = game.read_start(&map, self.options.level)?;
        Ok(LoadedStart { game, state, map_name: map.name().into() })
    }

    pub(crate) fn actions(&self) -> &[PathBuf] {
        &self.actions
    }

    /// The file to check, if this is a check of frames.
    pub(crate) fn frames(&self) -> Option<&Path> {
        match &self.method {
            Method::CheckFrames { frames } => Some(frames),
            Method::Replay { .. } | Method::Explore => None,
        }
    }

    pub(crate) fn options(&self) -> &ReplayOptions {
        &self.options
    }

    pub(crate) fn max_states(&self) -> u64 {
        self.max_states
    }

    pub(crate) fn expectations(&self) -> &Expectations {
        &self.expectations
    }

    pub(super) fn map(&self) -> &Path {
        &self.map
    }

    /// The files that it reads when it runs in `folder`, besides the map.
    pub(super) fn inputs(&self, folder: &Path) -> Vec<PathBuf> {
        let mut inputs: Vec<PathBuf> = self.actions.iter().map(|name| folder.join(name)).collect();
        if let Some(frames) = self.frames() {
            inputs.push(folder.join(frames));
        }
        if let Some(schedule) = &self.schedule_file {
            inputs.push(schedule.clone());
        }
        inputs
    }

    pub(super) fn has_record(&self) -> bool {
        self.record.is_some()
    }

    pub(super) fn claim_outputs(
        &self,
        folder: &Path,
        guard: &mut WriteGuard,
    ) -> Result<(), InputError> {
        let Some(name) = &self.record else { return Ok(()) };
        guard.claim("`record`", &folder.join(name), FileKind::RECORD)
    }
}

impl Method {
    fn parse(fields: &Fields, command: RaceCommand) -> Result<Self, InputError> {
        match command {
            RaceCommand::Replay => Self::parse_replay(fields),
            RaceCommand::Explore => Ok(Self::Explore),
            RaceCommand::CheckFrames => Self::parse_check_of_frames(fields),
        }
    }

    fn parse_replay(fields: &Fields) -> Result<Self, InputError> {
        let mut fps = fields.number("fps", 0..=FPS.into())?.unwrap_or(0) as u32;
        let repeat = fields.number("repeat", 1..=REPEAT)?.unwrap_or(1);
        let pace = fields.value("pace")?;
        if fields.flag("headless")? {
            fps = 0;
        }
        Ok(Self::Replay { repeat, live: Speed::live(pace, fps)? })
    }

    fn parse_check_of_frames(fields: &Fields) -> Result<Self, InputError> {
        if fields.has("expect") {
            return Err(fields.error("expect", "a check of frames takes no `expect`"));
        }
        let frames = fields.value("frames")?.ok_or_else(|| fields.missing("frames"))?;
        Ok(Self::CheckFrames { frames })
    }
}

fn read_schedule(fields: &Fields, folder: &Path) -> Result<Option<GivenSchedule>, InputError> {
    let Some(value) = fields.value::<String>("schedule")? else { return Ok(None) };
    match GivenSchedule::read(&value, folder) {
        Ok(schedule) => Ok(Some(schedule)),
        Err(error) => Err(fields.error("schedule", error.summary())),
    }
}

impl LoadedStart {
    pub(crate) fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    /// The race of these `actions` from here.
    pub(crate) fn race(
        &self,
        actions: &[Source],
        options: &ReplayOptions,
    ) -> Result<Race, InputError> {
        let start = RaceStart { game: &*self.game, state: &*self.state, map_name: &self.map_name };
        Race::load(&start, actions, options)
    }
}
