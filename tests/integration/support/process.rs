//! Starting processes and signalling them, whatever signals the tests themselves have inherited.
//!
//! `nohup` has SIGHUP ignored, a shell's background job SIGINT and SIGQUIT, and any parent may
//! block signals. All of that passes on to children, so every test starts its processes from here.

use std::ffi::OsStr;
#[cfg(unix)]
use std::process::Child;
use std::process::Command;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};

/// A command whose process begins with no signal ignored or blocked.
pub fn fresh_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    reset_signals_before_exec(&mut command);
    command
}

#[cfg(unix)]
pub fn send_signal(process: &Child, signal: Signal) {
    kill_process(Pid::from_child(process), signal).unwrap();
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[expect(unsafe_code, reason = "the standard library has no safe way to reset a child's signals")]
fn reset_signals_before_exec(command: &mut Command) {
    use std::mem::MaybeUninit;
    use std::os::unix::process::CommandExt;

    const STANDARD_SIGNALS: std::ops::Range<libc::c_int> = 1..32;
    // SAFETY: Between fork and exec it makes only calls that are safe in a signal handler, and the
    // set is initialised before it is read. `signal` fails for SIGKILL and SIGSTOP, which is
    // harmless.
    unsafe {
        command.pre_exec(|| {
            for signal in STANDARD_SIGNALS {
                libc::signal(signal, libc::SIG_DFL);
            }
            let mut none = MaybeUninit::uninit();
            libc::sigemptyset(none.as_mut_ptr());
            libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), std::ptr::null_mut());
            Ok(())
        });
    }
}
