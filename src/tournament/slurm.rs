//! Running a tournament as a Slurm job array. The shards' files say what is finished, and Slurm's
//! queue says only whether more can be expected.

mod commands;
mod job_files;
mod monitor;
mod shard_progress;
mod task_word;

use std::thread;
use std::time::{Duration, Instant};

use commands::JobId;
use job_files::JobFiles;
use monitor::{JobMonitor, JobStatus};
use shard_progress::ShardProgress;
pub(crate) use task_word::TaskWord;

use super::bot_builds::BotBuilds;
use super::error::TournamentError;
use super::folder::{self, Existing, Folder, OutputFolder};
use super::merge::{ShardRecords, name_shards};
use super::observer::Observer;
use super::prepared::PreparedTournament;
use super::results::Results;
use super::resume::{IN_USE_HINT, check_record};
use crate::record::plan::{Gates, ResolvedPlan, Shard};
use crate::support::text::{plural, printable};

/// How often the shards' files are read.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// What to ask of Slurm.
#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub(crate) shards: u64,
    /// The program and its arguments that run the tournament, all but those that say which shard
    /// and where to.
    pub(crate) command: Vec<TaskWord>,
    /// Passed on after our own, so that they win.
    pub(crate) sbatch_arguments: Vec<String>,
    /// Asked when the wait is cancelled: whether the array is to run on, as after a hang-up.
    pub(crate) leaves_job_running: fn() -> bool,
}

impl PreparedTournament {
    /// Runs the shards that are not finished, waits for them and merges them. There are no
    /// results if the wait is interrupted.
    pub(crate) fn run_on_slurm(
        &self,
        out: &OutputFolder,
        submission: &Submission,
        observer: &dyn Observer,
    ) -> Result<Option<Results>, TournamentError> {
        commands::check_installed()?;
        let folder = Folder::claim(out)?;
        let mut run = SlurmRun {
            resolved: &self.resolved,
            folder: &folder,
            files: JobFiles::new(&folder.shards())?,
            shards: ShardProgress::new(&self.resolved, &folder.shards(), submission.shards),
            submission,
            observer,
        };
        if out.existing == Existing::Resume && !self.spec.options.allow_rebuilt {
            let current = BotBuilds::current(&self.players);
            for shard in run.shards.folders() {
                BotBuilds::read(&shard)?.check_played_by(&current)?;
            }
        }
        if !run.finish_shards(out.existing, self.spec.jobs.map_or(1, |jobs| jobs.get()))? {
            return Ok(None);
        }
        let shards = ShardRecords::open(&run.shards.folders(), &Gates::default())?;
        shards.merge_into(&folder, &*self.game, &self.spec, observer).map(Some)
    }
}

struct SlurmRun<'a> {
    resolved: &'a ResolvedPlan,
    folder: &'a Folder,
    files: JobFiles,
    shards: ShardProgress,
    submission: &'a Submission,
    observer: &'a dyn Observer,
}

impl SlurmRun<'_> {
    /// Gets every shard finished, by an earlier job or by a new one. False if it is interrupted.
    fn finish_shards(&mut self, existing: Existing, cpus: usize) -> Result<bool, TournamentError> {
        let first = Shard { index: 0, count: self.submission.shards };
        let first_plan = self.resolved.amended(|plan| plan.shard = Some(first))?;
        self.check_folder(existing, &first_plan)?;
        if existing == Existing::Replace {
            if !self.wait_for_earlier_job(false)? {
                return Ok(false);
            }
            self.folder.remove_shards()?;
        } else if !self.shards.unfinished()?.is_empty()
            && !self.wait_for_earlier_job(self.files.has_plan(&first_plan))?
        {
            return Ok(false);
        }
        let unfinished = self.shards.unfinished()?;
        if unfinished.is_empty() {
            return Ok(true);
        } else if self.observer.cancel_token().is_cancelled() {
            return Ok(false);
        }
        let job = self.submit(&first_plan, &unfinished, cpus)?;
        // Only now, so that a job which Slurm refuses does not cost the folder its results.
        self.folder.remove_reports(self.resolved)?;
        if existing == Existing::Replace {
            folder::remove(&self.folder.record())?;
        }
        let mut monitor = JobMonitor::new(Instant::now());
        if !self.wait_for_shards(&job, &mut monitor)? {
            return Ok(false);
        }
        match &self.shards.unfinished()?[..] {
            [] => Ok(true),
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
        match (existing, folder.shards().exists()) {
            (Existing::Replace, _) => Ok(()),
            (Existing::Refuse, true) => Err(folder.in_use(&folder.shards(), IN_USE_HINT).into()),
            (Existing::Refuse, false) => Ok(folder.check_unused(resolved, IN_USE_HINT)?),
            (Existing::Resume, false) => {
                let hint = "it has no shards: resume it without --slurm, or use --force";
                Ok(folder.check_unused(resolved, hint)?)
            }
            (Existing::Resume, true) => {
                check_record(&folder.record(), resolved)?;
                self.shards.check_resumable()?;
                check_record(&self.files.plan(), first_plan)
            }
        }
    }

    /// Waits until no job of an earlier command writes to the folder. Such a job is left to
    /// finish if it `is_wanted`, and is cancelled otherwise. False if the wait is interrupted.
    fn wait_for_earlier_job(&mut self, is_wanted: bool) -> Result<bool, TournamentError> {
        let found = self.files.find_job().map_err(|error| {
            TournamentError::aborted(format!(
                "cannot tell whether the folder's last Slurm job is still running: {error}\n\
                 hint: nothing was submitted; try again when squeue answers"
            ))
        })?;
        let Some((job, is_active)) = found else { return Ok(true) };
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
                    return Ok(false);
                }
                thread::sleep(POLL_INTERVAL);
            }
        }
        Ok(true)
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

    /// Waits until every shard is finished or `job` can finish no more. False if it is
    /// interrupted first.
    fn wait_for_shards(
        &mut self,
        job: &JobId,
        monitor: &mut JobMonitor,
    ) -> Result<bool, TournamentError> {
        let mut status = JobStatus::Active;
        loop {
            let unfinished = self.shards.unfinished()?;
            self.observer.progress(&self.shards.progress());
            if unfinished.is_empty() {
                return Ok(true);
            } else if self.observer.cancel_token().is_cancelled() {
                self.interrupt(job);
                return Ok(false);
            } else if status == JobStatus::Ended {
                return Ok(true);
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
        self.observer.note(&if (self.submission.leaves_job_running)() {
            format!("Slurm job {job} goes on, and --resume reattaches to it")
        } else if let Err(error) = commands::cancel(job) {
            format!("{error}; Slurm job {job} may still be running")
        } else {
            format!("cancelling Slurm job {job}")
        });
    }

    fn failure(&self, job: &JobId, monitor: &JobMonitor, unfinished: &[Shard]) -> TournamentError {
        let (shard, log) = (unfinished[0], self.files.log(unfinished[0]));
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
