//! Grading a class, from its download to the files that go back to the course site.

mod marking;
mod outputs;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use self::outputs::Outputs;
use super::bot_task::BotConfinement;
use super::grades::{GradeRow, Grades};
use super::roster::Roster;
use super::task::Task;
use super::{Assignment, overrides};
use crate::games::Registry;
use crate::scenario::ScenarioError;
use crate::submissions::{Class, Clues, Layout};
use crate::support::text::{InputError, Source};

/// All that `replay grade` can be asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct GradingSpec {
    pub(crate) assignment: PathBuf,
    pub(crate) submissions: PathBuf,
    /// By default, it is told from the download.
    pub(crate) layout: Option<Layout>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) roster_column: Option<String>,
    pub(crate) overrides: Option<PathBuf>,
    pub(crate) confinement: BotConfinement,
    pub(crate) out: Option<PathBuf>,
    /// Whether files in `out` that were edited are replaced.
    pub(crate) force: bool,
    /// With it, the submissions are one student's files.
    pub(crate) gradescope: Option<PathBuf>,
    /// By default, the cores.
    pub(crate) jobs: Option<NonZeroUsize>,
}

/// A class that has its marks, none of which has been written yet.
pub(crate) struct Graded {
    grades: Grades,
    roster: Option<Roster>,
    outputs: Outputs,
}

impl GradingSpec {
    /// Every input is checked before the first student is graded. No error leaves a mark behind.
    pub(crate) fn grade(&self, registry: &Registry) -> Result<Graded, ScenarioError> {
        let folder = self.assignment.parent().unwrap_or(Path::new(""));
        let assignment = Assignment::parse(&Source::read(&self.assignment)?, folder, registry)?;
        let roster = self.read_roster(&assignment)?;
        let class = self.read_class(&assignment, roster.as_ref())?;
        let mut rows = self.rows(&class, roster.as_ref())?;
        if let Some(path) = &self.overrides {
            overrides::apply(&Source::read(path)?, &assignment, &mut rows)?;
        }
        let outputs = Outputs::claim(self, &assignment, &rows, roster.as_ref())?;
        if self.confinement == BotConfinement::Sandbox {
            self.check_sandbox(&assignment)?;
        }
        marking::mark_rows(self, &assignment, &class, &mut rows)?;
        let grades = Grades { assignment, layout: class.layout, rows, strays: class.strays };
        Ok(Graded { grades, roster, outputs })
    }

    fn read_roster(&self, assignment: &Assignment) -> Result<Option<Roster>, InputError> {
        let Some(path) = &self.roster else { return Ok(None) };
        if assignment.points() == 0.0 {
            let error =
                InputError::new("its tasks have no points that could be scaled to a roster");
            return Err(error.in_file(self.assignment.to_string_lossy()));
        }
        Roster::read(path, &assignment.title, self.roster_column.as_deref()).map(Some)
    }

    fn read_class(
        &self,
        assignment: &Assignment,
        roster: Option<&Roster>,
    ) -> Result<Class, InputError> {
        if self.gradescope.is_some() {
            return Class::of_one(&self.submissions);
        }
        let wanted = &assignment.wanted();
        let canvas_ids = &roster.map(Roster::canvas_ids).unwrap_or_default();
        Class::read(&self.submissions, Clues { wanted, layout: self.layout, canvas_ids })
    }

    fn rows(&self, class: &Class, roster: Option<&Roster>) -> Result<Vec<GradeRow>, InputError> {
        if let Some((roster, path)) = roster.zip(self.roster.as_ref()) {
            return roster.rows(class).map_err(|error| error.in_file(path.to_string_lossy()));
        }
        let students = class.students.iter().enumerate();
        Ok(students.map(|(place, student)| GradeRow::of_submission(place, student)).collect())
    }

    fn check_sandbox(&self, assignment: &Assignment) -> Result<(), InputError> {
        let mut private = vec![self.submissions.as_path()];
        private.extend(
            [&self.roster, &self.overrides, &self.out].into_iter().flatten().map(PathBuf::as_path),
        );
        for task in assignment.tasks.iter().filter_map(Task::as_tournament) {
            task.check_sandbox(&private)?;
        }
        Ok(())
    }
}

impl Graded {
    pub(crate) fn grades(&self) -> &Grades {
        &self.grades
    }
}

/// Reads `source` as a roster and as overrides, and gives whether it is either.
#[cfg(any(feature = "_fuzzing", test))]
pub(crate) fn read_as_tables(source: &Source) -> bool {
    let assignment =
        Assignment { title: "Homework 1".into(), late_penalty: 0.0, tasks: Vec::new() };
    let rows = &mut [GradeRow { name: "Ann Lee".into(), ..GradeRow::default() }];
    let roster = Roster::parse(source, &assignment.title, None);
    let is_roster = roster.map(|roster| roster.filled_in(|_| Some(1.5))).is_ok();
    is_roster | overrides::apply(source, &assignment, rows).is_ok()
}
