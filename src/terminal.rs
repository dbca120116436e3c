//! People playing and watching: the line console and the full screen, each written once for
//! every game.

mod command;
pub(crate) mod console;
mod frames;
mod interactive;
pub(crate) mod screen;
mod stream;
mod tiles;

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use self::frames::PipedFrames;
pub(crate) use self::interactive::{ActionFiles, ComputerPlayer, InteractiveGame, SeatedPlayer};
pub(crate) use self::stream::Stream;
pub(crate) use self::tiles::Tiles;

/// Prints a line on standard error. If that is closed or full, there is nobody to tell.
pub(crate) fn notice(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
