//! Win rates and Elo differences with their 95% intervals. All of it goes through `libm`, so
//! that the last bit is the same on every platform.

#[cfg(feature = "cli")]
mod fisher;
pub(crate) mod rating;
mod sprt;
#[cfg(test)]
mod tests;

use std::f64::consts::{LN_10, SQRT_2};

#[cfg(feature = "cli")]
pub(crate) use fisher::Wins;
pub use rating::Rating;
pub(crate) use sprt::{Hypotheses, Sprt};
pub use sprt::{Hypothesis, SprtModel};

/// The standard normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// Normalised Elo for a lead of one standard deviation a game.
const ELO_PER_DEVIATION: f64 = 800.0 / LN_10;

/// A 95% confidence interval. An end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Wilson's interval for a win rate, unless there are no games.
pub(crate) fn wilson(wins: u64, games: u64) -> Option<Interval> {
    let n = (games > 0).then_some(games as f64)?;
    let (rate, shrink) = (wins as f64 / n, 1.0 + Z * Z / n);
    let centre = (rate + Z * Z / (2.0 * n)) / shrink;
    let half = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt() / shrink;
    Some(Interval {
        low: if wins == 0 { 0.0 } else { centre - half },
        high: if wins == games { 1.0 } else { centre + half },
    })
}

/// How many games Wilson's `interval` was made from.
#[cfg(feature = "cli")]
pub(crate) fn games_behind(Interval { low, high }: Interval) -> f64 {
    let root = (low * high).sqrt() + ((1.0 - low) * (1.0 - high)).sqrt();
    Z * Z / (1.0 / (root * root) - 1.0)
}

/// How often a player had each result, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    /// Losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games from one start that scored 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

impl Counts {
    pub(crate) fn cells(&self) -> &[u64] {
        match self {
            Self::Games(cells) => cells,
            Self::Pairs(cells) => cells,
        }
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Games(cells) => cells,
            Self::Pairs(cells) => cells,
        }
    }

    /// The same results from the opponent's side.
    pub(crate) fn reversed(mut self) -> Self {
        self.cells_mut().reverse();
        self
    }

    fn games_per_sample(&self) -> f64 {
        (self.cells().len() / 2) as f64
    }

    /// The score, from 0 to 1, of a sample in `cell`.
    fn score_of(&self, cell: usize) -> f64 {
        cell as f64 / (self.cells().len() - 1) as f64
    }

    /// The mean and the variance of the score, if each cell had its share of `weights`.
    fn moments(&self, weights: &[f64]) -> (f64, f64) {
        let total: f64 = weights.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            let terms = weights.iter().enumerate();
            terms.map(|(cell, weight)| weight * of(self.score_of(cell))).sum::<f64>() / total
        };
        let mean = average(&|score| score);
        (mean, average(&|score| (score - mean) * (score - mean)))
    }
}

/// A difference in strength.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// Infinite after nothing but wins, or nothing but losses.
    pub difference: f64,
    /// Missing if all samples are alike: no variance in a sample is not certainty.
    pub spread: Option<Spread>,
}

/// What the variance of the results adds to an [`Elo`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The 95% interval of the difference.
    pub interval: Interval,
    /// The lead in standard deviations, on the Elo scale.
    pub normalized: f64,
    /// Half the width of its interval.
    pub normalized_error: f64,
    /// The likelihood of superiority.
    pub superiority: f64,
}

impl Elo {
    /// The estimate from `counts`, unless they are all zero.
    pub(crate) fn of(counts: &Counts) -> Option<Self> {
        let weights: Vec<f64> = counts.cells().iter().map(|&count| count as f64).collect();
        let filled = counts.cells().iter().filter(|&&count| count > 0).count();
        let samples = (filled > 0).then(|| weights.iter().sum::<f64>())?;
        let (score, variance) = counts.moments(&weights);
        let (error, games) = ((variance / samples).sqrt(), counts.games_per_sample());
        let spread = (filled > 1).then(|| Spread {
            interval: Interval { low: elo_of(score - Z * error), high: elo_of(score + Z * error) },
            normalized: ELO_PER_DEVIATION * (score - 0.5) / (games * variance).sqrt(),
            normalized_error: ELO_PER_DEVIATION * Z / (games * samples).sqrt(),
            superiority: libm::erfc((0.5 - score) / error / SQRT_2) / 2.0,
        });
        Some(Self { difference: elo_of(score), spread })
    }
}

/// The 95% interval of the lead. Where all samples are alike, it allows for as many of the worst
/// kind, or of the best, as could have gone unseen.
pub(crate) fn elo_bounds(counts: &Counts) -> Option<Interval> {
    if let Some(spread) = Elo::of(counts)?.spread {
        return Some(spread.interval);
    }
    let (cell, &samples) = counts.cells().iter().enumerate().find(|(_, count)| **count > 0)?;
    let (score, unseen) = (counts.score_of(cell), 1.0 - libm::pow(0.025, 1.0 / samples as f64));
    Some(Interval {
        low: elo_of(score * (1.0 - unseen)),
        high: elo_of(score + unseen * (1.0 - score)),
    })
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * libm::log10(score / (1.0 - score))
}
