//! Cutting a line of FEN or EPD into fields, and reading what follows the first four.

use super::{EXAMPLE, is_blank_or_comment};
use crate::games::chess::rules::MoveCounters;
use crate::support::text::{InputError, Source};

const HALFMOVE_CLOCK: &str = "the halfmove clock";
const MOVE_NUMBER: &str = "the move number";

/// What is left of a line.
pub(super) struct FenFields<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> FenFields<'a> {
    pub(super) fn new(source: &'a Source, line: &'a str) -> Self {
        Self { source, rest: line }
    }

    /// The next word, which must be there. `field` says what it stands for.
    pub(super) fn expect(&mut self, field: &str) -> Result<&'a str, InputError> {
        let word = self.word();
        if word.is_empty() {
            let cause = format!("the position ends before {field}");
            return Err(self.source.error_at(word, cause).with_hint(EXAMPLE));
        }
        Ok(word)
    }

    /// Reads the rest of the line: FEN's counters, EPD's operations, both or neither.
    pub(super) fn counters_and_title(
        mut self,
    ) -> Result<(MoveCounters, Option<String>), InputError> {
        let mut counters = self.counters()?;
        let mut title = None;
        // Only the first operation must look like one. After a semicolon, people write anything.
        let mut may_be_remark = false;
        while !self.rest.is_empty() {
            let opcode = self.word();
            let operands = self.operands();
            match opcode.to_ascii_lowercase().as_str() {
                "hmvc" => counters.quiet_plies = self.number(operands, HALFMOVE_CLOCK)?,
                "fmvn" => counters.move_number = self.number(operands, MOVE_NUMBER)?,
                "id" => title = Some(operands.to_owned()),
                _ if opcode.starts_with('#') => break,
                _ if may_be_remark || opcode.is_empty() || is_opcode(opcode) => {}
                _ => {
                    let cause = format!("`{opcode}` is neither a counter nor an EPD operation");
                    let hint = format!("{EXAMPLE}; a remark may follow after a semicolon");
                    return Err(self.source.error_at(opcode, cause).with_hint(hint));
                }
            }
            may_be_remark = true;
        }
        counters.move_number = counters.move_number.max(1);
        Ok((counters, title))
    }

    /// The counters that follow, with those of the opening for any that are left out.
    fn counters(&mut self) -> Result<MoveCounters, InputError> {
        let mut counters = MoveCounters::OPENING;
        if self.is_at_counter() {
            let word = self.word();
            counters.quiet_plies = self.number(word, HALFMOVE_CLOCK)?;
            if self.is_at_counter() {
                let word = self.word();
                counters.move_number = self.number(word, MOVE_NUMBER)?;
            }
        }
        Ok(counters)
    }

    fn is_at_counter(&self) -> bool {
        !is_blank_or_comment(self.rest) && !is_opcode(self.rest.trim_start())
    }

    fn number(&self, word: &str, counter: &str) -> Result<u32, InputError> {
        word.parse().map_err(|_| {
            let most = u32::MAX;
            let cause = format!("{counter} must be a whole number from 0 to {most}, not `{word}`");
            self.source.error_at(word, cause)
        })
    }

    /// The next word, which is empty at a semicolon and at the end.
    fn word(&mut self) -> &'a str {
        // Bytes are quicker than characters, so those are read only where ASCII ends.
        let mut rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        if !rest.bytes().next().is_some_and(is_plain) {
            rest = rest.trim_start();
        }
        let plain = plain_length(rest.as_bytes());
        let end = rest[plain..].find(|letter: char| letter.is_whitespace() || letter == ';');
        let length = end.map_or(rest.len(), |end| plain + end);
        self.rest = &rest[length..];
        &rest[..length]
    }

    /// The text up to the semicolon that ends an operation, without its quotes.
    fn operands(&mut self) -> &'a str {
        let mut is_quoted = false;
        let end = self.rest.find(|letter| {
            is_quoted ^= letter == '"';
            letter == ';' && !is_quoted
        });
        let (operands, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(';').unwrap_or(rest);
        operands.trim().trim_matches('"')
    }
}

/// Whether a byte is ASCII and cannot end a word.
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_graphic() && byte != b';'
}

/// How many plain bytes `text` begins with.
fn plain_length(text: &[u8]) -> usize {
    const CHUNK: usize = 16;
    // Unlike `all`, a fold has no branch, so a whole chunk is tested by vector instructions.
    let is_all_plain =
        |chunk: &[u8; CHUNK]| chunk.iter().fold(true, |all, &byte| all & is_plain(byte));
    let (chunks, _) = text.as_chunks();
    let in_chunks = CHUNK * chunks.iter().take_while(|chunk| is_all_plain(chunk)).count();
    in_chunks + text[in_chunks..].iter().take_while(|&&byte| is_plain(byte)).count()
}

/// Whether `text` begins as the name of an EPD operation does: `bm`, `c0`, `D1`.
fn is_opcode(text: &str) -> bool {
    matches!(text.as_bytes(), [first, second, ..]
        if first.is_ascii_alphabetic() && second.is_ascii_alphanumeric())
}
