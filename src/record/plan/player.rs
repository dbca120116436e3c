//! A player as a record describes it.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::bots::{Secrets, is_variable};
use crate::support::settings::same_name;

/// It displays as its kind and its settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayerRecord {
    pub(crate) name: String,
    pub(crate) kind: String,
    /// An `env.` setting has the [digest](Secrets::digest) of its value, unless it was swept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) settings: BTreeMap<String, String>,
    /// The name of the player from which `--sweep` made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) swept_from: Option<String>,
    /// Whether it is a program of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) outside: bool,
    /// Whether it is somebody's entry in a contest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) entry: bool,
}

/// An entry that could not take part in its contest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disqualified {
    /// The name that it would have played under.
    pub name: String,
    /// Such as `missing bot.py`.
    pub cause: String,
}

impl PlayerRecord {
    /// Whether a gate for `name` holds for it.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.swept_from.as_deref() == Some(name)
    }

    /// Whether it has the kind and the settings of `other`. Older records have all keys in lower case.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        let has = |(key, value): (&String, &String)| {
            other.settings.iter().any(|(own, its)| same_name(own, key) && its == value)
        };
        self.kind == other.kind
            && self.settings.len() == other.settings.len()
            && self.settings.iter().all(has)
    }

    /// Puts digests in place of the variables that an older record spells out, and gives their values.
    pub(super) fn conceal_variables(&mut self) -> Vec<String> {
        let mut values = Vec::new();
        for (key, value) in self.settings.iter_mut().filter(|(key, _)| is_variable(key)) {
            let label = format!("{key}={value}");
            let is_swept = self.name.split('@').skip(1).any(|part| same_name(part, &label));
            if !is_swept && !Secrets::is_digest(value) {
                let digest = Secrets::digest(value);
                values.push(std::mem::replace(value, digest));
            }
        }
        values
    }
}

impl Display for PlayerRecord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.kind)?;
        let settings: Vec<String> =
            self.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if settings.is_empty() { Ok(()) } else { write!(out, " ({})", settings.join(", ")) }
    }
}
