//! What Linux offers for holding threads to cores. A failure only costs speed, so none is reported.

use std::fs;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// A thread that has run for less than this, and less often, has done little but start.
const STARTING_NANOSECONDS: u64 = 5_000_000;
const STARTING_RUNS: u64 = 10;

/// A name that only one socket on the machine can have. It is free again however its process ends.
pub(super) struct Claim {
    _socket: UnixDatagram,
}

pub(super) fn claim(core: usize) -> Option<Claim> {
    let name = SocketAddr::from_abstract_name(format!("replay-core-{core}")).ok()?;
    Some(Claim { _socket: UnixDatagram::bind_addr(&name).ok()? })
}

pub(super) fn current_core() -> usize {
    sched_getcpu()
}

/// Those on which a `thread` may run. Without one, it is the caller's.
pub(super) fn cores_of(thread: Option<u32>) -> Option<Vec<usize>> {
    let set = sched_getaffinity(pid(thread)).ok()?;
    Some((0..CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect())
}

pub(super) fn hold(thread: Option<u32>, cores: &[usize]) {
    let mut set = CpuSet::new();
    for &core in cores {
        set.set(core);
    }
    let _ = sched_setaffinity(pid(thread), &set);
}

/// Those of a process and of all its descendants.
pub(super) fn threads_of(process: u32) -> Vec<u32> {
    let mut threads = Vec::new();
    let mut processes = vec![process];
    while let Some(process) = processes.pop() {
        for entry in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            threads.extend(entry.file_name().to_string_lossy().parse::<u32>());
            let children = fs::read_to_string(entry.path().join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
    }
    threads
}

pub(super) fn has_only_waited(thread: u32) -> bool {
    let figures = fs::read_to_string(format!("/proc/{thread}/schedstat")).unwrap_or_default();
    let figures: Vec<u64> = figures.split_whitespace().flat_map(str::parse).collect();
    matches!(figures[..], [..STARTING_NANOSECONDS, _, 1..STARTING_RUNS])
}

fn pid(thread: Option<u32>) -> Option<Pid> {
    Pid::from_raw(thread? as i32)
}
