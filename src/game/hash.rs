//! A short name for a state, the same on every machine and in every release.

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Rules;
use crate::support::rng::mix;

const START: u64 = 0x9E37_79B9_7F4A_7C15;

/// `bytes` as little-endian words, the last padded with zeros.
#[inline]
fn packed_words(bytes: &[u8], mut word: impl FnMut(u64)) {
    let (whole, rest) = bytes.as_chunks();
    for &chunk in whole {
        word(u64::from_le_bytes(chunk));
    }
    if !rest.is_empty() {
        word(rest.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte)));
    }
}

/// A running hash of words. It guards against accidents, not against forgery.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) const fn new() -> Self {
        Self(START)
    }

    #[inline]
    pub(crate) const fn word(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word).wrapping_add(START);
    }

    /// Adds the length of `bytes`, then their packed words.
    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u64);
        packed_words(bytes, |word| self.word(word));
    }

    pub(crate) const fn finish(self) -> StateHash {
        StateHash(self.0)
    }
}

/// The hash of a state's [`identity`](Rules::identity). It displays as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateHash(u64);

impl StateHash {
    /// The hash of `game` as it stands.
    #[inline]
    pub fn of(game: &impl Rules) -> Self {
        let mut digest = Digest::new();
        game.identity(|word| digest.word(word));
        digest.finish()
    }
}

impl From<StateHash> for u64 {
    fn from(hash: StateHash) -> Self {
        hash.0
    }
}

impl Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl Serialize for StateHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        match u64::from_str_radix(&digits, 16) {
            Ok(hash) if digits.len() == 16 => Ok(Self(hash)),
            _ => Err(de::Error::custom("a hash is 16 hex digits")),
        }
    }
}
