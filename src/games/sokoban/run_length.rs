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
    // The open groups: where their items begin, and their counts.
    let mut groups: Vec<(usize, RepeatCount)> = Vec::new();
    for (offset, letter) in text.char_indices() {
        let refuse = |cause: &str| Err(NotationError::new(cause).at(offset));
        let once = RepeatCount { times: 1, offset };
        let (first, count) = match letter {
            '0'..='9' => {
                let count = pending.get_or_insert(RepeatCount { times: 0, offset });
                let digit = usize::from(letter as u8 - b'0');
                count.times = count.times.saturating_mul(10).saturating_add(digit);
                continue;
            }
            '(' if groups.len() == SOKOBAN_GROUP_DEPTH => {
                return refuse(&format!("groups nest past the limit of {SOKOBAN_GROUP_DEPTH}"));
            }
            '(' => {
                groups.push((items.len(), pending.take().unwrap_or(once)));
                continue;
            }
            ')' if pending.is_some() => break,
            ')' => match groups.pop() {
                Some(group) => group,
                None => return refuse("this `)` closes no group"),
            },
            _ => match symbol(offset, letter) {
                RunSymbol::Item(item) => {
                    items.push(item);
                    (items.len() - 1, pending.take().unwrap_or(once))
                }
                RunSymbol::Skipped => continue,
                RunSymbol::Refused(cause) => return refuse(&cause),
            },
        };
        let end = first.saturating_add((items.len() - first).saturating_mul(count.times));
        if count.times == 0 || end > limit {
            let cause = if count.times == 0 { "a count of 0".to_owned() } else { too_long() };
            return Err(NotationError::new(cause).at(count.offset));
        }
        while items.len() < end {
            let copied = (items.len() - first).min(end - items.len());
            items.extend_from_within(first..first + copied);
        }
    }
    match (pending, groups.last()) {
        (Some(count), _) => Err(NotationError::new("this count repeats nothing").at(count.offset)),
        (_, Some((_, open))) => Err(NotationError::new("this group has no `)`").at(open.offset)),
        _ => Ok(items),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str) -> Result<String, String> {
        let symbol = |_, c| if c == '\n' { RunSymbol::Skipped } else { RunSymbol::Item(c) };
        expand(text, 20, || "too long".into(), symbol)
            .map(String::from_iter)
            .map_err(|error| format!("{}: {error}", error.offset()))
    }

    #[test]
    fn counts_repeat_letters_and_nested_groups() {
        assert_eq!(spelt("3ab").unwrap(), "aaab");
        assert_eq!(spelt("x2(3(ab)c)(d)9()").unwrap(), "xabababcabababcd");
        assert_eq!(spelt("1\n1\na").unwrap(), "a".repeat(11));
    }

    #[test]
    fn each_fault_is_named_at_its_place() {
        for (text, error) in [
            ("a12", "1: this count repeats nothing"),
            ("(a2)b", "2: this count repeats nothing"),
            ("a2(b", "1: this group has no `)`"),
            ("a)", "1: this `)` closes no group"),
            ("a0b", "1: a count of 0"),
            ("a20b", "1: too long"),
            ("99999999999999999999999(9(a))", "0: too long"),
            (&"(".repeat(99), "32: groups nest past the limit of 32"),
        ] {
            assert_eq!(spelt(text).unwrap_err(), error);
        }
    }
}
