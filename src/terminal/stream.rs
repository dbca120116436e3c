//! The standard streams, and what the terminal behind each can show.

use std::env;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// The one decision on colour. It heeds `NO_COLOR`, `CLICOLOR`, `CLICOLOR_FORCE` and `TERM`.
    pub(crate) fn wants_colour(self) -> bool {
        let choice = match self {
            Self::Stdout => AutoStream::choice(&io::stdout()),
            Self::Stderr => AutoStream::choice(&io::stderr()),
        };
        choice != ColorChoice::Never
    }

    /// Whether it is a terminal on which the cursor can be moved.
    pub(crate) fn can_redraw(self) -> bool {
        self.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// How many columns its window has, if it is a terminal.
    pub(crate) fn width(self) -> Option<usize> {
        if !self.is_terminal() {
            return None;
        }
        let (width, _) = crossterm::terminal::size().ok()?;
        (width > 0).then_some(width.into())
    }

    fn is_terminal(self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
        }
    }

    pub(super) fn send(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => {
                io::stdout().write_all(bytes)?;
                io::stdout().flush()
            }
            Self::Stderr => io::stderr().write_all(bytes),
        }
    }
}
