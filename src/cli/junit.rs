//! `--junit FILE`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap_lex::OsStrExt;

use crate::support::write_guard::{FileKind, OutputFile, WriteGuard, is_same_file, resolved};

const FLAG: &str = "--junit";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct Junit {
    /// Write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Junit {
    pub(super) fn is_given(&self) -> bool {
        self.junit.is_some()
    }

    /// Claims the file, and finds out before a long run whether its verdict can be written.
    pub(super) fn claim(&self, guard: &mut WriteGuard) -> anyhow::Result<()> {
        self.junit.iter().try_for_each(|path| guard.claim(FLAG, path, FileKind::JUNIT))?;
        self.with_file(|path| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            match path.metadata() {
                // Closing a named pipe would end its reader.
                Ok(device) if !device.is_file() && !device.is_dir() => Ok(()),
                Ok(_) => File::options().append(true).open(path).map(drop),
                Err(_) => {
                    let place = resolved(path);
                    File::create_new(&place).and_then(|_| fs::remove_file(&place))
                }
            }
        })
    }

    pub(super) fn write(&self, xml: &str) -> anyhow::Result<()> {
        self.with_file(|path| OutputFile::write(path, xml))
    }

    fn with_file(&self, work: impl FnOnce(&Path) -> io::Result<()>) -> anyhow::Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        work(path).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Removes the JUnit file that the process's arguments name, so that CI cannot show its verdict
/// for a run that has none. The arguments are read here because they may fail to parse.
pub(super) fn remove_stale_file() {
    let arguments: Vec<_> = super::arguments::words().into_iter().skip(1).collect();
    let mut words = arguments.iter().take_while(|word| *word != "--").map(AsRef::<OsStr>::as_ref);
    let (mut targets, mut others) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        match word.split_once("=").filter(|(flag, _)| flag.starts_with("--")) {
            None if word == FLAG => targets.extend(words.next().map(Path::new)),
            Some((flag, value)) if flag == FLAG => targets.push(Path::new(value)),
            other => others.push(Path::new(other.map_or(word, |(_, value)| value))),
        }
    }
    for target in targets.into_iter().filter(|target| FileKind::JUNIT.is_stored_at(target)) {
        if !others.iter().any(|other| is_same_file(other, target)) {
            // A file that can be neither removed nor emptied could not be written either.
            let _ = fs::remove_file(resolved(target)).or_else(|_| OutputFile::write(target, ""));
        }
    }
}
