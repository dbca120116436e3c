//! Run-length encoding, which boards and solutions share: `3r` is `rrr`, and `2(ul)` is `ulul`.

use crate::support::limits::SOKOBAN_GROUP_DEPTH;
use crate::support::text::NotationError;

/// What a character other than a digit or a bracket stands for.
pub(super) enum RunSymbol<T> {
    Item(T),
    /// Nothing. It may even split a count, as the end of a line does.
    Skipped,
    /// It has no place here, for this reason.
    Refused(String),
}

/// A repeat count that waits for what it repeats, with its byte offset.
#[derive(Clone, Copy)]
struct RepeatCount {
    times: usize,
    offset: usize,
}

/// The items from `first` to the latest, which are to be repeated.
struct Run {
    first: usize,
    count: RepeatCount,
}

/// Spells `text` out, up to `limit` items; past it, the error is `too_long`. `symbol` is given
/// each character with its byte offset.
pub(super) fn expand<T: Copy>(
    text: &str,
    limit: usize,
    too_long: impl Fn() -> String,
    symbol: impl Fn(usize, char) -> RunSymbol<T>,
) -> Result<Vec<T>, NotationError> {
    let mut items = Vec::new();
    let mut pending: Option<RepeatCount> = None;
    let mut open_groups: Vec<Run> = Vec::new();
    for (offset, letter) in text.char_indices() {
        let once = RepeatCount { times: 1, offset };
        match letter {
            '0'..='9' => pending.get_or_insert(RepeatCount { times: 0, offset }).add_digit(letter),
            '(' if open_groups.len() == SOKOBAN_GROUP_DEPTH => {
                return refuse(
                    offset,
                    format!("groups nest past the limit of {SOKOBAN_GROUP_DEPTH}"),
                );
            }
            '(' => {
                open_groups.push(Run { first: items.len(), count: pending.take().unwrap_or(once) })
            }
            ')' if pending.is_some() => break,
            ')' => match open_groups.pop() {
                Some(group) => group.repeat(&mut items, limit, &too_long)?,
                None => return refuse(offset, "this `)` closes no group"),
            },
            _ => match symbol(offset, letter) {
                RunSymbol::Item(item) => {
                    let run = Run { first: items.len(), count: pending.take().unwrap_or(once) };
                    items.push(item);
                    run.repeat(&mut items, limit, &too_long)?;
                }
                RunSymbol::Skipped => {}
                RunSymbol::Refused(cause) => return refuse(offset, cause),
            },
        }
    }
    if let Some(count) = pending {
        return refuse(count.offset, "this count repeats nothing");
    }
    if let Some(group) = open_groups.last() {
        return refuse(group.count.offset, "this group has no `)`");
    }
    Ok(items)
}

impl RepeatCount {
    fn add_digit(&mut self, digit: char) {
        let digit = usize::from(digit as u8 - b'0');
        self.times = self.times.saturating_mul(10).saturating_add(digit);
    }
}

impl Run {
    #[inline(always)]
    fn repeat<T: Copy>(
        self,
        items: &mut Vec<T>,
        limit: usize,
        too_long: impl Fn() -> String,
    ) -> Result<(), NotationError> {
        let Self { first, count } = self;
        if count.times == 0 {
            return refuse(count.offset, "a count of 0");
        }
        let end = first.saturating_add((items.len() - first).saturating_mul(count.times));
        if end > limit {
            return refuse(count.offset, too_long());
        }
        while items.len() < end {
            let copied = (items.len() - first).min(end - items.len());
            items.extend_from_within(first..first + copied);
        }
        Ok(())
    }
}

fn refuse<T>(offset: usize, cause: impl Into<String>) -> Result<T, NotationError> {
    Err(NotationError::new(cause.into()).at(offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str) -> Result<String, NotationError> {
        let symbol = |_, c| if c == '\n' { RunSymbol::Skipped } else { RunSymbol::Item(c) };
        expand(text, 20, || "too long".into(), symbol).map(String::from_iter)
    }

    #[test]
    fn counts_repeat_letters_and_nested_groups() {
        assert_eq!(spelt("3ab").unwrap(), "aaab");
        assert_eq!(spelt("x2(3(ab)c)(d)9()").unwrap(), "xabababcabababcd");
        assert_eq!(spelt("1\n1\na").unwrap(), "a".repeat(11));
    }

    #[test]
    fn each_fault_is_named_at_its_place() {
        for (text, offset, key_words) in [
            ("a12", 1, "repeats nothing"),
            ("(a2)b", 2, "repeats nothing"),
            ("a2(b", 1, "no `)`"),
            ("a)", 1, "no group"),
            ("a0b", 1, "count of 0"),
            ("a20b", 1, "too long"),
            ("99999999999999999999999(9(a))", 0, "too long"),
            (&"(".repeat(99), 32, "limit of 32"),
        ] {
            let error = spelt(text).unwrap_err();
            assert_eq!(error.offset(), offset, "{text}");
            assert!(error.to_string().contains(key_words), "{error}");
        }
    }
}
