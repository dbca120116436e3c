//! An assignment: scenarios with points, which run on each student's files.

mod bot_task;
mod mark;
mod race_task;
pub(crate) mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub(crate) use mark::Mark;

use self::bot_task::BotTask;
use self::race_task::RaceTask;
use super::fields::{self, Fields};
use super::{Scenario, ScenarioKind};
use crate::class::HandIn;
use crate::limits::{TASK_POINTS, TASKS};
use crate::registry::Registry;
use crate::settings::{Settings, same_name};
use crate::text::{InputError, Source};

const TASK_KEYS: [&str; 4] = ["name", "points", "partial", "visibility"];
/// They would write into a student's files, or leave games out.
const REFUSED_KEYS: [&str; 6] = ["record", "out", "log", "resume", "only", "shard"];
/// As Gradescope has them.
const VISIBILITIES: [&str; 4] = ["visible", "hidden", "after_due_date", "after_published"];

pub(crate) struct Assignment {
    pub(crate) title: String,
    pub(crate) tasks: Vec<Task>,
}

pub(crate) struct Task {
    pub(crate) name: String,
    pub(crate) points: f64,
    is_partial: bool,
    visibility: &'static str,
    /// The names of the files that a student hands in for it.
    files: Vec<PathBuf>,
    /// The grader's own files.
    inputs: Vec<PathBuf>,
    check: Check,
}

enum Check {
    Race(RaceTask),
    Bot(BotTask),
}

impl Assignment {
    /// Also reads its maps, so that a mistake of the grader's never costs a student points.
    pub(crate) fn parse(
        source: &Source,
        folder: &Path,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let table = fields::table(source)?;
        let fields = Fields::new(source, table.get_ref());
        fields.allow_only(&["title", "task"])?;
        let tables = fields.tables("task")?;
        if !(1..=TASKS).contains(&tables.len()) {
            return Err(source.error(format!(
                "an assignment has 1 to {TASKS} tables `[[task]]`, not {}",
                tables.len()
            )));
        }
        let mut tasks: Vec<Task> = Vec::new();
        for table in &tables {
            let task = Task::parse(table, folder, registry)?;
            if tasks
                .iter()
                .map(|task| task.name.as_str())
                .chain(report::OWN_COLUMNS)
                .any(|name| same_name(name, &task.name))
            {
                return Err(table
                    .error("name", format!("the grades already have a column `{}`", task.name)));
            }
            tasks.push(task);
        }
        let stem =
            || Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self { title: fields.value("title")?.unwrap_or_else(stem), tasks })
    }

    /// The names of all files that a student hands in.
    pub(crate) fn wanted(&self) -> Vec<&Path> {
        self.tasks.iter().flat_map(|task| &task.files).map(PathBuf::as_path).collect()
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.tasks.iter().flat_map(|task| &task.inputs)
    }

    pub(crate) fn has_tournament(&self) -> bool {
        self.tasks.iter().any(|task| matches!(task.check, Check::Bot(_)))
    }

    pub(crate) fn points(&self) -> f64 {
        mark::rounded(self.tasks.iter().map(|task| task.points).sum())
    }

    /// A mark for each task. Only one that `explains` has words and a game.
    pub(crate) fn marks(&self, hand_in: &HandIn, explains: bool, jobs: NonZeroUsize) -> Vec<Mark> {
        self.tasks.iter().map(|task| task.mark(hand_in, explains, jobs)).collect()
    }
}

impl Task {
    fn parse(fields: &Fields, folder: &Path, registry: &Registry) -> Result<Self, InputError> {
        let scenario = Scenario::of_fields(fields, folder, &TASK_KEYS)?;
        if let Some(key) = REFUSED_KEYS
            .into_iter()
            .find(|key| fields.has(key))
            .or(scenario.each.as_ref().map(|_| "each"))
        {
            let error = fields.error(key, format!("a task takes no `{key}`"));
            return Err(
                error.with_hint("it runs once for each student, and --out keeps what it found")
            );
        }
        let name = fields.value::<String>("name")?.filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| fields.error("name", "the task needs a `name`"))?;
        let points =
            fields.value::<f64>("points")?.filter(|points| (0.0..=TASK_POINTS).contains(points));
        let points = points.ok_or_else(|| {
            fields.error("points", format!("the task needs `points`, from 0 to {TASK_POINTS}"))
        })?;
        let visibility = Settings::new()
            .with("visibility", fields.value("visibility")?.unwrap_or(VISIBILITIES[0].to_owned()));
        let visibility = visibility.choice("visibility", &VISIBILITIES.map(|name| (name, name)));
        let visibility = visibility
            .map_err(|error| fields.error("visibility", error.cause()))?
            .unwrap_or(VISIBILITIES[0]);
        let within = |error: InputError| error.within(format_args!("task `{name}`"));
        let (game, map) = (scenario.game(registry).map_err(within)?, scenario.map);
        let (check, files, mut inputs) = match scenario.kind {
            ScenarioKind::Race(race) => {
                let task = RaceTask::new(*race, game, map.as_deref(), folder).map_err(within)?;
                let (files, inputs) = (task.student_files(), task.grader_files());
                (Check::Race(task), files, inputs)
            }
            ScenarioKind::Tournament(tournament) => {
                let (task, files) =
                    BotTask::new(tournament.0, game, map.as_deref(), folder).map_err(within)?;
                (Check::Bot(task), files, Vec::new())
            }
        };
        inputs.extend(map);
        let is_demanding = match &check {
            Check::Race(task) => task.is_demanding(),
            Check::Bot(task) => task.is_demanding(),
        };
        if files.is_empty() || !is_demanding {
            let lack =
                if is_demanding { "names no file of a student's" } else { "expects nothing" };
            log::warn!(
                "{}",
                fields.error(
                    "name",
                    format!("this task {lack}, so every answer gets the same points")
                )
            );
        }
        Ok(Self {
            name,
            points: points.abs(),
            is_partial: fields.flag("partial")?,
            visibility,
            files,
            inputs,
            check,
        })
    }

    fn mark(&self, hand_in: &HandIn, explains: bool, jobs: NonZeroUsize) -> Mark {
        let found = match hand_in.find(&self.files) {
            Ok(found) => found,
            Err(problem) => return Mark::of_problem(problem.into(), hand_in),
        };
        let judgement = match &self.check {
            Check::Race(task) => task.judge(&found, explains),
            Check::Bot(task) => task.judge(hand_in, &found, explains, jobs),
        };
        let mark = judgement.map_or_else(
            |problem| Mark::of_problem(problem, hand_in),
            |judgement| Mark::new(judgement, self.points, self.is_partial),
        );
        mark.with_files(&found)
    }
}
