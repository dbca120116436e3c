//! The file in which a replay's games are kept.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::record::Header;
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::write_guard::OutputFile;

/// A record that is being written.
pub(super) struct RecordFile {
    path: PathBuf,
    file: OutputFile,
}

impl RecordFile {
    /// Creates the file, which the caller has claimed, and its folder, and writes the header.
    pub(super) fn create(path: &Path, header: &Header) -> io::Result<Self> {
        let file =
            OutputFile::create(path, &header.line()).map_err(|error| unwritable(path, error))?;
        Ok(Self { path: path.into(), file })
    }

    pub(super) fn append(&self, lines: &str) -> io::Result<()> {
        if lines.len() > RECORD_LINE_BYTES
            && lines.lines().any(|line| line.len() > RECORD_LINE_BYTES)
        {
            let cause = format!(
                "a game needs more than the {} MiB that a line may have",
                RECORD_LINE_BYTES >> 20
            );
            return Err(unwritable(&self.path, cause));
        }
        self.file.append(lines).map_err(|error| unwritable(&self.path, error))
    }
}

fn unwritable(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("cannot write the record {}: {cause}", path.display()))
}
