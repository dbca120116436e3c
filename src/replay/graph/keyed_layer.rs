//! A layer whose states are kept as keys, cut into pieces of work for any thread.

use std::ops::Range;

use super::NodeId;
use super::arrival::Arrivals;
use super::key_set::KeyList;
use crate::replay::stepper::Stepper;

/// The keys of one piece of work. Its arrivals then fit the second-level cache.
const CHUNK_WORDS: usize = 1 << 12;

/// A layer with fewer chunks is not worth starting threads for.
const CHUNKS_FOR_THREADS: usize = 4;

/// A layer whose steps are to be taken.
pub(super) struct KeyedLayer<'a> {
    first: NodeId,
    len: usize,
    keys: &'a KeyList,
    /// How many nodes make one piece of work.
    chunk_len: usize,
}

impl<'a> KeyedLayer<'a> {
    pub(super) fn new(nodes: Range<NodeId>, keys: &'a KeyList) -> Self {
        let chunk_len = CHUNK_WORDS.div_ceil(keys.mean_words());
        Self { first: nodes.start, len: nodes.len(), keys, chunk_len }
    }

    pub(super) fn is_worth_threads(&self) -> bool {
        self.len >= CHUNKS_FOR_THREADS * self.chunk_len
    }

    /// The places within the layer from `first` on, in pieces of work.
    pub(super) fn chunks_from(&self, first: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = (first..self.len).step_by(self.chunk_len);
        starts.map(|start| start..self.len.min(start + self.chunk_len))
    }

    pub(super) fn take_steps(
        &self,
        stepper: &mut dyn Stepper,
        places: Range<usize>,
    ) -> SteppedChunk {
        SteppedChunk {
            sources: self.first + places.start as NodeId..self.first + places.end as NodeId,
            arrivals: Arrivals::from_keys(stepper, self.keys, places),
        }
    }
}

/// Some nodes in a row, and where their steps lead.
pub(super) struct SteppedChunk {
    pub(super) sources: Range<NodeId>,
    pub(super) arrivals: Arrivals,
}
