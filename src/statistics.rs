//! What results amount to: the rule of evidence, and the intervals and tests that rest on it.
//! All of it goes through `libm`, so that the last bit is the same on every platform.

mod counts;
mod elo;
mod evidence;
mod fisher;
pub(crate) mod rating;
mod sprt;
#[cfg(test)]
mod tests;
mod tilt;

pub(crate) use counts::Counts;
pub(crate) use elo::score_of_lead;
pub use elo::{Elo, NormalizedElo};
pub(crate) use evidence::{Encounter, Evidence, Sample, SeatedGame};
pub(crate) use fisher::Successes;
pub use rating::Rating;
pub(crate) use sprt::{Hypotheses, Sprt};
pub use sprt::{Hypothesis, SprtModel};

/// The standard normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval. An end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Wilson's interval for a `rate` that rests on so many independent `games`.
pub(crate) fn wilson(rate: f64, games: f64) -> Interval {
    let shrink = 1.0 + Z * Z / games;
    let centre = (rate + Z * Z / (2.0 * games)) / shrink;
    let half = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt() / shrink;
    Interval {
        low: if rate == 0.0 { 0.0 } else { centre - half },
        high: if rate == 1.0 { 1.0 } else { centre + half },
    }
}
