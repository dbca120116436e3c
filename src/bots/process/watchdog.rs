//! A process that kills the bots when the runner dies without doing so, as it does of SIGKILL.
//!
//! It is a shell that reads its commands from a pipe, which the system closes when the runner
//! dies. Linux's `PR_SET_PDEATHSIG` would not do: it misses a bot's children, and it fires when the
//! thread that started the bot ends.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

/// Dropping it ends the shell, and kills no bot.
pub(super) struct Watchdog {
    shell: Child,
}

impl Watchdog {
    pub(super) fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it is spared a signal to the runner's group.
        shell.env_clear().process_group(0);
        let mut watchdog = Self { shell: shell.spawn()? };
        watchdog.send("trap '' HUP INT QUIT TERM\n")?;
        Ok(watchdog)
    }

    /// Replaces the list of the groups to kill.
    pub(super) fn watch(&mut self, leaders: &[Pid]) -> io::Result<()> {
        let targets: String = leaders.iter().map(|leader| format!(" -{leader} {leader}")).collect();
        self.send(&format!("trap 'kill -s KILL --{targets}' EXIT\n"))
    }

    fn send(&mut self, command: &str) -> io::Result<()> {
        self.shell.stdin.as_mut().expect("it was piped").write_all(command.as_bytes())
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // A failure means that it has ended already.
        if self.shell.kill().is_ok() {
            let _ = self.shell.wait();
        }
    }
}
