//! `--junit FILE`.

mod earlier;
mod tournament_file;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

pub(super) use self::earlier::EarlierVerdicts;
pub use self::tournament_file::JunitFile;
use super::output::{cannot_write, write_file};
use crate::support::write_guard::{FileKind, WriteGuard, resolved};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct Junit {
    /// Write the verdicts as JUnit XML, for a CI system to show
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Junit {
    pub(super) fn is_given(&self) -> bool {
        self.junit.is_some()
    }

    /// Claims the file, and finds out before a long run whether its verdict can be written.
    pub(super) fn claim(&self, guard: &mut WriteGuard) -> anyhow::Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        guard.claim("--junit", path, FileKind::JUNIT)?;
        check_writable(path).with_context(|| cannot_write(path))
    }

    pub(super) fn write(&self, xml: &str) -> anyhow::Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        write_file(path, xml)
    }
}

/// Makes the file's folder, and leaves the file itself as it is.
fn check_writable(path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    match path.metadata() {
        // Closing a named pipe would end its reader.
        Ok(device) if !device.is_file() && !device.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => {
            let place = resolved(path);
            File::create_new(&place)?;
            fs::remove_file(&place)
        }
    }
}
