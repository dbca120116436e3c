//! `sbatch` and `scancel`.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::tournament::error::TournamentError;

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

/// A submitted job array. Dropping it cancels it, unless it has been released.
pub(super) struct JobArray {
    id: String,
    cluster: Option<String>,
    /// `sbatch --wait`, which ends when the last task has.
    waiter: Child,
    is_released: bool,
}

impl JobArray {
    /// Submits a task of `script` for each of the rising `indexes`. Their logs go beside it.
    pub(super) fn submit(
        script: &Path,
        indexes: &[u64],
        cpus: usize,
        extra: &[String],
    ) -> Result<Self, TournamentError> {
        // In the name of a log, Slurm reads `%` as a pattern.
        let logs = script.parent().unwrap_or(script).to_string_lossy().replace('%', "%%");
        let mut sbatch = command("sbatch");
        sbatch.args([
            "--parsable",
            "--wait",
            "--requeue",
            "--open-mode=append",
            "--job-name=replay",
        ]);
        sbatch.arg(format!("--array={}", ranges(indexes))).arg(format!("--cpus-per-task={cpus}"));
        sbatch.arg(format!("--output={logs}/%a.log")).args(extra).arg(script);
        let cannot_run = TournamentError::cannot("run", Path::new("sbatch"));
        let mut waiter = sbatch.stdout(Stdio::piped()).spawn().map_err(&cannot_run)?;
        let Some(answer) = job_line(&mut waiter).map_err(&cannot_run)? else {
            // Its own words have gone to standard error as they were.
            let status = waiter.wait().map_err(&cannot_run)?;
            return Err(TournamentError::aborted(format!("sbatch submitted no job ({status})")));
        };
        let mut parts = answer.split(';').map(String::from);
        let (id, cluster) = (parts.next().unwrap_or_default(), parts.next());
        Ok(Self { id, cluster, waiter, is_released: false })
    }

    pub(super) fn id(&self) -> &str {
        &self.id
    }

    /// Whether no task is left. How they ended is not asked: a cancelled one counts as a success.
    pub(super) fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.waiter.try_wait()?.is_some())
    }

    /// Lets the tasks end by themselves.
    pub(super) fn release(&mut self) {
        self.is_released = true;
    }
}

impl Drop for JobArray {
    fn drop(&mut self) {
        // If any of this fails, the program that failed has said why, and nothing more can be done.
        if !self.is_released {
            let cluster = self.cluster.iter().map(|cluster| format!("--clusters={cluster}"));
            let _ = command("scancel").args(cluster).arg(&self.id).stdout(Stdio::null()).status();
        }
        let _ = self.waiter.kill();
        let _ = self.waiter.wait();
    }
}

/// A program that Ctrl-C does not reach, so that a job is never submitted without our learning
/// its id, and a cancellation is never cut short.
fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// The line `ID` or `ID;CLUSTER`, after whatever a site's wrapper prints first.
fn job_line(sbatch: &mut Child) -> io::Result<Option<String>> {
    let is_job = |line: &str| line.split(';').next().is_some_and(|id| id.parse::<u64>().is_ok());
    for line in sbatch.stdout.iter_mut().flat_map(|stdout| BufReader::new(stdout).lines()) {
        let line = line?;
        if is_job(line.trim()) {
            return Ok(Some(line.trim().into()));
        }
    }
    Ok(None)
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
    #[test]
    fn neighbouring_tasks_are_submitted_as_ranges() {
        assert_eq!(super::ranges(&[0, 1, 2, 3, 7, 9, 10]), "0-3,7,9-10");
    }
}
