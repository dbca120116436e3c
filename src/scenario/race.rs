//! Scenarios of action files: a replay, an exploration, or a check of frames.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::expectations::Expectations;
use super::fields::Fields;
use super::report::GameFigures;
use super::{Finding, Grade, ScenarioCommand, ScenarioError};
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::races::report::frame_verdict;
use crate::races::{Race, RaceStart};
use crate::replay::{
    AnyPlayed, AnyRaceEnding, BatchSize, DEFAULT_MAX_STATES, GivenSchedule, Live, Mode,
    ReplayError, ReplayOptions, Speed,
};
use crate::support::limits::{FPS, REPEAT};
use crate::support::text::{InputError, Source, plural};
use crate::support::write_guard::{FileKind, WriteGuard};

pub(crate) const REPLAY_KEYS: &[&str] = &[
    "actions", "level", "repeat", "mode", "fps", "headless", "seed", "schedule", "pace", "record",
];
pub(crate) const EXPLORE_KEYS: &[&str] = &["actions", "level", "max-states", "schedule", "record"];
pub(crate) const CHECK_FRAMES_KEYS: &[&str] = &["frames", "actions", "level", "mode", "max-states"];

pub(crate) struct ReplayScenario {
    pub(crate) actions: Vec<PathBuf>,
    schedule_file: Option<PathBuf>,
    pub(crate) options: ReplayOptions,
    record: Option<PathBuf>,
    pub(crate) method: Method,
    pub(crate) expectations: Expectations,
}

pub(crate) enum Method {
    Replay { repeat: u64, live: Option<Live> },
    Explore { max_states: u64 },
    CheckFrames { frames: PathBuf, max_states: u64 },
}

impl ReplayScenario {
    pub(crate) fn parse(
        fields: &Fields,
        command: ScenarioCommand,
        folder: &Path,
    ) -> Result<Self, InputError> {
        if let Some(missing) = ["map", "actions"].into_iter().find(|key| !fields.has(key)) {
            let error = fields.error(missing, format!("the key `{missing}` is missing"));
            return Err(
                error.with_hint("a replay needs `map` and `actions`; a tournament needs `players`")
            );
        }
        let is_exploration = command == ScenarioCommand::Explore;
        let max_states = fields.number("max-states", 0, u64::MAX)?.unwrap_or(DEFAULT_MAX_STATES);
        let method = if is_exploration {
            Method::Explore { max_states }
        } else if command == ScenarioCommand::CheckFrames {
            if fields.has("expect") {
                return Err(fields.error("expect", "a check of frames takes no `expect`"));
            }
            let missing = || fields.error("frames", "the key `frames` is missing");
            Method::CheckFrames { frames: fields.value("frames")?.ok_or_else(missing)?, max_states }
        } else {
            let fps = fields.number("fps", 0, FPS.into())?.unwrap_or(0) as u32;
            Method::Replay {
                repeat: fields.number("repeat", 1, REPEAT)?.unwrap_or(1),
                live: Speed::live(
                    fields.value("pace")?,
                    if fields.flag("headless")? { 0 } else { fps },
                )?,
            }
        };
        let schedule = fields.value::<String>("schedule")?;
        let schedule_file = schedule.as_ref().and_then(|value| GivenSchedule::file(value, folder));
        let schedule = schedule.map(|value| GivenSchedule::read(&value, folder));
        Ok(Self {
            actions: fields.list("actions")?,
            schedule_file,
            record: fields.value("record")?,
            options: ReplayOptions {
                level: fields.value("level")?,
                mode: fields.value("mode")?.unwrap_or(if is_exploration {
                    Mode::FreeRace
                } else {
                    Mode::RoundRobin
                }),
                seed: fields.number("seed", 0, u64::MAX)?,
                schedule: schedule
                    .transpose()
                    .map_err(|error| fields.error("schedule", error.summary()))?,
            },
            method,
            expectations: Expectations::parse(fields, is_exploration)?,
        })
    }

    /// The files that it reads for `folder`, besides the map.
    pub(crate) fn inputs(&self, folder: &Path) -> Vec<PathBuf> {
        let frames = match &self.method {
            Method::CheckFrames { frames, .. } => Some(frames),
            _ => None,
        };
        self.actions
            .iter()
            .chain(frames)
            .map(|name| folder.join(name))
            .chain(self.schedule_file.clone())
            .collect()
    }

    pub(crate) fn writes(&self) -> bool {
        self.record.is_some()
    }

    pub(crate) fn claim_outputs(
        &self,
        folder: &Path,
        guard: &mut WriteGuard,
    ) -> Result<(), InputError> {
        let Some(name) = &self.record else { return Ok(()) };
        guard.claim("`record`", &folder.join(name), FileKind::RECORD)
    }

    pub(crate) fn read_start(
        &self,
        game: &dyn AnyGame,
        map: &Source,
    ) -> Result<Box<dyn AnyState>, InputError> {
        game.read_start(map, self.options.level)
    }

    /// Runs it from `start`, with the action files in `folder`.
    pub(crate) fn run(
        &self,
        start: &RaceStart,
        folder: &Path,
        jobs: NonZeroUsize,
    ) -> Result<Finding, ScenarioError> {
        let actions = self.actions.iter().map(|name| read_handed_in(&folder.join(name)));
        let race = Race::load(start, &actions.collect::<Result<Vec<_>, _>>()?, &self.options)?;
        let race = race.with_record(self.record.as_ref().map(|name| folder.join(name)));
        match self.method {
            Method::Explore { max_states } => {
                let endings = race.explore(max_states).map_err(ScenarioError::aborted)?;
                Ok(self.judge_endings(&endings))
            }
            Method::CheckFrames { ref frames, max_states } => {
                let printed = read_handed_in(&folder.join(frames))?;
                let verdict = race
                    .replay()
                    .check_frames(&printed, max_states)
                    .map_err(ScenarioError::aborted)?;
                Ok(Finding {
                    grade: if verdict.finding.is_ok() { Grade::Passed } else { Grade::Failed },
                    sample: None,
                    detail: frame_verdict::sentence(&verdict, &frames.to_string_lossy()),
                    is_broken: false,
                })
            }
            Method::Replay { repeat, live } => {
                self.replay(&race, BatchSize { repeat, jobs: Some(jobs), live })
            }
        }
    }

    fn replay(&self, race: &Race, size: BatchSize) -> Result<Finding, ScenarioError> {
        let gather = |part: &mut ExpectationCounts, index, played: &dyn AnyPlayed| {
            part.add(played, &self.expectations, || format!("game {index}"));
        };
        let mut whole = ExpectationCounts::default();
        race.play(size, &(), gather, |part| {
            whole.first = whole.first.or(part.first);
            whole.first_failure = whole.first_failure.take().or(part.first_failure);
            whole.failures += part.failures;
            Ok(())
        })?;
        Ok(whole.finding(&plural(size.repeat, "game")))
    }

    fn judge_endings(&self, endings: &[AnyRaceEnding]) -> Finding {
        let mut tally = ExpectationCounts::default();
        for witness in endings.iter().map(|ending| &*ending.witness) {
            tally.add(witness, &self.expectations, || {
                format!("the schedule {}", witness.schedule().counted())
            });
        }
        tally.finding(&plural(endings.len(), "ending"))
    }
}

/// A pipe or a device among somebody's files must not hold up everybody else's.
fn read_handed_in(path: &Path) -> Result<Source, InputError> {
    if path.metadata().is_ok_and(|entry| !entry.is_file() && !entry.is_dir()) {
        return Err(
            InputError::new("this is not a regular file").in_file(path.display().to_string())
        );
    }
    Source::read(path)
}

impl From<ReplayError> for ScenarioError {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Input(error) => error.into(),
            other => Self::aborted(other),
        }
    }
}

/// How some consecutive games met the expectations.
#[derive(Default)]
struct ExpectationCounts {
    first: Option<GameFigures>,
    first_failure: Option<(GameFigures, String)>,
    failures: u64,
}

impl ExpectationCounts {
    fn add(
        &mut self,
        played: &dyn AnyPlayed,
        expectations: &Expectations,
        name: impl Fn() -> String,
    ) {
        self.first.get_or_insert_with(|| GameFigures::of(played));
        if let Some(unmet) = expectations.unmet(played) {
            self.failures += 1;
            self.first_failure
                .get_or_insert_with(|| (GameFigures::of(played), format!("{} {unmet}", name())));
        }
    }

    fn finding(self, all: &str) -> Finding {
        let Some((sample, failure)) = self.first_failure else {
            return Finding {
                grade: Grade::Passed,
                sample: self.first,
                detail: all.into(),
                is_broken: false,
            };
        };
        Finding {
            grade: Grade::Failed,
            sample: Some(sample),
            detail: format!("{} of {all} failed: {failure}", self.failures),
            is_broken: false,
        }
    }
}
