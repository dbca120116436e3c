//! A player's lead over an opponent.
//!
//! Its interval is a score interval, as Wilson's is: a true score is ruled out by the variance that
//! the results would have under it. So it holds after six games, and after a clean sweep.

use std::f64::consts::{LN_10, SQRT_2};

use super::tilt::{self, Constrained};
use super::{Counts, Interval, Sample, Z};

/// Normalised Elo for a lead of one standard deviation a game.
pub(super) const ELO_PER_DEVIATION: f64 = 800.0 / LN_10;
/// Enough to exhaust the digits of a score.
const BISECTIONS: usize = 56;

/// A difference in strength.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// Infinite after nothing but wins, or nothing but losses.
    pub difference: f64,
    /// The 95% interval of the difference. It is not symmetric about it.
    pub interval: Interval,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
    /// Missing if all encounters had one result.
    pub normalized: Option<NormalizedElo>,
}

/// A lead in standard deviations of the results, on the Elo scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NormalizedElo {
    /// The estimate.
    pub difference: f64,
    /// Half the width of its 95% interval.
    pub error: f64,
}

impl Elo {
    /// The estimate from `sample`, unless that is empty.
    pub(crate) fn of(sample: &Sample) -> Option<Self> {
        if sample.counts.encounters() == 0 {
            return None;
        }
        let mut own = ScoreTest::new(&sample.counts, sample.evidence());
        let mut opponents = ScoreTest::new(&sample.counts.reversed(), sample.evidence());
        let deviations = own.deviations_above(0.5) - opponents.deviations_above(0.5);
        Some(Self {
            difference: elo_of(own.score),
            interval: Interval {
                low: elo_of(own.lowest_score()),
                high: -elo_of(opponents.lowest_score()),
            },
            superiority: libm::erfc(-deviations / SQRT_2) / 2.0,
            normalized: NormalizedElo::of(sample),
        })
    }
}

impl NormalizedElo {
    fn of(sample: &Sample) -> Option<Self> {
        let counts = &sample.counts;
        let results = counts.cells().iter().filter(|cell| cell.encounters > 0).count();
        if results <= 1 {
            return None;
        }
        let deviation = counts.variance_per_game().sqrt();
        let games = counts.games() as f64 * sample.weight;
        Some(Self {
            difference: ELO_PER_DEVIATION * (counts.score() - 0.5) / deviation,
            error: ELO_PER_DEVIATION * Z / games.sqrt(),
        })
    }
}

/// Tests whether a player's true score could be below the one that it had.
struct ScoreTest {
    score: f64,
    evidence: f64,
    /// Each result that was seen. Its term is its score.
    seen: Vec<Constrained>,
    /// The latest multiplier, from which the next is found quickly.
    theta: f64,
}

impl ScoreTest {
    fn new(counts: &Counts, evidence: f64) -> Self {
        let games = counts.games() as f64;
        let filled = counts.cells().iter().filter(|cell| cell.encounters > 0);
        let seen = filled
            .map(|cell| Constrained { share: cell.all_games() as f64 / games, term: cell.score() });
        Self { score: counts.score(), evidence, seen: seen.collect(), theta: 0.0 }
    }

    /// By how many standard errors the results lie above a `truth`, or 0 if they do not.
    fn deviations_above(&mut self, truth: f64) -> f64 {
        if self.score <= truth {
            return 0.0;
        }
        let centred = |result: &Constrained| Constrained { term: result.term - truth, ..*result };
        let results: Vec<Constrained> = self.seen.iter().map(centred).collect();
        // At this multiplier the fit puts its spare chance on clean losses, though none was seen.
        let highest = 1.0 / truth;
        let pull = |result: &Constrained| result.share * (result.term - truth) / result.term;
        let has_root = self.seen.iter().map(pull).sum::<f64>() < 0.0;
        self.theta =
            if has_root { tilt::multiplier(&results, 0.0..highest, self.theta) } else { highest };
        (self.evidence * self.theta * (self.score - truth)).sqrt()
    }

    /// The lowest true score that the results do not rule out.
    fn lowest_score(&mut self) -> f64 {
        let mut ruled_out = 0.0_f64;
        let mut possible = self.score;
        for _ in 0..BISECTIONS {
            let middle = ruled_out.midpoint(possible);
            if self.deviations_above(middle) > Z {
                ruled_out = middle;
            } else {
                possible = middle;
            }
        }
        possible
    }
}

/// The score that a lead of so many Elo points stands for.
pub(crate) fn score_of_lead(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}
