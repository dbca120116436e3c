//! `KEY=VALUE` settings, of a game or of a player.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::text::{InputError, did_you_mean, list};

/// Named values in the order given. Keys match in either letter case, and `_` matches `-`.
///
/// ```
/// use replay::Settings;
///
/// let settings = Settings::new().with("size", 9).with("region", 3);
/// assert_eq!(settings.number("size", 3..=25)?, Some(9));
/// assert_eq!(settings.to_string(), "size=9;region=3");
/// # Ok::<(), replay::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<Setting>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Setting {
    key: String,
    value: String,
}

/// Whether two names differ only in letter case, or in `_` for `-`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// Whether two keys name one setting. A variable's name, after `env.`, is matched to the letter.
fn same_key(a: &str, b: &str) -> bool {
    match (a.split_once('.'), b.split_once('.')) {
        (Some((kind, a)), Some((other, b))) if same_name(kind, "env") => {
            same_name(kind, other) && a == b
        }
        _ => same_name(a, b),
    }
}

/// A key as we write it: in lower case and with `-`. What follows a dot is a bot's own name for an
/// option or a variable, and stays as it is.
pub(crate) fn canonical_key(key: &str) -> String {
    let (ours, theirs) = key.split_at(key.find('.').unwrap_or(key.len()));
    ours.to_ascii_lowercase().replace('_', "-") + theirs
}

/// The error for a `word` that is none of the `known` names of some `kind`, such as `player`.
pub(crate) fn unknown_name(kind: &str, word: &str, known: &[&str]) -> InputError {
    let error = InputError::new(match known {
        [] => format!("unknown {kind} `{word}`; there are none to choose from"),
        _ => format!("unknown {kind} `{word}`; expected {}", list(known, "or")),
    });
    match did_you_mean(word, known.iter().copied()) {
        Some(name) => error.with_hint(format!("did you mean `{name}`?")),
        None => error,
    }
}

impl Settings {
    /// No settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `key`, replacing any earlier value.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        let value = value.to_string();
        match self.0.iter_mut().find(|setting| same_key(&setting.key, key)) {
            Some(setting) => setting.value = value,
            None => self.0.push(Setting { key: key.to_owned(), value }),
        }
        self
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        let setting = self.0.iter().find(|setting| same_key(&setting.key, key))?;
        Some(&setting.value)
    }

    /// Every key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|setting| (setting.key.as_str(), setting.value.as_str()))
    }

    /// The value of `key` as a whole number.
    ///
    /// # Errors
    /// If it is set to anything but a number within `allowed`.
    pub fn number(
        &self,
        key: &str,
        allowed: RangeInclusive<u64>,
    ) -> Result<Option<u64>, InputError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match value.trim().parse() {
            Ok(number) if allowed.contains(&number) => Ok(Some(number)),
            _ => Err(InputError::new(format!(
                "{key} must be a whole number from {} to {}, not `{value}`",
                allowed.start(),
                allowed.end()
            ))),
        }
    }

    /// The value of `key` as one of the named `choices`.
    ///
    /// # Errors
    /// If it is set to none of them.
    pub fn choice<T: Copy>(
        &self,
        key: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, InputError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match choices.iter().find(|(name, _)| same_name(name, value.trim())) {
            Some(&(_, choice)) => Ok(Some(choice)),
            None => {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                Err(unknown_name("value", value, &names).within(key))
            }
        }
    }

    /// Whether `key` is set to `true`.
    pub(crate) fn switch(&self, key: &str) -> Result<bool, InputError> {
        Ok(self.choice(key, &[("true", true), ("false", false)])? == Some(true))
    }

    /// Refuses any key that is neither one of `known` nor `is_exempt`.
    pub(crate) fn check_keys(
        &self,
        known: &[&str],
        is_exempt: fn(&str) -> bool,
    ) -> Result<(), InputError> {
        let is_known = |key| is_exempt(key) || known.iter().any(|name| same_name(name, key));
        match self.iter().find(|(key, _)| !is_known(key)) {
            Some((key, _)) => Err(unknown_name("setting", key, known)),
            None => Ok(()),
        }
    }
}

impl Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pairs: Vec<String> = self.iter().map(|(key, value)| format!("{key}={value}")).collect();
        out.write_str(&pairs.join(";"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_value_replaces_one_with_another_spelling() {
        let settings = Settings::new().with("max-plies", 1).with("MAX_PLIES", 2);
        assert_eq!(settings.to_string(), "max-plies=2");
    }

    #[test]
    fn a_bad_value_or_key_says_what_is_allowed() {
        let settings = Settings::new().with("sise", "big");
        let error = settings.number("sise", 3..=25).unwrap_err();
        for fact in ["sise", "3 to 25", "`big`"] {
            assert!(error.cause().contains(fact), "{error}");
        }
        let error = settings.check_keys(&["size", "region"], |_| false).unwrap_err();
        let text = error.to_string();
        let (_, hint) = text.split_once("hint:").unwrap();
        assert!(hint.contains("`size`"), "{error}");
    }
}
