//! The thread that watches one confined bot, and decides the calls that a filter cannot.
//!
//! Old kernels cannot keep signals within a group of processes, no kernel limits root's processes,
//! and a limit on memory binds each process by itself. The supervisor does all three.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::io::Errno;
use rustix::process::Pid;

use super::listener::{Answer, Call, Event, Listener};
use super::members::{Members, kill_group};
use super::{attributes, calls};
use crate::support::cancel::CancelToken;
use crate::support::limits::SANDBOX_TASKS;

/// How often the bot's memory is measured.
const MEASURING_INTERVAL: Duration = Duration::from_millis(50);
/// Where the kernel's `struct sigaction` has its flags, after the handler.
const SIGACTION_FLAGS_OFFSET: u64 = 8;

/// Dropping it ends the thread.
pub(in crate::bots::sandbox) struct Supervisor {
    stop: CancelToken,
    breach: Arc<OnceLock<String>>,
}

impl Supervisor {
    /// The `child` will hand its listener over once it has been started.
    pub(super) fn start(
        child: UnixStream,
        writable: Vec<PathBuf>,
        memory_mib: u64,
    ) -> io::Result<Self> {
        let supervisor = Self { stop: CancelToken::new(), breach: Arc::default() };
        let stop = supervisor.stop.clone();
        let breach = supervisor.breach.clone();
        thread::Builder::new().spawn(move || {
            if let Some(listener) = Listener::take_over(child) {
                let members = Members::new(listener.leader);
                let watch =
                    Watch { listener, members, writable, memory_mib, most_tasks: 1, breach };
                watch.run(&stop);
            }
        })?;
        Ok(supervisor)
    }

    /// Why it has killed the bot, if it has.
    pub(in crate::bots::sandbox) fn breach(&self) -> Option<&str> {
        self.breach.get().map(String::as_str)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

struct Watch {
    listener: Listener,
    members: Members,
    writable: Vec<PathBuf>,
    memory_mib: u64,
    /// The tasks at the last count, and all that have been started since.
    most_tasks: u64,
    breach: Arc<OnceLock<String>>,
}

impl Watch {
    fn run(mut self, stop: &CancelToken) {
        let mut last_measured = Instant::now();
        while !stop.is_cancelled() {
            let until_measuring = MEASURING_INTERVAL.saturating_sub(last_measured.elapsed());
            match self.listener.wait(until_measuring) {
                Event::Call(call) => {
                    let answer = self.decide(&call);
                    self.listener.answer(&call, answer);
                }
                Event::Nothing => {}
                Event::Closed => return,
            }
            if last_measured.elapsed() >= MEASURING_INTERVAL {
                self.check_memory();
                last_measured = Instant::now();
            }
        }
    }

    fn check_memory(&mut self) {
        if self.members.usage().memory_kib > self.memory_mib << 10 {
            let limit = self.memory_mib;
            self.breach.get_or_init(|| format!("killed for using over {limit} MiB of memory"));
            kill_group(self.listener.leader);
        }
    }

    fn decide(&mut self, call: &Call) -> Answer {
        match call.number {
            number if calls::STARTING.contains(&number) => self.allow_start(call),
            number if calls::AIMED.contains(&number) && self.is_aimed_within(call) => {
                Answer::Proceed
            }
            number if calls::CHANGING_ATTRIBUTES.contains(&number) => {
                match self.change_attributes(call) {
                    Ok(()) => Answer::Done,
                    Err(error) => Answer::Fail(error),
                }
            }
            libc::SYS_rt_sigaction => {
                self.restart_calls_after_signal(call);
                Answer::Proceed
            }
            _ => Answer::Fail(Errno::PERM),
        }
    }

    fn change_attributes(&self, call: &Call) -> Result<(), Errno> {
        let memory = self.memory_of(call.thread)?;
        attributes::change(call, &memory, &self.writable)
    }

    fn allow_start(&mut self, call: &Call) -> Answer {
        if self.most_tasks >= SANDBOX_TASKS {
            self.members.expect_new_process();
            self.most_tasks = self.members.usage().tasks;
        }
        if self.most_tasks >= SANDBOX_TASKS {
            return Answer::Fail(Errno::AGAIN);
        }
        self.most_tasks += 1;
        let is_thread =
            call.number == libc::SYS_clone && call.arguments[0] & libc::CLONE_THREAD as u64 != 0;
        if !is_thread {
            self.members.expect_new_process();
        }
        Answer::Proceed
    }

    fn is_aimed_within(&self, call: &Call) -> bool {
        match call.arguments[0] as i32 {
            id @ 1.. => Pid::from_raw(id).is_some_and(|id| self.members.contains(id)),
            group => call.number == libc::SYS_kill && group == -self.listener.leader.as_raw_pid(),
        }
    }

    /// A call that waits for the supervisor fails if a signal comes, unless its handler has
    /// `SA_RESTART`. A shell's handler for SIGCHLD has not, so now and then a pipeline could not
    /// start its second process because its first had ended. The flag is therefore added.
    fn restart_calls_after_signal(&self, call: &Call) {
        let action = call.arguments[1];
        if action == 0 {
            return;
        }
        let Ok(memory) = self.memory_of(call.thread) else { return };
        let place = action.wrapping_add(SIGACTION_FLAGS_OFFSET);
        let mut flags = [0; size_of::<u64>()];
        if memory.read_exact_at(&mut flags, place).is_ok() {
            let flags = u64::from_ne_bytes(flags) | libc::SA_RESTART as u64;
            // A failure can harm only the bot.
            let _ = memory.write_all_at(&flags.to_ne_bytes(), place);
        }
    }

    /// The thread is checked after its memory is open, since its id may pass to a stranger till
    /// then.
    fn memory_of(&self, thread: Pid) -> Result<File, Errno> {
        let memory = File::options().read(true).write(true).open(format!("/proc/{thread}/mem"));
        match memory {
            Ok(memory) if self.members.contains(thread) => Ok(memory),
            _ => Err(Errno::PERM),
        }
    }
}
