//! The system calls that a confined bot may make.
//!
//! A call that is not listed here fails as if the kernel did not have it, and runtimes fall back on
//! older ones. So io_uring, ptrace, pidfds, System V IPC, namespaces, keys, extended attributes and
//! whatever later kernels add are all out of reach without being named.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Calls that concern only the bot itself, or files that Landlock guards.
#[rustfmt::skip]
const FREE: &[c_long] = &[
    // Open files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_write, SYS_writev, SYS_pwrite64,
    SYS_pwritev, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_fstat,
    SYS_fstatfs, SYS_getdents64, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_sendfile,
    SYS_copy_file_range,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat,
    // Pipes, pairs of sockets, and waiting for them.
    SYS_pipe2, SYS_sendto, SYS_sendmsg, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_epoll_pwait2, SYS_eventfd2, SYS_signalfd4,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
    SYS_set_tid_address, SYS_set_robust_list, SYS_sched_yield, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max, SYS_prctl, SYS_restart_syscall,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_getoverrun, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime,
    // Facts about itself and the machine. Without capabilities, it can only keep the ids that it
    // has.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
    SYS_getrusage, SYS_getcpu, SYS_getrandom, SYS_sysinfo, SYS_uname,
];

/// Older forms of the same.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const FREE_OLDER: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_creat, SYS_dup2, SYS_epoll_create, SYS_epoll_wait,
    SYS_eventfd, SYS_getdents, SYS_getpgrp, SYS_getrlimit, SYS_link, SYS_lstat, SYS_mkdir, SYS_mknod,
    SYS_pause, SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_renameat, SYS_rmdir, SYS_select,
    SYS_setrlimit, SYS_stat, SYS_symlink, SYS_time, SYS_unlink,
];
/// AArch64 has only `renameat`, for which `libc` has no name there.
#[cfg(target_arch = "aarch64")]
const FREE_OLDER: &[c_long] = &[38];

/// Calls that start a process or a thread.
pub(super) const STARTING: &[c_long] = &[
    SYS_clone,
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
    #[cfg(target_arch = "x86_64")]
    SYS_vfork,
];

/// Calls whose first argument is a process or a thread. With 0 there, they mean the caller.
#[rustfmt::skip]
pub(super) const AIMED: &[c_long] = &[
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64,
    SYS_sched_getaffinity, SYS_sched_setaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_getpgid, SYS_getsid,
];

/// Calls that change a file's mode or times, which Landlock does not look at.
pub(super) const CHANGING_ATTRIBUTES: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Calls that the supervisor always refuses, so that the bot is told "not permitted".
const REFUSED: &[c_long] = &[SYS_socket, SYS_setsid, SYS_setpgid, SYS_truncate];

/// The calls that open a file, each with the place of its flags.
const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// `F_SETOWN` would have signals sent to others, and `F_SETLEASE` hold up their files.
#[rustfmt::skip]
const FCNTL_COMMANDS: &[c_int] = &[
    F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW,
    F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ,
];
const IOCTL_REQUESTS: &[Ioctl] = &[TCGETS, TIOCGWINSZ, FIONBIO, FIONREAD, FIOCLEX, FIONCLEX];

const FORBIDDEN_CLONE_FLAGS: c_int = CLONE_NEWCGROUP
    | CLONE_NEWIPC
    | CLONE_NEWNET
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWUSER
    | CLONE_NEWUTS
    | CLONE_PARENT;
/// The bits of a socket's type that are not flags.
const SOCKET_KIND: c_int = 0xf;
/// The two bits that tell a shared mapping from a private one.
const MAPPING_KIND: c_int = MAP_SHARED | MAP_PRIVATE;

/// For each call, the rules of which one must hold. Without any, the call always matches.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub(super) struct Filters {
    /// Fails every call that is not listed.
    pub(super) known: BpfProgram,
    /// Puts some of the rest to the supervisor.
    pub(super) supervised: BpfProgram,
}

pub(super) fn filters() -> &'static Filters {
    static FILTERS: LazyLock<Filters> = LazyLock::new(|| {
        // The compiler has no action for a supervisor, so another stands in and is then replaced.
        let mut supervised = compile(supervised(), SeccompAction::Trace(0), SeccompAction::Allow);
        for instruction in &mut supervised {
            if u32::from(instruction.code) == BPF_RET && instruction.k == SECCOMP_RET_TRACE {
                instruction.k = SECCOMP_RET_USER_NOTIF;
            }
        }
        let known = compile(known(), SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32));
        Filters { known, supervised }
    });
    &FILTERS
}

fn known() -> Rules {
    let mut rules = always(&[FREE, FREE_OLDER, STARTING, AIMED, CHANGING_ATTRIBUTES, REFUSED]);
    for &(call, flags) in OPENING {
        // Landlock's first versions let a file be emptied as it is opened for reading. The fourth
        // access mode, which is neither reading nor writing, opens any file at all.
        let for_reading = rule([masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY)]);
        let for_writing = rule([masked(flags, O_ACCMODE, O_WRONLY)]);
        let for_both = rule([masked(flags, O_ACCMODE, O_RDWR)]);
        rules.insert(call, vec![for_reading, for_writing, for_both]);
    }
    // A pair of datagram sockets could still send to any address.
    let pair = |kind| rule([equal(0, AF_UNIX), masked(1, SOCKET_KIND, kind)]);
    rules.insert(SYS_socketpair, vec![pair(SOCK_STREAM), pair(SOCK_SEQPACKET)]);
    // Shared memory without a file can be filled and then hidden from every count.
    let private = rule([masked(3, MAPPING_KIND, MAP_PRIVATE)]);
    let of_a_file = rule([masked(3, MAP_ANONYMOUS, 0)]);
    rules.insert(SYS_mmap, vec![private, of_a_file]);
    rules.insert(SYS_clone, vec![rule([masked(0, FORBIDDEN_CLONE_FLAGS, 0)])]);
    let command = |&command: &c_int| rule([equal(1, command)]);
    rules.insert(SYS_fcntl, FCNTL_COMMANDS.iter().map(command).collect());
    let request = |&request: &Ioctl| rule([equal(1, request as c_int)]);
    rules.insert(SYS_ioctl, IOCTL_REQUESTS.iter().map(request).collect());
    for call in [SYS_getpriority, SYS_setpriority] {
        rules.insert(call, vec![rule([equal(0, PRIO_PROCESS as c_int), equal(1, 0)])]);
    }
    rules
}

fn supervised() -> Rules {
    let mut rules = always(&[STARTING, CHANGING_ATTRIBUTES, REFUSED]);
    for &call in AIMED {
        rules.insert(call, vec![rule([condition(0, SeccompCmpOp::Ne, 0)])]);
    }
    rules.insert(SYS_rt_sigaction, vec![rule([equal(0, SIGCHLD)])]);
    rules
}

fn always(lists: &[&[c_long]]) -> Rules {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

fn equal(argument: u8, value: c_int) -> SeccompCondition {
    condition(argument, SeccompCmpOp::Eq, value as u64)
}

fn masked(argument: u8, mask: c_int, value: c_int) -> SeccompCondition {
    condition(argument, SeccompCmpOp::MaskedEq(mask as u64), value as u64)
}

/// Only the lower half is compared, as the kernel ignores the upper half of all these arguments.
fn condition(argument: u8, comparison: SeccompCmpOp, value: u64) -> SeccompCondition {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
        .expect("a call has six arguments")
}

fn rule<const N: usize>(conditions: [SeccompCondition; N]) -> SeccompRule {
    SeccompRule::new(conditions.into()).expect("every rule has a condition")
}

fn compile(rules: Rules, matching: SeccompAction, otherwise: SeccompAction) -> BpfProgram {
    let processor = std::env::consts::ARCH.try_into().expect("the module is built only for those");
    let filter = SeccompFilter::new(rules, otherwise, matching, processor);
    filter.and_then(BpfProgram::try_from).expect("the rules are fixed, and fit in a filter")
}
