//! A file that gets its name only when it is whole.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use crate::tournament::error::TournamentError;

/// What follows the name of a file until it is published.
pub(crate) const DRAFT_EXTENSION: &str = "partial";

/// A file that is being written, under another name until it is published. A draft that is
/// dropped is removed.
pub(crate) struct DraftFile {
    file: File,
    path: PathBuf,
    draft: Option<PathBuf>,
}

impl DraftFile {
    pub(crate) fn new(path: PathBuf, beginning: &str) -> Result<Self, TournamentError> {
        let draft = path.with_added_extension(DRAFT_EXTENSION);
        let file = File::create(&draft).map_err(TournamentError::cannot("write", &path))?;
        let mut output = Self { file, path, draft: Some(draft) };
        output.write(beginning)?;
        Ok(output)
    }

    /// Goes on with a file after its first `length` bytes.
    pub(crate) fn continued(path: PathBuf, length: u64) -> Result<Self, TournamentError> {
        let file = File::options().append(true).open(&path).and_then(|file| {
            // Windows cannot cut a file through a handle that only appends.
            File::options().write(true).open(&path)?.set_len(length).map(|()| file)
        });
        let file = file.map_err(TournamentError::cannot("write", &path))?;
        Ok(Self { file, path, draft: None })
    }

    /// Nothing is buffered: what a batch has written survives a kill.
    pub(crate) fn write(&mut self, text: &str) -> Result<(), TournamentError> {
        self.file.write_all(text.as_bytes()).map_err(TournamentError::cannot("write", &self.path))
    }

    pub(crate) fn is_published(&self) -> bool {
        self.draft.is_none()
    }

    /// Waits until what was written has reached the disk.
    pub(crate) fn sync(&self) -> Result<(), TournamentError> {
        self.file.sync_data().map_err(TournamentError::cannot("write", &self.path))
    }

    pub(crate) fn publish(&mut self) -> Result<(), TournamentError> {
        if let Some(draft) = &self.draft {
            fs::rename(draft, &self.path).map_err(TournamentError::cannot("write", &self.path))?;
        }
        self.draft = None;
        Ok(())
    }
}

impl Drop for DraftFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            // One that stays is overwritten by the next run.
            let _ = fs::remove_file(draft);
        }
    }
}
