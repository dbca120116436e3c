//! People playing and watching: the line console and the full screen, each written once for
//! every game.

mod command;
pub(crate) mod console;
pub(crate) mod diagram;
mod figures;
mod frames;
mod game_cursor;
mod interactive;
mod picture;
pub(crate) mod screen;
mod stream;
mod tiles;

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use frames::PipedFrames;
pub(crate) use game_cursor::GameCursor;
pub(crate) use interactive::{ActionFiles, ComputerPlayer, InteractiveGame, SeatedPlayer};
pub(crate) use stream::Stream;
pub(crate) use tiles::Tiles;

/// Prints a line on standard error. If that is closed or full, there is nobody to tell.
pub(crate) fn notice(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
