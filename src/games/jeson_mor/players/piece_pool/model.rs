//! The pool under a model checker, which tries many orders of its threads. A wait never times
//! out here, so a lost wake-up, or a wait for a paused member, shows as a deadlock.

use std::mem::ManuallyDrop;

use shuttle::scheduler::{PctScheduler, RandomScheduler};
use shuttle::{Config, FailurePersistence, Runner};

use super::tests::ManualClock;
use super::*;
use crate::support::sync::ModelChecked;

const SCHEDULES: usize = 1_000;
const SEED: u64 = 1;
/// How many ill-timed switches of thread a bug may need, and still be aimed at.
const BUG_DEPTH: usize = 4;

/// The model checker's locks with a planted bug: a call to wake all wakes only one.
struct WakesOnlyOne;

impl Primitives for WakesOnlyOne {
    type Mutex<T: Send> = <ModelChecked as Primitives>::Mutex<T>;
    type Guard<'a, T: Send + 'a> = <ModelChecked as Primitives>::Guard<'a, T>;
    type Condvar = <ModelChecked as Primitives>::Condvar;

    fn mutex<T: Send>(value: T) -> Self::Mutex<T> {
        ModelChecked::mutex(value)
    }

    fn lock<T: Send>(mutex: &Self::Mutex<T>) -> Self::Guard<'_, T> {
        ModelChecked::lock(mutex)
    }

    fn wait<'a, T: Send>(on: &Self::Condvar, guard: Self::Guard<'a, T>) -> Self::Guard<'a, T> {
        ModelChecked::wait(on, guard)
    }

    fn wait_timeout<'a, T: Send>(
        on: &Self::Condvar,
        guard: Self::Guard<'a, T>,
        timeout: Duration,
    ) -> Self::Guard<'a, T> {
        ModelChecked::wait_timeout(on, guard, timeout)
    }

    fn notify_all(on: &Self::Condvar) {
        on.notify_one();
    }
}

macro_rules! modelled_threads {
    ($($locks:ty),*) => {$(
        impl ThreadApi for $locks {
            type Handle = shuttle::thread::JoinHandle<()>;

            fn spawn(_: String, body: impl FnOnce() + Send + 'static) -> io::Result<Self::Handle> {
                Ok(shuttle::thread::spawn(body))
            }

            fn join(handle: Self::Handle) -> thread::Result<()> {
                handle.join()
            }
        }
    )*};
}
modelled_threads!(ModelChecked, WakesOnlyOne);

fn check(scenario: fn()) {
    let config = || {
        let mut config = Config::new();
        config.failure_persistence = FailurePersistence::None;
        config
    };
    Runner::new(RandomScheduler::new_from_seed(SEED, SCHEDULES), config()).run(scenario);
    Runner::new(PctScheduler::new_from_seed(SEED, BUG_DEPTH, SCHEDULES), config()).run(scenario);
}

/// Three members that answer with the question. A failed scenario must not drop them, because
/// the checker cannot run their threads while it unwinds.
fn echoing<T: ThreadApi>(clock: &ManualClock) -> ManuallyDrop<PiecePool<T, u32>> {
    let mut pool = PiecePool::new(clock.reader());
    for _ in 0..3 {
        pool.spawn(String::new(), |&question| Some(question)).unwrap();
    }
    ManuallyDrop::new(pool)
}

fn dismiss<T: ThreadApi>(pool: ManuallyDrop<PiecePool<T, u32>>) {
    let shared = Arc::downgrade(&pool.shared);
    drop(ManuallyDrop::into_inner(pool));
    assert_eq!(shared.strong_count(), 0, "a thread outlived the pool");
}

fn orders_between_questions<T: ThreadApi>() {
    let mut pool = echoing::<T>(&ManualClock::default());
    assert_eq!(pool.ask(1, |_| true), [Some(1); 3]);
    pool.set_status(0, PieceStatus::Paused);
    assert_eq!(pool.ask(2, |_| true), [None, Some(2), Some(2)]);
    pool.set_status(0, PieceStatus::Running);
    pool.set_status(1, PieceStatus::Terminated);
    pool.set_status(1, PieceStatus::Running);
    assert_eq!(pool.ask(3, |member| member != 2), [Some(3), None, None]);
    pool.set_status(0, PieceStatus::Paused);
    assert_eq!(pool.ask(4, |_| true), [None, None, Some(4)]);
    dismiss(pool);
}

/// Deadlines pass at any moment, so members are caught thinking by the next question or order.
fn orders_among_missed_deadlines() {
    let clock = ManualClock::default();
    let mut pool = echoing::<ModelChecked>(&clock);
    let shared = Arc::clone(&pool.shared);
    let time = shuttle::thread::spawn(move || {
        for _ in 0..3 {
            clock.advance(&shared, DEADLINE);
        }
    });
    let ask = |pool: &mut PiecePool<ModelChecked, u32>, question| {
        for (member, answer) in pool.ask(question, |_| true).into_iter().enumerate() {
            assert!(answer.is_none_or(|answer| answer == question), "a late answer was taken");
            assert!(answer.is_none() || pool.status(member) == PieceStatus::Running);
        }
    };
    ask(&mut pool, 1);
    pool.set_status(0, PieceStatus::Paused);
    ask(&mut pool, 2);
    pool.set_status(0, PieceStatus::Running);
    pool.set_status(1, PieceStatus::Terminated);
    ask(&mut pool, 3);
    time.join().unwrap();
    assert_eq!(pool.ask(4, |_| true), [Some(4), None, Some(4)]);
    dismiss(pool);
}

#[test]
fn pause_resume_and_terminate_hold_in_every_order_of_the_threads() {
    check(orders_between_questions::<ModelChecked>);
}

#[test]
fn a_late_answer_is_never_taken_for_a_later_question() {
    check(orders_among_missed_deadlines);
}

#[test]
#[should_panic(expected = "deadlock")]
fn the_checker_finds_a_planted_lost_wake_up() {
    check(orders_between_questions::<WakesOnlyOne>);
}
