//! Flags that several commands share.

use std::num::NonZeroUsize;

use crate::replay::DEFAULT_MAX_STATES;
use crate::support::limits::JOBS;
use crate::support::parallel;
pub(super) use crate::support::seed::Seed;
use crate::terminal::notice;

/// `--jobs N`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Jobs {
    /// How many to work on at once; results are the same for any number
    #[arg(long, short = 'j', value_name = "N", value_parser = parse_jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(super) fn or_cores(self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(parallel::cores)
    }
}

fn parse_jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= JOBS);
    jobs.ok_or_else(|| format!("expected a whole number from 1 to {JOBS}"))
}

impl Seed {
    /// The number. One that is drawn is printed.
    pub(super) fn resolve(self) -> u64 {
        self.resolve_noting(&|note| notice(format_args!("note: {note}")))
    }
}

/// `--game` and `--level`: what to make of a map.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct MapFlags {
    /// The game, where the map's extension does not tell it
    #[arg(long, value_name = "GAME")]
    pub(super) game: Option<String>,
    /// Which level of a collection, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_level)]
    pub(super) level: Option<NonZeroUsize>,
}

fn parse_level(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "levels are numbered from 1")
}

/// `--max-states N`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct MaxStates {
    /// Give up, with status 3, past this many states
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES)]
    pub(super) max_states: u64,
}
