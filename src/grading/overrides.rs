//! The points and comments that the teacher gives by hand.

use super::assignment::Assignment;
use super::mark::rounded;
use super::name_index::NameIndex;
use super::row::GradeRow;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{Column, InputError, Sheet, SheetRow, Source, did_you_mean, list};

const HEADINGS: [&str; 4] = ["student", "task", "points", "comment"];
/// What stands for the whole assignment in the column `task`, as an empty cell does.
const TOTAL: &str = "total";

/// What an override is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// The task at this place.
    Task(usize),
    Total,
}

/// What the teacher says of one task, or of the whole.
#[derive(Clone)]
pub(super) struct Override {
    pub(super) scope: Scope,
    pub(super) points: Option<f64>,
    pub(super) comment: Option<String>,
    line: usize,
}

/// Adds each entry of the file to the `rows` that it is about.
pub(super) fn apply(
    source: &Source,
    assignment: &Assignment,
    rows: &mut [GradeRow],
) -> Result<(), InputError> {
    let sheet = Sheet::read(source, &HEADINGS)?;
    let student = sheet.column("student")?;
    let columns = Columns {
        task: sheet.column("task")?,
        points: sheet.column("points")?,
        comment: sheet.find_column("comment").or(sheet.find_column("comments")),
    };
    let directory = Directory::new(rows);
    for row in sheet.rows() {
        let in_place = |error: InputError| error.in_file(source.name()).on_line(row.line());
        let entry = columns.read(&sheet, row, assignment).map_err(in_place)?;
        for place in directory.find(row.text(student), rows).map_err(in_place)? {
            let graded = &mut rows[place];
            if let Some(Override { line, .. }) = graded.override_for(entry.scope) {
                let cause = format!("line {line} is about the same student and task");
                return Err(sheet.error(row, cause));
            }
            if entry.points.is_some() {
                graded.is_withheld = false;
            }
            graded.overrides.push(entry.clone());
        }
    }
    Ok(())
}

struct Columns {
    task: Column,
    points: Column,
    comment: Option<Column>,
}

impl Columns {
    fn read(
        &self,
        sheet: &Sheet,
        row: &SheetRow,
        assignment: &Assignment,
    ) -> Result<Override, InputError> {
        let scope = find_scope(row.text(self.task), assignment)?;
        let full = match scope {
            Scope::Task(place) => assignment.tasks[place].points,
            Scope::Total => assignment.full_points(),
        };
        let points = self.read_points(sheet, row, full)?;
        // A comma that nobody has quoted would cut a comment short, or shift the points.
        if sheet.has_surplus(row) {
            let error = InputError::new("this row has more cells than the header");
            return Err(error.with_hint("put a comment that holds a comma in double quotes"));
        }
        let comment = self.comment.map(|column| row.text(column)).filter(|text| !text.is_empty());
        Ok(Override { scope, points, comment: comment.map(String::from), line: row.line() })
    }

    /// A number, or a percentage of the `full` points.
    fn read_points(
        &self,
        sheet: &Sheet,
        row: &SheetRow,
        full: f64,
    ) -> Result<Option<f64>, InputError> {
        let Some(number) = sheet.number(row, self.points)? else { return Ok(None) };
        let text = row.text(self.points);
        let points = if text.ends_with('%') { number * full } else { number };
        if !(0.0..=full).contains(&points) {
            let cause = format!("the points must be from 0 to {full}, not {text}");
            return Err(InputError::new(cause));
        }
        Ok(Some(rounded(points).abs()))
    }
}

fn find_scope(name: &str, assignment: &Assignment) -> Result<Scope, InputError> {
    if name.is_empty() || same_name(name, TOTAL) {
        return Ok(Scope::Total);
    }
    let mut names: Vec<&str> = assignment.tasks.iter().map(|task| task.name.trim()).collect();
    if let Some(place) = names.iter().position(|own| same_name(own, name)) {
        return Ok(Scope::Task(place));
    }
    names.push(TOTAL);
    Err(unknown_name("task", name, &names))
}

/// The places of the rows, by what the teacher may call them.
#[derive(Default)]
struct Directory {
    by_name: NameIndex,
    by_group: NameIndex,
}

impl Directory {
    fn new(rows: &[GradeRow]) -> Self {
        let mut directory = Self::default();
        for (place, row) in rows.iter().enumerate() {
            for name in [&row.name].into_iter().chain(&row.other_names) {
                directory.by_name.add(name, place);
            }
            if let Some(group) = &row.group {
                directory.by_group.add(group, place);
            }
        }
        directory
    }

    /// The one row with this id or name, or the rows of the group with this name.
    fn find(&self, student: &str, rows: &[GradeRow]) -> Result<Vec<usize>, InputError> {
        let is_exact = |row: &GradeRow| row.id.as_deref() == Some(student) || row.name == student;
        let mut found: Vec<usize> = (0..rows.len()).filter(|&it| is_exact(&rows[it])).collect();
        if found.is_empty() {
            found = self.by_name.find(student);
        }
        if found.len() > 1 {
            let labels = list(found.iter().map(|&place| rows[place].label()), "or");
            let error = InputError::new(format!("`{student}` could be {labels}"));
            return Err(error.with_hint("give the student's id"));
        }
        if found.is_empty() {
            found = self.by_group.find(student);
        }
        if found.is_empty() {
            return Err(matches_nobody(student, rows));
        }
        Ok(found)
    }
}

fn matches_nobody(student: &str, rows: &[GradeRow]) -> InputError {
    let error = InputError::new(format!("`{student}` matches nobody"));
    match did_you_mean(student, rows.iter().map(|row| row.name.as_str())) {
        Some(name) => error.with_hint(format!("did you mean `{name}`?")),
        None => error.with_hint("with --roster, those who handed in nothing have a row too"),
    }
}
