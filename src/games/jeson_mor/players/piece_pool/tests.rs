//! The pool on real threads. The clock moves only when a test moves it, so a call that returns
//! with the clock unmoved has waited for no deadline.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Barrier, mpsc};

use super::*;

impl Question for u32 {
    type Answer = u32;
}

#[derive(Clone, Default)]
pub(super) struct ManualClock(Arc<AtomicU64>);

impl ManualClock {
    pub(super) fn reader(&self) -> ElapsedTime {
        let millis = Arc::clone(&self.0);
        Box::new(move || Duration::from_millis(millis.load(Ordering::SeqCst)))
    }

    /// Moves the time on, and wakes the asker as its timeout would.
    pub(super) fn advance<T: ThreadApi>(&self, shared: &SharedPool<T, u32>, by: Duration) {
        let _state = T::lock(&shared.state);
        self.0.fetch_add(by.as_millis() as u64, Ordering::SeqCst);
        T::notify_all(&shared.answered);
    }
}

/// A pool whose members each answer with a clone of `work_out`.
fn pool_of(
    members: usize,
    clock: ElapsedTime,
    work_out: impl FnMut(&u32) -> Option<u32> + Clone + Send + 'static,
) -> PiecePool<Native, u32> {
    let mut pool = PiecePool::new(clock);
    for member in 0..members {
        pool.spawn(member.to_string(), work_out.clone()).unwrap();
    }
    pool
}

fn echoing(members: usize) -> PiecePool<Native, u32> {
    pool_of(members, ManualClock::default().reader(), |&question| Some(question))
}

/// What a member answers if it thinks for so long.
fn answer_after(thinking: Duration) -> Option<u32> {
    let clock = ManualClock::default();
    let mut pool = PiecePool::<Native, u32>::new(clock.reader());
    let shared = Arc::clone(&pool.shared);
    let work_out = move |&question: &u32| {
        clock.advance(&shared, thinking);
        Some(question)
    };
    pool.spawn("slow".into(), work_out).unwrap();
    pool.ask(7, |_| true)[0]
}

#[test]
fn five_members_think_at_the_same_time_and_give_five_answers() {
    let all_thinking = Arc::new(Barrier::new(5));
    let mut pool = pool_of(5, ManualClock::default().reader(), move |&question| {
        all_thinking.wait();
        Some(question)
    });
    assert_eq!(pool.ask(7, |_| true), [Some(7); 5]);
}

#[test]
fn a_member_without_an_answer_says_so_at_once() {
    let mut pool = pool_of(1, ManualClock::default().reader(), |_| None);
    assert_eq!(pool.ask(7, |_| true), [None]);
}

#[test]
fn the_deadline_lies_between_nine_and_eleven_tenths_of_a_second() {
    assert_eq!(answer_after(Duration::from_millis(900)), Some(7));
    assert_eq!(answer_after(Duration::from_millis(1_100)), None);
}

#[test]
fn five_silent_members_share_one_deadline_and_their_late_answers_are_dropped() {
    let clock = ManualClock::default();
    let gate = Arc::new(Barrier::new(6));
    let held = Arc::clone(&gate);
    let mut pool = pool_of(5, clock.reader(), move |&question| {
        if question == 1 {
            held.wait();
            held.wait();
        }
        Some(question)
    });
    let shared = Arc::clone(&pool.shared);
    thread::scope(|scope| {
        scope.spawn(|| {
            gate.wait();
            clock.advance(&shared, DEADLINE);
        });
        assert_eq!(pool.ask(1, |_| true), [None; 5]);
    });
    thread::scope(|scope| {
        scope.spawn(|| gate.wait());
        assert_eq!(pool.ask(2, |_| true), [Some(2); 5]);
    });
}

#[test]
fn the_system_clock_ends_the_wait_for_a_silent_member() {
    let (release, released) = mpsc::channel::<()>();
    let mut pool = PiecePool::<Native, u32>::new(system_clock());
    let answer_once_released = move |&question: &u32| {
        _ = released.recv();
        Some(question)
    };
    pool.spawn("silent".into(), answer_once_released).unwrap();
    let answers = pool.ask(7, |_| true);
    drop(release);
    assert_eq!(answers, [None]);
}

#[test]
fn a_paused_member_is_not_waited_for_and_answers_again_when_resumed() {
    let mut pool = echoing(2);
    pool.set_status(0, PieceStatus::Paused);
    assert_eq!(pool.ask(1, |_| true), [None, Some(1)]);
    pool.set_status(0, PieceStatus::Running);
    assert_eq!(pool.ask(2, |_| true), [Some(2), Some(2)]);
}

#[test]
fn a_terminated_member_never_answers_even_if_resumed() {
    let mut pool = echoing(2);
    pool.set_status(0, PieceStatus::Terminated);
    assert_eq!(pool.set_status(0, PieceStatus::Running), PieceStatus::Terminated);
    assert_eq!(pool.ask(1, |_| true), [None, Some(1)]);
}

#[test]
fn a_thread_is_gone_after_terminate_and_all_are_gone_with_the_pool() {
    let mut pool = echoing(3);
    let shared = Arc::downgrade(&pool.shared);
    let held_by_pool = 1;
    assert_eq!(shared.strong_count(), held_by_pool + 3);
    pool.set_status(1, PieceStatus::Terminated);
    assert_eq!(shared.strong_count(), held_by_pool + 2);
    pool.set_status(2, PieceStatus::Paused);
    drop(pool);
    assert_eq!(shared.strong_count(), 0);
}

#[test]
#[should_panic(expected = "broken member")]
fn a_panic_in_a_member_reaches_the_owner_of_the_pool() {
    let clock = ManualClock::default();
    let mut pool = PiecePool::<Native, u32>::new(clock.reader());
    let shared = Arc::clone(&pool.shared);
    let work_out = move |_: &u32| {
        clock.advance(&shared, DEADLINE);
        panic!("broken member")
    };
    pool.spawn("broken".into(), work_out).unwrap();
    pool.ask(1, |_| true);
}
