//! The crew on real threads. The clock moves only when a test moves it, so a call that returns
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
    pub fn reader(&self) -> Clock {
        let millis = Arc::clone(&self.0);
        Box::new(move || Duration::from_millis(millis.load(Ordering::SeqCst)))
    }

    /// Moves the time on, and wakes the asker as its timeout would.
    pub fn advance<T: Threads>(&self, shared: &Shared<T, u32>, by: Duration) {
        let _desk = T::lock(&shared.desk);
        self.0.fetch_add(by.as_millis() as u64, Ordering::SeqCst);
        T::notify_all(&shared.answered);
    }
}

/// A crew whose members each answer with a clone of `think`.
fn crew_of(
    members: usize,
    clock: Clock,
    think: impl FnMut(&u32) -> Option<u32> + Clone + Send + 'static,
) -> Crew<Native, u32> {
    let mut crew = Crew::new(clock);
    (0..members).for_each(|member| crew.hire(member.to_string(), think.clone()).unwrap());
    crew
}

fn echoing(members: usize) -> Crew<Native, u32> {
    crew_of(members, ManualClock::default().reader(), |&question| Some(question))
}

/// What a member answers if it thinks for so long.
fn answer_after(thinking: Duration) -> Option<u32> {
    let clock = ManualClock::default();
    let mut crew = Crew::<Native, u32>::new(clock.reader());
    let shared = Arc::clone(&crew.shared);
    let think = move |&question: &u32| {
        clock.advance(&shared, thinking);
        Some(question)
    };
    crew.hire("slow".into(), think).unwrap();
    crew.ask(7, |_| true)[0]
}

#[test]
fn five_members_think_at_the_same_time_and_give_five_answers() {
    let all_thinking = Arc::new(Barrier::new(5));
    let mut crew = crew_of(5, ManualClock::default().reader(), move |&question| {
        all_thinking.wait();
        Some(question)
    });
    assert_eq!(crew.ask(7, |_| true), [Some(7); 5]);
}

#[test]
fn a_member_without_an_answer_says_so_at_once() {
    let mut crew = crew_of(1, ManualClock::default().reader(), |_| None);
    assert_eq!(crew.ask(7, |_| true), [None]);
}

#[test]
fn the_deadline_lies_between_nine_and_eleven_tenths_of_a_second() {
    assert_eq!(answer_after(Duration::from_millis(900)), Some(7));
    assert_eq!(answer_after(Duration::from_millis(1_100)), None);
}

#[test]
fn five_silent_members_share_one_deadline_and_their_late_answers_are_dropped() {
    let (clock, gate) = (ManualClock::default(), Arc::new(Barrier::new(6)));
    let held = Arc::clone(&gate);
    let mut crew = crew_of(5, clock.reader(), move |&question| {
        if question == 1 {
            held.wait();
            held.wait();
        }
        Some(question)
    });
    let shared = Arc::clone(&crew.shared);
    thread::scope(|scope| {
        scope.spawn(|| {
            gate.wait();
            clock.advance(&shared, DEADLINE);
        });
        assert_eq!(crew.ask(1, |_| true), [None; 5]);
    });
    thread::scope(|scope| {
        scope.spawn(|| gate.wait());
        assert_eq!(crew.ask(2, |_| true), [Some(2); 5]);
    });
}

#[test]
fn the_system_clock_ends_the_wait_for_a_silent_member() {
    let (release, released) = mpsc::channel::<()>();
    let mut crew = Crew::<Native, u32>::new(system_clock());
    crew.hire("silent".into(), move |_| released.recv().map_or(Some(7), |()| None)).unwrap();
    let answers = crew.ask(7, |_| true);
    drop(release);
    assert_eq!(answers, [None]);
}

#[test]
fn a_paused_member_is_not_waited_for_and_answers_again_when_resumed() {
    let mut crew = echoing(2);
    crew.set_status(0, Status::Paused);
    assert_eq!(crew.ask(1, |_| true), [None, Some(1)]);
    crew.set_status(0, Status::Running);
    assert_eq!(crew.ask(2, |_| true), [Some(2), Some(2)]);
}

#[test]
fn a_terminated_member_never_answers_even_if_resumed() {
    let mut crew = echoing(2);
    crew.set_status(0, Status::Terminated);
    assert_eq!(crew.set_status(0, Status::Running), Status::Terminated);
    assert_eq!(crew.ask(1, |_| true), [None, Some(1)]);
}

#[test]
fn a_thread_is_gone_after_terminate_and_all_are_gone_with_the_crew() {
    let mut crew = echoing(3);
    let shared = Arc::downgrade(&crew.shared);
    let held_by_crew = 1;
    assert_eq!(shared.strong_count(), held_by_crew + 3);
    crew.set_status(1, Status::Terminated);
    assert_eq!(shared.strong_count(), held_by_crew + 2);
    crew.set_status(2, Status::Paused);
    drop(crew);
    assert_eq!(shared.strong_count(), 0);
}

#[test]
#[should_panic(expected = "broken member")]
fn a_panic_in_a_member_reaches_the_owner_of_the_crew() {
    let clock = ManualClock::default();
    let mut crew = Crew::<Native, u32>::new(clock.reader());
    let shared = Arc::clone(&crew.shared);
    let think = move |_: &u32| {
        clock.advance(&shared, DEADLINE);
        panic!("broken member")
    };
    crew.hire("broken".into(), think).unwrap();
    crew.ask(1, |_| true);
}
