//! The positions in which a race, or a group of its files, can stand.

use super::key_set::{KeyHash, KeySet};
use crate::game::Ending;
use crate::replay::stepper::Stepper;

/// A position's place in [`Positions`].
pub(in crate::replay) type PositionId = usize;

/// Numbers the distinct pairs of an ending and an identity, in the order in which they appear.
#[derive(Default)]
pub(in crate::replay) struct Positions {
    numbers: KeySet,
    /// The ending of each.
    pub(in crate::replay) endings: Vec<Ending>,
    /// A key holds an ending as its place here.
    distinct_endings: Vec<Ending>,
    key: Vec<u64>,
}

impl Positions {
    pub(in crate::replay) fn number(&mut self, stepper: &(impl Stepper + ?Sized)) -> PositionId {
        self.number_of(stepper.ending(), |key| stepper.write_identity(key))
    }

    pub(super) fn number_of(
        &mut self,
        ending: Ending,
        write_identity: impl FnOnce(&mut Vec<u64>),
    ) -> PositionId {
        let ending_number = self.number_of_ending(ending);
        self.key.clear();
        self.key.push(ending_number as u64);
        write_identity(&mut self.key);
        let position = self.numbers.place_of(&self.key, KeyHash::of(&self.key));
        if position == self.endings.len() {
            self.endings.push(ending);
        }
        position
    }

    fn number_of_ending(&mut self, ending: Ending) -> usize {
        if let Some(known) = self.distinct_endings.iter().position(|&own| own == ending) {
            return known;
        }
        self.distinct_endings.push(ending);
        self.distinct_endings.len() - 1
    }

    /// The size of the latest position's key.
    pub(super) fn key_bytes(&self) -> usize {
        size_of_val(&self.key[..])
    }
}
