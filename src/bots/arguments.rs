//! The settings `arg.NAME`, whose values take the place of `{NAME}` in a bot's command.

use std::ffi::OsString;

use super::settings::name_after;
use crate::support::settings::Settings;
use crate::support::text::InputError;

const PREFIX: &str = "arg.";

pub(super) fn is_argument(key: &str) -> bool {
    name_after(PREFIX, key).is_some()
}

/// Whether `key` is an `arg.NAME` for which the command has a place.
pub(super) fn has_place_for(words: &[OsString], key: &str) -> bool {
    let Some(name) = name_after(PREFIX, key) else { return false };
    words.iter().any(|word| word.to_string_lossy().contains(&format!("{{{name}}}")))
}

/// The command with the values of `settings` in their places. A value stays within its word.
pub(super) fn filled(words: &[OsString], settings: &Settings) -> Result<Vec<OsString>, InputError> {
    let mut values = Vec::new();
    for (key, value) in settings.iter() {
        let Some(name) = name_after(PREFIX, key) else { continue };
        if !has_place_for(words, key) {
            return Err(InputError::new(format!("{key} needs `{{{name}}}` in the command")));
        }
        values.push((name, value));
    }
    let value_of = |wanted: &str| {
        let (_, value) = values.iter().find(|(name, _)| *name == wanted)?;
        Some(value.to_string())
    };
    Ok(words.iter().map(|word| fill_places(word, value_of)).collect())
}

/// `word` with each `{NAME}` replaced, if `value_of` knows it. A value is not searched in turn.
pub(crate) fn fill_places(word: &OsString, value_of: impl Fn(&str) -> Option<String>) -> OsString {
    let Some(mut rest) = word.to_str() else { return word.clone() };
    let mut filled = String::new();
    while let Some((before, inside)) = rest.split_once('{') {
        filled += before;
        let known = inside.split_once('}').and_then(|(name, after)| Some((value_of(name)?, after)));
        let (text, after) = known.unwrap_or(("{".into(), inside));
        filled += &text;
        rest = after;
    }
    (filled + rest).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_takes_its_places_and_other_braces_stay() {
        let words = ["bot", "--c={c}{c}", "{{c}} {other}", "{Depth}"].map(OsString::from);
        let settings = Settings::new().with("arg.c", "{Depth} x").with("arg.Depth", 3);
        let expected = ["bot", "--c={Depth} x{Depth} x", "{{Depth} x} {other}", "3"];
        assert_eq!(filled(&words, &settings).unwrap(), expected);
    }

    #[test]
    fn a_value_without_a_place_is_refused() {
        let error = filled(&["bot".into()], &Settings::new().with("arg.c", 1)).unwrap_err();
        assert!(error.cause().contains("{c}"), "{error}");
    }
}
