//! Small pieces of wording that many messages share.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Serialize;
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

/// How alike two words must be, from 0 to 1, for one to count as a typo of the other.
const MIN_SIMILARITY: f64 = 0.75;

/// `text` with escapes for its control characters and for those that turn the direction of
/// writing, so that a terminal or a page only shows it.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    escaping(text, is_unprintable)
}

/// As [`printable`], and with escapes for what takes no room or looks like a space, since that may
/// be the very cause of an error.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    escaping(text, |letter| is_unprintable(letter) || is_invisible(letter))
}

fn is_unprintable(letter: char) -> bool {
    let is_direction_mark = matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_separator = matches!(letter, '\u{2028}' | '\u{2029}');
    let turns_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_direction_mark || is_separator || turns_direction
}

fn is_invisible(letter: char) -> bool {
    let has_no_width = matches!(
        letter,
        '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}'
    );
    has_no_width || (letter.is_whitespace() && letter != ' ')
}

fn escaping(text: &str, is_escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    // Nearly all text is plain ASCII, which is checked many bytes at a time.
    let is_plain = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(&is_escaped) {
        return Cow::Borrowed(text);
    }
    let spelt = |c: char| if is_escaped(c) { c.escape_default().to_string() } else { c.into() };
    Cow::Owned(text.chars().map(spelt).collect())
}

/// `value` as one line of JSON that is safe to show: the same data, with JSON's own escapes for
/// the characters that are not [`printable`].
pub(crate) fn json_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("what we write is plain data") + "\n";
    if json.is_ascii() {
        return json;
    }
    let spelt = |c: char| {
        let is_escaped = !c.is_ascii() && is_unprintable(c);
        if is_escaped { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    json.chars().map(spelt).collect()
}

/// The one of `known` that `word` is most likely a typo of.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let similarity = |name: &str| strsim::jaro(&word, &name.to_lowercase());
    let best = known.into_iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    (similarity(best) >= MIN_SIMILARITY).then_some(best)
}

/// `a, b or c`, with `conjunction` before the last.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// `1 game` or `2 games`, for a noun whose plural takes an `s`.
pub(crate) fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `phrases` with `gap` between them, on as few lines of `width` as they fit on without being cut.
pub(crate) fn wrap_phrases(
    phrases: impl IntoIterator<Item = impl Display>,
    gap: &str,
    width: usize,
) -> Vec<String> {
    let phrases: Vec<String> = phrases.into_iter().map(|phrase| format!("{phrase}{gap}")).collect();
    let words: Vec<Word> = phrases.iter().map(|phrase| Word::from(phrase)).collect();
    let line = |words: &[Word]| words.iter().map(|word| word.word).collect::<Vec<_>>().join(gap);
    wrap_first_fit(&words, &[width as f64])
        .into_iter()
        .filter(|words| !words.is_empty())
        .map(line)
        .collect()
}

/// `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_is_matched_and_an_unrelated_word_is_not() {
        assert_eq!(did_you_mean("SMRAT", ["random", "smart"]), Some("smart"));
        assert_eq!(did_you_mean("quux", ["random", "smart"]), None);
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(list(["a"], "or"), "a");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
    }
}
