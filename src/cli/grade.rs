//! `replay grade ASSIGNMENT.toml SUBMISSIONS`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::Jobs;
use super::{Status, interrupt};
use crate::games::Registry;
use crate::grading::{BotConfinement, GradingError, GradingSpec, Layout};
use crate::report::Format;
use crate::support::text::{list, printable};
use crate::terminal::notice;

/// Grade a class's submissions, and give each student points and feedback
///
/// Example: replay grade assignment.toml submissions.zip --roster worksheet.csv --out marks
#[derive(clap::Args)]
pub(super) struct Args {
    /// The tasks and their points
    #[arg(value_name = "ASSIGNMENT.toml")]
    assignment: PathBuf,
    /// A download from Moodle or Canvas, or a folder or zip that holds a folder or zip for each
    /// student
    submissions: PathBuf,
    /// How the submissions are named [default: worked out from their names]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "gradescope")]
    layout: Option<Layout>,
    /// Moodle's grading worksheet or Canvas's gradebook export. With --out, a copy of it gets the
    /// totals
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    roster: Option<PathBuf>,
    /// The roster's column for the totals [default: Grade in Moodle, the assignment's title in
    /// Canvas]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    roster_column: Option<String>,
    /// Your own points and comments: a CSV file of student,task,points,comment
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Write grades.csv, a page of feedback for each student, and the files to upload
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the files in the --out folder even if they were edited
    #[arg(long, requires = "out")]
    force: bool,
    /// Grade SUBMISSIONS as one student's files, and write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Run the students' bots outside the sandbox, where they can read and change whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// With --no-sandbox, run the students' bots as this user. Only root can do that
    #[arg(long, value_name = "UID", requires = "no_sandbox")]
    bot_user: Option<u32>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    fn spec(&self) -> GradingSpec {
        let confinement = match self.bot_user {
            Some(user) => BotConfinement::User(user),
            None if self.no_sandbox => BotConfinement::None,
            None => BotConfinement::Sandbox,
        };
        GradingSpec {
            assignment: self.assignment.clone(),
            submissions: self.submissions.clone(),
            layout: self.layout,
            roster: self.roster.clone(),
            roster_column: self.roster_column.clone(),
            overrides: self.overrides.clone(),
            confinement,
            out: self.out.clone(),
            force: self.force,
            gradescope: self.gradescope.clone(),
            jobs: self.jobs.jobs,
        }
    }
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let marked = args.spec().mark(registry).map_err(failure)?;
    // A signal must not leave half a folder of marks.
    interrupt::defer();
    let grades = marked.write().map_err(failure)?;
    let text = match args.format {
        Format::Text => grades.to_string(),
        Format::Csv => grades.csv(),
        Format::Json => grades.json(),
    };
    io::stdout().write_all(text.as_bytes())?;
    if args.format != Format::Text {
        notice(grades.headline());
        if let Some(things) = grades.list_to_look_at() {
            notice(things);
        }
    }
    if let Some(out) = &args.out {
        let written = list(grades.written(), "and");
        notice(printable(&format!("{written} are in {}", out.display())));
    }
    Ok(Status::Done)
}

/// Unwraps the error, so that its cause decides the status.
fn failure(error: GradingError) -> anyhow::Error {
    match error {
        GradingError::Input(error) => error.into(),
        other => other.into(),
    }
}
