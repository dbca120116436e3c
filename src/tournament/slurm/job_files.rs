//! The files beside the shards' folders: the tasks' script, their plan, their logs and the id of
//! their job. They depend on the machine, so none of them is a result file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Submission;
use super::commands::{self, JobId};
use crate::record::plan::{ResolvedPlan, Shard};
use crate::support::text::InputError;
use crate::tournament::error::TournamentError;
use crate::tournament::folder::SHARDS_PLAN_FILE;
use crate::tournament::stored_run;

/// The end of the script, which runs `"$@"`. If Slurm writes the task's messages anywhere but to
/// `$log`, as it does with a user's `--output`, both places get them.
const RUN_WITH_LOG: &str = r#"[ /dev/stderr -ef "$log" ] && exec "$@"
mkdir -p "$shard" && : >>"$log" || exit 3
logged=$(wc -c <"$log")
trap : TERM
"$@" 2>>"$log"
status=$?
printf '%s\n' "$(tail -c "+$((logged + 1))" "$log")" >&2
exit $status
"#;

pub(super) struct FoundJob {
    pub(super) id: JobId,
    pub(super) is_active: bool,
}

pub(super) struct JobFiles {
    /// Absolute, since the tasks may start anywhere.
    folder: PathBuf,
}

impl JobFiles {
    pub(super) fn new(shards_folder: &Path) -> io::Result<Self> {
        Ok(Self { folder: std::path::absolute(shards_folder)? })
    }

    pub(super) fn script(&self) -> PathBuf {
        self.folder.join("shard.sh")
    }

    pub(super) fn plan(&self) -> PathBuf {
        self.folder.join(SHARDS_PLAN_FILE)
    }

    /// What `sbatch` printed at the last submission.
    pub(super) fn job_id(&self) -> PathBuf {
        self.folder.join("job-id")
    }

    pub(super) fn log(&self, shard: Shard) -> PathBuf {
        self.folder.join(format!("{}.log", shard.index))
    }

    /// The logs' path for `sbatch --output`, in which `%` begins a pattern. A backslash turns all
    /// patterns off and cannot be escaped, so with one the logs are left to the script.
    pub(super) fn log_pattern(&self) -> String {
        match self.folder.to_string_lossy() {
            folder if folder.contains('\\') => "/dev/null".into(),
            folder => format!("{}/%a.log", folder.replace('%', "%%")),
        }
    }

    /// Whether the last job was submitted for this plan. An older release stored none.
    pub(super) fn has_plan(&self, first_plan: &ResolvedPlan) -> bool {
        !self.plan().exists() || stored_run::begins_with(&self.plan(), &first_plan.header.line())
    }

    /// Writes the plan, and the script that every task runs.
    pub(super) fn write(
        &self,
        first_plan: &ResolvedPlan,
        submission: &Submission,
        cpus: usize,
    ) -> Result<(), TournamentError> {
        let not_text = || InputError::new("--slurm needs a folder whose path is valid UTF-8");
        let quoted = |path: &Path| {
            path.to_str().map(|path| shell_words::quote(path).into_owned()).ok_or_else(not_text)
        };
        // Every bot would inherit the variables that carry one bot's secrets.
        let unset: String =
            submission.command.variables().map(|(name, _)| format!("unset {name}\n")).collect();
        // The number of shards is spelt out, since Slurm's own count is that of this submission.
        let script = format!(
            "#!/bin/sh\n\
             shard={}/\"$SLURM_ARRAY_TASK_ID\"\n\
             log=$shard.log\n\
             cd {} || exit 3\n\
             set -- {} \\\n  \
             --shard \"$SLURM_ARRAY_TASK_ID/{}\" --jobs \"${{SLURM_CPUS_PER_TASK:-{cpus}}}\" \\\n  \
             --resume --out \"$shard\"\n\
             {unset}{RUN_WITH_LOG}",
            quoted(&self.folder)?,
            quoted(&std::env::current_dir()?)?,
            submission.command.script(),
            submission.job.shards,
        );
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(self.script(), script))
            .and_then(|()| fs::write(self.plan(), first_plan.header.line()))
            .map_err(TournamentError::cannot("write in", &self.folder))
    }

    /// Takes back a first submission that failed. The folder stays if a task has written to it.
    pub(super) fn remove(&self) {
        // What cannot be removed costs the user only a --resume.
        for file in [self.script(), self.plan(), self.job_id()] {
            let _ = fs::remove_file(file);
        }
        let _ = fs::remove_dir(&self.folder);
    }

    pub(super) fn stored_job(&self) -> Option<JobId> {
        JobId::find_in(&String::from_utf8_lossy(&fs::read(self.job_id()).ok()?))
    }

    /// The last job of this folder if Slurm still knows it.
    ///
    /// A job is ours only if it runs our script: Slurm reuses ids, and a copy of a folder has the
    /// id of the original's job. With no id stored, the script alone finds an active job.
    pub(super) fn find_job(&self) -> io::Result<Option<FoundJob>> {
        let Ok(script) = self.script().canonicalize() else { return Ok(None) };
        let stored = self.stored_job();
        let mut tasks = commands::list_tasks(stored.as_ref())?;
        tasks.retain(|task| task.script.canonicalize().is_ok_and(|theirs| theirs == script));
        let active = tasks.iter().find(|task| task.is_active());
        Ok(match stored {
            Some(_) if tasks.is_empty() => None,
            Some(id) => Some(FoundJob { id, is_active: active.is_some() }),
            None => active.map(|task| FoundJob {
                id: JobId { number: task.job_number, cluster: None },
                is_active: true,
            }),
        })
    }
}
