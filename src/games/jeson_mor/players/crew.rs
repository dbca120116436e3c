//! Threads that sleep until they are all asked one question, with one deadline for the answers.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crate::sync::{Native, Primitives};

/// How long the members have to answer.
pub(super) const DEADLINE: Duration = Duration::from_secs(1);

/// Tells the time since some fixed moment.
pub(super) type Clock = Box<dyn Fn() -> Duration + Send + Sync>;

pub(super) fn system_clock() -> Clock {
    let start = Instant::now();
    Box::new(move || start.elapsed())
}

/// The threads that go with a family of locks.
pub(super) trait Threads: Primitives {
    type Handle;

    fn spawn(name: String, body: impl FnOnce() + Send + 'static) -> io::Result<Self::Handle>;
    fn join(handle: Self::Handle) -> thread::Result<()>;
}

impl Threads for Native {
    type Handle = thread::JoinHandle<()>;

    fn spawn(name: String, body: impl FnOnce() + Send + 'static) -> io::Result<Self::Handle> {
        thread::Builder::new().name(name).spawn(body)
    }

    fn join(handle: Self::Handle) -> thread::Result<()> {
        handle.join()
    }
}

/// What a crew is asked, and what a member may answer.
pub(super) trait Question: Send + Sync + 'static {
    type Answer: Send;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Running,
    Paused,
    Terminated,
}

/// One question while it is open.
struct Round<Q: Question> {
    /// Members know their round by this allocation, which they keep alive while they think.
    question: Arc<Q>,
    deadline: Duration,
    /// For each member, whether its answer is still wanted.
    awaited: Vec<bool>,
    answers: Vec<Option<Q::Answer>>,
}

struct Desk<Q: Question> {
    statuses: Vec<Status>,
    round: Option<Round<Q>>,
}

struct Shared<T: Threads, Q: Question> {
    desk: T::Mutex<Desk<Q>>,
    /// Members wait here. The asker has a condition of its own, so that answers wake only it.
    asked: T::Condvar,
    answered: T::Condvar,
    clock: Clock,
}

/// Members numbered from 0, each on a thread of its own. Dropping the crew joins them.
pub(super) struct Crew<T: Threads, Q: Question> {
    shared: Arc<Shared<T, Q>>,
    handles: Vec<Option<T::Handle>>,
}

impl<T: Threads, Q: Question> Crew<T, Q> {
    pub fn new(clock: Clock) -> Self {
        let desk = T::mutex(Desk { statuses: Vec::new(), round: None });
        let (asked, answered) = Default::default();
        Self { shared: Arc::new(Shared { desk, asked, answered, clock }), handles: Vec::new() }
    }

    /// Starts the next member, which answers with `think`.
    pub fn hire(
        &mut self,
        name: String,
        mut think: impl FnMut(&Q) -> Option<Q::Answer> + Send + 'static,
    ) -> io::Result<()> {
        let (shared, member) = (Arc::clone(&self.shared), self.handles.len());
        let handle = T::spawn(name, move || {
            while let Some(question) = shared.next_question(member) {
                let answer = think(&question);
                shared.hand_in(member, &question, answer);
            }
        })?;
        T::lock(&self.shared.desk).statuses.push(Status::Running);
        self.handles.push(Some(handle));
        Ok(())
    }

    /// Asks every running member that is `wanted`, and gives each member's answer, if it had one
    /// in time. It returns as soon as all who were asked have answered.
    pub fn ask(&mut self, question: Q, wanted: impl Fn(usize) -> bool) -> Vec<Option<Q::Answer>> {
        let shared = &*self.shared;
        let mut desk = T::lock(&shared.desk);
        let deadline = (shared.clock)() + DEADLINE;
        let members = desk.statuses.iter().enumerate();
        desk.round = Some(Round {
            question: Arc::new(question),
            deadline,
            awaited: members
                .map(|(member, &status)| status == Status::Running && wanted(member))
                .collect(),
            answers: desk.statuses.iter().map(|_| None).collect(),
        });
        T::notify_all(&shared.asked);
        loop {
            let left = deadline.saturating_sub((shared.clock)());
            let is_over = |round: &mut Round<Q>| left.is_zero() || !round.awaited.contains(&true);
            if let Some(round) = desk.round.take_if(is_over) {
                return round.answers;
            }
            desk = T::wait_timeout(&shared.answered, desk, left);
        }
    }

    pub fn status(&self, member: usize) -> Status {
        T::lock(&self.shared.desk).statuses[member]
    }

    /// Changes a member's status, unless it is terminated, and gives the status that it had.
    /// The thread of a terminated member is gone when this returns.
    pub fn set_status(&mut self, member: usize, status: Status) -> Status {
        let earlier = self.status(member);
        if earlier != Status::Terminated {
            T::lock(&self.shared.desk).statuses[member] = status;
        }
        if status == Status::Terminated {
            T::notify_all(&self.shared.asked);
            self.join(member);
        }
        earlier
    }

    fn join(&mut self, member: usize) {
        if let Some(Err(panic)) = self.handles[member].take().map(T::join)
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

impl<T: Threads, Q: Question> Drop for Crew<T, Q> {
    fn drop(&mut self) {
        T::lock(&self.shared.desk).statuses.fill(Status::Terminated);
        T::notify_all(&self.shared.asked);
        (0..self.handles.len()).for_each(|member| self.join(member));
    }
}

impl<T: Threads, Q: Question> Shared<T, Q> {
    /// Sleeps until there is a question for `member`, or until it is terminated.
    fn next_question(&self, member: usize) -> Option<Arc<Q>> {
        let mut desk = T::lock(&self.desk);
        // A new member may get here before it is listed.
        while desk.statuses.get(member) != Some(&Status::Terminated) {
            match &desk.round {
                Some(round) if round.awaited[member] => return Some(Arc::clone(&round.question)),
                _ => desk = T::wait(&self.asked, desk),
            }
        }
        None
    }

    fn hand_in(&self, member: usize, question: &Arc<Q>, answer: Option<Q::Answer>) {
        let mut desk = T::lock(&self.desk);
        let own_round = desk.round.as_mut().filter(|round| Arc::ptr_eq(&round.question, question));
        let Some(round) = own_round else { return };
        if (self.clock)() < round.deadline {
            round.answers[member] = answer;
        }
        round.awaited[member] = false;
        if !round.awaited.contains(&true) {
            T::notify_all(&self.answered);
        }
    }
}

#[cfg(test)]
mod model;
#[cfg(test)]
mod tests;
