//! What a user asks of a tournament, under the command line's names.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::folder::Formats;
use super::share::Shard;
use super::statistics::{Hypotheses, Sprt, SprtModel};
use crate::text::{InputError, Source};

/// A tournament, before it is checked against a game. The default is the headline run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Each is `[NAME=]KIND`.
    pub(crate) players: Vec<String>,
    pub(crate) games: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) set: Vec<Sweep>,
    pub(crate) map: Option<Source>,
    pub(crate) no_swap: bool,
    pub(crate) gauntlet: bool,
    pub(crate) each: Vec<Assignment>,
    pub(crate) with: Vec<PlayerSetting>,
    pub(crate) threads: bool,
    pub(crate) only: Option<u64>,
    pub(crate) shard: Option<Shard>,
    pub(crate) gates: Gates,
    /// By default, the cores.
    pub(crate) jobs: Option<NonZeroUsize>,
    pub(crate) out: Option<Out>,
}

/// What a run must show to pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gates {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) min_win_rate: Vec<MinWinRate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max_forfeits: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sprt: Option<Sprt>,
}

/// Where the result files go.
#[derive(Clone, Debug)]
pub(crate) struct Out {
    pub(crate) folder: PathBuf,
    pub(crate) existing: Existing,
    pub(crate) formats: &'static Formats,
}

/// What becomes of a run that the folder already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Replace,
    Resume,
}

/// `KEY=V`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) value: String,
}

impl FromStr for Assignment {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some((key, value)) if !key.is_empty() => {
                Ok(Self { key: key.into(), value: value.into() })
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

/// `KEY=V[,V…]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let Assignment { key, value } = text.parse()?;
        let values: Vec<String> = value.split(',').map(|value| value.trim().into()).collect();
        if values.iter().any(|value| value.is_empty() || value.contains(['=', ';'])) {
            return Err(InputError::new("expected one key and its values, such as size=9,15"));
        }
        Ok(Self { key, values })
    }
}

impl Display for Sweep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.key, self.values.join(","))
    }
}

/// `NAME:KEY=V`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerSetting {
    pub(crate) player: String,
    pub(crate) setting: Assignment,
}

impl FromStr for PlayerSetting {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let parsed = text.split_once(':').and_then(|(player, setting)| {
            Some(Self { player: player.trim().into(), setting: setting.parse().ok()? })
        });
        parsed.ok_or_else(|| InputError::new("expected NAME:KEY=VALUE, such as smart:nodes=500"))
    }
}

impl Display for PlayerSetting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.player, self.setting)
    }
}

/// `NAME=R`, where the rate may also be a percentage with its sign.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MinWinRate {
    pub(crate) player: String,
    pub(crate) rate: f64,
}

impl FromStr for MinWinRate {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let parsed = text.trim().rsplit_once('=').and_then(|(player, rate)| {
            // Moving the point in the text keeps 99.9% the very same number as 0.999.
            let rate = rate.strip_suffix('%').map_or(rate.into(), |rate| format!("{rate}e-2"));
            let rate = rate.trim().parse().ok().filter(|rate| (0.0..=1.0).contains(rate))?;
            Some(Self { player: player.trim().into(), rate: f64::abs(rate) })
        });
        parsed.ok_or_else(|| {
            InputError::new("expected NAME=RATE with a rate from 0 to 1, such as smart=0.95")
        })
    }
}

impl Display for MinWinRate {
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

stored_as_text!(MinWinRate, Hypotheses, SprtModel, Shard);

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;
    use crate::rng::Rng;

    fn reads_back<T: FromStr<Err = InputError> + Display + PartialEq + Debug>() {
        let pieces = ["a", "é", " ", "=", ":", ",", "/", "%", "-", "0", "1", "7", ".5"];
        let mut accepted = 0;
        for seed in 0..20_000 {
            let mut rng = Rng::new(seed);
            let text: String = (0..rng.below(7)).map(|_| *rng.pick(&pieces).unwrap()).collect();
            let Ok(value) = text.parse::<T>() else { continue };
            assert_eq!(value.to_string().parse(), Ok(value), "{text:?}");
            accepted += 1;
        }
        assert!(accepted > 10, "{accepted}");
    }

    #[test]
    fn every_value_reads_back_as_it_is_written() {
        reads_back::<Assignment>();
        reads_back::<Sweep>();
        reads_back::<PlayerSetting>();
        reads_back::<MinWinRate>();
        reads_back::<Hypotheses>();
        reads_back::<Shard>();
    }

    #[test]
    fn a_percentage_is_the_same_rate_as_its_fraction() {
        assert_eq!("=1+1=99.9%".parse::<MinWinRate>().unwrap().to_string(), "=1+1=0.999");
        assert!("smart=95".parse::<MinWinRate>().is_err());
    }
}
