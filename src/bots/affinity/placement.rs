//! Whether one program is held to its worker's cores.

use std::sync::Arc;
use std::time::Duration;

use super::{HOME, Home, leave_core, system};

/// A program is held once the mean of its latest answers is below the first time, and is let go when it
/// rises above the second. A slower one would gain little.
const QUICK_MEAN: Duration = Duration::from_millis(1);
const SLOW_MEAN: Duration = Duration::from_millis(2);
/// The mean follows about so many answers.
const ANSWERS_IN_MEAN: u32 = 32;
/// A program is let go in the middle of an answer that takes so long. It may have started threads.
const SLOW_ANSWER: Duration = Duration::from_millis(5);
/// The threads of a program that is held are counted again after so many answers.
const ANSWERS_BETWEEN_COUNTS: u32 = 512;

pub(in crate::bots) struct Placement {
    process: u32,
    /// With more threads than this, it may want several cores.
    most_threads: usize,
    /// Once it has shown that, or has cores of its own choice, it is left alone.
    is_left_alone: bool,
    mean: Duration,
    answers: u32,
    held: Option<Held>,
}

struct Held {
    cores: Arc<[usize]>,
    /// Those that it has when it is let go. It has none if its cores are fixed.
    former: Option<Vec<usize>>,
}

impl Placement {
    pub(in crate::bots) fn new(process: u32, most_threads: usize) -> Self {
        Self {
            process,
            most_threads,
            is_left_alone: false,
            mean: SLOW_MEAN,
            answers: 0,
            held: None,
        }
    }

    /// Puts it where the thread that is about to ask it wants it.
    pub(in crate::bots) fn prepare(&mut self) {
        HOME.with_borrow_mut(|home| match home {
            Some(Home { is_fixed: true, share: Some(share), .. }) => {
                self.hold_for_good(&share.cores)
            }
            Some(home) if self.is_worth_holding() => self.join(home),
            _ => self.let_go(),
        });
    }

    /// How long an answer may be waited for before [`follow`](Self::follow) must be told.
    pub(in crate::bots) fn patience(&self) -> Duration {
        if self.can_be_let_go() { SLOW_ANSWER } else { Duration::MAX }
    }

    /// Is told how long the answer has taken so far.
    pub(in crate::bots) fn follow(&mut self, waited: Duration) {
        if waited >= SLOW_ANSWER && self.can_be_let_go() {
            self.let_go();
            // Something else may be using the core.
            leave_core();
        }
    }

    pub(in crate::bots) fn count_answer(&mut self, time: Duration) {
        self.answers = self.answers.wrapping_add(1);
        // One pause, as for a new game, must not outweigh many quick turns.
        self.mean =
            (self.mean * (ANSWERS_IN_MEAN - 1) + time.min(2 * SLOW_ANSWER)) / ANSWERS_IN_MEAN;
    }

    fn is_worth_holding(&self) -> bool {
        let limit = if self.held.is_some() { SLOW_MEAN } else { QUICK_MEAN };
        self.mean < limit && !self.is_left_alone
    }

    fn is_held_to(&self, cores: &Arc<[usize]>) -> bool {
        self.held.as_ref().is_some_and(|held| held.cores == *cores)
    }

    fn hold_for_good(&mut self, cores: &Arc<[usize]>) {
        if !self.is_held_to(cores) {
            self.hold(cores, None, &system::threads_of(self.process));
        }
    }

    fn join(&mut self, home: &mut Home) {
        let allowed = home.allowed.len();
        let Some(cores) = home.settle() else { return self.let_go() };
        if !self.is_held_to(cores) || self.answers.is_multiple_of(ANSWERS_BETWEEN_COUNTS) {
            self.hold_if_single(cores, allowed);
        }
    }

    /// `allowed` is the number of cores that its worker has by itself.
    fn hold_if_single(&mut self, cores: &Arc<[usize]>, allowed: usize) {
        let threads = system::threads_of(self.process);
        let former = match &self.held {
            Some(held) => held.former.clone(),
            None => system::cores_of(Some(self.process)),
        };
        let has_own_cores = former.as_ref().is_none_or(|former| former.len() != allowed);
        // One thread that only waits, as for a signal or for a program that it has started, needs no core.
        let waiting = usize::from(threads.iter().any(|&thread| system::has_only_waited(thread)));
        self.is_left_alone = has_own_cores || threads.len() > self.most_threads + waiting;
        if self.is_left_alone {
            self.let_go();
        } else {
            self.hold(cores, former, &threads);
        }
    }

    fn hold(&mut self, cores: &Arc<[usize]>, former: Option<Vec<usize>>, threads: &[u32]) {
        for &thread in threads {
            system::hold(Some(thread), cores);
        }
        self.held = Some(Held { cores: cores.clone(), former });
    }

    fn can_be_let_go(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.former.is_some())
    }

    fn let_go(&mut self) {
        let Some(former) =
            self.held.take_if(|held| held.former.is_some()).and_then(|held| held.former)
        else {
            return;
        };
        for thread in system::threads_of(self.process) {
            system::hold(Some(thread), &former);
        }
    }
}
