//! Frames for a pipe.

use std::io::{self, Write};

use crate::races::report::status_line;
use crate::replay::{AnyFrame, AnyRenderer};

/// Writes each frame whole to standard output, under a line that names it.
pub(crate) struct PipedFrames;

impl AnyRenderer for PipedFrames {
    fn draw(&self, frame: &AnyFrame) -> io::Result<()> {
        let mut lines = vec![format!("-- game {}, frame {} --", frame.index, frame.number)];
        let status = status_line(frame.game);
        if !status.is_empty() {
            lines.push(status);
        }
        lines.extend(frame.game.board());
        if let Some(why) = &frame.last_rejection {
            lines.push(format!("Last rejection: {why}"));
        }
        lines.push(String::new());
        io::stdout().write_all(lines.join("\n").as_bytes())
    }
}
