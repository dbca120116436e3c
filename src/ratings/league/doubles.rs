//! Noticing a game that is given twice. Where nothing tells two games apart, both count.

use rustc_hash::{FxHashMap, FxHashSet};

/// What a game is known by, in whichever source it stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    /// No other game has it.
    Unique(u64),
    /// Its tags and moves. Other games of its source may have the same.
    Shared(u64),
    /// Only its tags, which name an event, a day and a round. Its `fixture` is those tags without
    /// the result. The tags tell games apart only if no two games of their source share a fixture.
    Tagged {
        tags: u64,
        fixture: u64,
    },
    Unknown,
}

#[derive(Default)]
pub(super) struct Doubles {
    unique: FxHashSet<u64>,
    shared: FxHashMap<u64, Sightings>,
    tagged: FxHashSet<u64>,
    /// The number of the current source, from 0.
    source: u32,
    tags_of_source: Vec<u64>,
    fixtures_of_source: FxHashSet<u64>,
}

/// How often an identity has been met.
#[derive(Default)]
struct Sightings {
    counted: u32,
    /// The last source that had it.
    source: u32,
    /// How often that source had it.
    in_source: u32,
}

impl Doubles {
    /// Whether the next game of the current source has been counted already.
    pub(super) fn is_double(&mut self, identity: Identity) -> bool {
        match identity {
            Identity::Unique(key) => !self.unique.insert(key),
            Identity::Shared(key) => self.shared.entry(key).or_default().is_double(self.source),
            Identity::Tagged { tags, fixture } => {
                self.tags_of_source.push(tags);
                let is_new_fixture = self.fixtures_of_source.insert(fixture);
                is_new_fixture && self.tagged.contains(&tags)
            }
            Identity::Unknown => false,
        }
    }

    pub(super) fn close_source(&mut self) {
        let tags = std::mem::take(&mut self.tags_of_source);
        let fixtures = std::mem::take(&mut self.fixtures_of_source);
        if fixtures.len() == tags.len() {
            self.tagged.extend(tags);
        }
        self.source += 1;
    }
}

impl Sightings {
    /// An identity counts as often as it stands in the one source that has it most often.
    fn is_double(&mut self, source: u32) -> bool {
        self.in_source = if self.source == source { self.in_source + 1 } else { 1 };
        self.source = source;
        let is_double = self.in_source <= self.counted;
        self.counted = self.counted.max(self.in_source);
        is_double
    }
}
