//! The protocols that outside bots speak.

#[cfg(unix)]
use std::time::Duration;

/// How a bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    /// Our own, with one JSON object a line.
    Json,
}

impl Protocol {
    pub(super) fn from_prefix(prefix: &str) -> Option<Self> {
        match prefix {
            "uci" => Some(Self::Uci),
            "cmd" => Some(Self::Json),
            _ => None,
        }
    }

    /// The threads of a program that thinks on just one. An engine needs another, to listen meanwhile.
    #[cfg(unix)]
    pub(super) fn threads_of_plain_program(self) -> usize {
        match self {
            Self::Uci => 2,
            Self::Json => 1,
        }
    }
}

/// How a process is asked to exit, besides by the end of its input.
#[cfg(unix)]
pub(super) struct QuitRequest {
    pub(super) command: &'static str,
    pub(super) timeout: Duration,
}

#[cfg(unix)]
impl QuitRequest {
    pub(super) fn new(protocol: Protocol, timeout: Duration) -> Self {
        let command = match protocol {
            Protocol::Uci => "quit\n",
            Protocol::Json => "",
        };
        Self { command, timeout }
    }
}
