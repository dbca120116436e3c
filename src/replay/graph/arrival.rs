//! Where steps lead, before it is known whether others have led there too.

use std::ops::Range;

use super::key_set::{KeyHash, KeyList};
use crate::game::Ending;
use crate::replay::file_id::FileSet;
use crate::replay::stepper::{Scope, Stepper};

/// Begins the key of a leaf of a whole race. No other key begins with so many inputs.
pub(super) const LEAF_MARK: u64 = u64::MAX;

pub(super) enum Arrival {
    /// Its words are its key.
    Open { candidates: FileSet, hash: KeyHash },
    /// The order no longer mattered, so it was played to its end. Its words are its identity there.
    Finished { ending: Ending, has_last_run: bool },
}

#[derive(Default)]
pub(super) struct Arrivals {
    /// Each with the number of its words.
    list: Vec<(Arrival, usize)>,
    words: Vec<u64>,
}

impl Arrivals {
    /// Where every step leads from the states at `places` among the `keys` of a whole race. The game
    /// must be able to return to them.
    pub(super) fn from_keys(
        stepper: &mut dyn Stepper,
        keys: &KeyList,
        places: Range<usize>,
    ) -> Self {
        let mut arrivals = Self::default();
        for key in places.map(|place| keys.get(place)).filter(|key| key[0] != LEAF_MARK) {
            stepper.return_to(key);
            let saved = stepper.save();
            for (done, file) in stepper.candidates().iter().enumerate() {
                if done > 0 {
                    stepper.load(&saved);
                }
                stepper.step(file);
                arrivals.add(stepper, Scope::Whole);
            }
            stepper.discard(saved);
        }
        arrivals
    }

    /// Adds the stepper's state.
    pub(super) fn add(&mut self, stepper: &mut (impl Stepper + ?Sized), scope: Scope) {
        let candidates = stepper.candidates();
        let start = self.words.len();
        let arrival = if scope == Scope::Whole && !stepper.may_race() {
            stepper.finish();
            stepper.write_identity(&mut self.words);
            Arrival::Finished { ending: stepper.ending(), has_last_run: !candidates.is_empty() }
        } else {
            stepper.write_key(&mut self.words);
            Arrival::Open { candidates, hash: KeyHash::of(&self.words[start..]) }
        };
        self.list.push((arrival, self.words.len() - start));
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.words.clear();
    }

    /// Each with its words.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Arrival, &[u64])> {
        self.list.iter().scan(&self.words[..], |words, (arrival, length)| {
            Some((arrival, words.split_off(..*length)?))
        })
    }
}
