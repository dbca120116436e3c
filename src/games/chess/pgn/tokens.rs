//! The words of PGN, without its comments and annotations.

use memchr::{memchr, memchr2_iter};

use super::result::{BLANKS, PgnResult};
use crate::game::Outcome;

/// What may stand alone as a judgement of a move or a position, or as the dots of a move number.
const GLYPHS: &str = "!?+-−=/#~.…±∓⩲⩱∞□→↑⇆";

macro_rules! byte_set {
    ($members:pat) => {{
        let mut set = [false; 256];
        let mut byte = 0;
        while byte < set.len() {
            set[byte] = matches!(byte as u8, $members);
            byte += 1;
        }
        set
    }};
}

/// The last two begin a no-break space and a byte-order mark, which joined files hold.
static ENDS_WORD: [bool; 256] =
    byte_set!(0..=b' ' | b'{' | b'(' | b')' | b'[' | b';' | b'$' | b'*' | 0xC2 | 0xEF);
/// No comment, variation, tag or result is made of these alone.
static IS_PLAIN: [bool; 256] =
    byte_set!(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'.' | b'+' | b'=' | b'#');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PgnToken<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    MoveNumber,
    /// What should be a move.
    Word(&'a str),
    VariationStart,
    VariationEnd,
    /// A forfeit is no token, since its spellings are also those of moves and glyphs.
    Result(Outcome),
    /// A comment that runs past the end of the text.
    OpenComment,
}

/// The tokens of a text, each with the offset at which it starts.
pub(super) struct PgnTokens<'a> {
    text: &'a str,
    offset: usize,
}

/// The outcome of a played game that `text` begins with, and the length of its spelling.
pub(super) fn leading_result(text: &str) -> Option<(Outcome, usize)> {
    match PgnResult::leading(text)? {
        (PgnResult::Played(outcome), length) => Some((outcome, length)),
        (PgnResult::Forfeit(_) | PgnResult::DoubleForfeit, _) => None,
    }
}

impl<'a> PgnTokens<'a> {
    pub(super) fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// Skips ahead over words that can only be moves and their numbers.
    #[inline]
    pub(super) fn skip_moves(&mut self) {
        let rest = &self.text.as_bytes()[self.offset..];
        if rest.first() == Some(&b' ') {
            let plain = rest.iter().take_while(|&&byte| IS_PLAIN[usize::from(byte)]).count();
            // The last word may begin a result, such as `1 - 0`.
            let last_gap = rest[..plain].trim_ascii_end().iter().rposition(|&byte| byte == b' ');
            self.offset += last_gap.unwrap_or(0);
        }
    }

    /// Where the last token ended.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }
}

impl<'a> Iterator for PgnTokens<'a> {
    type Item = (usize, PgnToken<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            while *self.text.as_bytes().get(self.offset)? <= b' ' {
                self.offset += 1;
            }
            let start = self.offset;
            let Scanned { token, length } = first_token(&self.text[start..]);
            self.offset += length;
            if let Some(token) = token {
                return Some((start, token));
            }
        }
    }
}

/// What stands at the start of a text.
struct Scanned<'a> {
    /// It is `None` for text that is skipped.
    token: Option<PgnToken<'a>>,
    length: usize,
}

impl<'a> Scanned<'a> {
    #[inline(always)]
    fn token(token: PgnToken<'a>, length: usize) -> Self {
        Self { token: Some(token), length }
    }

    #[inline(always)]
    fn skipped(length: usize) -> Self {
        Self { token: None, length }
    }
}

#[inline(always)]
fn first_token(text: &str) -> Scanned<'_> {
    let bytes = text.as_bytes();
    match bytes[0] {
        b'A'..=b'Z' | b'a'..=b'z' => {
            let word = word(text);
            Scanned::token(PgnToken::Word(word), word.len())
        }
        b'0' if text.starts_with("0.5") => result_or_symbol(text),
        b'0'..=b'9' => number_or_result(text),
        b'.' => Scanned::skipped(1),
        b'{' => match memchr(b'}', bytes) {
            Some(end) => Scanned::skipped(end + 1),
            None => Scanned::token(PgnToken::OpenComment, text.len()),
        },
        b';' | b'%' => Scanned::skipped(memchr(b'\n', bytes).unwrap_or(text.len())),
        b'$' => Scanned::skipped(1 + leading_digits(&bytes[1..])),
        b'(' => Scanned::token(PgnToken::VariationStart, 1),
        b')' => Scanned::token(PgnToken::VariationEnd, 1),
        b'[' => tag(text).unwrap_or_else(|| symbol_word(text)),
        _ => match text.strip_prefix(['\u{a0}', '\u{feff}', '…']) {
            Some(rest) => Scanned::skipped(text.len() - rest.len()),
            None => result_or_symbol(text),
        },
    }
}

#[inline(always)]
fn leading_digits(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Reads text that begins with a digit. One that begins with 0 may also be castling.
#[inline(always)]
fn number_or_result(text: &str) -> Scanned<'_> {
    let bytes = text.as_bytes();
    let digits = leading_digits(bytes);
    if bytes.get(digits) == Some(&b'.') {
        Scanned::token(PgnToken::MoveNumber, digits + 1)
    } else if bytes[0] == b'0' {
        result_or_symbol(text)
    } else {
        result(text).unwrap_or(Scanned::token(PgnToken::MoveNumber, digits))
    }
}

#[inline(always)]
fn result_or_symbol(text: &str) -> Scanned<'_> {
    result(text).unwrap_or_else(|| symbol_word(text))
}

fn result(text: &str) -> Option<Scanned<'_>> {
    let (outcome, length) = leading_result(text)?;
    Some(Scanned::token(PgnToken::Result(outcome), length))
}

#[inline(always)]
fn word(text: &str) -> &str {
    let ends = |byte: &u8| ENDS_WORD[usize::from(*byte)];
    let rest = &text.as_bytes()[1..];
    // Moves vary in length at random, so their first bytes are tested without a branch.
    let early_ends = rest.first_chunk::<6>().map_or(0, |first| {
        first.iter().rev().fold(0_u32, |found, byte| found << 1 | u32::from(ends(byte)))
    });
    match early_ends {
        0 => &text[..=rest.iter().position(ends).unwrap_or(rest.len())],
        _ => &text[..=early_ends.trailing_zeros() as usize],
    }
}

/// A word that does not begin with a letter.
fn symbol_word(text: &str) -> Scanned<'_> {
    let word = word(text);
    let is_glyph = word != "--" && word.chars().all(|letter| GLYPHS.contains(letter));
    if is_glyph {
        Scanned::skipped(word.len())
    } else {
        Scanned::token(PgnToken::Word(word), word.len())
    }
}

/// Reads `[Name "value"]`, and forgives quotes that are missing or not escaped.
fn tag(text: &str) -> Option<Scanned<'_>> {
    let inner = text[1..].trim_start_matches(BLANKS);
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte);
    let (name, rest) = inner.split_at(inner.bytes().take_while(is_name).count());
    let value = rest.trim_start_matches(BLANKS);
    let quoted = value.strip_prefix('"');
    let has_value = quoted.is_some() || value.len() < rest.len();
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !has_value {
        return None;
    }
    let rest = quoted.unwrap_or(value);
    let end = tag_end(rest, quoted.is_some());
    let value = rest[..end.unwrap_or(rest.len())].trim_ascii_end();
    let value = value.strip_suffix('"').unwrap_or(value);
    let length = match end {
        Some(end) => text.len() - rest.len() + end + 1,
        None => text.len(),
    };
    Some(Scanned::token(PgnToken::Tag { name, value }, length))
}

/// Where the tag ends whose value begins `rest`. A quoted value may hold a `]`, so it ends at the
/// first that follows a closing quote, or else at the last on its line, or else with that line.
#[inline(always)]
fn tag_end(rest: &str, is_quoted: bool) -> Option<usize> {
    let mut last_bracket = None;
    for stop in memchr2_iter(b']', b'\n', rest.as_bytes()) {
        if rest.as_bytes()[stop] == b'\n' {
            return last_bracket.or(Some(stop));
        }
        if !is_quoted || ends_with_closing_quote(&rest[..stop]) {
            return Some(stop);
        }
        last_bracket = Some(stop);
    }
    last_bracket
}

fn ends_with_closing_quote(text: &str) -> bool {
    let escapes = |before: &str| before.bytes().rev().take_while(|&byte| byte == b'\\').count();
    text.trim_ascii_end().strip_suffix('"').is_some_and(|before| escapes(before) % 2 == 0)
}
