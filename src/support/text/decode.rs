//! Bytes to text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ErrorKind, InputError};

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(super) fn without_bom<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// UTF-8 where the bytes are that, and otherwise Latin-1 as Windows writes it.
pub(super) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => {
            let (text, _had_errors) = WINDOWS_1252.decode_without_bom_handling(bytes);
            text
        }
    }
}

/// Refuses NUL bytes, except a single one at either end of a line or of `bytes`. That is the end
/// of a string, which a C program wrote out with its line.
pub(super) fn check_is_text(bytes: &[u8]) -> Result<(), InputError> {
    let is_line_edge = |neighbour| matches!(neighbour, None | Some(b'\n' | b'\r'));
    let ends_a_string = |place: usize| {
        let before = place.checked_sub(1).map(|place| bytes[place]);
        let after = bytes.get(place + 1).copied();
        (is_line_edge(before) || is_line_edge(after)) && after != Some(0)
    };
    if memchr::memchr_iter(0, bytes).all(ends_a_string) {
        return Ok(());
    }
    Err(InputError::new("this is not a text file: it holds a NUL byte").with_hint(
        "if it is UTF-16 without a byte-order mark, save it as UTF-8; if it is compressed, its \
         name must end in .gz, .zst or .zip",
    ))
}

pub(super) fn unreadable(error: io::Error) -> InputError {
    error
        .downcast()
        .unwrap_or_else(|error| InputError::new(format!("cannot read the file: {error}")))
        .of_kind(ErrorKind::Unreadable)
}

pub(super) fn too_long(what: &str, limit_bytes: usize) -> InputError {
    InputError::new(format!("the {what} is longer than the limit of {} MiB", limit_bytes >> 20))
}
