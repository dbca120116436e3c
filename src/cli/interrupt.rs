//! The one handler of Ctrl-C, SIGTERM, SIGHUP and SIGQUIT.
//!
//! A signal ends the process at once with status 130, after the clean-ups that were registered.
//! A command that can wind down by itself calls [`defer`], and then only a second signal does.
//! SIGQUIT is never deferred.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::status::Status;
use crate::support::cancel::CancelToken;

/// A signal that comes again this soon is the same request: GNU `timeout` sends one to the
/// process and then one to its group.
const REPEAT_WINDOW: Duration = Duration::from_secs(1);

type Hook = Box<dyn Fn() + Send>;

/// A signal that has come.
#[derive(Clone, Copy)]
struct Arrival {
    signal: i32,
    is_hangup: bool,
    at: Instant,
}

impl Arrival {
    fn repeats(self, first: Self) -> bool {
        self.signal == first.signal && self.at - first.at < REPEAT_WINDOW
    }
}

struct SignalState {
    deferred: Option<CancelToken>,
    /// The one that cancelled the token.
    first: Option<Arrival>,
    on_signal: Vec<Hook>,
    before_exit: Vec<Hook>,
}

static SIGNAL_STATE: Mutex<SignalState> = Mutex::new(SignalState {
    deferred: None,
    first: None,
    on_signal: Vec::new(),
    before_exit: Vec::new(),
});
static WAS_HANGUP: AtomicBool = AtomicBool::new(false);

fn signal_state() -> MutexGuard<'static, SignalState> {
    SIGNAL_STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, the first signal only cancels the token that is returned.
pub(super) fn defer() -> CancelToken {
    signal_state().deferred.get_or_insert_default().clone()
}

/// Runs `hook` on the handler's thread after a deferred signal has cancelled the token, to wake
/// whatever would not see it.
pub(super) fn on_signal(hook: impl Fn() + Send + 'static) {
    signal_state().on_signal.push(Box::new(hook));
}

/// Runs `hook` on the handler's thread if a signal is about to end the process.
pub(super) fn before_exit(hook: impl Fn() + Send + 'static) {
    signal_state().before_exit.push(Box::new(hook));
}

/// Whether it was a hang-up, such as a dropped ssh session, that cancelled the token of [`defer`].
pub(super) fn was_hangup() -> bool {
    WAS_HANGUP.load(Ordering::SeqCst)
}

fn handle(arrival: Arrival) {
    let mut state = signal_state();
    if let Some(token) = state.deferred.clone() {
        if !token.is_cancelled() {
            state.first = Some(arrival);
            WAS_HANGUP.store(arrival.is_hangup, Ordering::SeqCst);
            token.cancel();
            run_hooks(&state.on_signal);
            return;
        }
        // Nobody sends a hang-up to hurry a process, and a closing session may send several.
        if arrival.is_hangup || state.first.is_some_and(|first| arrival.repeats(first)) {
            return;
        }
    }
    run_hooks(&state.before_exit);
    std::process::exit(Status::Interrupted as i32);
}

fn run_hooks(hooks: &[Hook]) {
    for hook in hooks {
        hook();
    }
}

/// If the handler cannot be set, signals keep their default, which also ends the process.
#[cfg(unix)]
pub(super) fn install() {
    use std::sync::{Arc, mpsc};

    use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    // Rust aborts when an allocation, or the start of a thread, runs out of memory. It has printed
    // the cause by then.
    let always = Arc::new(AtomicBool::new(true));
    let _ =
        signal_hook::flag::register_conditional_shutdown(SIGABRT, Status::Aborted as i32, always);

    // The thread comes first, since a signal that is caught with nobody to listen would be lost.
    let (sender, receiver) = mpsc::channel::<Signals>();
    let listen = move || {
        let Ok(mut signals) = receiver.recv() else { return };
        for signal in signals.forever() {
            receive(signal);
        }
    };
    let unless_ignored = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    if std::thread::Builder::new().spawn(listen).is_ok()
        && let Ok(signals) = Signals::new(unless_ignored.chain([SIGINT, SIGTERM]))
    {
        let _ = sender.send(signals);
    }
}

#[cfg(unix)]
fn receive(signal: i32) {
    use signal_hook::consts::{SIGHUP, SIGQUIT};

    if signal == SIGQUIT {
        run_hooks(&signal_state().before_exit);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    } else {
        handle(Arrival { signal, is_hangup: signal == SIGHUP, at: Instant::now() });
    }
}

/// Whether the process was started with `signal` ignored, as `nohup` does with SIGHUP. Where the
/// system does not say, output that goes to no terminal is taken for a sign of `nohup`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::{IsTerminal, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (signal - 1)) != 0,
        None => !stdout().is_terminal(),
    }
}

/// If the handler cannot be set, Ctrl-C keeps its default, which also ends the process.
#[cfg(not(unix))]
pub(super) fn install() {
    const SIGINT: i32 = 2;
    let arrival = || Arrival { signal: SIGINT, is_hangup: false, at: Instant::now() };
    let _ = ctrlc::set_handler(move || handle(arrival()));
}
