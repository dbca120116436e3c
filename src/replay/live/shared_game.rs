//! What the threads of a live game share, and all the waiting and waking between them.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use super::LiveOrder;
use super::holds::Holds;
use crate::game::{Rules, Seating};
use crate::replay::file_id::FileSet;
use crate::replay::{FileId, FilePicker, Input, Order, Played, TakenStep};
use crate::support::rng::Rng;
use crate::support::sync::{PanicGuard, Primitives};

/// How many of the latest steps a frame can show.
const RECENT_STEPS: usize = 256;
/// How long a held thread waits for sources that may be blocked.
const LONGEST_HOLD: Duration = Duration::from_millis(5);

/// A game under one lock. Each thread sleeps on a condition variable of its own, so a step wakes
/// only the thread that it concerns, however many there are.
pub(super) struct SharedGame<'a, P: Primitives, G: Rules> {
    state: P::Mutex<LockedState<'a, G>>,
    /// A copy of `LockedState::allowed`, written under the lock, for a thread to poll without it.
    allowed: CachePadded<AtomicU32>,
    /// One for each file.
    wake_ups: Vec<P::Condvar>,
    renderer_wake_up: P::Condvar,
    is_race: bool,
    /// Whether a source may keep its thread from acting.
    may_block: bool,
}

/// Keeps a polling thread from slowing the one that is working next to what it polls.
#[repr(align(128))]
struct CachePadded<T>(T);

struct LockedState<'a, G: Rules> {
    played: &'a mut Played<G>,
    recent: VecDeque<TakenStep<G>>,
    beginning: &'a [FileId],
    chooser: Chooser<'a>,
    /// Play begins when this reaches 0.
    threads_not_ready: usize,
    /// The files that may act now.
    allowed: FileSet,
    /// The files whose threads sleep until their turn.
    asleep: FileSet,
    /// For each file, the input that its thread left for its turn before it went to sleep.
    queued: Vec<Option<Input<G::Action>>>,
    closed: bool,
}

/// What decides who may act, after the beginning.
enum Chooser<'a> {
    Picker(FilePicker<'a>),
    Race(Box<Holds>),
}

/// What the renderer sees of a game.
pub(super) struct GameView<'a, G: Rules> {
    pub(super) played: &'a Played<G>,
    pub(super) recent: &'a VecDeque<TakenStep<G>>,
    pub(super) is_over: bool,
}

impl<G: Rules> LockedState<'_, G> {
    fn next_allowed(&mut self) -> FileSet {
        let candidates = self.played.candidates();
        let steps = self.played.schedule().steps();
        if let Some(&file) = self.beginning.get(steps.len()) {
            return candidates.and(FileSet::only(file));
        }
        match &mut self.chooser {
            Chooser::Race(holds) => holds.allowed(candidates, steps.len()),
            Chooser::Picker(picker) => {
                picker.pick(candidates, steps).map_or(FileSet::NONE, FileSet::only)
            }
        }
    }

    /// Processes the queued input of the first `allowed` file that has one, and gives that file.
    fn step_queued(&mut self, allowed: FileSet) -> Option<FileId> {
        for file in allowed.iter() {
            if let Some(input) = self.queued[file.index()].take() {
                self.step(file, input);
                return Some(file);
            }
        }
        None
    }

    fn step(&mut self, file: FileId, input: Input<G::Action>) {
        if self.recent.len() == RECENT_STEPS {
            self.recent.pop_front();
        }
        self.recent.push_back(self.played.take_step(file, input));
        let steps = self.played.schedule().len();
        if let Chooser::Race(holds) = &mut self.chooser
            && steps > self.beginning.len()
        {
            holds.after_step(file, steps);
        }
    }
}

impl<'a, P: Primitives, G: Rules> SharedGame<'a, P, G> {
    pub(super) fn new(
        played: &'a mut Played<G>,
        files: usize,
        order: LiveOrder<'a>,
        may_block: bool,
    ) -> Self {
        let LiveOrder { beginning, then, index } = order;
        let is_race = *then == Order::FreeRace && G::SEATING == Seating::Free;
        let chooser = if is_race {
            let rng = Rng::new(RandomState::new().hash_one(index));
            Chooser::Race(Box::new(Holds::new(files, beginning.len(), rng)))
        } else {
            Chooser::Picker(then.picker(index))
        };
        let state = LockedState {
            played,
            recent: VecDeque::new(),
            beginning,
            chooser,
            threads_not_ready: files + 1,
            allowed: FileSet::NONE,
            asleep: FileSet::NONE,
            queued: vec![None; files],
            closed: false,
        };
        Self {
            state: P::mutex(state),
            allowed: CachePadded(AtomicU32::new(0)),
            wake_ups: (0..files).map(|_| P::Condvar::default()).collect(),
            renderer_wake_up: P::Condvar::default(),
            is_race,
            may_block,
        }
    }

    /// Says that an input thread is running, or that the renderer has drawn the start.
    pub(super) fn report_ready(&self) {
        let mut state = P::lock(&self.state);
        state.threads_not_ready -= 1;
        if state.threads_not_ready == 0 && !state.closed {
            self.pass_turn(state);
        }
    }

    /// Whether `file` may act, as far as can be told without the lock.
    #[inline]
    pub(super) fn seems_allowed(&self, file: FileId) -> bool {
        FileSet(self.allowed.0.load(Ordering::Acquire)).contains(file)
    }

    pub(super) fn is_race(&self) -> bool {
        self.is_race
    }

    /// Sleeps until `file` may act. False if the game is over instead.
    pub(super) fn await_turn(&self, file: FileId) -> bool {
        let mut state = P::lock(&self.state);
        while !state.closed && !state.allowed.contains(file) {
            state.asleep = state.asleep.with(file);
            if !(self.is_race && self.may_block) {
                state = P::wait(&self.wake_ups[file.index()], state);
                continue;
            }
            // The steps that a held file waits for may never come.
            state = P::wait_timeout(&self.wake_ups[file.index()], state, LONGEST_HOLD);
            let is_under_way = !state.allowed.is_empty();
            if let Chooser::Race(holds) = &mut state.chooser
                && is_under_way
            {
                holds.release(file);
                self.pass_turn(state);
                state = P::lock(&self.state);
            }
        }
        !state.closed
    }

    /// Sleeps until `deadline`. False if the game is over first.
    pub(super) fn sleep_until(&self, file: FileId, deadline: Instant) -> bool {
        !self.lock_at(deadline, &self.wake_ups[file.index()]).closed
    }

    /// Has an input of `file` processed in its turn, and sleeps until then. False if the game is
    /// over, in which case the input may have been dropped.
    pub(super) fn act(&self, file: FileId, input: Input<G::Action>) -> bool {
        let mut state = P::lock(&self.state);
        if state.allowed.contains(file) {
            state.step(file, input);
            self.pass_turn(state);
            return true;
        }
        state.queued[file.index()] = Some(input);
        while !state.closed && state.queued[file.index()].is_some() {
            state = P::wait(&self.wake_ups[file.index()], state);
        }
        !state.closed
    }

    /// Calls `look` at `deadline`, or as soon as the game is over.
    pub(super) fn inspect_at<T>(
        &self,
        deadline: Instant,
        look: impl FnOnce(GameView<G>) -> T,
    ) -> T {
        let state = self.lock_at(deadline, &self.renderer_wake_up);
        look(GameView { played: state.played, recent: &state.recent, is_over: state.closed })
    }

    /// Ends the game where it stands.
    pub(super) fn close(&self) {
        self.close_locked(P::lock(&self.state));
    }

    /// Closes the game if the current thread panics, since the others would wait for ever.
    pub(super) fn close_on_panic(&self) -> impl Drop {
        PanicGuard(|| self.close())
    }

    fn lock_at(&self, deadline: Instant, wake_up: &P::Condvar) -> P::Guard<'_, LockedState<'a, G>> {
        let mut state = P::lock(&self.state);
        while !state.closed
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && !left.is_zero()
        {
            state = P::wait_timeout(wake_up, state, left);
        }
        state
    }

    /// Processes the queued inputs that are due, up to a file that has none, and gives it the turn.
    fn pass_turn(&self, mut guard: P::Guard<'_, LockedState<'a, G>>) {
        let state = &mut *guard;
        let mut woken = FileSet::NONE;
        let allowed = loop {
            let allowed = state.next_allowed();
            let Some(file) = state.step_queued(allowed) else { break allowed };
            woken = woken.with(file);
        };
        if allowed.is_empty() {
            return self.close_locked(guard);
        }
        for file in state.asleep.and(allowed).iter() {
            state.asleep = state.asleep.without(file);
            woken = woken.with(file);
        }
        if state.allowed != allowed {
            state.allowed = allowed;
            self.allowed.0.store(allowed.0, Ordering::Release);
        }
        // Notifying after the lock is free spares the sleeper from waking only to wait for it.
        drop(guard);
        for file in woken.iter() {
            P::notify_all(&self.wake_ups[file.index()]);
        }
    }

    fn close_locked(&self, mut state: P::Guard<'_, LockedState<'a, G>>) {
        state.closed = true;
        state.allowed = FileSet::NONE;
        self.allowed.0.store(0, Ordering::Release);
        drop(state);
        for wake_up in &self.wake_ups {
            P::notify_all(wake_up);
        }
        P::notify_all(&self.renderer_wake_up);
    }
}
