//! Long work that Ctrl-C can end.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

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
            // Nothing is sent: the channel closes when the work ends, however it does.
            let (working, is_working) = mpsc::channel();
            let worker = scope.spawn(move || {
                let _until_done = working;
                work()
            });
            let signals = watch_signals(&is_working);
            if signals.is_err() {
                cancel.cancel();
            }
            let done = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            signals?;
            Ok(done)
        })
    })
}

/// Runs Python's signal handlers until one raises or the channel closes.
fn watch_signals(is_working: &Receiver<()>) -> PyResult<()> {
    while is_working.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        Python::attach(|py| py.check_signals())?;
    }
    Ok(())
}
