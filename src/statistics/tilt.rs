//! The likeliest distribution of results under a constraint, which the Elo interval and the SPRT
//! both need.
//!
//! The constraint is that some term of each result averages zero. The fit then gives a result the
//! chance `share / (1 + θ · term)`, for one multiplier θ.

use std::ops::Range;

const ROOT_STEPS: usize = 128;

/// A result that has been seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Constrained {
    pub(super) share: f64,
    pub(super) term: f64,
}

impl Constrained {
    /// Its chance under the fit with this multiplier.
    pub(super) fn fitted(self, theta: f64) -> f64 {
        self.share / (1.0 + theta * self.term)
    }
}

/// The multiplier, which must lie in the `bracket`. It is found from a `guess` by Newton's method,
/// which bisection keeps in the bracket.
pub(super) fn multiplier(results: &[Constrained], mut bracket: Range<f64>, guess: f64) -> f64 {
    let is_possible = |theta: f64| results.iter().all(|result| 1.0 + theta * result.term > 0.0);
    let mut theta = if bracket.contains(&guess) && is_possible(guess) { guess } else { 0.0 };
    for _ in 0..ROOT_STEPS {
        let mut sum = 0.0;
        let mut slope = 0.0;
        for result in results {
            let ratio = result.term / (1.0 + theta * result.term);
            sum += result.share * ratio;
            slope += result.share * ratio * ratio;
        }
        if sum > 0.0 {
            bracket.start = theta;
        } else {
            bracket.end = theta;
        }
        let newton = theta + sum / slope;
        let is_bracketed = bracket.start < newton && newton < bracket.end;
        let next = if is_bracketed { newton } else { bracket.start.midpoint(bracket.end) };
        if newton == theta || next == theta || sum.abs() < f64::EPSILON || !is_possible(next) {
            break;
        }
        theta = next;
    }
    theta
}
