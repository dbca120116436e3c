//! `replay grade ASSIGNMENT.toml SUBMISSIONS`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::Jobs;
use super::{Status, interrupt};
use crate::games::Registry;
use crate::grading::{BotConfinement, GradingSpec};
use crate::report::Format;
use crate::scenario::ScenarioError;
use crate::submissions::Layout;
use crate::support::text::{list, printable};
use crate::terminal::notice;

/// Grade a class's submissions as they were downloaded, with points and feedback
///
/// Example: replay grade assignment.toml submissions.zip --roster worksheet.csv --out marks
#[derive(clap::Args)]
pub(super) struct Args {
    /// The tasks and their points
    #[arg(value_name = "ASSIGNMENT.toml")]
    assignment: PathBuf,
    /// A folder or a zip: one folder or zip for each student, or a download of Moodle or Canvas
    submissions: PathBuf,
    /// How the submissions are named [default: told from the download]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "gradescope")]
    layout: Option<Layout>,
    /// Moodle's grading worksheet or Canvas's gradebook export, which --out fills in
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    roster: Option<PathBuf>,
    /// The roster's column for the totals [default: the one named like the assignment]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    roster_column: Option<String>,
    /// Your own points and comments: a CSV file of student,task,points,comment
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Write grades.csv, a page of feedback for each student, and the files to upload
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the files of --out even if they were edited
    #[arg(long, requires = "out")]
    force: bool,
    /// Grade SUBMISSIONS as one student's files, and write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Run the students' bots unconfined, with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// With --no-sandbox, run them as this user instead; only root can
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
            jobs: Some(self.jobs.or_cores()),
        }
    }
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let mut graded = args.spec().grade(registry).map_err(failure)?;
    // A signal must not leave half a folder of marks.
    interrupt::defer();
    let written = graded.write().map_err(failure)?;
    let grades = graded.grades();
    let text = match args.format {
        Format::Text => grades.text(),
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
        notice(printable(&format!("{} are in {}", list(written, "and"), out.display())));
    }
    Ok(Status::Done)
}

/// Unwraps the error, so that its cause decides the status.
fn failure(error: ScenarioError) -> anyhow::Error {
    match error {
        ScenarioError::Input(error) => error.into(),
        aborted => aborted.into(),
    }
}
