//! What the threads of a live game share, and all the waiting and waking between them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use crate::game::{Rules, Seating};
use crate::replay::files::FileSet;
use crate::replay::{FileId, Input, Order, Picker, Played};
use crate::sync::Primitives;

/// A game under one lock. Each thread sleeps on a bell of its own, so a step wakes only the
/// thread that it concerns, however many there are.
pub(super) struct Table<'a, P: Primitives, G: Rules> {
    state: P::Mutex<State<'a, G>>,
    /// A copy of `State::allowed`, written under the lock, for a thread to poll without it.
    allowed: OwnCacheLine<AtomicU32>,
    /// In a race, the file that acted last, as a set. It is a hint, read without the lock.
    latest: AtomicU32,
    bells: Vec<P::Condvar>,
    renderer_bell: P::Condvar,
    is_race: bool,
}

/// Keeps a polling thread from slowing the one that is working next to what it polls.
#[repr(align(128))]
struct OwnCacheLine<T>(T);

struct State<'a, G: Rules> {
    played: &'a mut Played<G>,
    /// `None` in a free race.
    picker: Option<Picker<'a>>,
    /// Threads that have yet to arrive. Play begins when all have.
    awaited: usize,
    /// The files that may act now.
    allowed: FileSet,
    /// The files whose threads wait on their bells for a turn.
    asleep: FileSet,
    /// For each file, the input that its thread left for its turn before it went to sleep.
    posted: Vec<Option<Input<G::Action>>>,
    closed: bool,
}

impl<G: Rules> State<'_, G> {
    fn next_allowed(&mut self) -> FileSet {
        let candidates = self.played.candidates();
        let Some(picker) = &mut self.picker else { return candidates };
        picker.pick(candidates, self.played.schedule().steps()).map_or(FileSet::NONE, FileSet::only)
    }
}

impl<'a, P: Primitives, G: Rules> Table<'a, P, G> {
    pub(super) fn new(
        played: &'a mut Played<G>,
        files: usize,
        order: &'a Order,
        index: u64,
    ) -> Self {
        let is_race = *order == Order::FreeRace && G::SEATING == Seating::Free;
        let state = State {
            played,
            picker: (!is_race).then(|| order.picker(index)),
            awaited: files + 1,
            allowed: FileSet::NONE,
            asleep: FileSet::NONE,
            posted: vec![None; files],
            closed: false,
        };
        Self {
            state: P::mutex(state),
            allowed: OwnCacheLine(AtomicU32::new(0)),
            latest: AtomicU32::new(0),
            bells: (0..files).map(|_| P::Condvar::default()).collect(),
            renderer_bell: P::Condvar::default(),
            is_race,
        }
    }

    /// Says that an input thread is running, or that the renderer has drawn the start.
    pub(super) fn arrive(&self) {
        let mut state = P::lock(&self.state);
        state.awaited -= 1;
        if state.awaited == 0 && !state.closed {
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

    /// Whether `file` took the last step of a race in which others are still running.
    pub(super) fn is_hogging(&self, file: FileId) -> bool {
        FileSet(self.latest.load(Ordering::Relaxed)).contains(file)
            && FileSet(self.allowed.0.load(Ordering::Acquire)).has_several()
    }

    /// Sleeps until `file` may act. False if the game is over instead.
    pub(super) fn await_turn(&self, file: FileId) -> bool {
        let mut state = P::lock(&self.state);
        while !state.closed && !state.allowed.contains(file) {
            state.asleep = state.asleep.with(file);
            state = P::wait(&self.bells[file.index()], state);
        }
        !state.closed
    }

    /// Sleeps until `deadline`. False if the game is over first.
    pub(super) fn rest(&self, file: FileId, deadline: Instant) -> bool {
        !self.lock_at(deadline, &self.bells[file.index()]).closed
    }

    /// Has an input of `file` processed in its turn, and sleeps until then. False if the game is
    /// over, in which case the input may have been dropped.
    pub(super) fn act(&self, file: FileId, input: Input<G::Action>) -> bool {
        let mut state = P::lock(&self.state);
        if state.allowed.contains(file) {
            state.played.step(file, input);
            if self.is_race {
                self.latest.store(FileSet::only(file).0, Ordering::Relaxed);
            }
            self.pass_turn(state);
            return true;
        }
        state.posted[file.index()] = Some(input);
        while !state.closed && state.posted[file.index()].is_some() {
            state = P::wait(&self.bells[file.index()], state);
        }
        !state.closed
    }

    /// Lets `look` see the game at `deadline`, or as soon as it is over, which it is told.
    pub(super) fn look_at<T>(
        &self,
        deadline: Instant,
        look: impl FnOnce(&Played<G>, bool) -> T,
    ) -> T {
        let state = self.lock_at(deadline, &self.renderer_bell);
        look(state.played, state.closed)
    }

    /// Ends the game where it stands.
    pub(super) fn close(&self) {
        self.shut(P::lock(&self.state));
    }

    /// Closes the table if the current thread panics, since the others would wait for ever.
    pub(super) fn close_on_panic(&self) -> impl Drop {
        struct Guard<F: Fn()>(F);
        impl<F: Fn()> Drop for Guard<F> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0();
                }
            }
        }
        Guard(|| self.close())
    }

    fn lock_at(&self, deadline: Instant, bell: &P::Condvar) -> P::Guard<'_, State<'a, G>> {
        let mut state = P::lock(&self.state);
        while !state.closed
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && !left.is_zero()
        {
            state = P::wait_timeout(bell, state, left);
        }
        state
    }

    /// Processes the posted inputs that are due, up to a file that has none, and gives it the turn.
    fn pass_turn(&self, mut guard: P::Guard<'_, State<'a, G>>) {
        let state = &mut *guard;
        let mut woken = FileSet::NONE;
        let allowed = loop {
            let allowed = state.next_allowed();
            let posted = allowed.iter().find_map(|file| Some((file, state.posted[file.index()]?)));
            let Some((file, input)) = posted else { break allowed };
            state.posted[file.index()] = None;
            state.played.step(file, input);
            woken = woken.with(file);
        };
        if allowed.is_empty() {
            return self.shut(guard);
        }
        for file in state.asleep.and(allowed).iter() {
            (state.asleep, woken) = (state.asleep.without(file), woken.with(file));
        }
        if state.allowed != allowed {
            state.allowed = allowed;
            self.allowed.0.store(allowed.0, Ordering::Release);
        }
        // Ringing after the lock is free spares the sleeper from waking only to wait for it.
        drop(guard);
        woken.iter().for_each(|file| P::notify_all(&self.bells[file.index()]));
    }

    fn shut(&self, mut state: P::Guard<'_, State<'a, G>>) {
        (state.closed, state.allowed) = (true, FileSet::NONE);
        self.allowed.0.store(0, Ordering::Release);
        drop(state);
        self.bells.iter().chain([&self.renderer_bell]).for_each(P::notify_all);
    }
}
