//! How far a game for one has got.

use std::ops::AddAssign;

/// The tasks of a game that are done, such as the boxes that stand on goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Those that are done.
    pub done: u64,
    /// All of them.
    pub total: u64,
}

impl Progress {
    /// `done` of `total`.
    pub fn new(done: u64, total: u64) -> Self {
        Self { done: done.min(total), total }
    }

    /// Those that are not done.
    pub fn left(self) -> u64 {
        self.total - self.done
    }

    /// The share that is done, from 0 to 1.
    pub fn share(self) -> f64 {
        self.done as f64 / self.total.max(1) as f64
    }
}

impl AddAssign for Progress {
    fn add_assign(&mut self, other: Self) {
        self.done += other.done;
        self.total += other.total;
    }
}
