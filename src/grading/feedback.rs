//! What one student is told: a page, or Gradescope's file.

use askama::Template;
use serde_json::json;

use super::assignment::Assignment;
use super::mark::rounded;
use super::overrides::Scope;
use super::row::GradeRow;
use super::task::Task;
use crate::report::{labels, web};
use crate::support::text::{json_line, plural, printable};

/// One task of a student's feedback. Every text is printable.
struct TaskFeedback<'a> {
    name: String,
    points: String,
    /// The class of its style.
    tone: &'static str,
    /// What the teacher has said and changed.
    remarks: Vec<String>,
    files: Option<String>,
    /// What was wanted.
    demands: Vec<String>,
    /// What happened.
    sentences: Vec<String>,
    /// What to try.
    advice: Option<String>,
    /// Text that is set in columns.
    boards: Option<String>,
    /// The board of the game that failed, in letters.
    position: Option<&'a str>,
    player: Option<&'a str>,
}

impl<'a> TaskFeedback<'a> {
    fn new(task: &Task, place: usize, row: &'a GradeRow) -> Self {
        let mark = &row.marks[place];
        let points = row.points(place);
        let mut remarks = comment(row, Scope::Task(place));
        if row.given_points(Scope::Task(place)).is_some() {
            let checked = mark.points;
            remarks.push(format!("Your teacher set these points. The check gave {checked}."));
        }
        let taken = format!("Taken from your submission: {}.", mark.files.join(", "));
        let tone = if is_passed(task, place, row) {
            "passed"
        } else if points > 0.0 {
            "undecided"
        } else {
            "failed"
        };
        Self {
            name: labels::lines(&task.name),
            points: out_of(points, task.points),
            tone,
            remarks,
            files: (!mark.files.is_empty()).then(|| printable(&taken).into()),
            demands: task.demands().iter().map(|sentence| labels::text(sentence)).collect(),
            sentences: mark.sentences.iter().map(|sentence| labels::text(sentence)).collect(),
            advice: mark.advice.as_deref().map(labels::text),
            boards: mark.boards.as_deref().map(labels::lines).filter(|boards| !boards.is_empty()),
            position: mark.position.as_deref(),
            player: mark.player.as_deref(),
        }
    }

    fn text(&self) -> String {
        let mut parts = vec![
            self.remarks.join("\n"),
            format!("Wanted: {}", self.demands.join(" ")),
            self.files.clone().unwrap_or_default(),
            self.sentences.join("\n"),
            self.boards.clone().unwrap_or_default(),
            self.position.unwrap_or_default().into(),
            self.advice.as_ref().map(|advice| format!("To try: {advice}")).unwrap_or_default(),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

#[derive(Template)]
#[template(path = "grading/feedback.html")]
struct FeedbackPage<'a> {
    title: String,
    facts: Vec<String>,
    student: String,
    points: String,
    remarks: Vec<String>,
    has_player: bool,
    tasks: Vec<TaskFeedback<'a>>,
}

/// One page that needs no other file. It leaves out the hidden tasks, and their points too.
pub(super) fn page(assignment: &Assignment, row: &GradeRow) -> String {
    let all = &assignment.tasks;
    let shown: Vec<usize> = (0..all.len()).filter(|&place| !all[place].is_hidden()).collect();
    let tasks = Vec::from_iter(shown.iter().map(|&it| TaskFeedback::new(&all[it], it, row)));
    let mut facts = Vec::new();
    if row.is_late {
        facts.push(lateness(assignment, row));
    }
    let mut remarks = comment(row, Scope::Total);
    let points = if let Some(total) = row.given_points(Scope::Total) {
        remarks.push("Your teacher set the total.".into());
        out_of(total, assignment.full_points())
    } else {
        if shown.len() < all.len() {
            facts.push("other tasks are not shown, and count too".into());
        }
        let full: f64 = shown.iter().map(|&place| all[place].points).sum();
        // The sum of no numbers is -0.
        out_of(row.sum(shown.iter().copied(), assignment), rounded(full).abs())
    };
    let page = FeedbackPage {
        title: printable(&assignment.title).into(),
        facts,
        student: row.label(),
        points,
        remarks,
        has_player: tasks.iter().any(|task| task.player.is_some()),
        tasks,
    };
    page.to_string() + "\n"
}

/// The `results.json` of an autograder.
pub(super) fn gradescope(assignment: &Assignment, row: &GradeRow) -> String {
    let mut tests = Vec::new();
    for (place, task) in assignment.tasks.iter().enumerate() {
        tests.push(json!({
            "name": task.name,
            "score": row.points(place),
            "max_score": task.points,
            "status": if is_passed(task, place, row) { "passed" } else { "failed" },
            "output": TaskFeedback::new(task, place, row).text(),
            "output_format": "text",
            "visibility": task.visibility,
        }));
    }
    let mut results = json!({"score": row.total(assignment), "tests": tests});
    let comment = comment(row, Scope::Total);
    if !comment.is_empty() {
        results["output"] = comment.join("\n").into();
        results["output_format"] = "text".into();
    }
    json_line(&results)
}

fn is_passed(task: &Task, place: usize, row: &GradeRow) -> bool {
    match row.given_points(Scope::Task(place)) {
        Some(given) => given >= task.points,
        None => row.marks[place].is_passed,
    }
}

fn lateness(assignment: &Assignment, row: &GradeRow) -> String {
    if assignment.late_penalty == 0.0 || row.given_points(Scope::Total).is_some() {
        return "handed in late".into();
    }
    let percent = rounded(assignment.late_penalty * 100.0);
    format!("handed in late, which cost {percent}% of the points")
}

/// The lines of the teacher's comment.
fn comment(row: &GradeRow, scope: Scope) -> Vec<String> {
    let text = row.override_for(scope).and_then(|entry| entry.comment.as_deref());
    text.unwrap_or_default().lines().map(|line| printable(line).into()).collect()
}

fn out_of(points: f64, full: f64) -> String {
    format!("{points} of {}", plural(full, "point"))
}
