//! The wormholes that have one portal as an end.

use super::Wormhole;

/// Wormholes by strictly rising number. It is a sorted list, since a jump takes the n-th.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct WormholeSet(Vec<Wormhole>);

impl WormholeSet {
    #[inline]
    pub(super) fn as_slice(&self) -> &[Wormhole] {
        &self.0
    }

    pub(super) fn insert(&mut self, wormhole: Wormhole) {
        if let Err(place) = self.place(wormhole) {
            self.0.insert(place, wormhole);
        }
    }

    pub(super) fn remove(&mut self, wormhole: Wormhole) {
        if let Ok(place) = self.place(wormhole) {
            self.0.remove(place);
        }
    }

    /// Where `wormhole` is, or else where it belongs.
    fn place(&self, wormhole: Wormhole) -> Result<usize, usize> {
        self.0.binary_search_by_key(&wormhole.number, |own| own.number)
    }
}
