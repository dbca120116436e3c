//! Seeded draws that no library upgrade can change.

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's finaliser: a bijection in which every input bit affects every output bit.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// A SplitMix64 stream with integer-only sampling. Its values are the same in every release.
///
/// Streams are derived by key, not by drawing, so one piece of work draws the same whether or
/// not the others ran.
///
/// ```
/// use replay::Rng;
///
/// let (ply, piece) = (12, 3);
/// let draw = || Rng::new(7).keyed(ply).keyed(piece).below(6);
/// assert_eq!(draw(), draw());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    /// The stream of `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An independent stream for `key`. This one does not advance.
    #[inline]
    #[must_use]
    pub const fn keyed(&self, key: u64) -> Self {
        Self(mix(self.0 ^ key.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA)))
    }

    /// This stream as it will be after `draws` draws. This one does not advance.
    #[inline]
    #[must_use]
    pub(crate) const fn skipping(&self, draws: u64) -> Self {
        Self(self.0.wrapping_add(draws.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// The next 64 bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0. It always takes one draw, at the
    /// price of a bias below `bound` in 2⁶⁴.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.next_u64() as u128 * bound as u128) >> 64) as usize
    }

    /// One of `items`, each as likely, or `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut rng = Rng::new(1_234_567);
        let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([(); 3].map(|()| rng.next_u64()), published);
    }

    #[test]
    fn every_value_below_a_bound_is_as_likely_across_keys() {
        let mut counts = [0; 6];
        for key in 0..60_000 {
            counts[Rng::new(0).keyed(key).below(6)] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let orders = (0..200).map(|seed| {
            let mut items = [0, 1, 2];
            Rng::new(seed).shuffle(&mut items);
            items
        });
        assert_eq!(orders.collect::<HashSet<_>>().len(), 6);
    }
}
