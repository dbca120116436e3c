//! Calling `sbatch`, `squeue`, `scancel` and `scontrol`, and reading what they print.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fmt, io};

use super::Submission;
use super::job_files::JobFiles;
use crate::record::plan::Shard;
use crate::support::text::printable;
use crate::tournament::error::TournamentError;
use crate::tournament::observer::Observer;

/// Options that only keep `sbatch` from telling us the job's id at once.
const IGNORED_OPTIONS: [&str; 4] = ["--quiet", "-Q", "--wait", "-W"];
/// The states, beside `COMPLETED`, in which a task will not run again.
const FAILED_STATES: [&str; 9] = [
    "BOOT_FAIL",
    "CANCELLED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

/// A job array, with its cluster if `sbatch` named one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct JobId {
    pub(super) number: u64,
    pub(super) cluster: Option<String>,
}

impl JobId {
    /// The last job that the output of `sbatch` names. A site's wrapper may print lines of its
    /// own, and may drop `--parsable`.
    pub(super) fn find_in(output: &str) -> Option<Self> {
        output.lines().rev().map(str::trim).find_map(|line| {
            let (id, separator) = match line.strip_prefix("Submitted batch job ") {
                Some(rest) => (rest, " on cluster "),
                None => (line, ";"),
            };
            let mut parts = id.splitn(2, separator);
            let number = parts.next()?.parse().ok()?;
            Some(Self { number, cluster: parts.next().map(String::from) })
        })
    }

    fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.number.fmt(formatter)
    }
}

/// One task of an array, as `squeue` lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct QueuedTask {
    pub(super) job_number: u64,
    pub(super) index: u64,
    pub(super) state: String,
    pub(super) script: PathBuf,
}

impl QueuedTask {
    const FORMAT: &str = "--format=%F|%K|%T|%o";

    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(4, '|');
        Some(Self {
            job_number: fields.next()?.parse().ok()?,
            index: fields.next()?.parse().ok()?,
            state: fields.next()?.into(),
            script: fields.next()?.into(),
        })
    }

    pub(super) fn has_completed(&self) -> bool {
        self.state == "COMPLETED"
    }

    /// A state that we do not know counts as active, so that a job is never given up too soon.
    pub(super) fn is_active(&self) -> bool {
        !self.has_completed() && !FAILED_STATES.contains(&self.state.as_str())
    }
}

/// Says so if there is no Slurm, before anything is written.
pub(super) fn check_installed() -> Result<(), TournamentError> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    if std::env::split_paths(&path).any(|folder| folder.join("sbatch").is_file()) {
        return Ok(());
    }
    Err(TournamentError::aborted(
        "--slurm needs Slurm, but there is no `sbatch` on the PATH\n\
         hint: run it on a cluster's login node, or use --shard I/N and `replay merge`",
    ))
}

/// Submits the script once for each of the `shards`, which are in rising order.
pub(super) fn submit(
    files: &JobFiles,
    shards: &[Shard],
    cpus: usize,
    submission: &Submission,
    observer: &dyn Observer,
) -> Result<JobId, TournamentError> {
    let indexes: Vec<u64> = shards.iter().map(|shard| shard.index).collect();
    let mut sbatch = command("sbatch");
    sbatch.args(["--parsable", "--requeue", "--open-mode=append", "--job-name=replay"]);
    sbatch.arg(format!("--array={}", ranges(&indexes))).arg(format!("--cpus-per-task={cpus}"));
    sbatch.arg(format!("--output={}", files.log_pattern()));
    let is_passed_on = |word: &&String| !IGNORED_OPTIONS.contains(&word.as_str());
    sbatch.args(submission.job.sbatch_arguments.iter().filter(is_passed_on));
    sbatch.envs(submission.command.variables());
    // `sbatch` writes the id to the file itself, so it is kept even if we are killed meanwhile.
    let id_file = files.job_id();
    sbatch.stdout(File::create(&id_file).map_err(TournamentError::cannot("write", &id_file))?);
    let output = sbatch.arg(files.script()).output();
    let output = output.map_err(TournamentError::cannot("run", Path::new("sbatch")))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    // Neither silence nor an error proves that there is no job: a request can time out and
    // still be carried out.
    let printed = if output.status.success() { files.stored_job() } else { None };
    if let Some(job) = printed.or_else(|| Some(files.find_job().ok()??.id)) {
        for line in messages.lines() {
            observer.note(line);
        }
        return Ok(job);
    }
    let mut lines = vec![format!("sbatch submitted no job ({})", output.status)];
    lines.extend(messages.lines().map(|line| printable(line).to_string()));
    if messages.contains("Invalid job array specification") {
        lines.push(array_size_hint(shards.first().map_or(0, |shard| shard.count)));
    }
    Err(TournamentError::aborted(lines.join("\n")))
}

fn array_size_hint(shards: u64) -> String {
    let config = run(command("scontrol").args(["show", "config"])).unwrap_or_default();
    let limit = config.lines().find_map(|line| {
        line.strip_prefix("MaxArraySize")?.trim_matches([' ', '=']).parse::<u64>().ok()
    });
    match limit {
        Some(0) => "hint: this cluster allows no job arrays (its MaxArraySize is 0); \
                    submit each --shard I/N as a job, and join them with `replay merge`"
            .into(),
        Some(limit) if shards > limit => format!(
            "hint: this cluster's MaxArraySize is {limit}, and each shard is a task of one \
             array; use --slurm {limit} or less, with more --jobs"
        ),
        _ => format!(
            "hint: {shards} shards may be more than this cluster's MaxArraySize or \
             max_array_tasks, which `scontrol show config` prints; use a smaller --slurm"
        ),
    }
}

/// The tasks of `job`, or else of all this user's arrays. Slurm forgets a task some minutes after
/// its end, and at once if it is cancelled while it waits.
pub(super) fn list_tasks(job: Option<&JobId>) -> io::Result<Vec<QueuedTask>> {
    let mut squeue = command("squeue");
    squeue.args(["--noheader", "--all", "--array", "--states=all", QueuedTask::FORMAT]);
    match job {
        Some(job) => squeue.arg(format!("--jobs={job}")).args(job.cluster_option()),
        None => squeue.arg("--me"),
    };
    match run(&mut squeue) {
        Err(error) if error.to_string().contains("Invalid job id") => Ok(Vec::new()),
        listing => Ok(listing?.lines().filter_map(QueuedTask::parse).collect()),
    }
}

pub(super) fn cancel(job: &JobId) -> io::Result<()> {
    run(command("scancel").args(job.cluster_option()).arg(job.to_string())).map(drop)
}

/// A program that Ctrl-C and a hang-up do not reach, so that a submission or a cancellation is
/// never cut short.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null()).env_remove("SBATCH_WAIT");
    // These hold the user's default filters, which could hide our job.
    let is_filter = |name: &str| name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_");
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_filter)) {
        command.env_remove(name);
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// The standard output of `command`, or an error with its standard error.
fn run(command: &mut Command) -> io::Result<String> {
    let cause = match command.output() {
        Ok(Output { status, stdout, .. }) if status.success() => {
            return Ok(String::from_utf8_lossy(&stdout).into_owned());
        }
        Ok(Output { status, stderr, .. }) => {
            format!("({status}): {}", printable(String::from_utf8_lossy(&stderr).trim()))
        }
        Err(error) => format!("to start: {error}"),
    };
    Err(io::Error::other(format!("{} failed {cause}", command.get_program().display())))
}

/// `0-3,7`, for rising indexes.
fn ranges(indexes: &[u64]) -> String {
    let spelt = indexes.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    spelt.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_tasks_are_submitted_as_ranges() {
        assert_eq!(ranges(&[0, 1, 2, 3, 7, 9, 10]), "0-3,7,9-10");
    }

    #[test]
    fn the_job_is_found_in_each_form_that_sbatch_prints() {
        let job = |cluster: Option<&str>| JobId { number: 71, cluster: cluster.map(String::from) };
        for (output, expected) in [
            ("71\n", Some(job(None))),
            ("Hours left:\n500\n71;east\nGoodbye\n", Some(job(Some("east")))),
            ("Submitted batch job 71\n", Some(job(None))),
            ("Submitted batch job 71 on cluster east\n", Some(job(Some("east")))),
            ("slurm 22.05.8\n", None),
            ("", None),
        ] {
            assert_eq!(JobId::find_in(output), expected, "{output}");
        }
    }
}
