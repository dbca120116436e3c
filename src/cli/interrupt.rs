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

struct SignalState {
    deferred: Option<CancelToken>,
    /// The signal that cancelled the token, and when it came.
    first: Option<(i32, Instant)>,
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

fn handle(signal: i32, is_hangup: bool) {
    let (mut signal_state, now) = (signal_state(), Instant::now());
    let is_repeat = |(first, at)| first == signal && now - at < REPEAT_WINDOW;
    match signal_state.deferred.clone() {
        Some(token) if !token.is_cancelled() => {
            signal_state.first = Some((signal, now));
            WAS_HANGUP.store(is_hangup, Ordering::SeqCst);
            token.cancel();
            signal_state.on_signal.iter().for_each(|hook| hook());
        }
        // Nobody sends a hang-up to hurry a process, and a closing session may send several.
        Some(_) if is_hangup || signal_state.first.is_some_and(is_repeat) => {}
        _ => {
            signal_state.before_exit.iter().for_each(|hook| hook());
            std::process::exit(Status::Interrupted as i32);
        }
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
    let (status, always) = (Status::Aborted as i32, Arc::new(AtomicBool::new(true)));
    let _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, status, always);

    let receive = |signal| match signal {
        SIGQUIT => {
            signal_state().before_exit.iter().for_each(|hook| hook());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        _ => handle(signal, signal == SIGHUP),
    };
    let (sender, receiver) = mpsc::channel::<Signals>();
    let listen =
        move || receiver.iter().for_each(|mut signals| signals.forever().for_each(receive));
    let unless_ignored = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    if std::thread::Builder::new().spawn(listen).is_ok()
        && let Ok(signals) = Signals::new(unless_ignored.chain([SIGINT, SIGTERM]))
    {
        let _ = sender.send(signals);
    }
}

/// Whether the process was started with `signal` ignored, as `nohup` does with SIGHUP. Where the
/// system does not say, `nohup` is told by its moving the output off the terminal.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::{IsTerminal, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.map_or_else(|| !stdout().is_terminal(), |mask| mask >> (signal - 1) & 1 == 1)
}

/// If the handler cannot be set, Ctrl-C keeps its default, which also ends the process.
#[cfg(not(unix))]
pub(super) fn install() {
    const SIGINT: i32 = 2;
    let _ = ctrlc::set_handler(|| handle(SIGINT, false));
}
