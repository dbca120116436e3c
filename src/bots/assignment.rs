//! A player's setting as it is written: the value of `--with` and of `--each`.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::settings::accepts;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// `KEY=V`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) value: String,
}

impl FromStr for Assignment {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.split_once('=') {
            Some((key, value)) if !key.trim().is_empty() => {
                Ok(Self { key: key.trim().into(), value: value.trim().into() })
            }
            _ => Err(InputError::new("expected KEY=VALUE")),
        }
    }
}

impl Display for Assignment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.key, self.value)
    }
}

impl<'a> FromIterator<&'a Assignment> for Settings {
    fn from_iter<I: IntoIterator<Item = &'a Assignment>>(assignments: I) -> Self {
        assignments.into_iter().fold(Self::new(), |all, one| all.with(&one.key, &one.value))
    }
}

/// `[NAME:]KEY=V`. The name ends at the first `:`, unless that is within the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerSetting {
    /// `play` and `bot` take a setting without a name; a tournament has `--each` for that.
    pub(crate) player: Option<String>,
    pub(crate) setting: Assignment,
}

impl FromStr for PlayerSetting {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let nameless = text.parse::<Assignment>().ok();
        // A player's name may hold `=`, but it does not begin as a bot's setting does.
        let begins_with_key = nameless.as_ref().is_some_and(|setting| accepts(&setting.key));
        if !begins_with_key
            && let Some((player, setting)) = text.split_once(':')
            && let Ok(setting) = setting.parse()
        {
            return Ok(Self { player: Some(player.trim().into()), setting });
        }
        match nameless {
            Some(setting) => Ok(Self { player: None, setting }),
            None => Err(InputError::new("expected NAME:KEY=VALUE, such as smart:nodes=500")),
        }
    }
}

impl Display for PlayerSetting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(player) = &self.player {
            write!(out, "{player}:")?;
        }
        self.setting.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_may_hold_colons_and_equals_signs() {
        for (text, player) in [("bot:env.X=a:b=c", Some("bot")), ("env.X=a:b=c", None)] {
            let read: PlayerSetting = text.parse().unwrap();
            assert_eq!(read.player.as_deref(), player);
            assert_eq!(read.setting, Assignment { key: "env.X".into(), value: "a:b=c".into() });
        }
    }
}
