//! The words of PGN, without its comments and annotations.

use memchr::{memchr, memchr2_iter};

use super::result::{BLANKS, PgnResult};
use crate::game::Outcome;

/// What may stand alone as a judgement of a move or a position, or as the dots of a move number.
const GLYPHS: &str = "!?+-−=/#~.…±∓⩲⩱∞□→↑⇆";

macro_rules! byte_set {
    ($members:pat) => {{
        let (mut set, mut byte) = ([false; 256], 0);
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
            self.offset +=
                rest[..plain].trim_ascii_end().iter().rposition(|&byte| byte == b' ').unwrap_or(0);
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
            let (token, length) = first_token(&self.text[start..]);
            self.offset += length;
            if let Some(token) = token {
                return Some((start, token));
            }
        }
    }
}

/// The token at the start of a text, unless it is to be skipped, and its length.
type Scanned<'a> = (Option<PgnToken<'a>>, usize);

#[inline(always)]
fn first_token(text: &str) -> Scanned<'_> {
    let bytes = text.as_bytes();
    let digits_from =
        |start: usize| bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
    match bytes[0] {
        b'A'..=b'Z' | b'a'..=b'z' => {
            let word = word(text);
            (Some(PgnToken::Word(word)), word.len())
        }
        b'0' if text.starts_with("0.5") => result(text).unwrap_or_else(|| symbol_word(text)),
        b'0'..=b'9' => match (bytes[0], digits_from(0)) {
            (_, digits) if bytes.get(digits) == Some(&b'.') => {
                (Some(PgnToken::MoveNumber), digits + 1)
            }
            (b'0', _) => result(text).unwrap_or_else(|| symbol_word(text)),
            (_, digits) => result(text).unwrap_or((Some(PgnToken::MoveNumber), digits)),
        },
        b'.' => (None, 1),
        b'{' => memchr(b'}', bytes)
            .map_or((Some(PgnToken::OpenComment), text.len()), |end| (None, end + 1)),
        b';' | b'%' => (None, memchr(b'\n', bytes).unwrap_or(text.len())),
        b'$' => (None, 1 + digits_from(1)),
        b'(' => (Some(PgnToken::VariationStart), 1),
        b')' => (Some(PgnToken::VariationEnd), 1),
        b'[' => tag(text).unwrap_or_else(|| symbol_word(text)),
        _ => match text.strip_prefix(['\u{a0}', '\u{feff}', '…']) {
            Some(rest) => (None, text.len() - rest.len()),
            None => result(text).unwrap_or_else(|| symbol_word(text)),
        },
    }
}

fn result(text: &str) -> Option<Scanned<'_>> {
    leading_result(text).map(|(outcome, length)| (Some(PgnToken::Result(outcome)), length))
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
    ((!is_glyph).then_some(PgnToken::Word(word)), word.len())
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
    let mut end = None;
    for stop in memchr2_iter(b']', b'\n', rest.as_bytes()) {
        if rest.as_bytes()[stop] == b'\n' {
            end = end.or(Some(stop));
            break;
        }
        end = Some(stop);
        if quoted.is_none() || ends_with_closing_quote(&rest[..stop]) {
            break;
        }
    }
    let value = rest[..end.unwrap_or(rest.len())].trim_ascii_end();
    let length = text.len() - rest.len() + end.map_or(rest.len(), |end| end + 1);
    Some((Some(PgnToken::Tag { name, value: value.strip_suffix('"').unwrap_or(value) }), length))
}

fn ends_with_closing_quote(text: &str) -> bool {
    let escapes = |before: &str| before.bytes().rev().take_while(|&byte| byte == b'\\').count();
    text.trim_ascii_end().strip_suffix('"').is_some_and(|before| escapes(before) % 2 == 0)
}
