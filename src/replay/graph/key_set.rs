//! Numbering distinct lists of words, without an allocation for each.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Keys in the order in which they were added.
#[derive(Default)]
pub(super) struct KeyList {
    words: Vec<u64>,
    /// Where each key ends among the words. The limit on memory makes it fit.
    ends: Vec<u32>,
}

impl KeyList {
    pub(super) fn get(&self, place: usize) -> &[u64] {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.words[start as usize..self.ends[place] as usize]
    }

    pub(super) fn mean_words(&self) -> usize {
        self.words.len() / self.ends.len().max(1)
    }
}

#[derive(Default)]
pub(super) struct KeySet {
    list: KeyList,
    places: HashTable<u32>,
}

/// The hash of a key. The set does not work it out itself, so that other threads can.
#[derive(Clone, Copy)]
pub(super) struct KeyHash(u64);

impl KeyHash {
    pub(super) fn of(key: &[u64]) -> Self {
        Self(FxBuildHasher.hash_one(key))
    }
}

impl KeySet {
    /// The place of `key`. A new one gets the next.
    #[inline]
    pub(super) fn place_of(&mut self, key: &[u64], hash: KeyHash) -> usize {
        let Self { list, places } = self;
        if let Some(&place) = places.find(hash.0, |&place| list.get(place as usize) == key) {
            return place as usize;
        }
        let place = list.ends.len();
        list.words.extend_from_slice(key);
        list.ends.push(list.words.len() as u32);
        let rehash = |&place: &u32| KeyHash::of(list.get(place as usize)).0;
        places.insert_unique(hash.0, place as u32, rehash);
        place
    }

    /// Moves its keys to `list`, and is then empty. Both keep their room.
    pub(super) fn empty_into(&mut self, list: &mut KeyList) {
        std::mem::swap(&mut self.list, list);
        self.list.words.clear();
        self.list.ends.clear();
        self.places.clear();
    }
}
