//! The process groups of all running bots, so that none outlives the runner.
//!
//! Each bot leads a group of its own, which takes in whatever it starts. A group is listed only
//! while its leader is unreaped, so its number cannot have passed to a stranger.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::watchdog::Watchdog;

struct Groups {
    leaders: Vec<Pid>,
    /// Present while there are leaders, unless it cannot be started.
    watchdog: Option<Watchdog>,
}

static GROUPS: Mutex<Groups> = Mutex::new(Groups { leaders: Vec::new(), watchdog: None });

fn groups() -> MutexGuard<'static, Groups> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Groups {
    fn update_watchdog(&mut self) {
        if self.leaders.is_empty() {
            self.watchdog = None;
        } else if !self.tell_watchdog() {
            self.watchdog = Watchdog::start().ok();
            self.tell_watchdog();
        }
    }

    /// Gives whether a watchdog now knows the leaders. One that cannot be told is dropped.
    fn tell_watchdog(&mut self) -> bool {
        if let Some(watchdog) = &mut self.watchdog
            && watchdog.watch(&self.leaders).is_err()
        {
            self.watchdog = None;
        }
        self.watchdog.is_some()
    }
}

/// How many bots are running, over all the runs of this process.
pub(super) fn count() -> usize {
    groups().leaders.len()
}

/// Kills every bot, with whatever it started. The caller must then end the process: from here on,
/// a thread that starts or ends a bot blocks, so that none can record a kill as a forfeit.
pub(crate) fn kill_all_before_exit() {
    let mut groups = groups();
    for &leader in &groups.leaders {
        kill(leader);
    }
    for &leader in &groups.leaders {
        let _ = waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
    }
    groups.watchdog = None;
    std::mem::forget(groups);
}

/// Failures are ignored: they mean that there is nothing left to kill.
fn kill(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
    // The leader may have moved to another group.
    let _ = kill_process(leader, Signal::KILL);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LeaderState {
    Running,
    /// A signal has stopped it.
    Stopped,
    Exited,
}

/// A child and its descendants, which are killed when this is dropped.
pub(super) struct ProcessGroup {
    pub(super) leader: Child,
    is_reaped: bool,
}

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        // The lock is held throughout, so that a signal cannot fall between start and listing.
        let mut groups = groups();
        let child = command.process_group(0).spawn()?;
        groups.leaders.push(Pid::from_child(&child));
        groups.update_watchdog();
        Ok(Self { leader: child, is_reaped: false })
    }

    pub(super) fn leader_state(&self) -> LeaderState {
        if self.is_reaped {
            return LeaderState::Exited;
        }
        let changes = WaitIdOptions::EXITED | WaitIdOptions::STOPPED;
        let peek = changes | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        match waitid(WaitId::Pid(Pid::from_child(&self.leader)), peek) {
            Ok(None) => LeaderState::Running,
            Ok(Some(status)) if status.stopped() => LeaderState::Stopped,
            _ => LeaderState::Exited,
        }
    }

    /// Kills what is left of the group, and gives the leader's status.
    pub(super) fn end(&mut self) -> Option<ExitStatus> {
        if !self.is_reaped {
            self.is_reaped = true;
            let leader = Pid::from_child(&self.leader);
            kill(leader);
            let mut groups = groups();
            groups.leaders.retain(|&listed| listed != leader);
            groups.update_watchdog();
        }
        self.leader.wait().ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}
