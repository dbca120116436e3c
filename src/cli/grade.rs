//! `replay grade ASSIGNMENT.toml SUBMISSIONS`

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Status;
use super::options::Jobs;
use crate::class::{Class, HandIn, Student};
use crate::parallel;
use crate::registry::Registry;
use crate::report::Format;
use crate::scenario::assignment::Assignment;
use crate::scenario::assignment::report::{self, GradeRow};
use crate::text::{InputError, Source, plural, printable};
use crate::view::notice;
use crate::write_guard::{FileKind, OutputFile, WriteGuard, resolved};

const GRADES_FILE: &str = "grades.csv";
const FEEDBACK_FOLDER: &str = "feedback";
/// The characters of a student's name that the name of a page keeps.
const PAGE_NAME_CHARACTERS: usize = 56;

/// Grade a class's submissions as they were downloaded, with points and feedback
///
/// Example: replay grade assignment.toml submissions.zip --out marks
#[derive(clap::Args)]
pub(super) struct Args {
    /// The tasks and their points
    #[arg(value_name = "ASSIGNMENT.toml")]
    assignment: PathBuf,
    /// A folder or a zip: one folder or zip for each student, or a download of Moodle or Canvas
    submissions: PathBuf,
    /// Write grades.csv, and a page of feedback for each student
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Grade SUBMISSIONS as one student's files, and write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let folder = args.assignment.parent().unwrap_or(Path::new(""));
    let assignment = Assignment::parse(&Source::read(&args.assignment)?, folder, registry)?;
    let wanted = assignment.wanted();
    let class = match args.gradescope {
        Some(_) => Class::of_one(&args.submissions)?,
        None => Class::read(&args.submissions, &wanted)?,
    };
    class.strays.iter().for_each(|name| {
        notice(format_args!("warning: {} belongs to no student, and is left out", printable(name)))
    });
    let pages = args
        .out
        .as_ref()
        .map(|out| page_paths(&class.students, &out.join(FEEDBACK_FOLDER)))
        .unwrap_or_default();
    claim_outputs(args, &assignment, &pages)?;
    // A tournament keeps every core busy by itself, and bots that share a core could run out of time.
    let jobs = args.jobs.or_cores();
    let (across, within) = if assignment.has_tournament() {
        (NonZeroUsize::MIN, jobs)
    } else {
        (jobs, NonZeroUsize::MIN)
    };
    let grade = |(): &mut (), (place, student)| {
        let explains = args.out.is_some() || args.gradescope.is_some();
        let mut marks = assignment.marks(&HandIn::open(student, &wanted), explains, within);
        let row = GradeRow::new(&assignment, student, &marks);
        if let Some(path) = pages.get::<usize>(place) {
            write(path, &report::feedback_page(&assignment, &row, &mut marks))?;
        }
        if let Some(path) = &args.gradescope {
            write(path, &report::gradescope(&assignment, &row, &mut marks))?;
        }
        anyhow::Ok(row)
    };
    let mut rows = Vec::new();
    let deliver = |row: anyhow::Result<_>| {
        row.map(|row| rows.push(row)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    parallel::ordered(across, class.students.iter().enumerate(), || (), grade, deliver)?
        .break_value()
        .map_or(Ok(()), Err)?;
    if let Some(out) = &args.out {
        write(&out.join(GRADES_FILE), &report::csv(&assignment, &rows))?;
    }
    let text = match args.format {
        Format::Text => report::text(&assignment, &rows),
        Format::Csv => report::csv(&assignment, &rows),
        Format::Json => report::json(&assignment, &rows),
    };
    io::stdout().write_all(text.as_bytes())?;
    if let Some(out) = &args.out {
        notice(printable(&format!(
            "{GRADES_FILE} and {} of feedback are in {}",
            plural(pages.len(), "page"),
            out.display()
        )));
    }
    Ok(Status::Done)
}

fn claim_outputs(
    args: &Args,
    assignment: &Assignment,
    pages: &[PathBuf],
) -> Result<(), InputError> {
    let mut guard =
        WriteGuard::reading(assignment.inputs().chain([&args.assignment, &args.submissions]));
    if let Some(out) = &args.out {
        if resolved(out).starts_with(resolved(&args.submissions)) {
            let error = InputError::new(
                "--out lies among the submissions, where the next run would grade it",
            );
            return Err(error
                .in_file(out.display().to_string())
                .with_hint("name a folder beside them"));
        }
        guard.claim("--out", &out.join(GRADES_FILE), FileKind::GRADES)?;
    }
    pages.iter().try_for_each(|page| guard.claim("--out", page, FileKind::WEB_PAGE))?;
    args.gradescope
        .iter()
        .try_for_each(|file| guard.claim("--gradescope", file, FileKind::JSON_MESSAGE))
}

/// A name for each student's page that is harmless and distinct on any file system.
fn page_paths(students: &[Student], folder: &Path) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let path = |student: &Student| {
        let harmless = |letter: char| {
            if letter.is_alphanumeric() || " -".contains(letter) { letter } else { '_' }
        };
        let mut stem =
            String::from_iter(student.name.chars().take(PAGE_NAME_CHARACTERS).map(harmless));
        stem.extend(student.id.iter().map(|id| format!("_{id:.20}")));
        let mut names = (1..).map(|number| {
            if number == 1 { format!("{stem}.html") } else { format!("{stem}-{number}.html") }
        });
        folder.join(
            names
                .find(|name| taken.insert(name.to_lowercase()))
                .expect("there are more numbers than students"),
        )
    };
    students.iter().map(path).collect()
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| OutputFile::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
