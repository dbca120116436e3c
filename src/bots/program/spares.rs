//! The processes of a program that are between games, and that any worker may take.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::bots::process::{self, Process};
use crate::support::limits::IDLE_BOT_BYTES;

/// The memory of all spare processes that have to share it.
static IDLE_BYTES: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Spare>>);

struct Spare {
    process: Process,
    _share: MemoryShare,
}

/// A part of [`IDLE_BYTES`], until it is dropped.
struct MemoryShare(u64);

impl MemoryShare {
    /// There is none if so many `bytes` are no longer free.
    fn take(bytes: u64) -> Option<Self> {
        let total = IDLE_BYTES.fetch_add(bytes, Ordering::Relaxed) + bytes;
        let share = Self(bytes);
        (bytes == 0 || total <= IDLE_BOT_BYTES).then_some(share)
    }
}

impl Drop for MemoryShare {
    fn drop(&mut self) {
        IDLE_BYTES.fetch_sub(self.0, Ordering::Relaxed);
    }
}

impl Spares {
    /// Ends the process instead if open files are short, or the memory that it `must_share`.
    pub(super) fn keep(&self, process: Process, must_share: bool) {
        let bytes = if must_share { process.own_memory() } else { 0 };
        if process::may_keep_spare()
            && let Some(share) = MemoryShare::take(bytes)
        {
            self.list().push(Spare { process, _share: share });
        }
    }

    pub(super) fn take(&self) -> Option<Process> {
        self.list().pop().map(|spare| spare.process)
    }

    fn list(&self) -> MutexGuard<'_, Vec<Spare>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
