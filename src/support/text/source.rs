//! A whole file, or a part of one, as text that knows where it came from.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Read;
use std::iter;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{InputError, NotationError, decode, open};
use crate::support::limits::FILE_BYTES;

const CHUNK_BYTES: u64 = 1 << 16;

/// Named text whose lines all end in `\n`.
///
/// A parser slices [`text`](Self::text) as it likes and hands the offending slice to
/// [`error_at`](Self::error_at), which works out the line and the column.
///
/// ```
/// use replay::Source;
///
/// let source = Source::new("a0.txt", "0\r\n  X\r\n");
/// let word = source.text().lines().nth(1).unwrap().trim();
/// let error = source.error_at(word, "unknown action");
/// assert_eq!(error.summary(), "a0.txt:2:3: unknown action");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    first_line: usize,
    /// Whether its bytes were not Unicode, and so were taken for Latin-1.
    is_latin_1: bool,
}

impl Source {
    /// Text from memory. `name` stands in error messages, and its extension may tell the notation.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            // CR CR LF is what CRLF becomes when Windows converts it a second time.
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text, first_line: 1, is_latin_1: false }
    }

    /// Reads and decodes a file. One whose name ends in `.gz`, `.zst` or `.zip` is unpacked, and
    /// `-` is standard input.
    ///
    /// # Errors
    /// If the file is missing, unreadable, not text, or longer than 64 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        open::open(path.as_ref()).and_then(|file| Self::from_reader(file.name, file.bytes))
    }

    /// Reads and decodes a stream.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> Result<Self, InputError> {
        let name = name.into();
        let bytes =
            read_limited(decode::without_bom(reader)).map_err(|error| error.in_file(&name))?;
        let text = decode::to_text(&bytes);
        let is_latin_1 = matches!(text, Cow::Owned(_));
        Ok(Self { is_latin_1, ..Self::new(name, text) })
    }

    /// The same file in the `encoding` that its format names, if it was only taken for Latin-1.
    pub(crate) fn decoded_as(&self, encoding: &'static Encoding) -> Option<Self> {
        if !self.is_latin_1 {
            return None;
        }
        // Each byte has a letter of its own in Latin-1, so the file's bytes come back.
        let (bytes, ..) = WINDOWS_1252.encode(&self.text);
        let (text, _) = encoding.decode_without_bom_handling(&bytes);
        Some(Self::new(&self.name, text).starting_at(self.first_line))
    }

    /// Marks this text as a part of a larger file, in which it begins on `line`, counted from 1.
    #[must_use]
    pub fn starting_at(self, line: usize) -> Self {
        Self { first_line: line, ..self }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line of its file on which the text begins, from 1.
    pub(crate) fn first_line(&self) -> usize {
        self.first_line
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the name ends in `.extension`, in either letter case, once it is unpacked.
    pub fn has_extension(&self, extension: &str) -> bool {
        open::has_extension(&self.name, extension)
    }

    /// An error about the file as a whole.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).in_file(&self.name)
    }

    /// An error about the line on which this text begins, which is not quoted.
    pub(crate) fn error_on_first_line(&self, cause: impl Display) -> InputError {
        self.error(cause).on_line(self.first_line)
    }

    /// An error at the start of `part`, a slice of [`text`](Self::text). Any other string gives
    /// an error about the whole file.
    pub fn error_at(&self, part: &str, cause: impl Display) -> InputError {
        self.place(part, InputError::new(cause))
    }

    /// Puts `error`, with its hint, at the start of `part`.
    pub(crate) fn place(&self, part: &str, error: InputError) -> InputError {
        let error = error.in_file(&self.name);
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let Some((before, after)) = self.text.split_at_checked(offset) else { return error };
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = offset + after.find('\n').unwrap_or(after.len());
        let line = self.first_line + memchr::memchr_iter(b'\n', before.as_bytes()).count();
        error.at(line, &self.text[line_start..line_end], offset - line_start)
    }

    /// Groups numbered texts into batches of about `bytes`. Nothing is read after an error.
    pub(crate) fn in_batches<N>(
        mut texts: impl Iterator<Item = (N, Result<Self, InputError>)>,
        bytes: usize,
    ) -> impl Iterator<Item = Vec<(N, Result<Self, InputError>)>> {
        let mut is_broken = false;
        iter::from_fn(move || {
            let mut batch = Vec::new();
            let mut filled = 0;
            while !is_broken
                && filled < bytes
                && let Some((number, text)) = texts.next()
            {
                is_broken = text.is_err();
                filled += text.as_ref().map_or(0, |text| text.text.len() + 1);
                batch.push((number, text));
            }
            (!batch.is_empty()).then_some(batch)
        })
    }

    /// Places an error that came from parsing `part`, a slice of [`text`](Self::text).
    pub fn locate(&self, part: &str, error: &NotationError) -> InputError {
        self.error_at(part.get(error.offset()..).unwrap_or(part), error)
    }
}

/// Reads in chunks, so that an endless or binary input is refused early.
fn read_limited(mut reader: impl Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    loop {
        // A NUL that ended the last chunk is checked again, between both of its neighbours.
        let checked = bytes.len().saturating_sub(2);
        let chunk = reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes);
        let length = chunk.map_err(decode::unreadable)?;
        decode::check_is_text(&bytes[checked..])?;
        if bytes.len() > FILE_BYTES {
            return Err(decode::too_long("file", FILE_BYTES));
        }
        if (length as u64) < CHUNK_BYTES {
            break;
        }
    }
    if memchr::memchr(0, &bytes).is_some() {
        bytes.retain(|&byte| byte != 0);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        Source::from_reader("file", bytes).unwrap().text
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let units = || "\u{feff}é\r\nb\r\n".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        let others: [&[u8]; 3] = [b"\xef\xbb\xbf\xc3\xa9\nb\n", b"\xe9\rb\r", b"\xe9\r\r\nb\r\r\n"];
        for bytes in others.into_iter().chain([&little[..], &big[..]]) {
            assert_eq!(decoded(bytes), "é\nb\n", "{bytes:?}");
        }
    }

    #[test]
    fn a_nul_is_dropped_at_either_end_of_a_line_and_refused_elsewhere() {
        assert_eq!(decoded(b"a\0\r\n\0b\n\0"), "a\nb\n");
        for place in [1, CHUNK_BYTES - 2, CHUNK_BYTES - 1, CHUNK_BYTES] {
            let start = "a".repeat(place as usize);
            assert_eq!(decoded(format!("{start}\0\n").as_bytes()), format!("{start}\n"));
            for end in ["\0b", "\0\0\n", "\n\0\0"] {
                let refusal = Source::from_reader("f", format!("{start}{end}").as_bytes());
                assert!(refusal.unwrap_err().cause().contains("NUL"), "{place} {end:?}");
            }
        }
    }

    #[test]
    fn only_the_reader_of_xml_heeds_its_declaration() {
        assert!(decoded(b"<?xml version='1.0' encoding='koi8-r'?>\xe9").ends_with('é'));
    }

    #[test]
    fn endless_input_is_refused() {
        let refusal = |byte| Source::from_reader("pipe", io::repeat(byte)).unwrap_err().summary();
        let too_long = refusal(b'y');
        assert!(too_long.starts_with("pipe: ") && too_long.contains("64 MiB"), "{too_long}");
        assert!(refusal(0).contains("not a text file"));
    }

    #[test]
    fn a_part_of_a_file_counts_lines_from_its_place() {
        let source = Source::new("f", "one\nété two\n").starting_at(10);
        let error = source.error_at(&source.text()[10..], "bad");
        assert_eq!(error.to_string(), "f:11:5: bad\n 11 | été two\n    |     ^");
    }

    #[test]
    fn a_foreign_slice_gives_an_error_without_a_place() {
        assert_eq!(Source::new("f", "one").error_at("two", "bad").to_string(), "f: bad");
    }
}
