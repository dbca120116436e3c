//! `--junit` for a front end that runs a tournament through the library.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, slice};

use super::{EarlierVerdicts, check_writable};
use crate::cli::output::cannot_write;
use crate::erased::AnyGame;
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};
use crate::tournament::folder::claim_folder;
use crate::tournament::{Results, TournamentError};

/// The file for a tournament's verdicts, under the rules of `--junit`.
#[derive(Debug)]
pub struct JunitFile(PathBuf);

impl JunitFile {
    /// Checks the file before a tournament of `game` that writes into the folder `out`, and removes
    /// the verdict of an earlier run.
    ///
    /// # Errors
    /// If the file holds something else, belongs to the folder, or cannot be written.
    pub fn claim(
        path: PathBuf,
        game: &Arc<dyn AnyGame>,
        out: Option<&Path>,
    ) -> Result<Self, TournamentError> {
        let mut guard = WriteGuard::default();
        if let Some(out) = out {
            claim_folder(&mut guard, "--out", out, slice::from_ref(game))?;
        }
        guard.claim("--junit", &path, FileKind::JUNIT)?;
        EarlierVerdicts::in_file(path.clone()).remove();
        let file = Self(path);
        check_writable(&file.0).map_err(|error| file.named(&error))?;
        Ok(file)
    }

    /// Writes the verdicts of `results`.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, results: &Results) -> io::Result<()> {
        OutputFile::write(&self.0, &results.junit()).map_err(|error| self.named(&error))
    }

    fn named(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.0)))
    }
}
