//! One combination of a sweep's values.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::game::Digest;
use crate::matches::MatchLimits;
use crate::support::settings::Settings;

/// The settings of a game and the limits of its matches. It displays as the `setup` column spells
/// it, such as `size=9;max-plies=50`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    label: String,
    settings: Settings,
    seed_key: u64,
    opening_plies: Option<u32>,
    max_plies: Option<u32>,
}

impl Setup {
    pub(crate) fn new(settings: &Settings) -> Self {
        let Ok(setup) = settings.to_string().parse();
        setup
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn opening_plies(&self) -> Option<u32> {
        self.opening_plies
    }

    pub(crate) fn max_plies(&self) -> Option<u32> {
        self.max_plies
    }

    /// What its games' seeds are derived with. It follows the game's own settings alone, so a row
    /// of a sweep is the same as a run of that setup by itself, whatever its limits.
    pub(super) fn seed_key(&self) -> u64 {
        self.seed_key
    }
}

impl FromStr for Setup {
    type Err = Infallible;

    fn from_str(label: &str) -> Result<Self, Infallible> {
        let mut settings = Settings::new();
        let mut digest = Digest::new();
        for setting in label.split_terminator(';') {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            settings = settings.with(key, value);
            if !MatchLimits::is_key(key) {
                digest.bytes(setting.as_bytes());
            }
        }
        let limit = |key| settings.get(key)?.parse().ok();
        Ok(Self {
            label: label.into(),
            seed_key: digest.finish().into(),
            opening_plies: limit(MatchLimits::OPENING_PLIES),
            max_plies: limit(MatchLimits::MAX_PLIES),
            settings,
        })
    }
}

impl Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.label)
    }
}
