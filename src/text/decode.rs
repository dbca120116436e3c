//! Bytes to text.

use std::borrow::Cow;

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::Event;

use super::{ErrorKind, InputError};

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(super) fn without_bom<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// UTF-8 where the bytes are that, and otherwise what XML declares, or Latin-1 as Windows writes it.
pub(super) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => {
            declared_encoding(bytes).unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0
        }
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) =
        quick_xml::Reader::from_reader(bytes.trim_ascii_start()).read_event()
    else {
        return None;
    };
    // These bytes are neither UTF-8 nor UTF-16, whatever they say.
    Encoding::for_label(&declaration.encoding()?.ok()?).filter(|it| it.output_encoding() != UTF_8)
}

/// Refuses bytes that no text file holds.
pub(super) fn check_is_text(bytes: &[u8]) -> Result<(), InputError> {
    match memchr::memchr(0, bytes) {
        None => Ok(()),
        Some(_) => Err(InputError::new("this is not a text file: it holds a NUL byte")
            .with_hint("if it is UTF-16 without a byte-order mark, save it as UTF-8; if it is compressed, its name must end in .gz, .zst or .zip")),
    }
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
