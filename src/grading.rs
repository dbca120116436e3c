//! An assignment: scenarios with points, which run on each student's files.

mod bot_task;
mod feedback;
mod folder;
mod grades;
mod mark;
mod name_index;
mod overrides;
mod race_task;
mod report;
mod roster;
mod spec;
mod task;

use std::path::{Path, PathBuf};

pub(crate) use self::bot_task::BotConfinement;
pub(crate) use self::spec::GradingSpec;
#[cfg(any(feature = "_fuzzing", test))]
pub(crate) use self::spec::read_as_tables;
use self::task::Task;
use crate::games::Registry;
use crate::record::plan::parse_rate;
use crate::scenario::fields;
use crate::scenario::fields::Fields;
use crate::support::limits::TASKS;
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source};

struct Assignment {
    title: String,
    /// The share of its points that late work loses.
    late_penalty: f64,
    tasks: Vec<Task>,
}

impl Assignment {
    /// Also reads its maps, so that a mistake of the grader's never costs a student points.
    fn parse(source: &Source, folder: &Path, registry: &Registry) -> Result<Self, InputError> {
        let table = fields::table(source)?;
        let fields = Fields::new(source, table.get_ref());
        fields.allow_only(&["title", "late-penalty", "task"])?;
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
            let is_same = |name: &str| same_name(name, &task.name);
            if tasks.iter().any(|it| is_same(&it.name))
                || report::OWN_COLUMNS.into_iter().any(is_same)
            {
                let cause = format!("the grades already have a column `{}`", task.name);
                return Err(table.error("name", cause));
            }
            tasks.push(task);
        }
        let stem = Path::new(source.name()).file_stem().unwrap_or_default();
        Ok(Self {
            title: fields.value("title")?.unwrap_or_else(|| stem.to_string_lossy().into()),
            late_penalty: late_penalty(&fields)?,
            tasks,
        })
    }

    /// The names of all files that a student hands in.
    fn wanted(&self) -> Vec<&Path> {
        self.tasks.iter().flat_map(|task| &task.files).map(PathBuf::as_path).collect()
    }

    fn points(&self) -> f64 {
        mark::rounded(self.tasks.iter().map(|task| task.points).sum())
    }
}

fn late_penalty(fields: &Fields) -> Result<f64, InputError> {
    const KEY: &str = "late-penalty";
    let Some(text) = fields.value::<String>(KEY)? else { return Ok(0.0) };
    let cause = format!("`{KEY}` is a share from 0 to 1, such as 0.2, not `{text}`");
    parse_rate(&text).ok_or_else(|| fields.error(KEY, cause))
}
