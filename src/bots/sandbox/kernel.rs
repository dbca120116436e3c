//! Having Linux enforce a bot's confinement.
//!
//! The child restricts itself between fork and exec, so any program that links the library can
//! confine a bot. Landlock decides which files it may open, and seccomp which calls it may make.
//! The calls that depend on whose process or file is meant are put to a [`Supervisor`].
//!
//! Nothing newer than Landlock's second version is used, even where the kernel has it. What the
//! tests show on a new kernel therefore also holds on an old one.

mod attributes;
mod calls;
mod listener;
mod members;
mod supervisor;

use std::io;
use std::os::fd::{AsFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

pub(super) use self::supervisor::Supervisor;
use super::{Rights, system};
use crate::support::limits::{SANDBOX_FILE_BYTES, SANDBOX_MEMORY_MIB, SANDBOX_OPEN_FILES};

/// Every thread gets a stack of this size, and all of them count as memory.
const USUAL_STACK_BYTES: u64 = 8 << 20;
/// The first descriptor after the standard streams.
const FIRST_OTHER_FILE: RawFd = 3;

/// Makes the process of `command` restrict itself before it runs its program.
pub(super) fn confine(
    command: &mut Command,
    rights: Rights,
    memory_mib: u64,
) -> io::Result<Supervisor> {
    let ruleset = ruleset(&rights).map_err(|error| match error {
        RulesetError::HandleAccesses(_) => io::Error::other("its kernel does not offer Landlock"),
        other => io::Error::other(other),
    })?;
    let (our_end, child_end) = UnixStream::pair()?;
    restrict_before_exec(command, ruleset, memory_mib << 20, child_end);
    Supervisor::start(our_end, rights.writable, memory_mib)
}

/// Runs a confined shell that does nothing. A container may forbid what the kernel offers.
pub(super) fn try_out() -> io::Result<()> {
    members::check_proc()?;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", ":"]).env_clear().current_dir("/").process_group(0);
    shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let _supervisor = confine(&mut shell, Rights::default(), SANDBOX_MEMORY_MIB)?;
    match shell.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("a confined shell ended ({status})"))),
        Err(error) => Err(io::Error::other(format!("Landlock or seccomp is refused: {error}"))),
    }
}

fn ruleset(rights: &Rights) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(ABI::V2);
    let write = AccessFs::from_all(ABI::V2) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        // The first version lacks only this right, and never lets a file move to another folder.
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::Refer)?
        .create()?
        .add_rules(path_beneath_rules(system::system_folders(), read))?
        .add_rules(path_beneath_rules(&rights.readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rules(path_beneath_rules(&rights.writable, write))
}

#[expect(unsafe_code, reason = "only the child can restrict itself, between fork and exec")]
fn restrict_before_exec(
    command: &mut Command,
    ruleset: RulesetCreated,
    memory_bytes: u64,
    supervisor: UnixStream,
) {
    let filters = calls::filters();
    let mut ruleset = Some(ruleset);
    let checked = |result| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) };
    // SAFETY: The closure runs in the child of a process with threads, so it must neither allocate
    // nor take a lock. All that it uses was prepared above, and it only makes system calls.
    // `close_range` closes nothing before exec. `seccomp` only reads `supervised`, which points
    // into a static, and gives a new descriptor that nothing else owns.
    unsafe {
        command.pre_exec(move || {
            limit_resources(memory_bytes)?;
            // The runner may have inherited open files, which Landlock would not look at.
            checked(libc::syscall(
                libc::SYS_close_range,
                FIRST_OTHER_FILE,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            ))?;
            let ruleset = ruleset.take().ok_or(io::ErrorKind::InvalidInput)?;
            ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
            drop_capabilities()?;
            let supervised = libc::sock_fprog {
                len: filters.supervised.len() as u16,
                filter: filters.supervised.as_ptr().cast_mut().cast(),
            };
            let listener = checked(libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
                &raw const supervised,
            ))?;
            let listener = OwnedFd::from_raw_fd(listener as RawFd);
            listener::hand_over(listener.as_fd(), &supervisor)?;
            drop(listener);
            // Until exec the child has all our files open, which may leave no number below this limit.
            lower(Resource::Nofile, SANDBOX_OPEN_FILES, SANDBOX_OPEN_FILES)?;
            seccompiler::apply_filter(&filters.known).map_err(|_| io::Error::last_os_error())
        });
    }
}

fn limit_resources(memory_bytes: u64) -> io::Result<()> {
    // If the machine runs out of memory all the same, the kernel is to kill a bot first.
    if let Ok(score) = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty())
    {
        let _ = rustix::io::write(score, b"1000");
    }
    lower(Resource::Data, memory_bytes, memory_bytes)?;
    lower(Resource::Stack, USUAL_STACK_BYTES, memory_bytes)?;
    lower(Resource::Fsize, SANDBOX_FILE_BYTES, SANDBOX_FILE_BYTES)?;
    lower(Resource::Core, 0, 0)?;
    lower(Resource::Nice, 0, 0)
}

fn lower(resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let hard = getrlimit(resource).maximum.map_or(hard, |ours| ours.min(hard));
    let limit = Rlimit { current: Some(soft.min(hard)), maximum: Some(hard) };
    Ok(setrlimit(resource, limit)?)
}

/// Landlock has set `no_new_privs`, so not even root gets them back by running a program.
fn drop_capabilities() -> io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    Ok(set_capabilities(None, sets)?)
}
