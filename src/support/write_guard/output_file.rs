//! A target that the guard has allowed, open for writing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use super::identity::{is_stream_name, standard_stream_at};

/// A file that no other run can write while this one has it open.
#[derive(Debug)]
pub(crate) struct OutputFile {
    file: File,
    /// Devices, pipes and the process's own streams are only ever added to.
    is_regular: bool,
}

impl OutputFile {
    /// Creates the file if need be and locks it, but leaves its content as it is.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let is_stream = is_stream_name(path);
        let file = if is_stream {
            open_stream(path)?
        } else {
            File::options().write(true).create(true).truncate(false).open(path)?
        };
        let is_regular = !is_stream && file.metadata()?.is_file();
        // Some clusters' file systems have no locks, and a run there is better than none.
        if is_regular && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::other("it is in use by another run"));
        }
        Ok(Self { file, is_regular })
    }

    /// Makes the file's folder if need be, opens the file, and puts `text` in it.
    pub(crate) fn create(path: &Path, text: &str) -> io::Result<Self> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        Self::open(path)?.replace(text)
    }

    /// Puts `text` in place of what the file held when it was opened.
    pub(crate) fn replace(self, text: &str) -> io::Result<Self> {
        if self.is_regular {
            self.file.set_len(0)?;
        }
        self.append(text)?;
        Ok(self)
    }

    /// Adds to what [`replace`](Self::replace) wrote.
    pub(crate) fn append(&self, text: &str) -> io::Result<()> {
        (&self.file).write_all(text.as_bytes())
    }

    /// Opens, replaces and closes a file.
    pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
        Self::open(path)?.replace(text)?;
        Ok(())
    }
}

/// Opens a path such as `/dev/stdout`.
fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew, a redirected stream would have a position of its own, and garble the file.
    match standard_stream_at(path) {
        Some(stream) => Ok(stream),
        None => File::options().append(true).create(true).open(path),
    }
}
