//! Running a tournament as a Slurm job array. The shards' files say what is finished, and Slurm's
//! queue says only whether more can be expected.

mod commands;
mod job_files;
mod monitor;
mod run;
mod shard_progress;
mod task_command;

use std::path::PathBuf;
use std::sync::Arc;

use self::run::{SlurmRun, Wait};
use self::task_command::TaskCommand;
use super::bot_builds::BotBuilds;
use super::error::TournamentError;
use super::folder::{Existing, Folder};
use super::map_starts::MapInput;
use super::merge::ShardRecords;
use super::observer::Observer;
use super::prepared::PreparedTournament;
use super::results::Results;
use super::spec::TournamentSpec;
use crate::erased::AnyGame;
use crate::record::plan::{Gates, Share};
use crate::support::limits::SHARDS;
use crate::support::text::InputError;

/// What to ask of Slurm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlurmJob {
    /// The number of tasks, each of which plays one shard.
    pub shards: u64,
    /// What every node starts: `replay`, or another program that offers its command line.
    pub program: PathBuf,
    /// More arguments for `sbatch`, which outrank our own.
    pub sbatch_arguments: Vec<String>,
    /// Is asked when the wait is cancelled, and says whether the array is to run on.
    pub leaves_job_running: fn() -> bool,
}

impl SlurmJob {
    /// A job that ends if the wait for it is cancelled.
    pub fn new(shards: u64, program: impl Into<PathBuf>) -> Self {
        Self {
            shards,
            program: program.into(),
            sbatch_arguments: Vec::new(),
            leaves_job_running: || false,
        }
    }
}

/// A job with the command that its tasks run.
struct Submission<'a> {
    job: &'a SlurmJob,
    command: TaskCommand,
}

impl TournamentSpec {
    /// Runs the tournament as a Slurm job array, waits for it, and merges its shards into the
    /// [folder](Self::out). Each task gets [`jobs`](Self::jobs) processors. There are no results if
    /// `observer` cancels the wait.
    ///
    /// # Errors
    /// As [`run`](Self::run), or if there is no folder, the map is not a [file](Self::map_file),
    /// Slurm refuses the job, or a task does not finish.
    pub fn run_on_slurm(
        &self,
        game: &Arc<dyn AnyGame>,
        job: &SlurmJob,
        observer: &dyn Observer,
    ) -> Result<Option<Results>, TournamentError> {
        if let Some(MapInput::Text(_)) = self.map {
            return Err(
                InputError::new("Slurm needs a map in a file that every task can read").into()
            );
        }
        PreparedTournament::new(self, game.clone(), observer)?.run_on_slurm(job, observer)
    }
}

impl PreparedTournament {
    /// Runs the shards that are not finished, waits for them and merges them.
    pub(crate) fn run_on_slurm(
        &self,
        job: &SlurmJob,
        observer: &dyn Observer,
    ) -> Result<Option<Results>, TournamentError> {
        let out = self.spec.output().ok_or_else(|| InputError::new("--slurm needs --out"))?;
        self.check_job(job)?;
        commands::check_installed()?;
        let folder = Folder::claim(&out)?;
        let submission = Submission { job, command: TaskCommand::new(&job.program, self) };
        let mut run = SlurmRun::new(&self.resolved, &folder, &submission, observer)?;
        if out.existing == Existing::Resume && !self.spec.options.allow_rebuilt {
            let current = BotBuilds::current(&self.players, &*self.game);
            for shard in run.shard_folders() {
                BotBuilds::read(&shard)?.check_played_by(&current)?;
            }
        }
        let cpus = self.spec.jobs.map_or(1, |jobs| jobs.get());
        if run.finish_shards(out.existing, cpus)? == Wait::Interrupted {
            return Ok(None);
        }
        let shards = ShardRecords::open(&run.shard_folders(), &Gates::default())?;
        shards.merge_into(&folder, &*self.game, &self.spec, observer).map(Some)
    }

    fn check_job(&self, job: &SlurmJob) -> Result<(), InputError> {
        if !(1..=SHARDS).contains(&job.shards) {
            return Err(InputError::new(format!("there can be 1 to {SHARDS} shards")));
        }
        if self.resolved.plan.share() != Share::Whole {
            return Err(InputError::new("--slurm goes with neither --only nor --shard"));
        }
        Ok(())
    }
}
