//! Fisher's exact test, which stays true where one side hardly ever loses.

use std::ops::AddAssign;

/// How many of some independent games went well. Both may be weighed counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Successes {
    pub(crate) successes: f64,
    pub(crate) games: f64,
}

impl Successes {
    /// The chance of so few successes or fewer, if the rate were that of the `earlier` games.
    pub(crate) fn chance_of_so_few(self, earlier: Self) -> f64 {
        if self.successes * earlier.games >= earlier.successes * self.games {
            return 1.0;
        }
        let log_choose = |all: f64, some: f64| {
            libm::lgamma(all + 1.0) - libm::lgamma(some + 1.0) - libm::lgamma(all - some + 1.0)
        };
        let games = self.games.round();
        let earlier_games = earlier.games.round();
        let mut own = self.successes.round();
        let mut others = earlier.successes.round();
        let ways = log_choose(games + earlier_games, own + others);
        let mut term = libm::exp(log_choose(games, own) + log_choose(earlier_games, others) - ways);
        let mut sum = 0.0;
        while term > sum * f64::EPSILON {
            sum += term;
            term *= own * (earlier_games - others) / ((games - own + 1.0) * (others + 1.0));
            own -= 1.0;
            others += 1.0;
        }
        sum
    }
}

impl AddAssign for Successes {
    fn add_assign(&mut self, other: Self) {
        self.successes += other.successes;
        self.games += other.games;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_is_the_hypergeometric_one() {
        let of_four = |successes| Successes { successes, games: 4.0 };
        assert!((of_four(1.0).chance_of_so_few(of_four(3.0)) - 17.0 / 70.0).abs() < 1e-12);
    }
}
