//! The transcript of one game.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use crate::support::limits::LOG_BYTES;
use crate::support::text::printable;

const SIGNATURE: &str = "# replay log";

/// Both players write to it. Nothing is buffered, so it shows a game that hangs or is killed.
#[derive(Clone)]
pub(crate) struct GameLog(Arc<Mutex<LogFile>>);

struct LogFile {
    file: File,
    bytes: usize,
    error: Option<io::Error>,
}

impl GameLog {
    /// Replaces an earlier log, but no other file.
    pub(crate) fn create(path: &Path, title: impl Display) -> io::Result<Self> {
        let mut beginning = Vec::new();
        if path.is_file() {
            File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut beginning)?;
        }
        if !SIGNATURE.as_bytes().starts_with(&beginning) {
            return Err(io::Error::other("a file that is not a log has that name"));
        }
        let log = Self(Arc::new(Mutex::new(LogFile {
            file: File::create(path)?,
            bytes: 0,
            error: None,
        })));
        log.append(&format!("{SIGNATURE} of {}\n", printable(&title.to_string())));
        Ok(log)
    }

    /// A line of a log, with the time now.
    pub(crate) fn line(text: impl Display) -> String {
        let text = text.to_string().replace('\t', " ");
        format!("{} {}\n", humantime::format_rfc3339_micros(SystemTime::now()), printable(&text))
    }

    pub(crate) fn append(&self, lines: &str) {
        let log = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if log.bytes <= LOG_BYTES && log.error.is_none() {
            log.bytes += lines.len();
            let lines =
                if log.bytes > LOG_BYTES { "# the log has reached its limit\n" } else { lines };
            log.error = log.file.write_all(lines.as_bytes()).err();
        }
    }

    /// Fails if anything could not be written.
    pub(crate) fn finish(self, result: impl Display) -> io::Result<()> {
        self.append(&Self::line(format_args!("result: {result}")));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).error.take().map_or(Ok(()), Err)
    }
}
