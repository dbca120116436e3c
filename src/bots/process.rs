//! A bot's process. The thread that plays the game does all of its reading and writing, and
//! never blocks on it but in `poll`, with a deadline.

mod exit;
mod groups;
mod open_files;
mod timer;
mod watchdog;

use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, mem, thread};

use arrayvec::ArrayVec;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, read, write};

pub(crate) use self::groups::kill_all_before_exit;
use self::groups::{LeaderState, ProcessGroup};
pub(crate) use self::open_files::{max_games_at_once, raise_open_file_limit};
pub(super) use self::open_files::{may_keep_per_worker, may_keep_spare};
use self::timer::AnswerTimer;
use super::affinity::{self, Placement};
use super::fault::{Awaited, BotFault};
use super::protocol::{Protocol, QuitRequest};
use super::sandbox::Confinement;
use super::traffic::{Channel, Traffic};
use crate::support::cancel::CancelToken;
use crate::support::limits::{BOT_ANSWER_BYTES, BOT_LINE_BYTES};
use crate::support::stopwatch::SLICE;

/// All that a pipe holds, on most systems.
const CHUNK_BYTES: usize = 64 << 10;

/// What a bot is taken to hold, on a system that does not tell.
const USUAL_MEMORY: u64 = 16 << 20;

/// What ends a wait for the process early.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interest {
    Output,
    /// Also room in its input, for the rest of a request.
    OutputOrRoom,
}

/// Which of a process's outputs can be read.
struct Readable {
    stdout: bool,
    stderr: bool,
}

pub(super) struct Process {
    group: ProcessGroup,
    /// It comes after the group, so that it is dropped when nothing runs in it any more.
    confinement: Option<Confinement>,
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    /// `None` once the bot has closed it.
    stderr: Option<ChildStderr>,
    quit: QuitRequest,
    /// Ends every wait for the process.
    cancel: CancelToken,
    /// Whether the latest wait found it stopped by a signal.
    is_stopped: bool,
    last_answer_time: Duration,
    chunk: Box<[u8]>,
    /// Output that has not been handed on as lines yet.
    unread: Vec<u8>,
    traffic: Traffic,
    placement: Placement,
}

impl Process {
    pub(super) fn spawn(
        mut command: Command,
        confinement: Option<Confinement>,
        protocol: Protocol,
        quit_timeout: Duration,
        traffic: Traffic,
        cancel: &CancelToken,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        affinity::leave_core();
        let mut group = ProcessGroup::spawn(&mut command)?;
        let stdin = group.leader.stdin.take().expect("it was piped");
        let stdout = group.leader.stdout.take().expect("it was piped");
        let stderr = group.leader.stderr.take().expect("it was piped");
        ioctl_fionbio(&stdin, true)?;
        ioctl_fionbio(&stdout, true)?;
        ioctl_fionbio(&stderr, true)?;
        Ok(Self {
            placement: Placement::new(group.leader.id(), protocol.threads_of_plain_program()),
            group,
            confinement,
            stdin: Some(stdin),
            stdout,
            stderr: Some(stderr),
            quit: QuitRequest::new(protocol, quit_timeout),
            cancel: cancel.clone(),
            is_stopped: false,
            last_answer_time: Duration::ZERO,
            chunk: vec![0; CHUNK_BYTES].into(),
            unread: Vec::new(),
            traffic,
        })
    }

    pub(super) fn set_cancel_token(&mut self, cancel: &CancelToken) {
        self.cancel.clone_from(cancel);
    }

    pub(super) fn traffic(&mut self) -> &mut Traffic {
        &mut self.traffic
    }

    /// Ends a game's log, with what the process has written to standard error by now.
    pub(super) fn close_log(&mut self) {
        self.keep_stderr();
        self.traffic.set_log(None);
    }

    /// Forgets all that the process has written by now.
    pub(super) fn forget_output(&mut self) {
        self.keep_stderr();
        self.traffic.forget_output();
    }

    /// Hands each line that comes within `wait` to `hear`, without asking for any.
    pub(super) fn listen(
        &mut self,
        wait: Duration,
        hear: &mut dyn FnMut(&str),
    ) -> Result<(), BotFault> {
        let deadline = Instant::now() + wait;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            self.receive(left, Interest::Output)?;
            self.pass_lines(&mut |line| {
                hear(line);
                false
            })?;
        }
        Ok(())
    }

    /// How long the latest exchange took, without its pauses.
    pub(super) fn last_answer_time(&self) -> Duration {
        self.last_answer_time
    }

    /// Sends `request`, then hands each line of output, trimmed, to `is_last` until it says so.
    pub(super) fn exchange(
        &mut self,
        request: &str,
        awaited: Awaited,
        timeout: Duration,
        is_last: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(), BotFault> {
        self.placement.prepare();
        let mut timer = AnswerTimer::start(Instant::now());
        let mut unsent = request.as_bytes();
        self.traffic.add(Channel::Input, unsent);
        self.send(&mut unsent)?;
        // A quick bot on this core then writes its whole answer, instead of waking us line by line.
        thread::yield_now();
        let mut received = self.read_output()?;
        let mut is_answered = false;
        let mut is_overdue = false;
        loop {
            self.send(&mut unsent)?;
            is_answered = is_answered || self.pass_lines(is_last)?;
            let used = timer.lap(Instant::now(), mem::take(&mut self.is_stopped));
            if is_answered && unsent.is_empty() {
                self.last_answer_time = used;
                self.placement.count_answer(used);
                return Ok(());
            }
            if self.cancel.is_cancelled() {
                return Err(BotFault::Closed);
            }
            if received > BOT_ANSWER_BYTES {
                return Err(BotFault::Flood);
            }
            if is_overdue {
                return Err(BotFault::Timeout { awaited, timeout });
            }
            self.placement.follow(used);
            // There is one more look after the deadline, in case it was we who were held up.
            let left = timeout.saturating_sub(used);
            is_overdue = left.is_zero();
            let interest =
                if unsent.is_empty() { Interest::Output } else { Interest::OutputOrRoom };
            received += self.receive(left.min(SLICE).min(self.placement.patience()), interest)?;
        }
    }

    /// Writes as much of `unsent` as the pipe takes.
    fn send(&mut self, unsent: &mut &[u8]) -> Result<(), BotFault> {
        if let Some(stdin) = &self.stdin
            && !unsent.is_empty()
        {
            match write(stdin, unsent) {
                Ok(count) => *unsent = &unsent[count..],
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(_) => return Err(BotFault::Closed),
            }
        }
        Ok(())
    }

    /// Hands whole lines of output to `is_last` until it says so, and gives whether it did.
    fn pass_lines(&mut self, is_last: &mut dyn FnMut(&str) -> bool) -> Result<bool, BotFault> {
        let mut passed_bytes = 0;
        let mut is_answered = false;
        for end in memchr::memchr2_iter(b'\n', b'\r', &self.unread) {
            let line = self.unread[passed_bytes..end].trim_ascii();
            passed_bytes = end + 1;
            is_answered = match str::from_utf8(line) {
                Ok(line) => is_last(line),
                Err(_) => is_last(&String::from_utf8_lossy(line)),
            };
            if is_answered {
                break;
            }
        }
        self.unread.drain(..passed_bytes);
        if self.unread.len() > BOT_LINE_BYTES {
            return Err(BotFault::LongLine);
        }
        Ok(is_answered)
    }

    /// Waits for at most `wait`, reads what has come, and gives how many bytes of output that was.
    fn receive(&mut self, wait: Duration, interest: Interest) -> Result<usize, BotFault> {
        let readable = self.poll_pipes(wait, interest);
        if readable.stderr {
            self.keep_stderr();
        }
        // A child of the bot may hold its pipes open after it has died. The state is asked before
        // the read, so that a last answer is not lost.
        let state = if readable.stdout { LeaderState::Running } else { self.group.leader_state() };
        self.is_stopped = state == LeaderState::Stopped;
        let received = self.read_output()?;
        if state == LeaderState::Exited && received == 0 {
            return Err(BotFault::Closed);
        }
        Ok(received)
    }

    fn poll_pipes(&self, wait: Duration, interest: Interest) -> Readable {
        let mut watched = ArrayVec::<PollFd, 3>::new();
        watched.push(PollFd::new(&self.stdout, PollFlags::IN));
        if let Some(stderr) = &self.stderr {
            watched.push(PollFd::new(stderr, PollFlags::IN));
        }
        if let Some(stdin) = &self.stdin
            && interest == Interest::OutputOrRoom
        {
            watched.push(PollFd::new(stdin, PollFlags::OUT));
        }
        // A failure, such as a signal, is like a wait in which nothing came.
        let _ = poll(&mut watched, Timespec::try_from(wait).ok().as_ref());
        let is_ready = |place: usize| !watched[place].revents().is_empty();
        Readable { stdout: is_ready(0), stderr: self.stderr.is_some() && is_ready(1) }
    }

    fn read_output(&mut self) -> Result<usize, BotFault> {
        match read(&self.stdout, &mut self.chunk[..]) {
            Ok(count @ 1..) => {
                self.unread.extend_from_slice(&self.chunk[..count]);
                self.traffic.add(Channel::Output, &self.chunk[..count]);
                Ok(count)
            }
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            _ => Err(BotFault::Closed),
        }
    }

    fn keep_stderr(&mut self) {
        let Some(stderr) = &self.stderr else { return };
        match read(stderr, &mut self.chunk[..]) {
            Ok(count @ 1..) => self.traffic.add(Channel::Error, &self.chunk[..count]),
            Err(Errno::AGAIN | Errno::INTR) => {}
            _ => self.stderr = None,
        }
    }

    /// The bytes that it holds and shares with no other process, as far as the system tells.
    pub(super) fn own_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.group.leader.id()));
        let kibibytes = |status: String| {
            let figure = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
            figure.split_whitespace().next()?.parse::<u64>().ok()
        };
        status.ok().and_then(kibibytes).map_or(USUAL_MEMORY, |kibibytes| kibibytes << 10)
    }
}

/// Whether `error` says that the machine, and not the program, is why a process did not start.
pub(super) fn is_lack_of_room(error: &io::Error) -> bool {
    let shortages = [Errno::AGAIN, Errno::MFILE, Errno::NFILE, Errno::NOMEM, Errno::NOSPC];
    Errno::from_io_error(error).is_some_and(|number| shortages.contains(&number))
}

pub(super) fn is_executable(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}
