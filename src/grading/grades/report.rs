//! The grades of a class as a table and as a summary.

use std::fmt::{self, Display};

use super::{Grades, StudentGrade};
use crate::grading::mark::rounded;
use crate::report::cells::text_cell;
use crate::report::figures::{self, Figure};
use crate::report::table::{Table, TableBuilder};
use crate::support::settings::same_name;
use crate::support::text::{plural, printable};

const COLUMNS_BEFORE_TASKS: [&str; 3] = ["student", "id", "late"];
const COLUMNS_AFTER_TASKS: [&str; 2] = ["total", "problems"];

/// Whether the table has a column of this `name`, whatever its tasks are.
pub(in crate::grading) fn is_own_column(name: &str) -> bool {
    COLUMNS_BEFORE_TASKS.iter().chain(&COLUMNS_AFTER_TASKS).any(|own| same_name(own, name))
}

impl Grades {
    /// What `grades.csv` holds, and `--format csv` prints.
    pub fn csv(&self) -> String {
        let header = self.columns().map(|name| text_cell(name).into_owned());
        let problems: Vec<String> = self.students.iter().map(problems_cell).collect();
        let rows = self.students.iter().zip(&problems);
        figures::csv(header, rows.map(|(student, problems)| cells(student, problems)))
    }

    /// What `--format json` prints: an object for each student, one a line.
    pub fn json(&self) -> String {
        let mut lines = String::new();
        for student in &self.students {
            lines += &figures::json(self.columns(), cells(student, &problems_cell(student)), []);
        }
        lines
    }

    fn columns(&self) -> impl Iterator<Item = &str> {
        let tasks = self.tasks.iter().map(|task| task.name.as_str());
        COLUMNS_BEFORE_TASKS.into_iter().chain(tasks).chain(COLUMNS_AFTER_TASKS)
    }

    /// How many students there are, and which layout their download has.
    pub(crate) fn headline(&self) -> String {
        let mut facts = vec![plural(self.students.len(), "student")];
        let late = self.students.iter().filter(|student| student.is_late).count();
        if late > 0 {
            facts.push(format!("{late} late"));
        }
        let absent = self.students.iter().filter(|student| !student.has_submission).count();
        if absent > 0 {
            facts.push(format!("{absent} with nothing handed in"));
        }
        format!("{}: {} ({} layout)", printable(&self.title), facts.join(", "), self.layout)
    }

    /// A heading and a line for each thing to look at by hand, unless there is none.
    pub(crate) fn list_to_look_at(&self) -> Option<String> {
        let things = &self.to_look_at;
        if things.is_empty() {
            return None;
        }
        let students = self.students.iter().filter(|it| !it.problems.is_empty()).count();
        let noun = if students == things.len() { "student" } else { "thing" };
        Some(format!("Look at {} by hand:\n  {}", plural(things.len(), noun), things.join("\n  ")))
    }

    fn table_of_spreads(&self) -> Table {
        let mut spreads = Vec::new();
        for (place, task) in self.tasks.iter().enumerate() {
            let points = self.students.iter().map(|student| student.points[place]);
            spreads.push(Spread::new(&task.name, task.points, points));
        }
        let totals = self.students.iter().map(|student| student.total);
        spreads.push(Spread::new("total", self.full_points, totals));
        TableBuilder::new(&spreads)
            .text("task", |it| it.name.to_owned())
            .number("points", |it| it.full.to_string())
            .number("full", |it| it.count(|points| points >= it.full))
            .number("part", |it| it.count(|points| points > 0.0 && points < it.full))
            .number("none", |it| it.count(|points| points == 0.0 && points < it.full))
            .number("lowest", |it| it.points[0].to_string())
            .number("median", |it| it.median().to_string())
            .number("mean", |it| it.mean().to_string())
            .number("highest", |it| it.points[it.points.len() - 1].to_string())
            .build()
    }
}

impl Display for Grades {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let table = self.table_of_spreads().text_lines().join("\n");
        let list = self.list_to_look_at().unwrap_or("Every answer was found and read.".into());
        writeln!(out, "{}\n\n{table}\n\n{list}", self.headline())
    }
}

fn cells<'a>(student: &'a StudentGrade, problems: &'a str) -> Vec<Figure<'a>> {
    let mut cells = vec![
        Figure::Text(Some(&student.name)),
        Figure::Text(student.id.as_deref()),
        Figure::Spelt(if student.is_late { "true" } else { "false" }),
    ];
    cells.extend(student.points.iter().copied().map(Figure::Exact));
    cells.push(Figure::Exact(student.total));
    cells.push(Figure::Text(Some(problems)));
    cells
}

fn problems_cell(student: &StudentGrade) -> String {
    if student.problems.is_empty() && !student.has_submission {
        return "nothing was handed in".into();
    }
    student.problems.join("; ")
}

/// How the class did in one task, or in all.
struct Spread<'a> {
    name: &'a str,
    full: f64,
    /// Everybody's, from the lowest. There is at least one.
    points: Vec<f64>,
}

impl<'a> Spread<'a> {
    fn new(name: &'a str, full: f64, points: impl Iterator<Item = f64>) -> Self {
        let mut points: Vec<f64> = points.collect();
        points.sort_by(f64::total_cmp);
        Self { name, full, points }
    }

    fn count(&self, is_counted: impl Fn(f64) -> bool) -> String {
        self.points.iter().filter(|&&points| is_counted(points)).count().to_string()
    }

    fn median(&self) -> f64 {
        let count = self.points.len();
        rounded(self.points[(count - 1) / 2].midpoint(self.points[count / 2]))
    }

    fn mean(&self) -> f64 {
        rounded(self.points.iter().sum::<f64>() / self.points.len() as f64)
    }
}
