//! The game's one source of chance: the generator of `java.util.Random`.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const STATE_MASK: u64 = (1 << 48) - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct JavaRandom(u64);

impl JavaRandom {
    pub(super) const fn new(seed: i64) -> Self {
        Self((seed.cast_unsigned() ^ MULTIPLIER) & STATE_MASK)
    }

    pub(super) const fn in_state(state: u64) -> Self {
        Self(state & STATE_MASK)
    }

    pub(super) const fn state(self) -> u64 {
        self.0
    }

    #[inline]
    const fn next_31_bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
        (self.0 >> 17) as u32
    }

    /// Java's `nextInt(bound)`, for a bound from 1 to 2³¹ - 1.
    #[inline]
    pub(super) const fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((bound as u64 * self.next_31_bits() as u64) >> 31) as u32;
        }
        loop {
            let bits = self.next_31_bits();
            let value = bits % bound;
            // The last, incomplete run of `bound` values would favour the small ones.
            if bits - value + (bound - 1) < 1 << 31 {
                return value;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_are_those_of_java() {
        let mut random = JavaRandom::new(42);
        assert_eq!([(); 10].map(|()| random.below(10)), [0, 3, 8, 4, 0, 5, 5, 8, 9, 3]);
    }

    #[test]
    fn bits_in_the_incomplete_last_run_are_drawn_again() {
        let bound = (1 << 30) + 1;
        let mut random = JavaRandom::new(-7);
        let mut raw = JavaRandom::new(-7);
        let kept = std::iter::repeat_with(|| raw.next_31_bits()).filter(|&bits| bits < bound);
        for bits in kept.take(50) {
            assert_eq!(random.below(bound), bits);
        }
    }
}
