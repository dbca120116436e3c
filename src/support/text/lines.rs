//! A file too large to hold, read line by line.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;
use std::path::Path;

use super::{InputError, Source, decode, open};
use crate::support::limits::FILE_BYTES;

const BUFFER_BYTES: usize = 1 << 16;
const PEEK_BYTES: u64 = 1 << 10;
const NUL: u8 = 0;

/// A stream of decoded lines, without their endings.
pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    line: Vec<u8>,
    number: usize,
    limit_bytes: usize,
    bytes_read: u64,
    total_limit_bytes: u64,
    after_carriage_return: bool,
}

impl Lines {
    /// Opens a file. One whose name ends in `.gz`, `.zst` or `.zip` is unpacked, and `-` is
    /// standard input.
    ///
    /// # Errors
    /// If the file is missing, unreadable or a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        open::open(path.as_ref()).map(|file| Self::new(file.name, file.bytes))
    }

    /// The lines of a text that is held whole.
    pub(crate) fn of(source: &Source) -> Self {
        let lines = Self::new(source.name(), Cursor::new(source.text().to_owned()));
        Self { number: source.first_line().saturating_sub(1), ..lines }
    }

    /// Reads from a stream. `name` stands in error messages.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(decode::without_bom(reader))),
            line: Vec::new(),
            number: 0,
            limit_bytes: FILE_BYTES,
            bytes_read: 0,
            total_limit_bytes: u64::MAX,
            after_carriage_return: false,
        }
    }

    /// Sets the longest line that is accepted.
    pub(crate) fn with_limit(self, limit_bytes: usize) -> Self {
        Self { limit_bytes, ..self }
    }

    /// Sets how much may be read line by line.
    pub(crate) fn with_total_limit(self, total_limit_bytes: u64) -> Self {
        Self { total_limit_bytes, ..self }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The first bytes that have not been read as lines, to tell a format by.
    pub(crate) fn peek(&mut self) -> Result<&[u8], InputError> {
        // One read may give as little as a byte, so several are joined and put back in front.
        let mut ahead = Vec::new();
        let read = self.reader.by_ref().take(PEEK_BYTES).read_to_end(&mut ahead);
        let rest = mem::replace(&mut self.reader, BufReader::new(Box::new(io::empty())));
        self.reader =
            BufReader::with_capacity(BUFFER_BYTES, Box::new(Cursor::new(ahead).chain(rest)));
        let peeked = read.and_then(|_| self.reader.fill_buf());
        peeked.map_err(|error| decode::unreadable(error).in_file(&self.name))
    }

    /// The next line, or `None` at the end.
    ///
    /// # Errors
    /// If reading fails, the bytes are not text, or the line is past the limit.
    pub fn next_line(&mut self) -> Result<Option<Cow<'_, str>>, InputError> {
        if !self.advance()? {
            return Ok(None);
        }
        Ok(Some(decode::to_text(&self.line)))
    }

    /// As [`next_line`](Self::next_line), but a long line is not held twice.
    pub(crate) fn take_line(&mut self) -> Result<Option<String>, InputError> {
        if !self.advance()? {
            return Ok(None);
        }
        let text = match String::from_utf8(mem::take(&mut self.line)) {
            Ok(text) => text,
            Err(error) => decode::to_text(error.as_bytes()).into_owned(),
        };
        Ok(Some(text))
    }

    /// Reads the next line into the buffer. False at the end.
    fn advance(&mut self) -> Result<bool, InputError> {
        let is_filled =
            self.fill_line().map_err(|error| error.in_file(&self.name).on_line(self.number + 1))?;
        self.number += usize::from(is_filled);
        Ok(is_filled)
    }

    /// Everything not yet read, for a format that cannot be streamed.
    ///
    /// # Errors
    /// As for [`Source::read`].
    pub fn into_source(self) -> Result<Source, InputError> {
        Ok(Source::from_reader(self.name, self.reader)?.starting_at(self.number + 1))
    }

    fn fill_line(&mut self) -> Result<bool, InputError> {
        self.line.clear();
        let mut stop = self.fill_to_stop()?;
        if stop == Some(NUL) {
            while stop == Some(NUL) {
                self.line.push(NUL);
                decode::check_is_text(&self.line)?;
                stop = self.fill_to_stop()?;
            }
            decode::check_is_text(&self.line)?;
            self.line.retain(|&byte| byte != NUL);
        }
        Ok(stop.is_some() || !self.line.is_empty())
    }

    /// Adds to the line what comes before the next line end or NUL, and gives that byte. At the end
    /// of the file there is none.
    #[inline(always)]
    fn fill_to_stop(&mut self) -> Result<Option<u8>, InputError> {
        loop {
            let bytes = self.reader.fill_buf().map_err(decode::unreadable)?;
            let Some(&first) = bytes.first() else { return Ok(None) };
            if mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', NUL, bytes);
            let length = end.unwrap_or(bytes.len());
            if self.line.len() + length > self.limit_bytes {
                return Err(decode::too_long("line", self.limit_bytes));
            }
            self.bytes_read += length as u64 + 1;
            if self.bytes_read > self.total_limit_bytes {
                return Err(decode::too_long("file", self.total_limit_bytes as usize));
            }
            self.line.extend_from_slice(&bytes[..length]);
            let Some(end) = end else {
                self.reader.consume(length);
                continue;
            };
            let stop = bytes[end];
            self.after_carriage_return = stop == b'\r';
            self.reader.consume(end + 1);
            return Ok(Some(stop));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_ending_and_encoding_is_read() {
        let mut lines = Lines::new("f", &b"\xef\xbb\xbfa\r\n\r\nb\rcaf\xe9\nlast"[..]);
        for expected in ["a", "", "b", "café", "last"] {
            assert_eq!(lines.next_line().unwrap().as_deref(), Some(expected));
        }
        assert_eq!(lines.next_line().unwrap(), None);
        assert_eq!(lines.number(), 5);
    }

    #[test]
    fn a_nul_is_dropped_at_either_end_of_a_line_and_refused_elsewhere() {
        let mut lines = Lines::new("f", &b"a\0\r\n\0b\n\0c\0\n\0"[..]);
        for expected in [Some("a"), Some("b"), Some("c"), None] {
            assert_eq!(lines.next_line().unwrap().as_deref(), expected);
        }
        for bytes in [&b"a\nb\0c\n"[..], b"a\nb\0\0\n", b"a\n\0\0b", b"a\n\0b\0c"] {
            let mut lines = Lines::new("f", bytes);
            lines.next_line().unwrap();
            let error = lines.next_line().unwrap_err();
            assert!(error.line() == Some(2) && error.cause().contains("NUL"), "{error}");
        }
    }

    #[test]
    fn peeking_sees_past_a_short_read_and_takes_nothing() {
        let mut lines = Lines::new("f", b"o".chain(&b"ne\ntwo"[..]));
        assert_eq!(lines.peek().unwrap(), b"one\ntwo");
        assert_eq!(lines.into_source().unwrap().text(), "one\ntwo");
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new("f", io::repeat(b'x')).with_limit(1 << 20);
        let error = lines.next_line().unwrap_err();
        assert!(error.summary().starts_with("f:1: "), "{error}");
        assert!(error.cause().contains("line") && error.cause().contains("1 MiB"), "{error}");
    }
}
