//! A seed as a user asks for it.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use super::text::InputError;

/// A number of so many bits survives any JSON reader.
const DRAWN_BITS: u32 = 53;

/// The value of `--seed N|random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seed {
    Given(u64),
    Random,
}

impl Seed {
    /// The number. One that is drawn is passed to `note`, so that the run can be had again.
    pub(crate) fn resolve_noting(self, note: &dyn Fn(&str)) -> u64 {
        match self {
            Self::Given(seed) => seed,
            Self::Random => {
                let seed = RandomState::new().hash_one(()) >> (u64::BITS - DRAWN_BITS);
                note(&format!("drew --seed {seed}"));
                seed
            }
        }
    }
}

impl FromStr for Seed {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        let expected = format!("expected `random` or a whole number from 0 to {}", u64::MAX);
        text.parse().map(Self::Given).map_err(|_| InputError::new(expected))
    }
}

impl Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Given(seed) => seed.fmt(out),
            Self::Random => out.write_str("random"),
        }
    }
}
