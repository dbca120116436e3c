//! Work that is done on many threads and delivered in order, so that their number never shows.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use super::sync::{Monitor, Native, PanicGuard};

/// How far, in items for each worker, work may run ahead of a slow item. It bounds memory.
const BUFFERED_PER_JOB: usize = 16;
/// Long enough that taking a batch costs nothing, short enough to stop and report promptly.
const BATCH_TIME: Duration = Duration::from_millis(1);

/// The number of threads that can run at once.
pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on each item, on `jobs` threads that each have a state of their own, and hands
/// the results to `deliver` in the items' order until it breaks. A panic is passed on.
///
/// # Errors
/// If the threads cannot be started.
pub(crate) fn ordered<Item, State, Done: Send, Break: Send>(
    jobs: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Item) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> ControlFlow<Break> + Send,
) -> io::Result<ControlFlow<Break>> {
    let jobs = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX));
    if jobs <= 1 {
        let mut state = new_state();
        for item in items {
            if let ControlFlow::Break(value) = deliver(work(&mut state, item)) {
                return Ok(ControlFlow::Break(value));
            }
        }
        return Ok(ControlFlow::Continue(()));
    }
    let buffer = ReorderBuffer::new(&mut deliver, jobs * BUFFERED_PER_JOB);
    let items = Mutex::new(items.fuse().enumerate());
    let take = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(jobs, &|| buffer.stop(), &|| {
        // The other workers would wait for ever for the result of one that panics.
        let _guard = PanicGuard(|| buffer.stop());
        let mut state = new_state();
        while buffer.wait_for_room()
            && let Some((index, item)) = take()
        {
            buffer.insert(index, work(&mut state, item));
        }
    })?;
    let break_value = buffer.queue.lock().break_value.take();
    Ok(break_value.map_or(ControlFlow::Continue(()), ControlFlow::Break))
}

/// As [`ordered`], over `indexes` cut into batches that each take about a millisecond. The cuts
/// depend on timing, so nothing that is delivered may show where they fell.
pub(crate) fn in_batches<State, Done: Send, Break: Send>(
    jobs: NonZeroUsize,
    indexes: Range<u64>,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Range<u64>) -> Done + Sync,
    deliver: impl FnMut(Done) -> ControlFlow<Break> + Send,
) -> io::Result<ControlFlow<Break>> {
    let size = AtomicU64::new(1);
    let timed = |state: &mut State, batch: Range<u64>| {
        let length = batch.end - batch.start;
        let began = Instant::now();
        let done = work(state, batch);
        size.store(next_batch_size(length, began.elapsed()), Ordering::Relaxed);
        done
    };
    ordered(jobs, BatchRanges { left: indexes, size: &size, jobs }, new_state, timed, deliver)
}

/// Does two things, at once if that is `worthwhile` and a thread can be started.
pub(crate) fn both<A: Send, B>(
    worthwhile: bool,
    one: impl Fn() -> A + Sync,
    other: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let mut helper = None;
        if worthwhile {
            helper = thread::Builder::new().spawn_scoped(scope, &one).ok();
        }
        let second = other();
        let first = match helper {
            Some(thread) => joined(thread),
            None => one(),
        };
        (first, second)
    })
}

fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Grows gently, since one quick item says little about the next.
fn next_batch_size(length: u64, took: Duration) -> u64 {
    let fitting = u128::from(length) * BATCH_TIME.as_nanos() / took.as_nanos().max(1);
    fitting.clamp(1, u128::from(length) * 2) as u64
}

struct BatchRanges<'a> {
    left: Range<u64>,
    size: &'a AtomicU64,
    jobs: NonZeroUsize,
}

impl Iterator for BatchRanges<'_> {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        if self.left.is_empty() {
            return None;
        }
        let start = self.left.start;
        // The last batches shrink, so that the workers finish together.
        let fair_share = (self.left.end - start).div_ceil(self.jobs.get() as u64);
        let end = start + self.size.load(Ordering::Relaxed).min(fair_share);
        self.left.start = end;
        Some(start..end)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.left.size_hint().1)
    }
}

/// Runs `worker` on `jobs` threads, of which the caller's is one. A pool would not do: its idle
/// threads spin, which starves the working ones when there are far more than cores.
fn on_threads(jobs: usize, stop: &dyn Fn(), worker: &(dyn Fn() + Sync)) -> io::Result<()> {
    thread::scope(|scope| {
        let spawned = (1..jobs).map(|_| thread::Builder::new().spawn_scoped(scope, worker));
        let others = spawned.collect::<io::Result<Vec<_>>>().map_err(|error| {
            stop();
            io::Error::other(format!("cannot start {jobs} threads: {error}"))
        })?;
        worker();
        for thread in others {
            joined(thread);
        }
        Ok(())
    })
}

type DeliverFn<'a, Done, Break> = &'a mut (dyn FnMut(Done) -> ControlFlow<Break> + Send);

/// Holds each result until all earlier ones have been delivered. The worker that finishes the
/// oldest item does the delivering, so no thread is kept just for that.
struct ReorderBuffer<'a, Done: Send, Break: Send> {
    queue: Monitor<Native, ReorderState<'a, Done, Break>>,
    capacity: usize,
}

struct ReorderState<'a, Done, Break> {
    /// The index of the oldest item that has not been delivered.
    front: usize,
    /// The results from that one on. Those that are not done yet are `None`.
    waiting: VecDeque<Option<Done>>,
    /// Taken by the worker that is delivering.
    deliver: Option<DeliverFn<'a, Done, Break>>,
    stopped: bool,
    break_value: Option<Break>,
}

impl<'a, Done: Send, Break: Send> ReorderBuffer<'a, Done, Break> {
    fn new(deliver: DeliverFn<'a, Done, Break>, capacity: usize) -> Self {
        let queue = ReorderState {
            front: 0,
            waiting: VecDeque::new(),
            deliver: Some(deliver),
            stopped: false,
            break_value: None,
        };
        Self { queue: Monitor::new(queue), capacity }
    }

    /// Waits until another item may be begun. False if the run has stopped.
    fn wait_for_room(&self) -> bool {
        let mut queue = self.queue.lock();
        while !queue.stopped && queue.waiting.len() >= self.capacity {
            queue = self.queue.wait(queue);
        }
        !queue.stopped
    }

    fn stop(&self) {
        self.queue.lock().stopped = true;
        self.queue.notify_all();
    }

    fn insert(&self, index: usize, done: Done) {
        let mut queue = self.queue.lock();
        let slot = index - queue.front;
        if queue.waiting.len() <= slot {
            queue.waiting.resize_with(slot + 1, || None);
        }
        queue.waiting[slot] = Some(done);
        let Some(deliver) = queue.deliver.take() else { return };
        while !queue.stopped
            && let Some(next) = queue.waiting.front_mut().and_then(Option::take)
        {
            drop(queue);
            let flow = deliver(next);
            queue = self.queue.lock();
            let was_full = queue.waiting.len() >= self.capacity;
            queue.waiting.pop_front();
            queue.front += 1;
            queue.stopped |= flow.is_break();
            queue.break_value = flow.break_value();
            if was_full || queue.stopped {
                self.queue.notify_all();
            }
        }
        queue.deliver = Some(deliver);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    const FOUR: NonZeroUsize = NonZeroUsize::new(4).unwrap();

    #[test]
    fn batches_cover_every_index_once_and_in_order() {
        let mut seen = Vec::new();
        let deliver = |batch: Range<u64>| {
            seen.extend(batch);
            ControlFlow::<()>::Continue(())
        };
        assert!(
            in_batches(FOUR, 5..50_000, || (), |(), batch| batch, deliver).unwrap().is_continue()
        );
        assert!(seen.into_iter().eq(5..50_000));
    }

    #[test]
    fn items_really_run_at_once() {
        let all_four = Barrier::new(4);
        let mut leaders = 0;
        let count = |leader: bool| {
            leaders += usize::from(leader);
            ControlFlow::<()>::Continue(())
        };
        let meet = |(): &mut (), _| all_four.wait().is_leader();
        assert!(ordered(FOUR, 0..4, || (), meet, count).unwrap().is_continue());
        assert_eq!(leaders, 1);
    }

    #[test]
    fn a_break_ends_endless_work_and_nothing_is_delivered_after_it() {
        let mut last = 0;
        let deliver = |item| {
            last = item;
            if item == 700 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
        };
        let flow = ordered(FOUR, 0u64.., || (), |(), item| item, deliver).unwrap();
        assert_eq!(flow, ControlFlow::Break("enough"));
        assert_eq!(last, 700);
    }

    #[test]
    #[should_panic(expected = "planted")]
    fn a_panic_is_passed_on_instead_of_leaving_the_others_waiting() {
        let work = |(): &mut (), item: u64| assert_ne!(item, 3, "planted");
        let _ = ordered(FOUR, 0.., || (), work, ControlFlow::<()>::Continue);
    }

    #[test]
    fn batch_sizes_follow_the_time_taken() {
        assert_eq!(next_batch_size(100, BATCH_TIME * 4), 25);
        assert_eq!(next_batch_size(100, Duration::ZERO), 200);
        assert_eq!(next_batch_size(1, BATCH_TIME * 50), 1);
    }

    #[test]
    fn two_things_run_at_once_if_that_is_worthwhile() {
        let id = || thread::current().id();
        assert_eq!(both(false, id, id), (id(), id()));
        let meeting = Barrier::new(2);
        let meet = || meeting.wait().is_leader();
        let (one, other) = both(true, meet, meet);
        assert_ne!(one, other);
    }
}
