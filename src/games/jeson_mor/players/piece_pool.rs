//! Threads that sleep until they are all asked one question, with one deadline for the answers.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use crate::support::sync::{Native, Primitives};

/// How long the members have to answer.
pub(super) const DEADLINE: Duration = Duration::from_secs(1);

/// Tells the time since some fixed moment.
pub(super) type ElapsedTime = Box<dyn Fn() -> Duration + Send + Sync>;

pub(super) fn system_clock() -> ElapsedTime {
    let start = Instant::now();
    Box::new(move || start.elapsed())
}

/// The threads that go with a family of locks.
pub(super) trait ThreadApi: Primitives {
    type Handle;

    fn spawn(name: String, body: impl FnOnce() + Send + 'static) -> io::Result<Self::Handle>;
    fn join(handle: Self::Handle) -> thread::Result<()>;
}

impl ThreadApi for Native {
    type Handle = thread::JoinHandle<()>;

    fn spawn(name: String, body: impl FnOnce() + Send + 'static) -> io::Result<Self::Handle> {
        thread::Builder::new().name(name).spawn(body)
    }

    fn join(handle: Self::Handle) -> thread::Result<()> {
        handle.join()
    }
}

/// What a pool is asked, and what a member may answer.
pub(super) trait Question: Send + Sync + 'static {
    type Answer: Send;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PieceStatus {
    Running,
    Paused,
    Terminated,
}

/// One question while it is open.
struct OpenQuestion<Q: Question> {
    /// Members know their round by this allocation, which they keep alive while they work.
    question: Arc<Q>,
    deadline: Duration,
    /// For each member, whether its answer is still wanted.
    awaited: Vec<bool>,
    answers: Vec<Option<Q::Answer>>,
}

struct PoolState<Q: Question> {
    statuses: Vec<PieceStatus>,
    round: Option<OpenQuestion<Q>>,
}

struct SharedPool<T: ThreadApi, Q: Question> {
    state: T::Mutex<PoolState<Q>>,
    /// Members wait here. The asker has a condition of its own, so that answers wake only it.
    asked: T::Condvar,
    answered: T::Condvar,
    clock: ElapsedTime,
}

/// Members numbered from 0, each on a thread of its own. Dropping the pool joins them.
pub(super) struct PiecePool<T: ThreadApi, Q: Question> {
    shared: Arc<SharedPool<T, Q>>,
    handles: Vec<Option<T::Handle>>,
}

impl<T: ThreadApi, Q: Question> PiecePool<T, Q> {
    pub(super) fn new(clock: ElapsedTime) -> Self {
        let state = T::mutex(PoolState { statuses: Vec::new(), round: None });
        let shared = SharedPool {
            state,
            asked: T::Condvar::default(),
            answered: T::Condvar::default(),
            clock,
        };
        Self { shared: Arc::new(shared), handles: Vec::new() }
    }

    /// Starts the next member, which answers with `work_out`.
    pub(super) fn spawn(
        &mut self,
        name: String,
        mut work_out: impl FnMut(&Q) -> Option<Q::Answer> + Send + 'static,
    ) -> io::Result<()> {
        let shared = Arc::clone(&self.shared);
        let member = self.handles.len();
        let handle = T::spawn(name, move || {
            while let Some(question) = shared.next_question(member) {
                let answer = work_out(&question);
                shared.submit(member, &question, answer);
            }
        })?;
        T::lock(&self.shared.state).statuses.push(PieceStatus::Running);
        self.handles.push(Some(handle));
        Ok(())
    }

    /// Asks every running member that is `wanted`, and gives each member's answer, if it had one
    /// in time. It returns as soon as all who were asked have answered.
    pub(super) fn ask(
        &mut self,
        question: Q,
        wanted: impl Fn(usize) -> bool,
    ) -> Vec<Option<Q::Answer>> {
        let shared = &*self.shared;
        let mut state = T::lock(&shared.state);
        let deadline = (shared.clock)() + DEADLINE;
        let is_awaited = |member| state.statuses[member] == PieceStatus::Running && wanted(member);
        let awaited: Vec<bool> = (0..state.statuses.len()).map(is_awaited).collect();
        let answers = awaited.iter().map(|_| None).collect();
        state.round =
            Some(OpenQuestion { question: Arc::new(question), deadline, awaited, answers });
        T::notify_all(&shared.asked);
        loop {
            let left = deadline.saturating_sub((shared.clock)());
            let is_over =
                |round: &mut OpenQuestion<Q>| left.is_zero() || !round.awaited.contains(&true);
            if let Some(round) = state.round.take_if(is_over) {
                return round.answers;
            }
            state = T::wait_timeout(&shared.answered, state, left);
        }
    }

    pub(super) fn status(&self, member: usize) -> PieceStatus {
        T::lock(&self.shared.state).statuses[member]
    }

    /// Changes a member's status, unless it is terminated, and gives the status that it had.
    /// The thread of a terminated member is gone when this returns.
    pub(super) fn set_status(&mut self, member: usize, status: PieceStatus) -> PieceStatus {
        let earlier = self.status(member);
        if earlier != PieceStatus::Terminated {
            T::lock(&self.shared.state).statuses[member] = status;
        }
        if status == PieceStatus::Terminated {
            T::notify_all(&self.shared.asked);
            self.join(member);
        }
        earlier
    }

    fn join(&mut self, member: usize) {
        let Some(handle) = self.handles[member].take() else { return };
        if let Err(payload) = T::join(handle)
            && !thread::panicking()
        {
            panic::resume_unwind(payload);
        }
    }
}

impl<T: ThreadApi, Q: Question> Drop for PiecePool<T, Q> {
    fn drop(&mut self) {
        T::lock(&self.shared.state).statuses.fill(PieceStatus::Terminated);
        T::notify_all(&self.shared.asked);
        for member in 0..self.handles.len() {
            self.join(member);
        }
    }
}

impl<T: ThreadApi, Q: Question> SharedPool<T, Q> {
    /// Sleeps until there is a question for `member`, or until it is terminated.
    fn next_question(&self, member: usize) -> Option<Arc<Q>> {
        let mut state = T::lock(&self.state);
        // A new member may get here before it is listed.
        while state.statuses.get(member) != Some(&PieceStatus::Terminated) {
            match &state.round {
                Some(round) if round.awaited[member] => return Some(Arc::clone(&round.question)),
                _ => state = T::wait(&self.asked, state),
            }
        }
        None
    }

    fn submit(&self, member: usize, question: &Arc<Q>, answer: Option<Q::Answer>) {
        let mut state = T::lock(&self.state);
        let Some(round) = &mut state.round else { return };
        if !Arc::ptr_eq(&round.question, question) {
            return;
        }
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
