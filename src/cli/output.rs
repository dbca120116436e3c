//! Notes and warnings on standard error, and the files that a flag names.

use std::path::Path;

use anyhow::Context;

use crate::support::text::printable;
use crate::support::write_guard::OutputFile;
use crate::terminal::notice;

pub(super) fn note(text: &str) {
    notice(format_args!("note: {}", printable(text)));
}

pub(super) fn warn(text: &str) {
    notice(format_args!("warning: {}", printable(text)));
}

/// Replaces a file that has been claimed.
pub(super) fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    OutputFile::write(path, text).with_context(|| cannot_write(path))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
