//! What a referee says of its game as it starts.

use serde::Deserialize;

use super::position::without_place;
use crate::game::MOST_SEATS;
use crate::matches::MatchLimits;
use crate::support::limits::OUTSIDE_NAME_CHARACTERS;
use crate::support::settings::canonical_key;

pub(super) const REQUEST: &str = "{\"type\":\"hello\",\"version\":1}\n";

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Hello {
    pub(super) game: String,
    /// The least and the most.
    pub(super) seats: [usize; 2],
    #[serde(default)]
    pub(super) chance: bool,
    #[serde(default)]
    pub(super) hidden: bool,
    #[serde(default)]
    pub(super) settings: Vec<String>,
}

impl Hello {
    /// The error says what is wrong, in words that follow "the referee".
    pub(super) fn read(line: &str) -> Result<Self, String> {
        let hello: Self = serde_json::from_str(line).map_err(|error| {
            format!("gave no valid answer to `hello`: {}", without_place(&error))
        })?;
        let [least, most] = hello.seats;
        if least < 2 || least > most || most > MOST_SEATS {
            return Err(format!("gave `seats` that are no least and most from 2 to {MOST_SEATS}"));
        }
        if !is_name(&hello.game) {
            return Err(format!(
                "gave a `game` that is no name of 1 to {OUTSIDE_NAME_CHARACTERS} printable characters"
            ));
        }
        for key in &hello.settings {
            if !is_name(key) || key.contains(['=', ';']) {
                return Err(format!("listed the setting `{key}`, which `--set` cannot spell"));
            }
            if MatchLimits::is_key(&canonical_key(key)) {
                return Err(format!("listed the setting `{key}`, which is the runner's own"));
            }
        }
        Ok(hello)
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.trim().is_empty()
        && text.chars().count() <= OUTSIDE_NAME_CHARACTERS
        && !text.contains(char::is_control)
}
