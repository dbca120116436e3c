//! A class's marks, with the penalty for lateness and the teacher's own points.

use std::collections::BTreeSet;

use super::Assignment;
use super::mark::{Mark, rounded};
use super::overrides::Override;
use crate::submissions::{Layout, Student};
use crate::support::text::printable;

pub(crate) struct Grades {
    pub(super) assignment: Assignment,
    pub(super) layout: Layout,
    /// In the order of their names.
    pub(super) rows: Vec<GradeRow>,
    /// The files of the download that belong to nobody.
    pub(super) strays: Vec<String>,
}

/// One student's line.
#[derive(Default)]
pub(super) struct GradeRow {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// What else the teacher may call the student.
    pub(super) other_names: Vec<String>,
    pub(super) group: Option<String>,
    pub(super) is_late: bool,
    /// Its place among the download's. The members of a group share one.
    pub(super) submission: Option<usize>,
    /// The student's place in the roster.
    pub(super) person: Option<usize>,
    /// Whether the course site is to keep the grade that it has.
    pub(super) is_withheld: bool,
    pub(super) why_not_uploaded: Option<String>,
    pub(super) overrides: Vec<Override>,
    /// One for each task, as the checks gave them.
    pub(super) marks: Vec<Mark>,
}

impl GradeRow {
    pub(super) fn of_submission(place: usize, student: &Student) -> Self {
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            is_late: student.is_late,
            submission: Some(place),
            ..Self::default()
        }
    }

    /// It is safe to print.
    pub(super) fn label(&self) -> String {
        match &self.id {
            Some(id) => printable(&format!("{} ({id})", self.name)).into(),
            None => printable(&self.name).into(),
        }
    }

    /// For the task at this place, or else for the whole.
    pub(super) fn override_for(&self, task: Option<usize>) -> Option<&Override> {
        self.overrides.iter().find(|entry| entry.task == task)
    }

    pub(super) fn given_points(&self, task: Option<usize>) -> Option<f64> {
        self.override_for(task)?.points
    }

    /// Before any penalty.
    pub(super) fn points(&self, task: usize) -> f64 {
        self.given_points(Some(task)).unwrap_or(self.marks[task].points)
    }

    /// What the `tasks` at these places are worth together, after any penalty.
    pub(super) fn sum(&self, tasks: impl Iterator<Item = usize>, assignment: &Assignment) -> f64 {
        let kept = if self.is_late { 1.0 - assignment.late_penalty } else { 1.0 };
        rounded(kept * tasks.map(|task| self.points(task)).sum::<f64>()).abs()
    }

    pub(super) fn total(&self, assignment: &Assignment) -> f64 {
        self.given_points(None).unwrap_or_else(|| self.sum(0..self.marks.len(), assignment))
    }

    /// What is left to look at by hand. The teacher has looked at whatever has given points.
    pub(super) fn problems(&self, assignment: &Assignment) -> Vec<String> {
        let is_uploaded = self.person.is_some() && !self.is_withheld;
        let mut problems = Vec::from_iter(self.why_not_uploaded.clone().filter(|_| !is_uploaded));
        for (place, (task, mark)) in assignment.tasks.iter().zip(&self.marks).enumerate() {
            if self.given_points(Some(place)).or(self.given_points(None)).is_none() {
                problems.extend(mark.problems.iter().map(|it| format!("{}: {it}", task.name)));
            }
        }
        problems
    }
}

impl Grades {
    /// What the teacher should look at: students, files and tasks. Each is safe to print.
    pub(super) fn things_to_look_at(&self) -> Vec<String> {
        let mut things = Vec::new();
        for row in &self.rows {
            let problems = row.problems(&self.assignment);
            if !problems.is_empty() {
                things.push(format!("{}: {}", row.label(), problems.join("; ")));
            }
        }
        things.extend(self.strays.iter().map(|name| format!("{name} belongs to no student")));
        for (place, task) in self.assignment.tasks.iter().enumerate() {
            let remarks = self.rows.iter().filter_map(|row| row.marks[place].remark.as_ref());
            let remarks = BTreeSet::from_iter(remarks);
            things.extend(remarks.iter().map(|remark| format!("task `{}`: {remark}", task.name)));
        }
        things.iter().map(|thing| printable(thing).into()).collect()
    }
}
