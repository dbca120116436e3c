//! Long work that Ctrl-C can end.
//!
//! Python runs its signal handlers only on the main thread, and only when it is asked to. So that
//! thread either waits for the work and asks, or does the work under a token that asks.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use replay::CancelToken;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Ends some work for an exception, such as KeyboardInterrupt, and keeps that for the caller.
#[derive(Clone, Default)]
pub(crate) struct Interruption {
    pub(crate) cancel: CancelToken,
    error: Arc<Mutex<Option<PyErr>>>,
}

impl Interruption {
    /// For work on the caller's own thread. Its token runs the signal handlers now and then.
    pub(crate) fn on_this_thread() -> Self {
        let raised = Self::default();
        let error = raised.error.clone();
        let caller = thread::current().id();
        let ticker = Ticker::new();
        let cancel = CancelToken::polling(move || {
            if thread::current().id() == caller
                && ticker.has_ticked()
                && let Err(error) = Python::attach(|py| py.check_signals())
            {
                raised.raise(error);
            }
            raised.cancel.is_cancelled()
        });
        Self { cancel, error }
    }

    pub(crate) fn raise(&self, error: PyErr) {
        self.cancel.cancel();
        self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }

    pub(crate) fn check(&self) -> PyResult<()> {
        match self.error.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

/// Ticks once in each [`POLL_INTERVAL`].
struct Ticker {
    began: Instant,
    ticks: AtomicU32,
}

impl Ticker {
    fn new() -> Self {
        Self { began: Instant::now(), ticks: AtomicU32::new(0) }
    }

    fn has_ticked(&self) -> bool {
        let ticks = self.began.elapsed().div_duration_f64(POLL_INTERVAL) as u32;
        self.ticks.swap(ticks, Ordering::Relaxed) != ticks
    }
}

/// Runs `work` on another thread, without the GIL, and cancels the token if a signal handler raises.
/// Once anything has cancelled it, `wake` must end the waits in which the work cannot see that.
pub(crate) fn until_interrupted<T: Send>(
    py: Python,
    cancel: &CancelToken,
    wake: impl FnOnce() + Send,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (work, is_working) = watched(work);
            let worker = scope.spawn(work);
            let signals = watch_signals(&is_working, cancel);
            if cancel.is_cancelled() {
                wake();
            }
            let done = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            signals?;
            Ok(done)
        })
    })
}

/// As [`until_interrupted`], for work that may be slow to see the token and leaves nothing behind
/// once it has. Its thread is not waited for.
pub(crate) fn abandoned_if_interrupted<T: Send + 'static>(
    py: Python,
    cancel: &CancelToken,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (work, is_working) = watched(work);
        let worker = thread::spawn(work);
        watch_signals(&is_working, cancel)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// The same work, and a channel that closes when it ends, however it does. Nothing is sent.
fn watched<T>(work: impl FnOnce() -> T + Send) -> (impl FnOnce() -> T + Send, Receiver<()>) {
    let (working, is_working) = mpsc::channel();
    let work = move || {
        let _until_done = working;
        work()
    };
    (work, is_working)
}

/// Runs Python's signal handlers until the channel closes or the token is cancelled. A handler that
/// raises cancels it.
fn watch_signals(is_working: &Receiver<()>, cancel: &CancelToken) -> PyResult<()> {
    while is_working.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
        && !cancel.is_cancelled()
    {
        Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
    }
    Ok(())
}
