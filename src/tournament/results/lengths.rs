//! How long the games were.

/// The most bars that [`Lengths`] has.
const LENGTH_BINS: usize = 48;

/// A histogram of the games' lengths, whose bins widen to fit the longest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lengths {
    /// Bin `n` counts the games of at least `n` widths and fewer than `n + 1`.
    pub(crate) bins: Vec<u64>,
    doublings: u32,
}

impl Lengths {
    /// The width of a bin, in plies.
    pub(crate) fn width(&self) -> u32 {
        1 << self.doublings
    }

    pub(crate) fn add(&mut self, plies: u32) {
        while (plies >> self.doublings) as usize >= LENGTH_BINS {
            self.bins = self.bins.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.doublings += 1;
        }
        let bin = (plies >> self.doublings) as usize;
        if self.bins.len() <= bin {
            self.bins.resize(bin + 1, 0);
        }
        self.bins[bin] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_keep_every_game_as_their_bins_widen() {
        let mut lengths = Lengths::default();
        for plies in [0, 3, 4, 47, 150] {
            lengths.add(plies);
        }
        assert_eq!((lengths.width(), lengths.bins.len()), (4, 38));
        assert_eq!([0, 1, 11, 37].map(|bin| lengths.bins[bin]), [2, 1, 1, 1]);
    }
}
