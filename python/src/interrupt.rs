//! Long work that Ctrl-C can end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use replay::CancelToken;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on another thread, without the GIL. Only the main thread sees signals, so it waits
/// here, and cancels the token if a handler raises.
pub(crate) fn until_interrupted<T: Send>(
    py: Python,
    cancel: &CancelToken,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (is_working, news) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _until_done = is_working;
                work()
            });
            let mut signals = Ok(());
            while signals.is_ok()
                && news.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                signals = Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel());
            }
            let done = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.map(|()| done)
        })
    })
}
