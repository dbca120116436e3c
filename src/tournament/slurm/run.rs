//! Getting every shard of a folder finished: by waiting for an earlier job, or by submitting one.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::Submission;
use super::commands::{self, JobId};
use super::job_files::{FoundJob, JobFiles};
use super::monitor::{JobMonitor, JobStatus};
use super::shard_progress::ShardProgress;
use crate::record::plan::{ResolvedPlan, Shard};
use crate::support::text::{plural, printable};
use crate::tournament::error::TournamentError;
use crate::tournament::folder::{self, Existing, Folder};
use crate::tournament::merge::name_shards;
use crate::tournament::observer::Observer;
use crate::tournament::resume::{IN_USE_HINT, check_record};

/// How often the shards' files are read.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// How a wait has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Over,
    Interrupted,
}

pub(super) struct SlurmRun<'a> {
    resolved: &'a ResolvedPlan,
    folder: &'a Folder,
    files: JobFiles,
    shards: ShardProgress,
    submission: &'a Submission<'a>,
    observer: &'a dyn Observer,
}

impl<'a> SlurmRun<'a> {
    pub(super) fn new(
        resolved: &'a ResolvedPlan,
        folder: &'a Folder,
        submission: &'a Submission,
        observer: &'a dyn Observer,
    ) -> Result<Self, TournamentError> {
        let files = JobFiles::new(&folder.shards())?;
        let shards = ShardProgress::new(resolved, &folder.shards(), submission.job.shards);
        Ok(Self { resolved, folder, files, shards, submission, observer })
    }

    pub(super) fn shard_folders(&self) -> Vec<PathBuf> {
        self.shards.folders()
    }

    /// Gets every shard finished, by an earlier job or by a new one.
    pub(super) fn finish_shards(
        &mut self,
        existing: Existing,
        cpus: usize,
    ) -> Result<Wait, TournamentError> {
        let first = Shard { index: 0, count: self.submission.job.shards };
        let first_plan = self.resolved.amended(|plan| plan.shard = Some(first))?;
        self.check_folder(existing, &first_plan)?;
        if existing == Existing::Replace {
            if self.wait_for_earlier_job(false)? == Wait::Interrupted {
                return Ok(Wait::Interrupted);
            }
            self.folder.remove_shards()?;
        } else if !self.shards.unfinished()?.is_empty()
            && self.wait_for_earlier_job(self.files.has_plan(&first_plan))? == Wait::Interrupted
        {
            return Ok(Wait::Interrupted);
        }
        let unfinished = self.shards.unfinished()?;
        if unfinished.is_empty() {
            return Ok(Wait::Over);
        } else if self.observer.cancel_token().is_cancelled() {
            return Ok(Wait::Interrupted);
        }
        let job = self.submit(&first_plan, &unfinished, cpus)?;
        // Only now, so that a job which Slurm refuses does not cost the folder its results.
        self.folder.remove_reports(self.resolved)?;
        if existing == Existing::Replace {
            folder::remove(&self.folder.record())?;
        }
        let mut monitor = JobMonitor::new(Instant::now());
        if self.wait_for_shards(&job, &mut monitor)? == Wait::Interrupted {
            return Ok(Wait::Interrupted);
        }
        match &self.shards.unfinished()?[..] {
            [] => Ok(Wait::Over),
            unfinished => Err(self.failure(&job, &monitor, unfinished)),
        }
    }

    /// Checks what the folder holds, here and now instead of on every node.
    fn check_folder(
        &self,
        existing: Existing,
        first_plan: &ResolvedPlan,
    ) -> Result<(), TournamentError> {
        let Self { resolved, folder, .. } = self;
        let has_shards = folder.shards().exists();
        match existing {
            Existing::Replace => Ok(()),
            Existing::Refuse if has_shards => {
                Err(folder.in_use(&folder.shards(), IN_USE_HINT).into())
            }
            Existing::Refuse => Ok(folder.check_unused(resolved, IN_USE_HINT)?),
            Existing::Resume if !has_shards => {
                let hint = "it has no shards: resume it without --slurm, or use --force";
                Ok(folder.check_unused(resolved, hint)?)
            }
            Existing::Resume => {
                check_record(&folder.record(), resolved)?;
                self.shards.check_resumable()?;
                check_record(&self.files.plan(), first_plan)
            }
        }
    }

    /// Waits until no job of an earlier command writes to the folder. Such a job is left to
    /// finish if it `is_wanted`, and is cancelled otherwise.
    fn wait_for_earlier_job(&mut self, is_wanted: bool) -> Result<Wait, TournamentError> {
        let found = self.files.find_job().map_err(|error| {
            TournamentError::aborted(format!(
                "cannot tell whether the folder's last Slurm job is still running: {error}\n\
                 hint: nothing was submitted; try again when squeue answers"
            ))
        })?;
        let Some(FoundJob { id: job, is_active }) = found else { return Ok(Wait::Over) };
        let mut monitor = JobMonitor::new(Instant::now());
        if is_wanted {
            if is_active {
                self.observer.note(&format!("reattached to Slurm job {job}"));
            }
            return self.wait_for_shards(&job, &mut monitor);
        } else if is_active {
            self.observer.note(&format!("cancelling Slurm job {job}, which this run replaces"));
            commands::cancel(&job)?;
            while self.poll(&job, &mut monitor, &[]) != JobStatus::Ended {
                if self.observer.cancel_token().is_cancelled() {
                    return Ok(Wait::Interrupted);
                }
                thread::sleep(POLL_INTERVAL);
            }
        }
        Ok(Wait::Over)
    }

    fn submit(
        &self,
        first_plan: &ResolvedPlan,
        shards: &[Shard],
        cpus: usize,
    ) -> Result<JobId, TournamentError> {
        let is_new = !self.folder.shards().exists();
        let submitted = self.files.write(first_plan, self.submission, cpus).and_then(|()| {
            commands::submit(&self.files, shards, cpus, self.submission, self.observer)
        });
        match &submitted {
            Ok(job) => {
                let shards = plural(shards.len(), "shard");
                self.observer.note(&format!("submitted {shards} as Slurm job {job}"));
            }
            // The mended command must not be refused for a run that never began.
            Err(_) if is_new => self.files.remove(),
            Err(_) => {}
        }
        submitted
    }

    /// Waits until every shard is finished or `job` can finish no more.
    fn wait_for_shards(
        &mut self,
        job: &JobId,
        monitor: &mut JobMonitor,
    ) -> Result<Wait, TournamentError> {
        let mut status = JobStatus::Active;
        loop {
            let unfinished = self.shards.unfinished()?;
            self.observer.progress(&self.shards.progress());
            if unfinished.is_empty() {
                return Ok(Wait::Over);
            } else if self.observer.cancel_token().is_cancelled() {
                self.interrupt(job);
                return Ok(Wait::Interrupted);
            } else if status == JobStatus::Ended {
                return Ok(Wait::Over);
            }
            thread::sleep(POLL_INTERVAL);
            let previous = std::mem::replace(&mut status, self.poll(job, monitor, &unfinished));
            if status == JobStatus::AwaitingFiles && previous != status {
                let shards = self.shards.unfinished()?;
                if !shards.is_empty() {
                    self.observer.note(&format!(
                        "Slurm job {job} has ended; waiting up to a minute for the files of {}",
                        name_shards(&shards)
                    ));
                }
            }
        }
    }

    fn poll(&self, job: &JobId, monitor: &mut JobMonitor, unfinished: &[Shard]) -> JobStatus {
        if monitor.is_query_due(Instant::now()) {
            let answer = commands::list_tasks(Some(job));
            if let Some(error) = monitor.record_answer(Instant::now(), answer) {
                self.observer.note(&format!("{error}; still waiting for Slurm job {job}"));
            }
        }
        monitor.status(Instant::now(), unfinished)
    }

    fn interrupt(&self, job: &JobId) {
        self.observer.note(&if (self.submission.job.leaves_job_running)() {
            format!("Slurm job {job} goes on, and --resume reattaches to it")
        } else if let Err(error) = commands::cancel(job) {
            format!("{error}; Slurm job {job} may still be running")
        } else {
            format!("cancelling Slurm job {job}")
        });
    }

    fn failure(&self, job: &JobId, monitor: &JobMonitor, unfinished: &[Shard]) -> TournamentError {
        let shard = unfinished[0];
        let log = self.files.log(shard);
        let text = String::from_utf8_lossy(&std::fs::read(&log).unwrap_or_default()).into_owned();
        let error_line = text.lines().rfind(|line| line.contains("error"));
        let clue = match (error_line, monitor.state_of(shard)) {
            (Some(line), _) => format!("{} says: {}", log.display(), printable(line)),
            (None, _) if log.exists() => format!("see {}", log.display()),
            (None, Some(state)) => format!("shard {shard} left no log, and Slurm says {state}"),
            (None, None) => format!("shard {shard} never started"),
        };
        TournamentError::aborted(format!(
            "Slurm job {job} has ended, but {} did not finish\n{clue}\n\
             hint: --resume submits only what is unfinished",
            name_shards(unfinished),
        ))
    }
}
