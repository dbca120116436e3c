//! How many workers play a run's games, and on which cores.

use std::num::NonZeroUsize;

use super::observer::Observer;
use super::prepared::PreparedTournament;
use crate::bots::affinity::Affinity;
use crate::bots::{self, PlayerFactory};
use crate::support::parallel;
use crate::support::text::{InputError, plural};

pub(crate) struct Crew {
    pub(super) jobs: NonZeroUsize,
    pub(super) affinity: Affinity,
}

impl Crew {
    /// With `--affinity`, it has its cores until it is dropped.
    pub(crate) fn of(
        run: &PreparedTournament,
        observer: &dyn Observer,
    ) -> Result<Self, InputError> {
        let processes = processes_of_a_game(run);
        let jobs = bots::max_jobs(processes, run.spec.jobs.unwrap_or_else(parallel::cores));
        let Some(listed) = &run.spec.options.affinity else {
            let may_share = processes > 0 && run.players.iter().all(PlayerFactory::may_share_core);
            return Ok(Self {
                jobs,
                affinity: if may_share { Affinity::WhileQuick } else { Affinity::Free },
            });
        };
        let threads = run.players.iter().map(PlayerFactory::threads).fold(1, usize::max);
        let affinity = Affinity::fixed(listed, jobs.get(), threads)
            .map_err(|error| error.within("--affinity"))?;
        let workers = affinity.workers().and_then(NonZeroUsize::new);
        match workers {
            None => observer
                .warning("--affinity finds too few free cores for one job, so nothing is held"),
            Some(workers) if workers < jobs && run.spec.jobs.is_some() => {
                observer.note(&format!(
                    "--affinity finds free cores for only {}",
                    plural(workers, "job")
                ));
            }
            Some(_) => {}
        }
        Ok(Self { jobs: workers.unwrap_or(jobs), affinity })
    }
}

/// The most that one game has running, a referee's included.
fn processes_of_a_game(run: &PreparedTournament) -> usize {
    let has_bots = run.players.iter().any(PlayerFactory::is_outside);
    let bots = if has_bots { run.resolved.plan.seats.unwrap_or(2) } else { 0 };
    bots + usize::from(run.game.facts().outside.is_some())
}
