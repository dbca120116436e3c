//! Changing the mode or the times of a bot's own file for it, as a compiler and `touch` need.
//!
//! The supervisor opens the file, checks where the open file lies, and changes that very file.
//! So the bot gains nothing by swapping a path or a link meanwhile.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps, UTIME_NOW};
use rustix::io::Errno;

use super::listener::Call;
use crate::bots::sandbox::is_within;

/// A file as a call names it.
struct Target {
    /// A descriptor of the bot's, or `AT_FDCWD`.
    base: i32,
    /// The address of the path from there, in the bot's memory. It is 0 if `base` itself is meant.
    path_address: u64,
    follows_link: bool,
}

enum Change {
    Mode(u64),
    /// The address of the two times, in the bot's memory. It is 0 for the present time.
    Times(u64),
}

/// Makes the change that `call` asks for, if its file is below one of the `writable` folders.
/// `memory` is the caller's.
pub(super) fn change(call: &Call, memory: &File, writable: &[PathBuf]) -> Result<(), Errno> {
    let (target, change) = decode(call);
    let file = open(&target, call, memory)?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let place = fs::read_link(&handle).map_err(|_| Errno::PERM)?;
    if !place.parent().is_some_and(|folder| is_within(folder, writable)) {
        return Err(Errno::PERM);
    }
    match change {
        Change::Mode(mode) => rustix::fs::chmod(handle, Mode::from_raw_mode(mode as u32 & 0o777)),
        Change::Times(times) => {
            rustix::fs::utimensat(CWD, handle, &read_times(memory, times)?, AtFlags::empty())
        }
    }
}

fn decode(call: &Call) -> (Target, Change) {
    let [first, second, third, fourth, ..] = call.arguments;
    let at =
        |base: u64, path_address| Target { base: base as i32, path_address, follows_link: true };
    match call.number {
        libc::SYS_fchmod => (at(first, 0), Change::Mode(second)),
        libc::SYS_fchmodat => (at(first, second), Change::Mode(third)),
        libc::SYS_utimensat => {
            let follows_link = fourth as i32 & libc::AT_SYMLINK_NOFOLLOW == 0;
            (Target { follows_link, ..at(first, second) }, Change::Times(third))
        }
        _chmod => (at(libc::AT_FDCWD as u64, first), Change::Mode(second)),
    }
}

fn open(target: &Target, call: &Call, memory: &File) -> Result<OwnedFd, Errno> {
    let mut path = PathBuf::from(match target.base {
        libc::AT_FDCWD => format!("/proc/{}/cwd", call.thread),
        descriptor => format!("/proc/{}/fd/{descriptor}", call.thread),
    });
    let mut flags = OFlags::PATH | OFlags::CLOEXEC;
    if target.path_address != 0 {
        path.push(read_path(memory, target.path_address)?);
        flags.set(OFlags::NOFOLLOW, !target.follows_link);
    }
    rustix::fs::open(path, flags, Mode::empty())
}

fn read_path(memory: &File, address: u64) -> Result<PathBuf, Errno> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = memory.read_at(&mut bytes, address).map_err(|_| Errno::FAULT)?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(|_| Errno::NAMETOOLONG)?;
    Ok(Path::new(OsStr::from_bytes(path.to_bytes())).into())
}

fn read_times(memory: &File, address: u64) -> Result<Timestamps, Errno> {
    let mut words = [0, UTIME_NOW, 0, UTIME_NOW].map(i64::to_ne_bytes);
    if address != 0 {
        memory.read_exact_at(words.as_flattened_mut(), address).map_err(|_| Errno::FAULT)?;
    }
    let [access_seconds, access_nanos, change_seconds, change_nanos] =
        words.map(i64::from_ne_bytes);
    Ok(Timestamps {
        last_access: Timespec { tv_sec: access_seconds, tv_nsec: access_nanos },
        last_modification: Timespec { tv_sec: change_seconds, tv_nsec: change_nanos },
    })
}
