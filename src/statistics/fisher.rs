//! Fisher's exact test, which stays true where one side hardly ever loses.

/// Wins among some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wins {
    pub(crate) wins: u64,
    pub(crate) games: u64,
}

impl Wins {
    pub(crate) fn rate(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The chance of so few wins or fewer, if the rate were that of the `earlier` games.
    pub(crate) fn chance_of_so_few(self, earlier: Self) -> f64 {
        if self.games == 0 || self.rate() >= earlier.rate() {
            return 1.0;
        }
        let choose = |all: f64, some: f64| {
            libm::lgamma(all + 1.0) - libm::lgamma(some + 1.0) - libm::lgamma(all - some + 1.0)
        };
        let [mut wins, games, mut other_wins, other_games] =
            [self.wins, self.games, earlier.wins, earlier.games].map(|count| count as f64);
        let all = choose(games + other_games, wins + other_wins);
        let mut term = libm::exp(choose(games, wins) + choose(other_games, other_wins) - all);
        let mut sum = 0.0;
        while term > sum * f64::EPSILON {
            sum += term;
            term *= wins * (other_games - other_wins) / ((games - wins + 1.0) * (other_wins + 1.0));
            (wins, other_wins) = (wins - 1.0, other_wins + 1.0);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_is_the_hypergeometric_one() {
        let chance = Wins { wins: 1, games: 4 }.chance_of_so_few(Wins { wins: 3, games: 4 });
        assert!((chance - 17.0 / 70.0).abs() < 1e-12);
    }
}
