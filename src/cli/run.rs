//! `replay run SCENARIO_OR_FOLDER...`

mod folder_list;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempDir;

use self::folder_list::FolderList;
use super::files::{self, SCENARIOS};
use super::junit::Junit;
use super::options::Jobs;
use super::progress::ProgressDisplay;
use super::{Status, samples, status};
use crate::games::Registry;
use crate::report::Format;
use crate::report::junit::{Suite, xml};
use crate::scenario::{Finding, Grade, Scenario, ScenarioError, ScenarioRow};
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Source, list, plural};
use crate::support::write_guard::WriteGuard;
use crate::terminal::notice;
use crate::tournament::Observer;

/// Run scenarios: replays, explorations and tournaments in TOML files, with expectations
///
/// Example: replay run scenarios --junit scenarios.xml
#[derive(clap::Args)]
pub(super) struct Args {
    /// TOML files, or folders of them
    #[arg(required = true, value_name = "SCENARIO_OR_FOLDER")]
    paths: Vec<PathBuf>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    junit: Junit,
    #[command(flatten)]
    jobs: Jobs,
    /// List the result folders, for the GitHub action of this same release
    #[arg(long, value_name = "FILE", hide = true)]
    folder_list: Option<PathBuf>,
}

/// A scenario's file: what to call it, where it is and what it says.
struct ScenarioFile {
    name: String,
    path: PathBuf,
    scenario: Result<Scenario, InputError>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let (mut unpacked, mut listed) = (None, Vec::new());
    for path in &args.paths {
        listed.extend(scenarios_at(path, &mut unpacked)?);
    }
    // No scenario may overwrite what another reads, and the JUnit file comes after them all.
    let mut guard = WriteGuard::reading(listed.iter().map(|file| &file.path));
    let scenarios = || listed.iter().flat_map(|file| &file.scenario);
    // Looking up a whole class's files takes half as long as grading them.
    if args.junit.is_given() || scenarios().any(Scenario::writes) {
        guard.add_inputs(scenarios().flat_map(Scenario::inputs));
    }
    let mut with_outputs = guard.clone();
    scenarios()
        .filter(|it| it.writes())
        .for_each(|it| it.reserve_outputs(registry, &mut with_outputs));
    args.junit.claim(&mut with_outputs)?;
    if let Some(path) = &args.folder_list {
        FolderList::claim(path, &mut with_outputs)?;
    }
    let mut report = ScenarioPrinter {
        format: args.format,
        counts: BTreeMap::new(),
        suites: Vec::new(),
        first_error: None,
        folders: FolderList::default(),
    };
    let printed = report.begin().and_then(|()| {
        listed
            .iter()
            .try_for_each(|scenario| run_one(scenario, args, registry, &mut guard, &mut report))?;
        report.finish()
    });
    if let Some(path) = &args.folder_list {
        report.folders.write(path)?;
    }
    match printed {
        Ok(status) => args.junit.write(&xml(&report.suites)).map(|()| status),
        Err(error) => status::of_unfinished_check(error.into()),
    }
}

fn run_one(
    file: &ScenarioFile,
    args: &Args,
    registry: &Registry,
    guard: &mut WriteGuard,
    report: &mut ScenarioPrinter,
) -> io::Result<()> {
    report.suites.push(Suite { name: file.name.clone(), cases: Vec::new() });
    let mut deliver = |folder: Option<&Path>, finding| {
        report
            .add(file, folder, finding)
            .err()
            .map_or(ControlFlow::Continue(()), ControlFlow::Break)
    };
    let new_observer = || Box::new(ProgressDisplay::new(CancelToken::new())) as Box<dyn Observer>;
    match file.scenario.as_ref().map_err(|error| error.clone().into()).and_then(|scenario| {
        scenario.run(registry, args.jobs.jobs, guard, &new_observer, &mut deliver)
    }) {
        Ok(flow) => flow.break_value().map_or(Ok(()), Err),
        Err(error) => {
            let finding = Finding::broken(Grade::Error, &error);
            let status = status::report(&match error {
                ScenarioError::Input(error) => registry.with_likely_game(error).into(),
                aborted => aborted.into(),
            });
            report.first_error.get_or_insert(status);
            report.add(file, None, finding)
        }
    }
}

/// The scenarios that a name stands for. Built-in ones are run from a temporary copy of all the
/// samples, so that the paths inside them need no look-up of their own.
fn scenarios_at(name: &Path, unpacked: &mut Option<TempDir>) -> anyhow::Result<Vec<ScenarioFile>> {
    if let Some(path) = SCENARIOS.on_disk(name) {
        return Ok(files_at(&path, Path::new(""))?);
    }
    let inner = name.strip_prefix(SCENARIOS.folder).unwrap_or(name);
    if !inner.as_os_str().is_empty() && SCENARIOS.built_in(name).is_none() {
        return Err(SCENARIOS.missing(name).into());
    }
    files::announce(&[name]);
    let copy = match unpacked {
        Some(copy) => copy,
        None => {
            let copy =
                unpacked.insert(TempDir::new().context("cannot unpack the built-in scenarios")?);
            samples::write_into(copy.path())?;
            copy
        }
    };
    Ok(files_at(&copy.path().join(SCENARIOS.folder).join(inner), copy.path())?)
}

/// A file, or a folder's TOML files by name. Its subfolders are left out: they hold other
/// people's submissions, and a scenario may start programs.
fn files_at(path: &Path, root: &Path) -> Result<Vec<ScenarioFile>, InputError> {
    let listed = |path: PathBuf| ScenarioFile {
        name: path.strip_prefix(root).unwrap_or(&path).display().to_string(),
        scenario: Source::read(&path)
            .and_then(|source| Scenario::parse(&source, path.parent().unwrap_or(Path::new("")))),
        path,
    };
    if !path.is_dir() {
        return Ok(vec![listed(path.into())]);
    }
    let refuse = |cause: String| InputError::new(cause).in_file(path.display().to_string());
    let entries =
        path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| refuse(format!("cannot list the folder: {error}")))?;
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && !is_hidden(path)
    });
    paths.sort();
    if paths.is_empty() {
        return Err(refuse("this folder has no .toml file".into()));
    }
    Ok(paths.into_iter().map(listed).collect())
}

struct ScenarioPrinter {
    format: Format,
    counts: BTreeMap<Grade, u64>,
    suites: Vec<Suite>,
    /// The status of the first scenario that could not be run.
    first_error: Option<Status>,
    folders: FolderList,
}

impl ScenarioPrinter {
    fn begin(&self) -> io::Result<()> {
        if self.format == Format::Csv {
            writeln!(io::stdout(), "{}", ScenarioRow::CSV_HEADER)
        } else {
            Ok(())
        }
    }

    fn add(
        &mut self,
        file: &ScenarioFile,
        folder: Option<&Path>,
        finding: Finding,
    ) -> io::Result<()> {
        *self.counts.entry(finding.grade).or_default() += 1;
        let label = folder.map(|folder| folder.display().to_string());
        if let Ok(scenario) = &file.scenario
            && let Some(results) = scenario.result_folder(folder)
        {
            let suffix = label.as_ref().map(|label| format!(" [{label}]")).unwrap_or_default();
            self.folders.add(&format!("{}{suffix}", file.name), &results, !finding.is_broken);
        }
        let row = ScenarioRow::new(&file.name, label, finding);
        if let Some(suite) = self.suites.last_mut() {
            suite.cases.push(row.case());
        }
        io::stdout().write_all(&row.line(self.format)?)
    }

    fn finish(&self) -> io::Result<Status> {
        let counts = self.counts.iter().map(|(grade, count)| format!("{count} {}", grade.name()));
        let totals = format!(
            "{}: {}",
            plural(self.counts.values().sum::<u64>(), "scenario"),
            list(counts, "and")
        );
        match self.format {
            Format::Text => writeln!(io::stdout(), "\n{totals}")?,
            Format::Csv | Format::Json => notice(totals),
        }
        let graded = [(Grade::Failed, Status::Failed), (Grade::Undecided, Status::Undecided)];
        let graded = graded.into_iter().find(|(grade, _)| self.counts.contains_key(grade));
        Ok(self.first_error.or(graded.map(|(_, status)| status)).unwrap_or(Status::Done))
    }
}
