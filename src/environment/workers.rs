//! The threads that share the work on some environments.

use std::{io, mem, process};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::EnvironmentError;
use crate::support::limits::ENVIRONMENT_THREADS;
use crate::support::text::InputError;

/// Without a pool, the caller's thread does all the work.
#[derive(Default)]
pub(super) struct Workers {
    pool: Option<ThreadPool>,
    /// The process that has the pool's threads. A forked copy of it has none of them.
    owner: u32,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Result<Self, EnvironmentError> {
        if !(1..=ENVIRONMENT_THREADS).contains(&threads) {
            let cause = format!("there can be 1 to {ENVIRONMENT_THREADS} threads, not {threads}");
            return Err(InputError::new(cause).into());
        }
        if threads == 1 {
            return Ok(Self::default());
        }
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        Ok(Self { pool: Some(pool), owner: process::id() })
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|_| process::id() == self.owner)
    }

    /// Runs `work` on some of the `episodes` at a time, with the place of the first and their share
    /// of the `items`. Every episode has as many items.
    pub(super) fn in_parts<E: Send, T: Send>(
        &self,
        episodes: &mut [E],
        items: &mut [T],
        work: impl Fn(usize, &mut [E], &mut [T]) + Sync,
    ) {
        let Some(pool) = self.pool() else { return work(0, episodes, items) };
        let part_episodes = episodes.len().div_ceil(pool.current_num_threads());
        let part_items = part_episodes * (items.len() / episodes.len());
        let parts = episodes.par_chunks_mut(part_episodes).zip(items.par_chunks_mut(part_items));
        pool.install(|| {
            parts.enumerate().for_each(|(number, (episodes, items))| {
                work(number * part_episodes, episodes, items);
            });
        });
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if self.pool().is_none() {
            // Ending a forked pool takes locks that its threads may have held at the fork.
            mem::forget(self.pool.take());
        }
    }
}
