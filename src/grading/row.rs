//! One student's marks, with the penalty for lateness and the teacher's own points.

use super::assignment::Assignment;
use super::mark::{Mark, rounded};
use super::overrides::{Override, Scope};
use crate::submissions::Student;
use crate::support::text::printable;

/// All that is known of one student.
#[derive(Default)]
pub(super) struct GradeRow {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// What else the teacher may call the student.
    pub(super) other_names: Vec<String>,
    pub(super) group: Option<String>,
    pub(super) is_late: bool,
    /// The place of the student's submission in the download. The members of a group share one.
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

    /// The name and any id, safe to print.
    pub(super) fn label(&self) -> String {
        match &self.id {
            Some(id) => printable(&format!("{} ({id})", self.name)).into(),
            None => printable(&self.name).into(),
        }
    }

    pub(super) fn override_for(&self, scope: Scope) -> Option<&Override> {
        self.overrides.iter().find(|entry| entry.scope == scope)
    }

    /// The points that the teacher has given by hand.
    pub(super) fn given_points(&self, scope: Scope) -> Option<f64> {
        self.override_for(scope)?.points
    }

    /// The points for the `task` at this place, before any penalty.
    pub(super) fn points(&self, task: usize) -> f64 {
        self.given_points(Scope::Task(task)).unwrap_or(self.marks[task].points)
    }

    /// The points for the `tasks` at these places together, after any penalty.
    pub(super) fn sum(&self, tasks: impl Iterator<Item = usize>, assignment: &Assignment) -> f64 {
        let points: f64 = tasks.map(|task| self.points(task)).sum();
        let kept = if self.is_late { 1.0 - assignment.late_penalty } else { 1.0 };
        // The sum of no numbers is -0.
        rounded(kept * points).abs()
    }

    pub(super) fn total(&self, assignment: &Assignment) -> f64 {
        self.given_points(Scope::Total).unwrap_or_else(|| self.sum(0..self.marks.len(), assignment))
    }

    /// What is left to look at by hand. A teacher who has given points has already looked.
    pub(super) fn problems(&self, assignment: &Assignment) -> Vec<String> {
        let mut problems = Vec::new();
        let is_uploaded = self.person.is_some() && !self.is_withheld;
        if !is_uploaded && let Some(reason) = &self.why_not_uploaded {
            problems.push(reason.clone());
        }
        if self.given_points(Scope::Total).is_some() {
            return problems;
        }
        for (place, task) in assignment.tasks.iter().enumerate() {
            if self.given_points(Scope::Task(place)).is_none() {
                let own = &self.marks[place].problems;
                problems.extend(own.iter().map(|problem| format!("{}: {problem}", task.name)));
            }
        }
        problems
    }
}
