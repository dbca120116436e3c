//! An assignment: scenarios with points, which run on each student's files.

use std::path::{Path, PathBuf};

use super::grades::is_own_column;
use super::mark::rounded;
use super::task::Task;
use crate::games::Registry;
use crate::record::plan::parse_rate;
use crate::scenario::{Fields, TomlFile};
use crate::support::limits::TASKS;
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source};

pub(super) struct Assignment {
    pub(super) title: String,
    /// The share of its points that late work loses.
    pub(super) late_penalty: f64,
    pub(super) tasks: Vec<Task>,
}

impl Assignment {
    /// Also reads its maps, so that a mistake of the grader's never costs a student points.
    pub(super) fn read(path: &Path, registry: &Registry) -> Result<Self, InputError> {
        let source = Source::read(path)?;
        let file = TomlFile::parse(&source)?;
        let fields = file.fields();
        fields.allow_only(&["title", "late-penalty", "task"])?;
        let tables = fields.tables("task")?;
        if !(1..=TASKS).contains(&tables.len()) {
            let found = tables.len();
            let cause = format!("an assignment has 1 to {TASKS} tables `[[task]]`, not {found}");
            return Err(source.error(cause));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let tasks = parse_tasks(&tables, folder, registry)?;
        let stem = Path::new(source.name()).file_stem().unwrap_or_default();
        Ok(Self {
            title: fields.value("title")?.unwrap_or_else(|| stem.to_string_lossy().into()),
            late_penalty: late_penalty(&fields)?,
            tasks,
        })
    }

    /// The names of all files that a student hands in.
    pub(super) fn wanted(&self) -> Vec<&Path> {
        self.tasks.iter().flat_map(|task| &task.files).map(PathBuf::as_path).collect()
    }

    pub(super) fn full_points(&self) -> f64 {
        rounded(self.tasks.iter().map(|task| task.points).sum())
    }
}

fn parse_tasks(
    tables: &[Fields],
    folder: &Path,
    registry: &Registry,
) -> Result<Vec<Task>, InputError> {
    let mut tasks: Vec<Task> = Vec::new();
    for table in tables {
        let task = Task::parse(table, folder, registry)?;
        let is_repeated = tasks.iter().any(|earlier| same_name(&earlier.name, &task.name));
        if is_repeated || is_own_column(&task.name) {
            let cause = format!("the grades already have a column `{}`", task.name);
            return Err(table.error("name", cause));
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn late_penalty(fields: &Fields) -> Result<f64, InputError> {
    const KEY: &str = "late-penalty";
    let Some(text) = fields.value::<String>(KEY)? else { return Ok(0.0) };
    let cause = format!("`{KEY}` is a share from 0 to 1, such as 0.2, not `{text}`");
    parse_rate(&text).ok_or_else(|| fields.error(KEY, cause))
}
