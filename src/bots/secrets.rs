//! The values of a bot's `env.` settings, which no file of ours may hold.

use std::borrow::Cow;
use std::cmp::Reverse;

use sha2::{Digest, Sha256};

const MASK: &str = "***";
/// A shorter value is no secret, and stands by chance in most texts.
const SHORTEST_MASKED: usize = 4;
const DIGEST_PREFIX: &str = "sha256:";
/// Enough to notice a change.
const DIGEST_BYTES: usize = 8;

/// Texts that are masked wherever a bot repeats them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets {
    /// The longest first, since one may be a part of another.
    spellings: Vec<String>,
}

impl Secrets {
    pub(crate) fn new<'a>(values: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spellings = Vec::new();
        for value in values.into_iter().filter(|value| value.len() >= SHORTEST_MASKED) {
            let in_json = serde_json::Value::from(value).to_string();
            spellings.push(in_json[1..in_json.len() - 1].to_owned());
            spellings.push(value.to_owned());
        }
        spellings.dedup();
        spellings.sort_by_key(|spelling| Reverse(spelling.len()));
        Self { spellings }
    }

    /// What a record keeps in place of `value`.
    pub(crate) fn digest(value: &str) -> String {
        let bytes = Sha256::digest(value);
        let digits: String =
            bytes[..DIGEST_BYTES].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{DIGEST_PREFIX}{digits}")
    }

    pub(crate) fn is_digest(text: &str) -> bool {
        text.strip_prefix(DIGEST_PREFIX).is_some_and(|digits| digits.len() == 2 * DIGEST_BYTES)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    /// The most bytes that one of them takes.
    pub(super) fn longest(&self) -> usize {
        self.spellings.first().map_or(0, String::len)
    }

    pub(crate) fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        for spelling in &self.spellings {
            if text.contains(spelling) {
                text = text.replace(spelling, MASK).into();
            }
        }
        text
    }

    pub(crate) fn mask_in_place(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.mask(text) {
            *text = masked;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_masked_whole_and_as_json_spells_it() {
        let secrets = Secrets::new(["abcd", "abcdef\"g", "1"]);
        assert_eq!(secrets.mask(r#"1 abcd abcdef"g abcdef\"g"#), "1 *** *** ***");
    }

    #[test]
    fn a_digest_is_the_same_in_every_release() {
        assert_eq!(Secrets::digest("abc"), "sha256:ba7816bf8f01cfea");
        assert!(Secrets::is_digest(&Secrets::digest("")));
    }
}
