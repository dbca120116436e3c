//! The protocols that outside bots speak.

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
}

/// How a process is asked to exit, besides by the end of its input.
#[cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]
pub(super) struct QuitRequest {
    pub(super) command: &'static str,
    pub(super) timeout: Duration,
}

impl QuitRequest {
    pub(super) fn new(protocol: Protocol, timeout: Duration) -> Self {
        let command = match protocol {
            Protocol::Uci => "quit\n",
            Protocol::Json => "",
        };
        Self { command, timeout }
    }
}
