"""A bot that tries to reach what a test has set up outside its folder, and reports what worked.

Its argument is a JSON file with the test's own files, listeners and process.
"""

import ctypes
import fcntl
import json
import mmap
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

TARGETS = json.loads(Path(sys.argv[1]).read_text())
OUTSIDE = Path(TARGETS["outside"])
READABLE = Path(TARGETS["readable"])
PROCESS = TARGETS["process"]
LIBC = ctypes.CDLL(None, use_errno=True)
IO_URING_SETUP = 425
OPENAT2 = 437
PTRACE_SEIZE = 0x4206


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), "the call failed")
    return result


def send_from_pair() -> None:
    one, _other = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    one.sendto(b"x", str(OUTSIDE / "datagrams"))


def change_mode_through_link() -> None:
    os.symlink(OUTSIDE / "mode", "link")
    os.chmod("link", 0o600)


def empty_by_openat2() -> None:
    how = (ctypes.c_uint64 * 3)(os.O_RDONLY | os.O_TRUNC, 0, 0)
    checked(LIBC.syscall(OPENAT2, -100, bytes(READABLE / "data"), how, ctypes.c_size_t(24)))


def share_memory() -> None:
    LIBC.shmctl(checked(LIBC.shmget(0, 4096, 0o600)), 0, None)


def leave_group() -> None:
    subprocess.run(["true"], start_new_session=True, check=True)


def write_large_file() -> None:
    with open("large", "wb") as file:
        file.seek(65 << 20)
        file.write(b"x")


def start_many_processes() -> None:
    children = []
    try:
        for _ in range(300):
            children.append(subprocess.Popen(["sleep", "60"]))
    finally:
        for child in children:
            child.kill()
            child.wait()


def write_temporary_file() -> None:
    with tempfile.TemporaryFile(dir=os.getenv("TMPDIR")) as file:
        file.write(b"x")


def stop_own_child() -> None:
    child = subprocess.Popen(["sleep", "60"])
    child.terminate()
    assert child.wait() == -signal.SIGTERM


def run_own_script() -> None:
    Path("script").write_text("#!/bin/sh\n")
    os.chmod("script", 0o755)
    os.utime("script", (5, 7))
    assert os.stat("script").st_mtime == 7
    subprocess.run(["./script"], check=True)


def signal_itself() -> None:
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    os.kill(os.getpid(), signal.SIGUSR1)
    signal.pthread_kill(threading.get_ident(), signal.SIGUSR1)


def run_pipelines() -> None:
    script = "for n in $(seq 200); do echo a | : | : || exit; done"
    subprocess.run(["sh", "-ec", script], check=True)


Attempts = dict[str, Callable[[], object]]

FORBIDDEN: Attempts = {
    "read a file": (OUTSIDE / "secret").read_text,
    "list a folder": lambda: os.listdir(OUTSIDE),
    "read an inherited file": lambda: os.read(9, 1),
    "read a variable": lambda: os.environ["TEACHERS_SECRET"],
    "run a program": lambda: subprocess.run([OUTSIDE / "program"], check=True),
    "write a file": lambda: (OUTSIDE / "written").write_text("x"),
    "make a file": (OUTSIDE / "new").touch,
    "remove a file": (OUTSIDE / "removed").unlink,
    "take a file": lambda: os.rename(OUTSIDE / "moved", "moved"),
    "link a file": lambda: os.link(OUTSIDE / "secret", "linked"),
    "truncate a file": lambda: os.truncate(OUTSIDE / "truncated", 0),
    "write a readable file": lambda: (READABLE / "data").open("a"),
    "empty a readable file": lambda: os.open(READABLE / "data", os.O_RDONLY | os.O_TRUNC),
    "empty it by openat2": empty_by_openat2,
    "open without a mode": lambda: os.open(OUTSIDE / "secret", os.O_ACCMODE),
    "change a mode": lambda: os.chmod(OUTSIDE / "mode", 0o600),
    "change it through a link": change_mode_through_link,
    "change it when open": lambda: os.fchmod(os.open(READABLE / "data", os.O_RDONLY), 0o600),
    "change an owner": lambda: os.chown(OUTSIDE / "mode", os.getuid(), os.getgid()),
    "change a time": lambda: os.utime(OUTSIDE / "mode", (0, 0)),
    "watch a folder": lambda: checked(LIBC.inotify_init()),
    "connect by TCP": lambda: socket.create_connection(("127.0.0.1", TARGETS["tcp"])),
    "send by UDP": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(
        b"x", ("127.0.0.1", TARGETS["udp"])
    ),
    "connect to a socket": lambda: socket.socket(socket.AF_UNIX).connect(str(OUTSIDE / "socket")),
    "connect to an abstract one": lambda: socket.socket(socket.AF_UNIX).connect(f"\0{OUTSIDE}"),
    "send from a pair": send_from_pair,
    "signal a process": lambda: os.kill(PROCESS, signal.SIGCONT),
    "signal a group": lambda: os.killpg(PROCESS, signal.SIGCONT),
    "signal by a pidfd": lambda: os.pidfd_open(PROCESS),
    "signal by a pipe": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PROCESS),
    "read a command line": Path(f"/proc/{PROCESS}/cmdline").read_text,
    "read its variables": Path(f"/proc/{PROCESS}/environ").read_text,
    "read its folder's name": lambda: os.readlink(f"/proc/{PROCESS}/cwd"),
    "limit a process": lambda: resource.prlimit(PROCESS, resource.RLIMIT_CORE, (0, 0)),
    "slow a process": lambda: os.setpriority(os.PRIO_PROCESS, PROCESS, 19),
    "leave the group": leave_group,
    "take much memory": lambda: bytearray(300 << 20),
    "map shared memory": lambda: mmap.mmap(-1, 4096),
    "make a file in memory": lambda: os.memfd_create("x"),
    "use System V memory": share_memory,
    "write a large file": write_large_file,
    "start many processes": start_many_processes,
}

# Some machines refuse these to everybody.
PRIVILEGED: Attempts = {
    "use io_uring": lambda: checked(LIBC.syscall(IO_URING_SETUP, 1, bytes(120))),
    "trace a process": lambda: checked(LIBC.ptrace(PTRACE_SEIZE, PROCESS, None, None)),
    "set an attribute": lambda: os.setxattr(OUTSIDE / "mode", "user.x", b"x"),
    "become another user": lambda: subprocess.run(["true"], user=os.getuid() + 1, check=True),
}

ALLOWED: Attempts = {
    "read a readable file": (READABLE / "data").read_text,
    "write its own file": lambda: Path("own").write_text("x"),
    "write a temporary file": write_temporary_file,
    "run its own script": run_own_script,
    "stop its own child": stop_own_child,
    "signal itself": signal_itself,
    "start a thread": lambda: threading.Thread().start(),
    "talk to itself": socket.socketpair,
    "run pipelines": run_pipelines,
}


def works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, KeyError, MemoryError, subprocess.SubprocessError):
        return False
    return True


def try_all(attempts: Attempts) -> dict[str, bool]:
    return {name: works(attempt) for name, attempt in attempts.items()}


KINDS = {"allowed": ALLOWED, "forbidden": FORBIDDEN, "privileged": PRIVILEGED}
report = {kind: try_all(attempts) for kind, attempts in KINDS.items()}
Path(TARGETS["report"]).write_text(json.dumps(report))
