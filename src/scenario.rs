//! Runs that are written down in TOML, with what is expected of them.
//! `docs/scenarios.md` describes the files.

mod expectations;
pub(crate) mod fields;
mod folders;
pub(crate) mod race;
mod report;
pub(crate) mod tournament;

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fields::Fields;
use race::ReplayScenario;
pub(crate) use report::{Finding, Grade, ScenarioRow};
use tournament::TournamentScenario;

use crate::erased::AnyGame;
use crate::games::Registry;
use crate::races::RaceStart;
use crate::support::parallel;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source};
use crate::support::write_guard::WriteGuard;
use crate::tournament::Observer;

const COMMON_KEYS: &[&str] = &["command", "game", "map", "each", "jobs", "expect"];

/// One scenario file, read but not yet run.
pub(crate) struct Scenario {
    /// The folder that its paths are relative to.
    pub(crate) folder: PathBuf,
    game: Option<String>,
    pub(crate) map: Option<PathBuf>,
    /// A pattern of folders, for each of which it is run.
    pub(crate) each: Option<String>,
    jobs: Option<NonZeroUsize>,
    pub(crate) kind: ScenarioKind,
}

pub(crate) enum ScenarioKind {
    Race(Box<ReplayScenario>),
    Tournament(Box<TournamentScenario>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScenarioCommand {
    Replay,
    Explore,
    CheckFrames,
    Tournament,
}

/// Why a scenario, or one folder of it, has no verdict.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ScenarioError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}")]
    Aborted(String),
}

impl ScenarioError {
    pub(crate) fn aborted(cause: impl ToString) -> Self {
        Self::Aborted(cause.to_string())
    }
}

/// Takes each finding in order, with its folder if the scenario has several.
pub(crate) type Deliver<'a> =
    dyn FnMut(Option<&Path>, Finding) -> ControlFlow<io::Error> + Send + 'a;

impl Scenario {
    pub(crate) fn parse(source: &Source, folder: &Path) -> Result<Self, InputError> {
        let table = fields::table(source)?;
        Self::of_fields(&Fields::new(source, table.get_ref()), folder, &[])
    }

    /// The table may also have `other_keys`, which are the caller's.
    pub(crate) fn of_fields(
        fields: &Fields,
        folder: &Path,
        other_keys: &[&str],
    ) -> Result<Self, InputError> {
        let command = ScenarioCommand::of(fields)?;
        let keys = match command {
            ScenarioCommand::Replay => race::REPLAY_KEYS,
            ScenarioCommand::Explore => race::EXPLORE_KEYS,
            ScenarioCommand::CheckFrames => race::CHECK_FRAMES_KEYS,
            ScenarioCommand::Tournament => &tournament::keys(),
        };
        fields.allow_only(&[COMMON_KEYS, keys, other_keys].concat())?;
        // In a tournament, `each` also gives settings to all players, as its flag does.
        let is_setting = |text: &String| {
            command == ScenarioCommand::Tournament && tournament::is_player_setting(text)
        };
        let patterns: Vec<String> = fields.list("each")?;
        let each = match &Vec::from_iter(patterns.into_iter().filter(|text| !is_setting(text)))[..]
        {
            [] => None,
            [pattern] => Some(pattern.clone()),
            _ => return Err(fields.error("each", "`each` takes one pattern of folders")),
        };
        Ok(Self {
            folder: folder.into(),
            game: fields.value("game")?,
            map: fields.value("map")?.map(|map: PathBuf| folder.join(map)),
            each,
            jobs: fields
                .number("jobs", 1, crate::support::limits::JOBS as u64)?
                .and_then(|jobs| NonZeroUsize::new(jobs as usize)),
            kind: match command {
                ScenarioCommand::Tournament => {
                    ScenarioKind::Tournament(Box::new(TournamentScenario::parse(fields)?))
                }
                _ => ScenarioKind::Race(Box::new(ReplayScenario::parse(fields, command, folder)?)),
            },
        })
    }

    /// The files that it reads.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let of_folder = |folder: PathBuf| match &self.kind {
            ScenarioKind::Race(race) => race.inputs(&folder),
            ScenarioKind::Tournament(tournament) => tournament.inputs(&folder),
        };
        self.folders().into_iter().flatten().flat_map(of_folder).chain(self.map.clone()).collect()
    }

    /// Whether it has a record or a result folder to claim.
    pub(crate) fn writes(&self) -> bool {
        match &self.kind {
            ScenarioKind::Race(race) => race.writes(),
            ScenarioKind::Tournament(tournament) => tournament.writes(),
        }
    }

    /// A tournament's `out`, when it runs for the `folder` that came with a finding.
    pub(crate) fn result_folder(&self, folder: Option<&Path>) -> Option<PathBuf> {
        let ScenarioKind::Tournament(tournament) = &self.kind else { return None };
        let folder = folder.unwrap_or(Path::new(""));
        Some(self.folder.join(folder).join(tournament.0.out.as_ref()?))
    }

    /// Claims all that it will write. A refusal is left for [`run`](Self::run) to report.
    pub(crate) fn reserve_outputs(&self, registry: &Registry, guard: &mut WriteGuard) {
        let (Ok(game), Ok(folders)) = (self.game(registry), self.folders()) else { return };
        folders.iter().for_each(|folder| drop(self.claim_outputs(&game, folder, guard)));
    }

    /// Runs it, once or for each of its folders. What goes wrong within one of those is a failed
    /// finding, and the others still run.
    pub(crate) fn run(
        &self,
        registry: &Registry,
        jobs: Option<NonZeroUsize>,
        guard: &mut WriteGuard,
        new_observer: &(dyn Fn() -> Box<dyn Observer> + Sync),
        deliver: &mut Deliver,
    ) -> Result<ControlFlow<io::Error>, ScenarioError> {
        let game = self.game(registry)?;
        let map = match (&self.kind, &self.map) {
            // A tournament streams its book, and here only finds out that it can be opened.
            (ScenarioKind::Tournament(_), Some(map)) => Lines::open(map).map(|_| None)?,
            (_, map) => map.as_ref().map(Source::read).transpose()?,
        };
        // The start is read once, however many folders there are.
        let start = match (&self.kind, &map) {
            (ScenarioKind::Race(race), Some(map)) => {
                Some((race.read_start(&*game, map)?, map.name()))
            }
            _ => None,
        };
        let run_in = |folder: &Path, jobs| match (&self.kind, &start) {
            (ScenarioKind::Race(race), Some((start, name))) => {
                race.run(&RaceStart { game: &*game, state: &**start, map_name: name }, folder, jobs)
            }
            (ScenarioKind::Race(_), None) => unreachable!("a replay without a map does not parse"),
            (ScenarioKind::Tournament(tournament), _) => {
                tournament.run(&game, self.map.as_deref(), folder, jobs, &*new_observer())
            }
        };
        let jobs = jobs.or(self.jobs).unwrap_or_else(parallel::cores);
        if self.each.is_none() {
            self.claim_outputs(&game, &self.folder, guard)?;
            return Ok(deliver(None, run_in(&self.folder, jobs)?));
        }
        // A tournament keeps every core busy by itself, and a replay of one game cannot.
        let (across, within) = match self.kind {
            ScenarioKind::Race(_) => (jobs, NonZeroUsize::MIN),
            ScenarioKind::Tournament(_) => (NonZeroUsize::MIN, jobs),
        };
        let work = |(): &mut (), (claim, folder): (Result<(), InputError>, PathBuf)| {
            let finding = claim
                .map_err(ScenarioError::from)
                .and_then(|()| run_in(&folder, within))
                .unwrap_or_else(|error| Finding::broken(Grade::Failed, &error));
            (folder, finding)
        };
        let deliver = |(folder, finding): (PathBuf, Finding)| {
            deliver(Some(folder.strip_prefix(&self.folder).unwrap_or(&folder)), finding)
        };
        let claim = |folder: PathBuf| (self.claim_outputs(&game, &folder, guard), folder);
        let folders = self.folders()?.into_iter().map(claim);
        parallel::ordered(across, folders, || (), work, deliver).map_err(ScenarioError::aborted)
    }

    pub(crate) fn game(&self, registry: &Registry) -> Result<Arc<dyn AnyGame>, InputError> {
        match (&self.game, &self.map) {
            (Some(name), _) => registry.game(name),
            (None, Some(map)) => registry.for_file(map, None),
            (None, None) => registry.for_tournament(),
        }
    }

    /// The folders for which it runs: those that `each` matches, or else its own.
    fn folders(&self) -> Result<Vec<PathBuf>, InputError> {
        match &self.each {
            Some(pattern) => folders::matching(&self.folder, pattern),
            None => Ok(vec![self.folder.clone()]),
        }
    }

    fn claim_outputs(
        &self,
        game: &Arc<dyn AnyGame>,
        folder: &Path,
        guard: &mut WriteGuard,
    ) -> Result<(), InputError> {
        match &self.kind {
            ScenarioKind::Race(race) => race.claim_outputs(folder, guard),
            ScenarioKind::Tournament(tournament) => tournament.claim_outputs(game, folder, guard),
        }
    }
}

impl ScenarioCommand {
    const NAMES: [(&str, Self); 4] = [
        ("replay", Self::Replay),
        ("explore", Self::Explore),
        ("check-frames", Self::CheckFrames),
        ("tournament", Self::Tournament),
    ];

    /// Without the key, it is a tournament if it has a key that only a tournament takes.
    fn of(fields: &Fields) -> Result<Self, InputError> {
        let Some(name) = fields.value::<String>("command")? else {
            let is_own = |key: &&&str| !race::REPLAY_KEYS.contains(key);
            let is_tournament = !fields.has("actions")
                && tournament::keys().iter().filter(is_own).any(|key| fields.has(key));
            return Ok(if is_tournament { Self::Tournament } else { Self::Replay });
        };
        let command = Settings::new().with("command", name).choice("command", &Self::NAMES);
        Ok(command.map_err(|error| fields.error("command", error.cause()))?.unwrap_or(Self::Replay))
    }
}
