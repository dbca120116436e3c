//! One task of an assignment.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::bot_task::{BotConfinement, BotTask, Entry};
use super::judgement::{Judgement, NoVerdict};
use super::mark::Mark;
use super::race_task::RaceTask;
use crate::games::Registry;
use crate::scenario::{Fields, Scenario, ScenarioKind};
use crate::submissions::{FoundFile, HandIn, within_submission};
use crate::support::limits::TASK_POINTS;
use crate::support::text::{InputError, list};

/// The keys that a task has beside those of a scenario.
const KEYS: [&str; 7] =
    ["name", "points", "partial", "visibility", "files", "readable", "max-states"];
/// These keys of a scenario would write into a student's files, or leave games out.
const REFUSED_KEYS: [&str; 6] = ["record", "out", "log", "resume", "only", "shard"];
/// As Gradescope has them. The first is the default.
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
        refuse_unfit_keys(fields, &scenario)?;
        let name = fields.value::<String>("name")?.filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| fields.error("name", "the task needs a `name`"))?;
        let points = points(fields)?;
        let mut inputs = Vec::from_iter(scenario.map().map(PathBuf::from));
        let check = Check::new(scenario, fields, folder, registry)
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
        if !self.check.is_demanding() {
            Some("expects nothing")
        } else if self.files.is_empty() {
            Some("names no file of a student's")
        } else {
            None
        }
    }

    /// What it asks for, in sentences for the student.
    pub(super) fn demands(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if !self.files.is_empty() {
            let names = self.files.iter().map(|file| file.display());
            sentences.push(format!("Hand in {}.", list(names, "and")));
        }
        sentences.extend(match &self.check {
            Check::Race(task) => task.demands(),
            Check::Bot(task) => task.demands(),
        });
        sentences
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.visibility == "hidden"
    }

    pub(super) fn as_bot_task(&self) -> Option<&BotTask> {
        match &self.check {
            Check::Race(_) => None,
            Check::Bot(task) => Some(task),
        }
    }

    /// `number` tells it from the other tasks. An error says how the set-up is at fault.
    pub(super) fn mark(
        &self,
        number: u64,
        hand_in: &HandIn,
        conditions: Conditions,
    ) -> Result<Mark, String> {
        let found = hand_in.find(&self.files);
        let judged = match &found {
            Ok(found) => self.judge(hand_in, found, conditions),
            Err(problem) => Err(problem.clone().into()),
        };
        let judgement = match judged {
            Ok(judgement) => judgement,
            Err(NoVerdict::Answer(problem)) => Judgement::of_problem(problem, hand_in),
            Err(NoVerdict::SetUp(cause)) => return Err(cause),
        };
        Ok(Mark::new(self, number, judgement, &found.unwrap_or_default()))
    }

    fn judge(
        &self,
        hand_in: &HandIn,
        found: &[FoundFile],
        conditions: Conditions,
    ) -> Result<Judgement, NoVerdict> {
        match &self.check {
            Check::Race(task) => task.judge(found, conditions),
            Check::Bot(task) => {
                task.judge(Entry { hand_in, found, is_partial: self.is_partial, conditions })
            }
        }
    }
}

impl Check {
    fn new(
        scenario: Scenario,
        fields: &Fields,
        folder: &Path,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let game = scenario.game(registry)?;
        let listed = listed_files(fields)?;
        let kind = scenario.into_kind();
        let foreign_key = match kind {
            ScenarioKind::Race(_) => "readable",
            ScenarioKind::Tournament(_) => "max-states",
        };
        if fields.has(foreign_key) {
            return Err(fields.error(foreign_key, format!("it takes no `{foreign_key}`")));
        }
        match kind {
            ScenarioKind::Race(race) => {
                let task = RaceTask::new(*race, game, folder, listed, fields)?;
                Ok(Self::Race(Box::new(task)))
            }
            ScenarioKind::Tournament(tournament) if tournament.is_tuning() => {
                Err(fields.error("params", "a task cannot be a tuning"))
            }
            ScenarioKind::Tournament(tournament) => {
                let task = BotTask::new(tournament.into_spec(), game, folder, listed, fields)?;
                Ok(Self::Bot(Box::new(task)))
            }
        }
    }

    /// Whether any answer can fail it.
    fn is_demanding(&self) -> bool {
        match self {
            Self::Race(task) => task.is_demanding(),
            Self::Bot(task) => task.is_demanding(),
        }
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

fn refuse_unfit_keys(fields: &Fields, scenario: &Scenario) -> Result<(), InputError> {
    let key = match REFUSED_KEYS.into_iter().find(|key| fields.has(key)) {
        Some(key) => key,
        None if scenario.has_many_folders() => "each",
        None => return Ok(()),
    };
    let hint = "it runs once for each student, and --out keeps what it found";
    Err(fields.error(key, format!("a task takes no `{key}`")).with_hint(hint))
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
    match fields.value::<f64>("points")? {
        // -0 is in the range, and must not be printed so.
        Some(points) if (0.0..=TASK_POINTS).contains(&points) => Ok(points.abs()),
        _ => {
            Err(fields.error("points", format!("the task needs `points`, from 0 to {TASK_POINTS}")))
        }
    }
}

fn visibility(fields: &Fields) -> Result<&'static str, InputError> {
    let chosen = fields.choice("visibility", &VISIBILITIES.map(|name| (name, name)))?;
    Ok(chosen.unwrap_or(VISIBILITIES[0]))
}

/// The value of `files`, if the task has that key.
fn listed_files(fields: &Fields) -> Result<Option<Vec<PathBuf>>, InputError> {
    if !fields.has("files") {
        return Ok(None);
    }
    let names: Vec<PathBuf> = fields.list("files")?;
    let inner: Option<Vec<PathBuf>> = names.iter().map(|name| within_submission(name)).collect();
    if inner.as_ref().is_none_or(Vec::is_empty) {
        let cause = "`files` lists one or more paths within a submission, such as [\"bot.py\"]";
        return Err(fields.error("files", cause));
    }
    Ok(inner)
}
