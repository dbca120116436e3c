//! The order in which a tournament takes the starts of its map.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::rng::Rng;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::InputError;

/// The key of the stream that shuffles a book. Records depend on it, so it never changes.
const ORDER_STREAM: u64 = u64::from_be_bytes(*b"theorder");

/// The order in which the starts of a book or a collection are used. In either, every start is
/// used once before any is used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BookOrder {
    /// From the top of the file.
    #[default]
    File,
    /// Shuffled by the seed.
    Random,
}

impl BookOrder {
    const ALL: [Self; 2] = [Self::File, Self::Random];

    fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Random => "random",
        }
    }

    pub(super) fn is_file(&self) -> bool {
        *self == Self::File
    }

    /// Where the start at `place` of a file comes in this order: the lower, the sooner. It depends
    /// neither on the file's length nor on the number of games, so a book is read only once, and a
    /// longer run begins with the starts of a shorter one.
    pub(crate) fn key(self, place: u64, seed: u64) -> u64 {
        match self {
            Self::File => place,
            Self::Random => Rng::new(seed).keyed(ORDER_STREAM).keyed(place).next_u64(),
        }
    }
}

impl FromStr for BookOrder {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let found = Self::ALL.into_iter().find(|order| same_name(order.name(), word.trim()));
        found.ok_or_else(|| unknown_name("order", word, &Self::ALL.map(Self::name)))
    }
}

impl Display for BookOrder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
