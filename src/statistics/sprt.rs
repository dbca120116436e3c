//! The generalised sequential probability ratio test: which of two Elo differences explains the
//! results better, each with the distribution that fits them best.

use std::fmt::{self, Display};
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::Sample;
use super::counts::MOST_GAMES;
use super::elo::ELO_PER_DEVIATION;
use super::tilt::{self, Constrained};
use crate::support::limits::SPRT_ELO;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::InputError;

const DEFAULT_ERROR_RATE: f64 = 0.05;
/// Stands in for a result that has not been seen yet.
const UNSEEN_COUNT: f64 = 0.001;
const FIT_TOLERANCE: f64 = 1e-12;
/// A fit that rests on an unseen result never settles to the tolerance, for rounding.
const FIT_ROUNDS: usize = 64;

const MOST_CELLS: usize = 2 * MOST_GAMES as usize + 1;

/// A number for each result of an encounter, the worst first.
type CellValues = ArrayVec<f64, MOST_CELLS>;

/// The value of `--sprt ELO0,ELO1[,ALPHA,BETA]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hypotheses {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
}

impl FromStr for Hypotheses {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // Adding zero turns -0 into 0.
        let number = |word: &str| Some(word.trim().parse::<f64>().ok()? + 0.0);
        let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
        let [elo0, elo1, alpha, beta] = match numbers.as_deref() {
            Some(&[elo0, elo1]) => [elo0, elo1, DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE],
            Some(&[elo0, elo1, alpha, beta]) => [elo0, elo1, alpha, beta],
            _ => return Err(InputError::new("expected ELO0,ELO1[,ALPHA,BETA], such as 0,5")),
        };
        // NaN fails every comparison, so these two say what is allowed.
        let is_in_range = elo0.abs() <= SPRT_ELO && elo1.abs() <= SPRT_ELO;
        let has_sound_rates = alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0;
        if !is_in_range {
            Err(InputError::new(format!("ELO0 and ELO1 must be from -{SPRT_ELO} to {SPRT_ELO}")))
        } else if elo0 >= elo1 {
            Err(InputError::new("ELO0 must be less than ELO1"))
        } else if !has_sound_rates {
            Err(InputError::new("ALPHA and BETA must be above 0, and below 1 together"))
        } else {
            Ok(Self { elo0, elo1, alpha, beta })
        }
    }
}

impl Display for Hypotheses {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

/// The scale on which the bounds of an SPRT are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SprtModel {
    /// Normalised Elo, on which a test takes as long whatever the share of draws.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

impl FromStr for SprtModel {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        match word.trim() {
            word if same_name(word, "normalized") => Ok(Self::Normalized),
            word if same_name(word, "normalised") => Ok(Self::Normalized),
            word if same_name(word, "logistic") => Ok(Self::Logistic),
            word => Err(unknown_name("model", word, &["normalized", "logistic"])),
        }
    }
}

impl Display for SprtModel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Normalized => "normalized",
            Self::Logistic => "logistic",
        })
    }
}

/// What an SPRT accepts in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lead is the lower bound, so the gate fails.
    H0,
    /// The lead is the upper bound, so the gate passes.
    H1,
}

/// A sequential test, with its bounds and their scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) hypotheses: Hypotheses,
    pub(crate) model: SprtModel,
}

impl Sprt {
    /// The log-likelihood ratio at which it accepts H0.
    pub(crate) fn lower(&self) -> f64 {
        libm::log(self.hypotheses.beta) - libm::log(1.0 - self.hypotheses.alpha)
    }

    /// The log-likelihood ratio at which it accepts H1.
    pub(crate) fn upper(&self) -> f64 {
        libm::log(1.0 - self.hypotheses.beta) - libm::log(self.hypotheses.alpha)
    }

    pub(crate) fn accepts(&self, llr: f64) -> Option<Hypothesis> {
        if llr >= self.upper() {
            Some(Hypothesis::H1)
        } else if llr <= self.lower() {
            Some(Hypothesis::H0)
        } else {
            None
        }
    }

    /// The log-likelihood ratio of H1 to H0, from encounters that all have one number of games.
    pub(crate) fn llr(&self, sample: &Sample) -> f64 {
        if sample.counts.encounters() == 0 {
            return 0.0;
        }
        let weighed = |encounters: u64| match encounters {
            0 => UNSEEN_COUNT,
            _ => encounters as f64 * sample.weight,
        };
        let seen: CellValues =
            sample.counts.cells().iter().map(|cell| weighed(cell.encounters)).collect();
        let total: f64 = seen.iter().sum();
        let shares: CellValues = seen.iter().map(|count| count / total).collect();
        let fit = |elo| match self.model {
            SprtModel::Normalized => fit_normalized(&shares, elo),
            SprtModel::Logistic => fit_logistic(&shares, elo),
        };
        let fit0 = fit(self.hypotheses.elo0);
        let fit1 = fit(self.hypotheses.elo1);
        (0..seen.len()).map(|cell| seen[cell] * libm::log(fit1[cell] / fit0[cell])).sum()
    }
}

/// The mean and the variance of an encounter's score.
#[derive(Clone, Copy)]
struct Moments {
    mean: f64,
    variance: f64,
}

impl Moments {
    fn of(weights: &CellValues) -> Self {
        let total: f64 = weights.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            scores(weights).zip(weights).map(|(score, weight)| weight * of(score)).sum::<f64>()
                / total
        };
        let mean = average(&|score| score);
        Self { mean, variance: average(&|score| (score - mean) * (score - mean)) }
    }
}

/// The score of each of these `cells`, from 0 to 1.
fn scores(cells: &CellValues) -> impl Iterator<Item = f64> {
    let best = cells.len() - 1;
    (0..=best).map(move |cell| cell as f64 / best as f64)
}

fn fit_logistic(shares: &CellValues, elo: f64) -> CellValues {
    let expected = super::score_of_lead(elo);
    let terms = scores(shares).map(|score| score - expected).collect();
    let mut theta = 0.0;
    fit(shares, &terms, &mut theta)
}

/// The constraint depends on the fit's own mean and deviation, so it is solved by iteration.
fn fit_normalized(shares: &CellValues, elo: f64) -> CellValues {
    let games = (shares.len() / 2) as f64;
    let lead = elo * games.sqrt() / ELO_PER_DEVIATION;
    let constraint = |Moments { mean, variance }| -> CellValues {
        let term = |score: f64| {
            let squared = (score - mean) * (score - mean) / variance;
            score - 0.5 - lead * variance.sqrt() / 2.0 * (1.0 + squared)
        };
        scores(shares).map(term).collect()
    };
    // Far from a large lead, the constraint may have no solution. At the distribution of only
    // wins and losses that has this lead, it always has one.
    let win_rate = 0.5 + lead / (2.0 * (1.0 + lead * lead).sqrt());
    let solvable = constraint(Moments { mean: win_rate, variance: win_rate * (1.0 - win_rate) });
    let mut fitted: CellValues = shares.iter().map(|_| 1.0).collect();
    let mut theta = 0.0;
    for _ in 0..FIT_ROUNDS {
        let terms = constraint(Moments::of(&fitted));
        let has_solution = least(&terms) < 0.0 && most(&terms) > 0.0;
        let next = fit(shares, if has_solution { &terms } else { &solvable }, &mut theta);
        let has_settled =
            next.iter().zip(&fitted).all(|(new, old)| (new - old).abs() < FIT_TOLERANCE);
        fitted = next;
        if has_settled {
            break;
        }
    }
    fitted
}

fn least(terms: &CellValues) -> f64 {
    terms.iter().copied().fold(0.0, f64::min)
}

fn most(terms: &CellValues) -> f64 {
    terms.iter().copied().fold(0.0, f64::max)
}

/// The likeliest distribution, given `shares`, under which `terms` average zero. `theta` is a guess
/// at its multiplier, and is left at the one that was found.
fn fit(shares: &CellValues, terms: &CellValues, theta: &mut f64) -> CellValues {
    let results: ArrayVec<Constrained, MOST_CELLS> =
        shares.iter().zip(terms).map(|(&share, &term)| Constrained { share, term }).collect();
    let bracket = -1.0 / most(terms)..-1.0 / least(terms);
    *theta = tilt::multiplier(&results, bracket, *theta);
    results.iter().map(|result| result.fitted(*theta)).collect()
}
