//! The descriptor through which seccomp puts a bot's calls to the supervisor.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use libc::{c_long, seccomp_data, seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, getpid};

use super::members::kill_group;

const ROOM_FOR_ONE_FILE: usize = rustix::cmsg_space!(ScmRights(1));

pub(super) struct Listener {
    descriptor: OwnedFd,
    /// The process that installed the filter.
    pub(super) leader: Pid,
}

/// A system call that waits for its answer.
pub(super) struct Call {
    id: u64,
    pub(super) thread: Pid,
    pub(super) number: c_long,
    pub(super) arguments: [u64; 6],
}

pub(super) enum Answer {
    /// The kernel makes the call. This is sound only where its arguments are plain numbers, since
    /// the bot can change what a pointer leads to.
    Proceed,
    /// The supervisor has done what was asked.
    Done,
    Fail(Errno),
}

pub(super) enum Event {
    Call(Call),
    Nothing,
    /// No process has the filter any more.
    Closed,
}

enum Exchange<'a> {
    Receive(&'a mut seccomp_notif),
    Send(&'a mut seccomp_notif_resp),
}

/// Sends the `listener` and the caller's process id. It allocates nothing.
pub(super) fn hand_over(listener: BorrowedFd, supervisor: &UnixStream) -> io::Result<()> {
    let mut room = [MaybeUninit::uninit(); ROOM_FOR_ONE_FILE];
    let mut control = SendAncillaryBuffer::new(&mut room);
    let files = [listener];
    control.push(SendAncillaryMessage::ScmRights(&files));
    let leader = getpid().as_raw_pid().to_ne_bytes();
    sendmsg(supervisor, &[IoSlice::new(&leader)], &mut control, SendFlags::NOSIGNAL)?;
    Ok(())
}

impl Listener {
    /// Waits for [`hand_over`]. There is none if the child failed before that.
    pub(super) fn take_over(child: UnixStream) -> Option<Self> {
        let mut room = [MaybeUninit::uninit(); ROOM_FOR_ONE_FILE];
        let mut control = RecvAncillaryBuffer::new(&mut room);
        let mut leader = [0; size_of::<i32>()];
        let mut data = [IoSliceMut::new(&mut leader)];
        retry_on_intr(|| recvmsg(&child, &mut data, &mut control, RecvFlags::CMSG_CLOEXEC)).ok()?;
        let leader = Pid::from_raw(i32::from_ne_bytes(leader))?;
        let descriptor = control.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        let Some(descriptor) = descriptor else {
            // We have too many open files to take it, and the bot must not run unwatched.
            kill_group(leader);
            return None;
        };
        Some(Self { descriptor, leader })
    }

    pub(super) fn wait(&self, timeout: Duration) -> Event {
        let mut watched = [PollFd::new(&self.descriptor, PollFlags::IN)];
        // A failure, such as a signal, is like a wait in which nothing came.
        let _ = poll(&mut watched, Timespec::try_from(timeout).ok().as_ref());
        let events = watched[0].revents();
        if events.contains(PollFlags::IN) {
            self.receive().map_or(Event::Nothing, Event::Call)
        } else if events.contains(PollFlags::HUP) {
            Event::Closed
        } else {
            Event::Nothing
        }
    }

    /// There is none if the caller has been interrupted or killed meanwhile.
    fn receive(&self) -> Option<Call> {
        let data = seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut notice = seccomp_notif { id: 0, pid: 0, flags: 0, data };
        self.exchange(Exchange::Receive(&mut notice)).ok()?;
        Some(Call {
            id: notice.id,
            thread: Pid::from_raw(notice.pid as i32)?,
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        })
    }

    pub(super) fn answer(&self, call: &Call, answer: Answer) {
        let mut response = seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match answer {
            Answer::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Done => {}
            Answer::Fail(error) => response.error = -error.raw_os_error(),
        }
        // A failure means that the caller no longer waits.
        let _ = retry_on_intr(|| self.exchange(Exchange::Send(&mut response)));
    }

    #[expect(unsafe_code, reason = "only a C library wraps these two requests")]
    fn exchange(&self, exchange: Exchange) -> Result<(), Errno> {
        let (request, structure): (_, *mut libc::c_void) = match exchange {
            Exchange::Receive(notice) => {
                (libc::SECCOMP_IOCTL_NOTIF_RECV, (&raw mut *notice).cast())
            }
            Exchange::Send(response) => {
                (libc::SECCOMP_IOCTL_NOTIF_SEND, (&raw mut *response).cast())
            }
        };
        // SAFETY: Each request is paired above with the one structure that it reads or writes,
        // and that is borrowed for the whole call.
        if unsafe { libc::ioctl(self.descriptor.as_raw_fd(), request, structure) } < 0 {
            return Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO));
        }
        Ok(())
    }
}
