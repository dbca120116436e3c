//! The grades of a class, as a program reads them.

mod report;

use std::collections::BTreeSet;

pub(super) use self::report::is_own_column;
use super::assignment::Assignment;
use super::row::GradeRow;
use crate::submissions::{Class, Layout};
use crate::support::text::printable;

/// The grades of a class. They display as the summary that `replay grade` prints.
#[derive(Clone, Debug)]
pub struct Grades {
    title: String,
    layout: Layout,
    tasks: Vec<TaskPoints>,
    full_points: f64,
    students: Vec<StudentGrade>,
    to_look_at: Vec<String>,
    written: Vec<String>,
}

/// One task of an assignment, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TaskPoints {
    /// Its name, which is also its column's.
    pub name: String,
    /// What an answer gets that meets the expectation.
    pub points: f64,
}

/// One student's points. Where the teacher has given points by hand, those stand here.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StudentGrade {
    /// As the roster has it, or else the download.
    pub name: String,
    /// As the course site has it.
    pub id: Option<String>,
    /// Whether the course site says that the work is late.
    pub is_late: bool,
    /// It is false for somebody on the roster who has handed in nothing.
    pub has_submission: bool,
    /// The points for each of the [tasks](Grades::tasks), before any penalty for lateness.
    pub points: Vec<f64>,
    /// The points for the whole, after any penalty for lateness.
    pub total: f64,
    /// What the teacher should look at by hand, such as a missing file. A wrong answer is not here.
    pub problems: Vec<String>,
}

impl Grades {
    pub(super) fn new(assignment: &Assignment, class: &Class, rows: &[GradeRow]) -> Self {
        let tasks = assignment.tasks.iter();
        Self {
            title: assignment.title.clone(),
            layout: class.layout,
            tasks: tasks
                .map(|it| TaskPoints { name: it.name.clone(), points: it.points })
                .collect(),
            full_points: assignment.full_points(),
            students: rows.iter().map(|row| StudentGrade::new(row, assignment)).collect(),
            to_look_at: things_to_look_at(assignment, class, rows),
            written: Vec::new(),
        }
    }

    pub(super) fn with_written(self, written: Vec<String>) -> Self {
        Self { written, ..self }
    }

    /// The assignment's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How the submissions were named.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The tasks, in the order of the assignment.
    pub fn tasks(&self) -> &[TaskPoints] {
        &self.tasks
    }

    /// What all the tasks are worth together.
    pub fn full_points(&self) -> f64 {
        self.full_points
    }

    /// The students, in the order of their names. There is at least one.
    pub fn students(&self) -> &[StudentGrade] {
        &self.students
    }

    /// A line for each thing that the teacher should look at by hand: a student with problems, a
    /// file that is nobody's, or a task in which luck has a part. Each is safe to print.
    pub fn to_look_at(&self) -> &[String] {
        &self.to_look_at
    }

    /// What was written into the [folder](super::GradingSpec::out), in words for people, such as
    /// `grades.csv` and `3 pages of feedback`.
    pub fn written(&self) -> &[String] {
        &self.written
    }
}

impl StudentGrade {
    fn new(row: &GradeRow, assignment: &Assignment) -> Self {
        Self {
            name: row.name.clone(),
            id: row.id.clone(),
            is_late: row.is_late,
            has_submission: row.submission.is_some(),
            points: (0..assignment.tasks.len()).map(|task| row.points(task)).collect(),
            total: row.total(assignment),
            problems: row.problems(assignment),
        }
    }
}

fn things_to_look_at(assignment: &Assignment, class: &Class, rows: &[GradeRow]) -> Vec<String> {
    let mut things = Vec::new();
    for row in rows {
        let problems = row.problems(assignment);
        if !problems.is_empty() {
            things.push(format!("{}: {}", row.label(), problems.join("; ")));
        }
    }
    for name in &class.strays {
        things.push(format!("{name} belongs to no student"));
    }
    for (place, task) in assignment.tasks.iter().enumerate() {
        let remarks = rows.iter().filter_map(|row| row.marks[place].remark.as_ref());
        for remark in BTreeSet::from_iter(remarks) {
            things.push(format!("task `{}`: {remark}", task.name));
        }
    }
    things.iter().map(|thing| printable(thing).into()).collect()
}
