//! A class's marks as a table, a summary and Gradescope's file, and one student's as a page.

use askama::Template;
use serde_json::json;

use super::mark::rounded;
use super::{Assignment, Mark, Task};
use crate::class::Student;
use crate::report::cells::text_cell;
use crate::report::figures::{self, Figure};
use crate::report::pages;
use crate::report::table::TableBuilder;
use crate::report::web::{self, Presentation, WebGame};
use crate::text::{json_line, plural, printable};
use crate::view::diagram::diagram;

/// The columns beside those of the tasks, which stand after the first three.
pub(super) const OWN_COLUMNS: [&str; 5] = ["student", "id", "late", "total", "problems"];
/// What one game may add to a page.
const GAME_BYTES: usize = 1 << 20;

/// One student's line.
pub(crate) struct GradeRow<'a> {
    student: &'a Student,
    points: Vec<f64>,
    problems: String,
}

impl<'a> GradeRow<'a> {
    pub(crate) fn new(assignment: &Assignment, student: &'a Student, marks: &[Mark]) -> Self {
        let problem = |(task, mark): (&Task, &Mark)| {
            Some(format!("{}: {}", task.name, mark.judgement.problem.as_ref()?))
        };
        let problems = Vec::from_iter(assignment.tasks.iter().zip(marks).filter_map(problem));
        Self {
            student,
            points: marks.iter().map(|mark| mark.points).collect(),
            problems: problems.join("; "),
        }
    }

    fn total(&self) -> f64 {
        rounded(self.points.iter().sum())
    }

    fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        let Student { name, id, is_late, .. } = self.student;
        let about = [
            Figure::Text(Some(name)),
            Figure::Text(id.as_deref()),
            Figure::Spelt(if *is_late { "true" } else { "false" }),
        ];
        let points = self.points.iter().copied().chain([self.total()]).map(Figure::Exact);
        about.into_iter().chain(points).chain([Figure::Text(Some(&self.problems))])
    }

    fn label(&self) -> String {
        printable(
            &self
                .student
                .id
                .as_ref()
                .map_or(self.student.name.clone(), |id| format!("{} ({id})", self.student.name)),
        )
        .into()
    }
}

fn columns(assignment: &Assignment) -> impl Iterator<Item = &str> {
    let tasks = assignment.tasks.iter().map(|task| task.name.as_str());
    OWN_COLUMNS[..3].iter().copied().chain(tasks).chain(OWN_COLUMNS[3..].iter().copied())
}

pub(crate) fn csv(assignment: &Assignment, rows: &[GradeRow]) -> String {
    let header = columns(assignment).map(|name| text_cell(name).into_owned());
    figures::csv(header, rows.iter().map(GradeRow::figures))
}

pub(crate) fn json(assignment: &Assignment, rows: &[GradeRow]) -> String {
    rows.iter().map(|row| figures::json(columns(assignment), row.figures(), [])).collect()
}

/// The spread of each task, and whom to look at by hand.
pub(crate) fn text(assignment: &Assignment, rows: &[GradeRow]) -> String {
    let sorted = |points: &dyn Fn(&GradeRow) -> f64| {
        let mut all = Vec::from_iter(rows.iter().map(points));
        all.sort_by(f64::total_cmp);
        all
    };
    let tasks =
        assignment.tasks.iter().enumerate().map(|(place, task)| {
            (task.name.as_str(), task.points, sorted(&|row| row.points[place]))
        });
    let spreads =
        Vec::from_iter(tasks.chain([("total", assignment.points(), sorted(&|row| row.total()))]));
    let count = |all: &[f64], test: &dyn Fn(f64) -> bool| {
        all.iter().filter(|&&points| test(points)).count().to_string()
    };
    let table = TableBuilder::new(&spreads)
        .text("task", |(name, ..)| name.to_string())
        .number("points", |(_, most, _)| most.to_string())
        .number("full", |(_, most, all)| count(all, &|points| points >= *most))
        .number("part", |(_, most, all)| count(all, &|points| points > 0.0 && points < *most))
        .number("none", |(_, most, all)| count(all, &|points| points == 0.0 && points < *most))
        .number("lowest", |(.., all)| all[0].to_string())
        .number("median", |(.., all)| {
            rounded(all[(all.len() - 1) / 2].midpoint(all[all.len() / 2])).to_string()
        })
        .number("mean", |(.., all)| rounded(all.iter().sum::<f64>() / all.len() as f64).to_string())
        .number("highest", |(.., all)| all[all.len() - 1].to_string());
    let late = rows.iter().filter(|row| row.student.is_late).count();
    let late = if late > 0 { format!(", {late} late") } else { String::new() };
    let mut lines = vec![
        format!("{}: {}{late}", printable(&assignment.title), plural(rows.len(), "student")),
        String::new(),
    ];
    lines.extend(table.build().text_lines());
    let troubled = Vec::from_iter(rows.iter().filter(|row| !row.problems.is_empty()));
    lines.push(match troubled.len() {
        0 => "\nEvery answer was found and read.".into(),
        count => format!(
            "\nLook at {} by hand, since some answers could not be judged:",
            plural(count, "student")
        ),
    });
    lines.extend(
        troubled.iter().map(|row| format!("  {}: {}", row.label(), printable(&row.problems))),
    );
    lines.join("\n") + "\n"
}

/// One task of a student's feedback. Every text is printable.
struct TaskFeedback {
    name: String,
    points: String,
    /// The class of its style.
    tone: &'static str,
    files: Option<String>,
    sentences: Vec<String>,
    /// Text that is set in columns.
    boards: Option<String>,
    /// The board of the game that failed, in letters.
    position: Option<String>,
    player: Option<String>,
}

impl TaskFeedback {
    fn new(task: &Task, mark: &mut Mark) -> Self {
        let judgement = &mut mark.judgement;
        let safe =
            |text: &str| Vec::from_iter(text.trim_matches('\n').lines().map(printable)).join("\n");
        Self {
            name: safe(&task.name),
            points: format!("{} of {}", mark.points, plural(task.points, "point")),
            tone: if judgement.is_passed {
                "passed"
            } else if mark.points > 0.0 {
                "undecided"
            } else {
                "failed"
            },
            files: (!mark.files.is_empty()).then(|| {
                printable(&format!("Taken from your submission: {}.", mark.files.join(", "))).into()
            }),
            sentences: judgement
                .sentences
                .iter()
                .map(|sentence| printable(sentence).into())
                .collect(),
            boards: judgement.boards.as_deref().map(safe).filter(|boards| !boards.is_empty()),
            position: judgement.game.as_mut().map(|(game, step)| {
                format!("After step {step}:\n{}", diagram(&game.at(*step).grid))
            }),
            player: None,
        }
    }
}

#[derive(Template)]
#[template(path = "pages/feedback.html")]
struct FeedbackPage {
    title: String,
    student: String,
    is_late: bool,
    points: String,
    has_player: bool,
    tasks: Vec<TaskFeedback>,
}

/// One page that needs no other file.
pub(crate) fn feedback_page(assignment: &Assignment, row: &GradeRow, marks: &mut [Mark]) -> String {
    let task = |(number, (task, mark)): (u64, (&Task, &mut Mark))| {
        let feedback = TaskFeedback::new(task, mark);
        let web_game = mark.judgement.game.as_mut().and_then(|(game, step)| {
            // The address of the page tells its boards apart by this.
            game.info.index = number;
            WebGame::if_light(game, Presentation { first_step: *step, remark: None }, GAME_BYTES)
        });
        TaskFeedback { player: web_game.map(|game| web::player(&[game])), ..feedback }
    };
    let tasks: Vec<TaskFeedback> =
        (1..).zip(assignment.tasks.iter().zip(marks)).map(task).collect();
    let page = FeedbackPage {
        title: printable(&assignment.title).into(),
        student: row.label(),
        is_late: row.student.is_late,
        points: format!("{} of {}", row.total(), plural(assignment.points(), "point")),
        has_player: tasks.iter().any(|task| task.player.is_some()),
        tasks,
    };
    page.to_string() + "\n"
}

/// The `results.json` of an autograder.
pub(crate) fn gradescope(assignment: &Assignment, row: &GradeRow, marks: &mut [Mark]) -> String {
    let test = |(task, mark): (&Task, &mut Mark)| {
        let TaskFeedback { files, sentences, boards, position, .. } = TaskFeedback::new(task, mark);
        let parts = [files, Some(sentences.join("\n")), boards, position];
        json!({
            "name": task.name,
            "score": mark.points,
            "max_score": task.points,
            "status": if mark.judgement.is_passed { "passed" } else { "failed" },
            "output": Vec::from_iter(parts.into_iter().flatten()).join("\n\n"),
            "output_format": "text",
            "visibility": task.visibility,
        })
    };
    json_line(
        &json!({"score": row.total(), "tests": Vec::from_iter(assignment.tasks.iter().zip(marks).map(test))}),
    )
}
