//! The process's command line, which a program that hosts this one may replace.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

static HOSTED: OnceLock<Vec<OsString>> = OnceLock::new();

pub(super) fn replace(words: Vec<OsString>) {
    HOSTED.get_or_init(|| words);
}

/// The program's name, and then its arguments.
pub(super) fn words() -> Vec<OsString> {
    HOSTED.get().cloned().unwrap_or_else(|| env::args_os().collect())
}

/// The file that starts this program again.
pub(super) fn program() -> io::Result<PathBuf> {
    match HOSTED.get().and_then(|words| words.first()) {
        Some(file) => path::absolute(file),
        None => env::current_exe(),
    }
}
