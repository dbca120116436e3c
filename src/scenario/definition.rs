//! What a scenario says: the keys that every one has, and which kind it is.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::race::{RaceCommand, RaceScenario};
use super::tournament::{self, TournamentScenario};
use super::tuning::{self, TuningKeys};
use super::{Fields, TomlFile, folders};
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::support::limits::JOBS;
use crate::support::text::{InputError, Source};
use crate::support::write_guard::WriteGuard;

const COMMON_KEYS: &[&str] = &["command", "game", "map", "each", "jobs", "expect"];

/// One scenario, read but not yet run. A task of an assignment is one too: `grading` takes its
/// [kind](Self::into_kind), and judges the games itself.
pub(crate) struct Scenario {
    /// The folder that its paths are relative to.
    folder: PathBuf,
    game: Option<String>,
    /// A pattern of folders, for each of which it is run.
    each: Option<String>,
    jobs: Option<NonZeroUsize>,
    kind: ScenarioKind,
}

pub(crate) enum ScenarioKind {
    Race(Box<RaceScenario>),
    Tournament(Box<TournamentScenario>),
}

/// The value of the key `command`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Race(RaceCommand),
    Tournament,
    Tune,
}

impl Scenario {
    pub(crate) fn parse(source: &Source, folder: &Path) -> Result<Self, InputError> {
        Self::of_fields(&TomlFile::parse(source)?.fields(), folder, &[])
    }

    /// The table may also have `other_keys`, which are the caller's.
    pub(crate) fn of_fields(
        fields: &Fields,
        folder: &Path,
        other_keys: &[&str],
    ) -> Result<Self, InputError> {
        let command = Command::of(fields)?;
        fields.allow_only(&[COMMON_KEYS, &command.keys(), other_keys].concat())?;
        let each = pattern_of_folders(fields, command)?;
        let game = fields.value("game")?;
        let map = fields.value::<PathBuf>("map")?.map(|name| folder.join(name));
        let jobs = fields.number("jobs", 1..=JOBS as u64)?;
        let jobs = jobs.and_then(|jobs| NonZeroUsize::new(jobs as usize));
        let kind = match command {
            Command::Race(command) => {
                ScenarioKind::Race(RaceScenario::parse(fields, command, map, folder)?.into())
            }
            Command::Tournament => {
                ScenarioKind::Tournament(TournamentScenario::parse(fields, map)?.into())
            }
            Command::Tune => {
                let tuning = TuningKeys::parse(fields, folder)?;
                ScenarioKind::Tournament(
                    TournamentScenario::parse(fields, map)?.with_tuning(tuning).into(),
                )
            }
        };
        Ok(Self { folder: folder.into(), game, each, jobs, kind })
    }

    pub(crate) fn game(&self, registry: &Registry) -> Result<Arc<dyn AnyGame>, InputError> {
        match (&self.game, self.map()) {
            (Some(name), _) => registry.open_in(name, Some(&self.folder)),
            (None, Some(map)) => registry.for_file(map, None),
            (None, None) => registry.for_tournament(),
        }
    }

    pub(crate) fn map(&self) -> Option<&Path> {
        match &self.kind {
            ScenarioKind::Race(race) => Some(race.map()),
            ScenarioKind::Tournament(tournament) => tournament.map(),
        }
    }

    /// Whether `each` gives a pattern of folders.
    pub(crate) fn has_many_folders(&self) -> bool {
        self.each.is_some()
    }

    pub(crate) fn into_kind(self) -> ScenarioKind {
        self.kind
    }

    pub(super) fn kind(&self) -> &ScenarioKind {
        &self.kind
    }

    pub(super) fn jobs(&self) -> Option<NonZeroUsize> {
        self.jobs
    }

    /// The folders in which it runs: those that `each` matches, or else its own.
    pub(super) fn folders(&self) -> Result<Vec<PathBuf>, InputError> {
        match &self.each {
            Some(pattern) => folders::matching(&self.folder, pattern),
            None => Ok(vec![self.folder.clone()]),
        }
    }

    /// What a row calls one of its [`folders`](Self::folders).
    pub(super) fn name_of_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        folder.strip_prefix(&self.folder).unwrap_or(folder)
    }

    /// A tournament's `out`, for the row of the folder of that `name` or for the only row.
    pub(super) fn result_folder(&self, name: Option<&Path>) -> Option<PathBuf> {
        let ScenarioKind::Tournament(tournament) = &self.kind else { return None };
        let folder = self.folder.join(name.unwrap_or(Path::new("")));
        Some(folder.join(tournament.out()?))
    }

    /// The files that it reads.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::new();
        for folder in self.folders().unwrap_or_default() {
            inputs.extend(match &self.kind {
                ScenarioKind::Race(race) => race.inputs(&folder),
                ScenarioKind::Tournament(tournament) => tournament.inputs(&folder),
            });
        }
        if let Some(map) = self.map() {
            inputs.push(map.into());
        }
        inputs
    }

    /// Whether it writes a record or a result folder.
    pub(super) fn writes(&self) -> bool {
        match &self.kind {
            ScenarioKind::Race(race) => race.has_record(),
            ScenarioKind::Tournament(tournament) => tournament.out().is_some(),
        }
    }

    /// Claims all that it will write. A refusal is not reported here, but when it is run.
    pub(super) fn reserve_outputs(&self, registry: &Registry, guard: &mut WriteGuard) {
        let Ok(game) = self.game(registry) else { return };
        for folder in self.folders().unwrap_or_default() {
            let _ = match &self.kind {
                ScenarioKind::Race(race) => race.claim_outputs(&folder, guard),
                ScenarioKind::Tournament(it) => it.claim_outputs(&game, &folder, guard),
            };
        }
    }
}

impl Command {
    const NAMES: [(&str, Self); 5] = [
        ("replay", Self::Race(RaceCommand::Replay)),
        ("explore", Self::Race(RaceCommand::Explore)),
        ("check-frames", Self::Race(RaceCommand::CheckFrames)),
        ("tournament", Self::Tournament),
        ("tune", Self::Tune),
    ];

    /// Without the key, a scenario is a replay, unless it has a key that only a tournament or a tuning takes.
    fn of(fields: &Fields) -> Result<Self, InputError> {
        if let Some(named) = fields.choice("command", &Self::NAMES)? {
            return Ok(named);
        }
        if fields.has("params") {
            return Ok(Self::Tune);
        }
        let mut telling_keys = tournament::keys();
        telling_keys.retain(|key| !RaceCommand::Replay.keys().contains(key));
        if !fields.has("actions") && telling_keys.iter().any(|key| fields.has(key)) {
            return Ok(Self::Tournament);
        }
        Ok(Self::Race(RaceCommand::Replay))
    }

    fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Race(command) => command.keys().to_vec(),
            Self::Tournament => tournament::keys(),
            Self::Tune => tuning::keys(),
        }
    }
}

fn pattern_of_folders(fields: &Fields, command: Command) -> Result<Option<String>, InputError> {
    let mut patterns: Vec<String> = fields.list("each")?;
    // In a tournament, `each` also gives settings to all players, as its flag does.
    if !matches!(command, Command::Race(_)) {
        patterns.retain(|text| !tournament::is_player_setting(text));
    }
    if patterns.len() > 1 {
        return Err(fields.error("each", "`each` takes one pattern of folders"));
    }
    Ok(patterns.pop())
}
