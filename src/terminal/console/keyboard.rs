//! The lines that a person types on the console.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use super::POLL_INTERVAL;
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Lines};

/// Standard input, read on a thread so that a signal is seen while nobody types.
pub(super) struct Keyboard {
    /// Opened at the first question: a game between computers leaves the input alone.
    lines: Option<Receiver<Result<String, InputError>>>,
    stop: CancelToken,
}

impl Keyboard {
    pub(super) fn new(stop: &CancelToken) -> Self {
        Self { lines: None, stop: stop.clone() }
    }

    /// The next line, unless the input ends or a signal comes first.
    pub(super) fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        let lines = match &mut self.lines {
            Some(lines) => lines,
            closed => closed.insert(read_in_background()?),
        };
        while !self.stop.is_cancelled() {
            match lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return Ok(Some(line?)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }
}

fn read_in_background() -> io::Result<Receiver<Result<String, InputError>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        let mut lines = standard_input();
        while let Some(line) = lines.next_line().transpose() {
            let is_broken = line.is_err();
            if sender.send(line.map(String::from)).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(receiver)
}

fn standard_input() -> Lines {
    // Looking for a byte-order mark waits for three bytes, and a first line may be shorter.
    // Text that plainly has no mark is therefore given one.
    let is_short_ascii = |bytes: &[u8]| matches!(bytes, [1..0x80] | [1..0x80, 1..0x80]);
    let is_plain = io::stdin().lock().fill_buf().is_ok_and(is_short_ascii);
    let mark = if is_plain { "\u{feff}" } else { "" };
    Lines::new("standard input", mark.as_bytes().chain(io::stdin()))
}
