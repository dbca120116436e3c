//! Deciding when to ask Slurm about a job, and when no more can be expected of it. The caller
//! supplies the time and the answers.

use std::io;
use std::time::{Duration, Instant};

use super::commands::QueuedTask;
use crate::record::plan::Shard;

/// The pause between queries doubles from the first to the longest, to spare the controller.
const FIRST_QUERY_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_QUERY_PAUSE: Duration = Duration::from_secs(30);
/// How long NFS, by default, may go on saying that a new file is not there.
const FILE_CACHE_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobStatus {
    /// A task is waiting or running, or Slurm has not said otherwise.
    Active,
    /// No task is left, but one may have finished its shard without our seeing it yet.
    AwaitingFiles,
    Ended,
}

pub(super) struct JobMonitor {
    next_query: Instant,
    query_pause: Duration,
    has_query_failed: bool,
    /// The last answer.
    tasks: Vec<QueuedTask>,
    ended_at: Option<Instant>,
}

impl JobMonitor {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            next_query: now,
            query_pause: FIRST_QUERY_PAUSE,
            has_query_failed: false,
            tasks: Vec::new(),
            ended_at: None,
        }
    }

    pub(super) fn is_query_due(&self, now: Instant) -> bool {
        now >= self.next_query
    }

    /// Takes what `squeue` said. A failure changes nothing, since jobs outlive a controller that
    /// is down. The first of a series of failures is handed back, for the user to see.
    pub(super) fn record_answer(
        &mut self,
        now: Instant,
        answer: io::Result<Vec<QueuedTask>>,
    ) -> Option<io::Error> {
        self.next_query = now + self.query_pause;
        self.query_pause = LONGEST_QUERY_PAUSE.min(self.query_pause * 2);
        let had_failed = std::mem::replace(&mut self.has_query_failed, answer.is_err());
        match answer {
            Ok(tasks) => self.tasks = tasks,
            Err(error) => return (!had_failed).then_some(error),
        }
        let is_active = self.tasks.iter().any(QueuedTask::is_active);
        self.ended_at = (!is_active).then(|| self.ended_at.unwrap_or(now));
        None
    }

    /// The status for one who still lacks the `unfinished` shards.
    pub(super) fn status(&self, now: Instant, unfinished: &[Shard]) -> JobStatus {
        let Some(ended_at) = self.ended_at else { return JobStatus::Active };
        // A task that is missing from a list never ran, or ended before all that are in it.
        let may_be_finished = |shard: &Shard| {
            self.tasks.is_empty() || self.task_of(*shard).is_some_and(QueuedTask::has_completed)
        };
        if now <= ended_at + FILE_CACHE_TIME && unfinished.iter().any(may_be_finished) {
            JobStatus::AwaitingFiles
        } else {
            JobStatus::Ended
        }
    }

    /// Slurm's last word on the task of `shard`, such as `TIMEOUT`.
    pub(super) fn state_of(&self, shard: Shard) -> Option<&str> {
        self.task_of(shard).map(|task| task.state.as_str())
    }

    fn task_of(&self, shard: Shard) -> Option<&QueuedTask> {
        self.tasks.iter().find(|task| task.index == shard.index)
    }
}

#[cfg(test)]
mod tests {
    use super::JobStatus::{Active, AwaitingFiles, Ended};
    use super::*;

    const SHARD_1: [Shard; 1] = [Shard { index: 1, count: 2 }];

    fn answer(states: &[&str]) -> io::Result<Vec<QueuedTask>> {
        let line = |(index, state)| QueuedTask::parse(&format!("7|{index}|{state}|shard.sh"));
        Ok(states.iter().enumerate().filter_map(line).collect())
    }

    /// The status 0, 60 and 61 seconds after the first of a series of like answers.
    fn statuses(states: &[&str]) -> [JobStatus; 3] {
        let start = Instant::now();
        let mut monitor = JobMonitor::new(start);
        monitor.record_answer(start, answer(&["RUNNING", "RUNNING"]));
        [1_000, 1_060, 1_061].map(|seconds| {
            let now = start + Duration::from_secs(seconds);
            monitor.record_answer(now, answer(states));
            monitor.status(now, &SHARD_1)
        })
    }

    #[test]
    fn the_files_of_a_task_that_may_have_succeeded_get_a_minute_to_appear() {
        assert_eq!(statuses(&["FAILED", "COMPLETED"]), [AwaitingFiles, AwaitingFiles, Ended]);
        assert_eq!(statuses(&[]), [AwaitingFiles, AwaitingFiles, Ended]);
    }

    #[test]
    fn a_task_that_failed_or_never_ran_is_not_waited_for() {
        assert_eq!(statuses(&["COMPLETED", "TIMEOUT"]), [Ended; 3]);
        assert_eq!(statuses(&["COMPLETED"]), [Ended; 3]);
    }

    #[test]
    fn a_job_is_active_while_any_task_is_in_a_state_that_is_not_final() {
        assert_eq!(statuses(&["PENDING", "FAILED"]), [Active; 3]);
        assert_eq!(statuses(&["COMPLETED", "A_NEW_STATE"]), [Active; 3]);
    }

    #[test]
    fn a_controller_that_is_down_is_reported_once_and_asked_ever_more_rarely() {
        let start = Instant::now();
        let mut monitor = JobMonitor::new(start);
        let mut queries = 0;
        let mut reports = 0;
        for now in (0..3_600).map(|seconds| start + Duration::from_secs(seconds)) {
            if monitor.is_query_due(now) {
                queries += 1;
                reports += monitor.record_answer(now, Err(io::Error::other("down"))).iter().len();
            }
            assert_eq!(monitor.status(now, &SHARD_1), Active);
        }
        assert_eq!((queries, reports), (126, 1));
    }
}
