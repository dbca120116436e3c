//! Keeping the bots' pipes within the limit on open files.
//!
//! Half of the processes that fit are for the games under way. The other half may idle between
//! games. Beyond that, a process is ended after its game and started again for a later one.

use std::num::NonZeroUsize;

use rustix::process::{Resource, getrlimit};

use super::groups;

/// Three pipes, and what the supervisor of a bot in the sandbox holds.
const FILES_PER_PROCESS: u64 = 5;
/// For the results, the standard streams and the start of a process.
const OTHER_FILES: u64 = 64;

/// Raises the soft limit, where the hard one allows, so that fewer bots have to be started again.
pub(crate) fn raise_open_file_limit() {
    /// The most that macOS accepts.
    const WANTED: u64 = 10_240;
    let mut limit = getrlimit(Resource::Nofile);
    let allowed = limit.maximum.unwrap_or(WANTED).min(WANTED);
    limit.current = limit.current.map(|current| current.max(allowed));
    // The run also works under the limit as it was.
    let _ = rustix::process::setrlimit(Resource::Nofile, limit);
}

fn max_processes() -> usize {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let processes = files.saturating_sub(OTHER_FILES) / FILES_PER_PROCESS;
    usize::try_from(processes).unwrap_or(usize::MAX)
}

/// How many games may be under way, if each has so many `processes`.
pub(crate) fn max_games_at_once(processes: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(max_processes() / 2 / processes).unwrap_or(NonZeroUsize::MIN)
}

/// Whether a worker may keep an idle process for itself. Shared ones serve more games each.
pub(in crate::bots) fn may_keep_per_worker() -> bool {
    groups::count() <= max_processes() / 4
}

/// Whether an idle process may be kept at all.
pub(in crate::bots) fn may_keep_spare() -> bool {
    groups::count() <= max_processes() / 2
}
