//! The end of a process: waiting for it, or bringing it about.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use super::groups::LeaderState;
use super::{Interest, Process};
use crate::bots::fault::{Awaited, BotFault, ExitReport};
use crate::bots::sandbox::Confinement;
use crate::bots::traffic::Channel;
use crate::support::limits::BOT_ANSWER_BYTES;
use crate::support::stopwatch::Stopwatch;

/// How long a bot that has closed a pipe gets to exit by itself.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// How long one wait for a bot's exit lasts, while its pipes are open and once they are closed.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(10);
const CLOSED_PIPE_PAUSE: Duration = Duration::from_millis(1);

impl Process {
    /// Closes its input, and gives all its output once it has exited.
    pub(in crate::bots) fn read_to_exit(&mut self, timeout: Duration) -> Result<String, BotFault> {
        self.stdin = None;
        let mut stopwatch = Stopwatch::start(Instant::now());
        loop {
            let has_exited = self.group.leader_state() == LeaderState::Exited;
            let wait = if has_exited { Duration::ZERO } else { EXIT_POLL_INTERVAL };
            match self.receive(wait, Interest::Output) {
                Ok(1..) => {}
                _ if has_exited => return Ok(String::from_utf8_lossy(&self.unread).into()),
                Ok(0) => {}
                Err(_) => thread::sleep(CLOSED_PIPE_PAUSE),
            }
            if self.cancel.is_cancelled() {
                return Err(BotFault::Closed);
            }
            if self.unread.len() > BOT_ANSWER_BYTES {
                return Err(BotFault::Flood);
            }
            if stopwatch.lap(Instant::now()) > timeout {
                return Err(BotFault::Timeout { awaited: Awaited::Result, timeout });
            }
        }
    }

    /// Closes its input and gives it `timeout` to exit. Says whether it did.
    fn await_exit(&mut self, timeout: Duration) -> bool {
        self.stdin = None;
        let mut stopwatch = Stopwatch::start(Instant::now());
        while self.group.leader_state() != LeaderState::Exited {
            if self.cancel.is_cancelled() || stopwatch.lap(Instant::now()) >= timeout {
                return false;
            }
            self.unread.clear();
            if self.receive(EXIT_POLL_INTERVAL, Interest::Output).is_err() {
                // A closed pipe is always ready, so `poll` no longer waits.
                thread::sleep(CLOSED_PIPE_PAUSE);
            }
        }
        true
    }

    /// Kills a process that has committed `fault`.
    pub(in crate::bots) fn end(mut self, fault: &BotFault) -> ExitReport {
        let has_exited = *fault == BotFault::Closed && self.await_exit(EXIT_TIMEOUT);
        let final_status = self.group.end();
        // The status of a process that we had to kill says nothing about the bot.
        let status = if has_exited { final_status } else { None };
        self.keep_stderr();
        // It may have written its last words just before a request found its input closed.
        let _ = self.read_output();
        if let Some(breach) = self.confinement.as_ref().and_then(Confinement::breach) {
            self.traffic.add(Channel::Error, format!("replay: {breach}\n").as_bytes());
        }
        let was_told_to_stop = status.is_some_and(shows_stop_signal);
        ExitReport { status, was_told_to_stop, last_output: self.traffic.finish() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // If it does not obey, it is killed with its group all the same.
        let _ = self.send(&mut self.quit.command.as_bytes());
        self.await_exit(self.quit.timeout);
    }
}

/// Whether a process has ended of a signal that asks it to stop. A shell or a Java program that
/// catches such a signal exits with 128 more than its number.
fn shows_stop_signal(status: ExitStatus) -> bool {
    let number = status.signal().or(status.code().map(|code| code - 128));
    [Signal::HUP, Signal::INT, Signal::TERM].iter().any(|signal| number == Some(signal.as_raw()))
}
