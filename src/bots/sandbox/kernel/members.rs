//! The processes of one confined bot, which are those of its process group: none can leave it.

use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use rustix::process::{Pid, Signal, kill_process_group};

/// The lines of `/proc/PID/status` that count as a process's memory. Files that it has mapped do
/// not, since the kernel can drop them.
const MEMORY_FIELDS: [&str; 4] = ["RssAnon", "RssShmem", "VmPTE", "VmSwap"];

pub(super) struct Members {
    leader: Pid,
    processes: Vec<Pid>,
    /// Present once the bot has started a process.
    search: Option<Search>,
}

/// A new process shows some time after its start was allowed. So it is looked for again and again,
/// at intervals that double.
#[derive(Clone, Copy)]
struct Search {
    last_start: Instant,
    due: Instant,
}

/// What the processes use together.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) tasks: u64,
    pub(super) memory_kib: u64,
}

impl Members {
    pub(super) fn new(leader: Pid) -> Self {
        Self { leader, processes: vec![leader], search: None }
    }

    /// Whether the process or thread `id` is the bot's.
    pub(super) fn contains(&self, id: Pid) -> bool {
        self.status_of_own(id).is_some()
    }

    pub(super) fn expect_new_process(&mut self) {
        let now = Instant::now();
        self.search = Some(Search { last_start: now, due: now });
    }

    pub(super) fn usage(&mut self) -> Usage {
        let now = Instant::now();
        if let Some(Search { last_start, due }) = self.search
            && due <= now
        {
            self.search = Some(Search { last_start, due: now + (now - last_start) });
            self.processes = all_processes().filter(|&id| group_of(id) == self.group()).collect();
        }
        let mut usage = Usage::default();
        for &process in &self.processes {
            if let Some(status) = self.status_of_own(process) {
                usage.tasks += field(&status, "Threads").unwrap_or(1);
                let memory = memory_kib(&status).or_else(|| memory_kib_of_any_thread(process));
                usage.memory_kib += memory.unwrap_or(0);
            }
        }
        usage
    }

    fn group(&self) -> Option<u64> {
        u64::try_from(self.leader.as_raw_pid()).ok()
    }

    fn status_of_own(&self, id: Pid) -> Option<String> {
        let status = read_status(Path::new(&format!("/proc/{id}")))?;
        (field(&status, "NSpgid") == self.group()).then_some(status)
    }
}

/// Refuses a machine on which processes cannot be watched.
pub(super) fn check_proc() -> io::Result<()> {
    let status = read_status(Path::new("/proc/self")).unwrap_or_default();
    let is_ours = field(&status, "Pid") == Some(std::process::id().into());
    if is_ours && memory_kib(&status).is_some() && field(&status, "NSpgid").is_some() {
        return Ok(());
    }
    Err(io::Error::other("/proc does not show its processes"))
}

/// A failure means that nothing is left to kill.
pub(super) fn kill_group(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = Path::new("/proc").read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The kernel's own threads have the group 0, which `getpgid` in rustix takes to be impossible.
fn group_of(id: Pid) -> Option<u64> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let after_name = &stat[memchr::memrchr(b')', &stat)? + 1..];
    let mut fields = str::from_utf8(after_name).ok()?.split_whitespace();
    // The state and the parent come before the group.
    fields.nth(2)?.parse().ok()
}

/// A process picks its own name, which need not be UTF-8.
fn read_status(folder: &Path) -> Option<String> {
    let bytes = fs::read(folder.join("status")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

fn field(status: &str, name: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}

fn memory_kib(status: &str) -> Option<u64> {
    MEMORY_FIELDS.iter().map(|name| field(status, name)).sum()
}

/// A process whose first thread has ended shows its memory only under the others.
fn memory_kib_of_any_thread(process: Pid) -> Option<u64> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?;
    threads.flatten().find_map(|thread| memory_kib(&read_status(&thread.path())?))
}
