//! Holding racing threads back, by chance.
//!
//! Left alone, a short file is over before the next thread has woken, and the thread that was
//! started last nearly always acts first. So a file now and then waits for others to take some
//! steps. Among the files that do not wait, the operating system decides.

use crate::replay::FileId;
use crate::replay::file_id::FileSet;
use crate::support::limits::ACTION_FILES;
use crate::support::rng::Rng;

/// A file is held only during this many of its steps, or long files would crawl.
const STEPS_WITH_HOLDS: u8 = 32;
/// One step in so many is followed by a hold.
const STEPS_PER_HOLD: usize = 3;

pub(super) struct Holds {
    rng: Rng,
    files: usize,
    /// For each file, how many steps the game must have taken before it may act.
    until: [usize; ACTION_FILES],
    taken: [u8; ACTION_FILES],
}

impl Holds {
    /// For a race that opens after `steps`. Each file is as likely to take the next.
    pub(super) fn new(files: usize, steps: usize, rng: Rng) -> Self {
        let mut holds = Self { rng, files, until: [0; _], taken: [0; _] };
        for place in 0..files {
            holds.hold(FileId::new(place), steps);
        }
        let first = holds.rng.below(files);
        holds.release(FileId::new(first));
        holds
    }

    /// Notes that `file` has taken the last of the game's `steps`.
    pub(super) fn after_step(&mut self, file: FileId, steps: usize) {
        if self.taken[file.index()] < STEPS_WITH_HOLDS {
            self.taken[file.index()] += 1;
            if self.rng.below(STEPS_PER_HOLD) == 0 {
                self.hold(file, steps);
            }
        }
    }

    /// Holds `file` for one step, and then as long as a uniform pick among the files would pass it
    /// over.
    fn hold(&mut self, file: FileId, steps: usize) {
        let mut until = steps + 1;
        while self.rng.below(self.files) != 0 {
            until += 1;
        }
        self.until[file.index()] = until;
    }

    pub(super) fn release(&mut self, file: FileId) {
        self.until[file.index()] = 0;
    }

    /// Those of the `candidates` that may act after `steps`. If all are held, it is those that are
    /// due first.
    pub(super) fn allowed(&mut self, candidates: FileSet, steps: usize) -> FileSet {
        let soonest = candidates.iter().map(|file| self.until[file.index()]).min();
        let due = soonest.unwrap_or(0).max(steps);
        let mut allowed = FileSet::NONE;
        for file in candidates.iter() {
            if self.until[file.index()] <= due {
                allowed = allowed.with(file);
                self.release(file);
            }
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The schedule of two files of eight steps, if the system always lets `favourite` go first.
    fn race(seed: u64, favourite: FileId) -> String {
        let mut holds = Holds::new(2, 0, Rng::new(seed));
        let mut open = FileSet::first_n(2);
        let mut letters = String::new();
        while let Some(first) = holds.allowed(open, letters.len()).first() {
            let is_allowed = holds.allowed(open, letters.len()).contains(favourite);
            let file = if is_allowed { favourite } else { first };
            letters.push(file.letter());
            holds.after_step(file, letters.len());
            if letters.matches(file.letter()).count() == 8 {
                open = open.without(file);
            }
        }
        letters
    }

    #[test]
    fn even_the_systems_favourite_starts_half_the_games_and_is_held_for_long() {
        let games: Vec<_> = (0..3_000).map(|seed| race(seed, FileId::new(1))).collect();
        let starting = |letters| games.iter().filter(|game| game.starts_with(letters)).count();
        assert!(games.iter().all(|game| game.len() == 16));
        assert!((1_400..1_600).contains(&starting("B")), "{}", starting("B"));
        assert!(starting("AAAAA") > 40, "{}", starting("AAAAA"));
    }
}
