//! What a run must show to pass.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Setup, Shard};
use crate::statistics::{Hypotheses, Sprt, SprtModel};
use crate::support::limits::ELO;
use crate::support::text::InputError;

/// What a run must show to pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gates {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) min_win_rate: Vec<MinRate>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) min_score: Vec<MinRate>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) min_elo: Vec<PlayerElo>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max_forfeits: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sprt: Option<Sprt>,
}

impl Gates {
    /// Takes over each kind of gate that `other` has.
    pub(crate) fn replace_with(&mut self, other: &Self) {
        fn replace<T: Clone>(own: &mut Vec<T>, other: &[T]) {
            if !other.is_empty() {
                *own = other.into();
            }
        }
        replace(&mut self.min_win_rate, &other.min_win_rate);
        replace(&mut self.min_score, &other.min_score);
        replace(&mut self.min_elo, &other.min_elo);
        self.max_forfeits = other.max_forfeits.or(self.max_forfeits);
        self.sprt = other.sprt.or(self.sprt);
    }

    /// The players that the gates name.
    pub(crate) fn players(&self) -> impl Iterator<Item = &str> {
        let of_rates = self.min_win_rate.iter().chain(&self.min_score).map(|gate| &gate.player);
        of_rates.chain(self.min_elo.iter().map(|gate| &gate.player)).map(String::as_str)
    }

    /// The name of each gate's player, with the gate's flag.
    pub(crate) fn players_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
        let win_rates =
            self.min_win_rate.iter_mut().map(|gate| ("--min-win-rate", &mut gate.player));
        let scores = self.min_score.iter_mut().map(|gate| ("--min-score", &mut gate.player));
        win_rates
            .chain(scores)
            .chain(self.min_elo.iter_mut().map(|gate| ("--min-elo", &mut gate.player)))
    }
}

/// `NAME=ELO`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerElo {
    pub(crate) player: String,
    pub(crate) elo: f64,
}

impl FromStr for PlayerElo {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let parsed = text.trim().rsplit_once('=').and_then(|(player, elo)| {
            let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= ELO)?;
            // Adding zero turns -0 into 0.
            Some(Self { player: player.trim().into(), elo: elo + 0.0 })
        });
        parsed.ok_or_else(|| {
            InputError::new(format!(
                "expected NAME=ELO with a number from -{ELO} to {ELO}, such as new=-30"
            ))
        })
    }
}

impl Display for PlayerElo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.player, self.elo)
    }
}

/// A rate from 0 to 1, or a percentage with its sign.
pub(crate) fn parse_rate(text: &str) -> Option<f64> {
    // Moving the point in the text keeps 99.9% the very same number as 0.999.
    let rate = text.strip_suffix('%').map_or(text.into(), |rate| format!("{rate}e-2"));
    rate.trim().parse().ok().filter(|rate| (0.0..=1.0).contains(rate)).map(f64::abs)
}

/// `NAME=R`, where the rate may also be a percentage with its sign.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MinRate {
    pub(crate) player: String,
    pub(crate) rate: f64,
}

impl FromStr for MinRate {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let parsed = text.trim().rsplit_once('=').and_then(|(player, rate)| {
            Some(Self { player: player.trim().into(), rate: parse_rate(rate)? })
        });
        parsed.ok_or_else(|| {
            InputError::new("expected NAME=RATE with a rate from 0 to 1, such as smart=0.95")
        })
    }
}

impl Display for MinRate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.player, self.rate)
    }
}

/// Stores values as they are typed, so that reading them checks them and changes no digit.
macro_rules! stored_as_text {
    ($($kind:ty),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

stored_as_text!(MinRate, PlayerElo, Hypotheses, SprtModel, Setup, Shard);
