//! Flags that several commands share.

use std::num::NonZeroUsize;

use super::output::note;
use crate::replay::DEFAULT_MAX_STATES;
use crate::support::limits::JOBS;
use crate::support::parallel;
pub(super) use crate::support::seed::Seed;

/// `--jobs N`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Jobs {
    /// How many jobs to run at once. The results are the same for any number
    #[arg(long, short = 'j', value_name = "N", value_parser = parse_jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(super) fn or_cores(self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(parallel::cores)
    }
}

fn parse_jobs(text: &str) -> Result<NonZeroUsize, String> {
    match text.parse::<NonZeroUsize>() {
        Ok(jobs) if jobs.get() <= JOBS => Ok(jobs),
        _ => Err(format!("expected a whole number from 1 to {JOBS}")),
    }
}

impl Seed {
    /// The number. One that is drawn is printed.
    pub(super) fn resolve(self) -> u64 {
        self.resolve_noting(&note)
    }
}

/// `--game` and `--level`: what to make of a map.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct MapFlags {
    /// The game, for a map whose extension does not tell it
    #[arg(long, value_name = "GAME")]
    pub(super) game: Option<String>,
    /// Which level of a collection, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_level)]
    pub(super) level: Option<NonZeroUsize>,
}

fn parse_level(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "levels are numbered from 1")
}

/// `--max-states N`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct MaxStates {
    /// Give up with exit status 3 if the race has more than this many states
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES)]
    pub(super) max_states: u64,
}
