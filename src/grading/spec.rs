//! Grading a class, from its download to the files that go back to the course site.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::assignment::Assignment;
use super::outputs::Outputs;
use super::roster::Roster;
use super::row::GradeRow;
use super::task::Task;
use super::{BotConfinement, Grades, GradingError, marking, overrides};
use crate::games::Registry;
use crate::submissions::{Class, Clues, Layout};
use crate::support::text::{InputError, Source};

/// All that `replay grade` can be asked for. The [module's page](super) has an example. Options
/// that do not go together are reported when it is run.
#[derive(Clone, Debug)]
#[must_use]
pub struct GradingSpec {
    pub(crate) assignment: PathBuf,
    pub(crate) submissions: PathBuf,
    pub(crate) layout: Option<Layout>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) roster_column: Option<String>,
    pub(crate) overrides: Option<PathBuf>,
    pub(crate) confinement: BotConfinement,
    pub(crate) out: Option<PathBuf>,
    pub(crate) force: bool,
    pub(crate) gradescope: Option<PathBuf>,
    pub(crate) jobs: Option<NonZeroUsize>,
}

/// A class that has its marks, none of which has been written yet.
pub(crate) struct MarkedClass {
    grades: Grades,
    assignment: Assignment,
    rows: Vec<GradeRow>,
    outputs: Outputs,
}

impl GradingSpec {
    /// Grades `submissions` by the TOML file `assignment`. The submissions are a folder or a zip
    /// that holds a folder or a zip for each student, or a download of Moodle or Canvas.
    pub fn new(assignment: impl Into<PathBuf>, submissions: impl Into<PathBuf>) -> Self {
        Self {
            assignment: assignment.into(),
            submissions: submissions.into(),
            layout: None,
            roster: None,
            roster_column: None,
            overrides: None,
            confinement: BotConfinement::Sandbox,
            out: None,
            force: false,
            gradescope: None,
            jobs: None,
        }
    }

    /// Says how the submissions are named. By default, that is told from the download.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Takes the students from Moodle's grading worksheet or from an export of Canvas's gradebook.
    /// The [folder](Self::out) then gets a copy with the totals filled in.
    pub fn roster(self, file: impl Into<PathBuf>) -> Self {
        Self { roster: Some(file.into()), ..self }
    }

    /// Names the roster's column for the totals. By default it is Moodle's `Grade`, or the column
    /// of Canvas that is named like the assignment.
    pub fn roster_column(self, heading: impl Into<String>) -> Self {
        Self { roster_column: Some(heading.into()), ..self }
    }

    /// Takes the teacher's own points and comments from a CSV file of `student,task,points,comment`.
    pub fn overrides(self, file: impl Into<PathBuf>) -> Self {
        Self { overrides: Some(file.into()), ..self }
    }

    /// Says how the students' bots are run. By default they run in the sandbox.
    pub fn confinement(self, confinement: BotConfinement) -> Self {
        Self { confinement, ..self }
    }

    /// Writes `grades.csv`, the students' pages of feedback and the files to upload into `folder`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// Replaces the files in the [folder](Self::out) even if they were edited.
    pub fn force(self) -> Self {
        Self { force: true, ..self }
    }

    /// Takes the submissions as one student's files, and writes Gradescope's results to `file`.
    pub fn gradescope(self, file: impl Into<PathBuf>) -> Self {
        Self { gradescope: Some(file.into()), ..self }
    }

    /// Sets the number of threads, by default the cores. It never changes the marks.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Grades every student, and then writes the files that were asked for.
    ///
    /// # Errors
    /// If the grader's files or options have a mistake, the set-up of a task fails, or a file cannot
    /// be written. A student's missing or broken file is no error: see
    /// [`StudentGrade::problems`](super::StudentGrade::problems).
    pub fn run(&self, registry: &Registry) -> Result<Grades, GradingError> {
        self.mark(registry)?.write()
    }

    /// Every input is checked before the first student is graded. Nothing is written.
    pub(crate) fn mark(&self, registry: &Registry) -> Result<MarkedClass, GradingError> {
        self.check_options()?;
        let assignment = Assignment::read(&self.assignment, registry)?;
        let roster = self.read_roster(&assignment)?;
        let class = self.read_class(&assignment, roster.as_ref())?;
        let mut rows = self.rows(&class, roster.as_ref())?;
        if let Some(path) = &self.overrides {
            overrides::apply(&Source::read(path)?, &assignment, &mut rows)?;
        }
        let outputs = Outputs::claim(self, &assignment, &rows, roster)?;
        if self.confinement == BotConfinement::Sandbox {
            self.check_sandbox(&assignment)?;
        }
        marking::mark_rows(self, &assignment, &class, &mut rows)?;
        let grades = Grades::new(&assignment, &class, &rows);
        Ok(MarkedClass { grades, assignment, rows, outputs })
    }

    fn check_options(&self) -> Result<(), InputError> {
        let cause = if self.gradescope.is_some() && self.roster.is_some() {
            "--gradescope and --roster do not go together"
        } else if self.gradescope.is_some() && self.layout.is_some() {
            "--gradescope and --layout do not go together"
        } else if self.roster_column.is_some() && self.roster.is_none() {
            "--roster-column needs --roster"
        } else if self.force && self.out.is_none() {
            "--force needs --out"
        } else {
            return Ok(());
        };
        Err(InputError::new(cause))
    }

    fn read_roster(&self, assignment: &Assignment) -> Result<Option<Roster>, InputError> {
        let Some(path) = &self.roster else { return Ok(None) };
        if assignment.full_points() == 0.0 {
            let cause = "its tasks have no points that could be scaled to a roster";
            return Err(InputError::new(cause).in_file(self.assignment.to_string_lossy()));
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
        if let (Some(roster), Some(path)) = (roster, &self.roster) {
            return roster.rows(class).map_err(|error| error.in_file(path.to_string_lossy()));
        }
        let students = class.students.iter().enumerate();
        Ok(students.map(|(place, student)| GradeRow::of_submission(place, student)).collect())
    }

    fn check_sandbox(&self, assignment: &Assignment) -> Result<(), InputError> {
        let mut private = vec![self.submissions.as_path()];
        for path in [&self.roster, &self.overrides, &self.out].into_iter().flatten() {
            private.push(path);
        }
        for task in assignment.tasks.iter().filter_map(Task::as_bot_task) {
            task.check_sandbox(&private)?;
        }
        Ok(())
    }
}

impl MarkedClass {
    /// Writes the files that were asked for.
    pub(crate) fn write(self) -> Result<Grades, GradingError> {
        let written = self.outputs.write(&self.assignment, &self.rows, &self.grades)?;
        Ok(self.grades.with_written(written))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> GradingSpec {
        GradingSpec::new("scenarios/homework/assignment.toml", "scenarios/homework/submissions")
    }

    #[test]
    fn a_run_writes_the_grades_that_it_gives() {
        let out = tempfile::tempdir().unwrap();
        let grades = sample().out(out.path()).run(&Registry::built_in()).unwrap();
        assert_eq!(std::fs::read_to_string(out.path().join("grades.csv")).unwrap(), grades.csv());
        let incomplete = &grades.students()[1];
        assert_eq!(incomplete.points.len(), grades.tasks().len());
        assert!(incomplete.problems[0].contains("b.txt"), "{incomplete:?}");
    }

    #[test]
    fn options_that_the_command_line_refuses_together_are_refused() {
        let out = tempfile::tempdir().unwrap();
        let one_student = sample().gradescope(out.path().join("results.json"));
        for (spec, flag) in [
            (one_student.clone().roster("roster.csv"), "--roster"),
            (one_student.layout(Layout::Plain), "--layout"),
            (sample().roster_column("Grade"), "--roster"),
            (sample().force(), "--out"),
        ] {
            let error = spec.run(&Registry::built_in()).unwrap_err();
            assert!(
                matches!(&error, GradingError::Input(it) if it.cause().contains(flag)),
                "{error}"
            );
        }
    }
}
