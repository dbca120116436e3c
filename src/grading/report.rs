//! A class's marks as a table and as a summary.

use super::grades::{GradeRow, Grades};
use super::mark::rounded;
use crate::report::cells::text_cell;
use crate::report::figures::{self, Figure};
use crate::report::table::TableBuilder;
use crate::support::text::{plural, printable};

/// The columns beside those of the tasks, which stand after the first three.
pub(super) const OWN_COLUMNS: [&str; 5] = ["student", "id", "late", "total", "problems"];

/// How the class did in one task, or in all.
struct Spread<'a> {
    name: &'a str,
    most: f64,
    /// Everybody's, from the lowest. There is at least one.
    points: Vec<f64>,
}

impl<'a> Spread<'a> {
    fn new(name: &'a str, most: f64, points: impl Iterator<Item = f64>) -> Self {
        let mut points: Vec<f64> = points.collect();
        points.sort_by(f64::total_cmp);
        Self { name, most, points }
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

impl Grades {
    pub(crate) fn csv(&self) -> String {
        let header = self.columns().map(|name| text_cell(name).into_owned());
        let problems: Vec<String> = self.rows.iter().map(|row| self.problems_cell(row)).collect();
        let rows =
            self.rows.iter().zip(&problems).map(|(row, problems)| self.figures(row, problems));
        figures::csv(header, rows)
    }

    pub(crate) fn json(&self) -> String {
        let line =
            |row| figures::json(self.columns(), self.figures(row, &self.problems_cell(row)), []);
        self.rows.iter().map(line).collect()
    }

    fn columns(&self) -> impl Iterator<Item = &str> {
        let tasks = self.assignment.tasks.iter().map(|task| task.name.as_str());
        OWN_COLUMNS[..3].iter().copied().chain(tasks).chain(OWN_COLUMNS[3..].iter().copied())
    }

    fn figures<'a>(&self, row: &'a GradeRow, problems: &'a str) -> Vec<Figure<'a>> {
        let mut figures = vec![
            Figure::Text(Some(&row.name)),
            Figure::Text(row.id.as_deref()),
            Figure::Spelt(if row.is_late { "true" } else { "false" }),
        ];
        figures.extend((0..row.marks.len()).map(|task| Figure::Exact(row.points(task))));
        figures.push(Figure::Exact(row.total(&self.assignment)));
        figures.push(Figure::Text(Some(problems)));
        figures
    }

    fn problems_cell(&self, row: &GradeRow) -> String {
        let problems = row.problems(&self.assignment);
        if problems.is_empty() && row.submission.is_none() {
            return "nothing was handed in".into();
        }
        problems.join("; ")
    }

    /// The spread of each task, between the [`headline`](Self::headline) and the
    /// [`list_to_look_at`](Self::list_to_look_at).
    pub(crate) fn text(&self) -> String {
        let mut spreads = Vec::new();
        for (place, task) in self.assignment.tasks.iter().enumerate() {
            let points = self.rows.iter().map(|row| row.points(place));
            spreads.push(Spread::new(&task.name, task.points, points));
        }
        let totals = self.rows.iter().map(|row| row.total(&self.assignment));
        spreads.push(Spread::new("total", self.assignment.points(), totals));
        let table = TableBuilder::new(&spreads)
            .text("task", |it| it.name.to_owned())
            .number("points", |it| it.most.to_string())
            .number("full", |it| it.count(|points| points >= it.most))
            .number("part", |it| it.count(|points| points > 0.0 && points < it.most))
            .number("none", |it| it.count(|points| points == 0.0 && points < it.most))
            .number("lowest", |it| it.points[0].to_string())
            .number("median", |it| it.median().to_string())
            .number("mean", |it| it.mean().to_string())
            .number("highest", |it| it.points[it.points.len() - 1].to_string());
        let table = table.build().text_lines().join("\n");
        let list = self.list_to_look_at().unwrap_or("Every answer was found and read.".into());
        format!("{}\n\n{table}\n\n{list}\n", self.headline())
    }

    /// How many students there are, and which layout their download has.
    pub(crate) fn headline(&self) -> String {
        let mut facts = vec![plural(self.rows.len(), "student")];
        let late = self.rows.iter().filter(|row| row.is_late).count();
        if late > 0 {
            facts.push(format!("{late} late"));
        }
        let absent = self.rows.iter().filter(|row| row.submission.is_none()).count();
        if absent > 0 {
            facts.push(format!("{absent} with nothing handed in"));
        }
        let title = printable(&self.assignment.title);
        format!("{title}: {} ({} layout)", facts.join(", "), self.layout)
    }

    /// A heading and a line for each thing to look at by hand, unless there is none.
    pub(crate) fn list_to_look_at(&self) -> Option<String> {
        let things = self.things_to_look_at();
        if things.is_empty() {
            return None;
        }
        let has_problem = |row: &&GradeRow| !row.problems(&self.assignment).is_empty();
        let students = self.rows.iter().filter(has_problem).count();
        let counted =
            plural(things.len(), if students == things.len() { "student" } else { "thing" });
        Some(format!("Look at {counted} by hand:\n  {}", things.join("\n  ")))
    }
}
