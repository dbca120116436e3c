//! One task of an assignment.

use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};

use super::bot_task::{BotConfinement, BotTask};
use super::mark::{Judgement, Mark, NoVerdict};
use super::race_task::RaceTask;
use crate::games::Registry;
use crate::scenario::fields::Fields;
use crate::scenario::{Scenario, ScenarioError, ScenarioKind};
use crate::submissions::HandIn;
use crate::support::limits::TASK_POINTS;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// The keys that it has beside those of a scenario.
const KEYS: [&str; 7] =
    ["name", "points", "partial", "visibility", "files", "readable", "max-states"];
/// They would write into a student's files, or leave games out.
const REFUSED_KEYS: [&str; 6] = ["record", "out", "log", "resume", "only", "shard"];
/// As Gradescope has them.
const VISIBILITIES: [&str; 4] = ["visible", "hidden", "after_due_date", "after_published"];

pub(super) struct Task {
    pub(super) name: String,
    pub(super) points: f64,
    pub(super) is_partial: bool,
    pub(super) visibility: &'static str,
    /// The names of the files that a student hands in for it.
    pub(super) files: Vec<PathBuf>,
    /// The grader's own files.
    pub(super) inputs: Vec<PathBuf>,
    check: Check,
}

enum Check {
    Race(Box<RaceTask>),
    Bot(Box<BotTask>),
}

/// How the tasks of one run are judged.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// Whether a mark needs words and a game for the student.
    pub(super) explains: bool,
    /// The threads for one task.
    pub(super) jobs: NonZeroUsize,
    pub(super) confinement: BotConfinement,
}

impl Task {
    pub(super) fn parse(
        fields: &Fields,
        folder: &Path,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        refuse_luck(fields)?;
        let scenario = Scenario::of_fields(fields, folder, &KEYS)?;
        let refused = REFUSED_KEYS.into_iter().find(|key| fields.has(key));
        if let Some(key) = refused.or(scenario.each.as_ref().map(|_| "each")) {
            let hint = "it runs once for each student, and --out keeps what it found";
            return Err(fields.error(key, format!("a task takes no `{key}`")).with_hint(hint));
        }
        let name = fields.value::<String>("name")?.filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| fields.error("name", "the task needs a `name`"))?;
        let points = points(fields)?;
        let mut inputs = Vec::from_iter(scenario.map.clone());
        let check = Check::new(scenario, fields, registry)
            .map_err(|error| error.within(format_args!("task `{name}`")))?;
        inputs.extend(check.grader_files());
        let task = Self {
            name,
            points,
            is_partial: fields.flag("partial")?,
            visibility: visibility(fields)?,
            files: check.student_files(),
            inputs,
            check,
        };
        if let Some(lack) = task.lack() {
            let cause = format!("this task {lack}, so every answer gets the same points");
            log::warn!("{}", fields.error("name", cause));
        }
        Ok(task)
    }

    /// Why it cannot tell answers apart, if it cannot.
    fn lack(&self) -> Option<&'static str> {
        let is_demanding = match &self.check {
            Check::Race(task) => task.is_demanding(),
            Check::Bot(task) => task.is_demanding(),
        };
        if !is_demanding {
            return Some("expects nothing");
        }
        self.files.is_empty().then_some("names no file of a student's")
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.visibility == "hidden"
    }

    pub(super) fn as_tournament(&self) -> Option<&BotTask> {
        match &self.check {
            Check::Race(_) => None,
            Check::Bot(task) => Some(task),
        }
    }

    /// `number` tells it from the other tasks. An error is a fault of the set-up.
    pub(super) fn mark(
        &self,
        number: u64,
        hand_in: &HandIn,
        conditions: Conditions,
    ) -> Result<Mark, ScenarioError> {
        let found = hand_in.find(&self.files);
        let judged = match (&found, &self.check) {
            (Err(problem), _) => Err(problem.clone().into()),
            (Ok(found), Check::Race(task)) => task.judge(found, conditions.explains),
            (Ok(found), Check::Bot(task)) => {
                task.judge(hand_in, found, self.is_partial, conditions)
            }
        };
        let judgement = match judged {
            Ok(judgement) => judgement,
            Err(NoVerdict::Answer(problem)) => Judgement::of_problem(problem, hand_in),
            Err(NoVerdict::SetUp(error)) => return Err(error),
        };
        Ok(Mark::new(self, number, judgement, &found.unwrap_or_default()))
    }
}

impl Check {
    fn new(scenario: Scenario, fields: &Fields, registry: &Registry) -> Result<Self, InputError> {
        let game = scenario.game(registry)?;
        let listed = listed_files(fields)?;
        let Scenario { folder, map, kind, .. } = scenario;
        let foreign_key = match kind {
            ScenarioKind::Race(_) => "readable",
            ScenarioKind::Tournament(_) => "max-states",
        };
        if fields.has(foreign_key) {
            return Err(fields.error(foreign_key, format!("it takes no `{foreign_key}`")));
        }
        Ok(match kind {
            ScenarioKind::Race(race) => {
                let map = map.expect("a replay without a map does not parse");
                Self::Race(RaceTask::new(*race, game, &map, &folder, listed, fields)?.into())
            }
            ScenarioKind::Tournament(tournament) => {
                Self::Bot(BotTask::new(tournament.0, game, map, &folder, listed, fields)?.into())
            }
        })
    }

    fn student_files(&self) -> Vec<PathBuf> {
        match self {
            Self::Race(task) => task.student_files(),
            Self::Bot(task) => task.student_files(),
        }
    }

    fn grader_files(&self) -> Vec<PathBuf> {
        match self {
            Self::Race(task) => task.grader_files(),
            Self::Bot(task) => task.grader_files(),
        }
    }
}

fn refuse_luck(fields: &Fields) -> Result<(), InputError> {
    match fields.value::<String>("seed")? {
        Some(seed) if seed.trim().eq_ignore_ascii_case("random") => {
            let cause = "with a random `seed`, luck would decide the marks";
            Err(fields.error("seed", cause).with_hint("give a number, or leave the key out"))
        }
        _ => Ok(()),
    }
}

fn points(fields: &Fields) -> Result<f64, InputError> {
    let points = fields.value::<f64>("points")?.filter(|it| (0.0..=TASK_POINTS).contains(it));
    let cause = format!("the task needs `points`, from 0 to {TASK_POINTS}");
    points.map(f64::abs).ok_or_else(|| fields.error("points", cause))
}

fn visibility(fields: &Fields) -> Result<&'static str, InputError> {
    const KEY: &str = "visibility";
    let Some(given) = fields.value::<String>(KEY)? else { return Ok(VISIBILITIES[0]) };
    let chosen = Settings::new().with(KEY, given).choice(KEY, &VISIBILITIES.map(|it| (it, it)));
    Ok(chosen.map_err(|error| fields.error(KEY, error.cause()))?.unwrap_or(VISIBILITIES[0]))
}

/// The value of `files`, if the task has that key.
fn listed_files(fields: &Fields) -> Result<Option<Vec<PathBuf>>, InputError> {
    if !fields.has("files") {
        return Ok(None);
    }
    let names: Vec<PathBuf> = fields.list("files")?;
    let inner: Option<Vec<PathBuf>> = names.iter().map(|name| within_submission(name)).collect();
    let cause = "`files` lists one or more paths within a submission, such as [\"bot.py\"]";
    inner.filter(|it| !it.is_empty()).map(Some).ok_or_else(|| fields.error("files", cause))
}

/// `path` without a leading `./`, unless it leads out of the folder that it is relative to.
pub(super) fn within_submission(path: &Path) -> Option<PathBuf> {
    let inner: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let stays_inside = inner.components().all(|part| matches!(part, Component::Normal(_)));
    (stays_inside && inner.file_name().is_some()).then_some(inner)
}
