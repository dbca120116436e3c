//! Bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::InputError;

/// Opens a file for reading, with a plain message for the usual mistakes.
pub(super) fn open(path: &Path) -> Result<File, InputError> {
    let refuse = |cause: String| InputError::new(cause).in_file(path.display().to_string());
    if path.is_dir() {
        let error = refuse("this is a folder, not a file".into());
        return Err(error.with_hint("name a file inside it"));
    }
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => refuse("no such file".into()),
        _ => refuse(format!("cannot open the file: {error}")),
    })
}

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(super) fn without_bom<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// UTF-8 where the bytes are that, and otherwise Latin-1 as Windows writes it.
pub(super) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Refuses bytes that no text file holds.
pub(super) fn check_is_text(bytes: &[u8]) -> Result<(), InputError> {
    match memchr::memchr(0, bytes) {
        None => Ok(()),
        Some(_) => Err(InputError::new("this is not a text file: it holds a NUL byte")
            .with_hint("if it is UTF-16 without a byte-order mark, save it as UTF-8")),
    }
}

pub(super) fn unreadable(error: io::Error) -> InputError {
    InputError::new(format!("cannot read the file: {error}"))
}

pub(super) fn too_long(what: &str, limit_bytes: usize) -> InputError {
    InputError::new(format!("the {what} is longer than the limit of {} MiB", limit_bytes >> 20))
}
