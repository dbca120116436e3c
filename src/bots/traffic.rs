//! What has passed between the runner and one process: the latest of it, and the log.

#![cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]

use super::secrets::Secrets;
use crate::matches::{GameLog, LastOutput};
use crate::support::limits::BOT_LINE_BYTES;

/// How much is kept of the end of a stream, and of a request.
const KEPT_BYTES: usize = 4 << 10;

#[derive(Clone, Copy)]
pub(super) enum Channel {
    Input,
    Output,
    Error,
}

impl Channel {
    const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Error];

    fn sign(self) -> char {
        match self {
            Self::Input => '<',
            Self::Output => '>',
            Self::Error => '!',
        }
    }
}

enum LogTarget {
    /// The lines before the process's first game, which go into that game's log.
    Backlog(String),
    Game(GameLog),
    None,
}

pub(super) struct Traffic {
    name: String,
    secrets: Secrets,
    /// The end of what each channel has carried. The input's holds only the latest request.
    ends: [Vec<u8>; 3],
    /// How many bytes of output have followed that request.
    answer_bytes: usize,
    /// What follows each channel's last line break, for the log.
    open_lines: [Vec<u8>; 3],
    target: LogTarget,
}

impl Traffic {
    pub(super) fn new(name: &str, secrets: &Secrets) -> Self {
        Self {
            name: name.into(),
            secrets: secrets.clone(),
            ends: Default::default(),
            answer_bytes: 0,
            open_lines: Default::default(),
            target: LogTarget::Backlog(String::new()),
        }
    }

    pub(super) fn set_log(&mut self, log: Option<&GameLog>) {
        if let (LogTarget::Backlog(lines), Some(log)) = (&self.target, log) {
            log.append(lines);
        }
        self.target = log.cloned().map_or(LogTarget::None, LogTarget::Game);
    }

    /// Forgets what the process has written, so that the account of a forfeit has one game alone.
    pub(super) fn forget_output(&mut self) {
        self.ends[Channel::Output as usize].clear();
        self.ends[Channel::Error as usize].clear();
    }

    pub(super) fn add(&mut self, channel: Channel, bytes: &[u8]) {
        let kept = KEPT_BYTES + self.secrets.longest();
        let end = &mut self.ends[channel as usize];
        match channel {
            Channel::Input => {
                end.clear();
                self.answer_bytes = 0;
            }
            Channel::Output => self.answer_bytes += bytes.len(),
            Channel::Error => {}
        }
        // Cutting only now and then keeps this cheap.
        if end.len() > 2 * kept {
            end.drain(..end.len() - kept);
        }
        end.extend_from_slice(last(bytes, kept));
        if !matches!(self.target, LogTarget::None) {
            self.log(channel, bytes);
        }
    }

    /// Logs the lines that `bytes` complete. A line that is too long is logged in pieces.
    fn log(&mut self, channel: Channel, bytes: &[u8]) {
        let open = &mut self.open_lines[channel as usize];
        open.extend_from_slice(bytes);
        let length = match memchr::memrchr(b'\n', open) {
            Some(last_break) => last_break + 1,
            None if open.len() > BOT_LINE_BYTES => open.len(),
            None => return,
        };
        self.log_lines(channel, length);
    }

    /// Moves the first `length` bytes of the channel's open line into the log.
    fn log_lines(&mut self, channel: Channel, length: usize) {
        let bytes: Vec<u8> = self.open_lines[channel as usize].drain(..length).collect();
        let text = String::from_utf8_lossy(&bytes);
        let line = |text| GameLog::line(format_args!("{} {} {text}", self.name, channel.sign()));
        let lines: String = self.secrets.mask(&text).lines().map(line).collect();
        match &mut self.target {
            LogTarget::Backlog(backlog) if backlog.len() < BOT_LINE_BYTES => {
                backlog.push_str(&lines)
            }
            LogTarget::Game(log) => log.append(&lines),
            _ => {}
        }
    }

    /// For a process that has ended. Its unfinished lines go into the log as well.
    pub(super) fn finish(&mut self) -> LastOutput {
        for channel in Channel::ALL {
            self.log_lines(channel, self.open_lines[channel as usize].len());
        }
        let [input, output, error] = &self.ends;
        LastOutput {
            sent: self.masked_end(input),
            received: self.masked_end(last(output, self.answer_bytes)),
            stdout: self.masked_end(output),
            stderr: self.masked_end(error),
        }
    }

    fn masked_end(&self, bytes: &[u8]) -> String {
        let mut start = bytes.len().saturating_sub(KEPT_BYTES);
        let masked_from = |start: usize| {
            self.secrets.mask(&String::from_utf8_lossy(&bytes[start..])).into_owned()
        };
        // A cut through a secret would leave its end unmasked.
        let whole = masked_from(0);
        while start < bytes.len() && !whole.ends_with(&masked_from(start)) {
            start += 1;
        }
        masked_from(start)
    }
}

fn last(bytes: &[u8], count: usize) -> &[u8] {
    &bytes[bytes.len().saturating_sub(count)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_secret_is_left_where_the_output_is_cut() {
        for filler in KEPT_BYTES - 12..=KEPT_BYTES {
            let mut traffic = Traffic::new("bot", &Secrets::new(["SECRET-VALUE"]));
            let written = "x".repeat(9_000) + "SECRET-VALUE" + &"x".repeat(filler);
            traffic.add(Channel::Error, written.as_bytes());
            let kept = traffic.finish().stderr;
            assert!(kept.len() >= KEPT_BYTES - 12 && !kept.contains(char::is_uppercase), "{kept}");
        }
    }
}
