//! The arithmetic of SPSA, as fishtest and OpenBench have it. Every draw is keyed and every sum has a
//! fixed order, so the path is the same on any machine.

use std::ops::Range;

use super::parameters::Parameter;
use crate::game::Digest;
use crate::support::rng::Rng;

const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The share of the pairs that is added to each count, which damps the first steps.
const DAMPING: f64 = 0.1;
/// The default `c_end` is the range divided by this.
const SHIFTS_IN_RANGE: f64 = 6.0;
/// Two whole numbers that are moved less than this would often be the same.
const LEAST_WHOLE_SHIFT: f64 = 0.5;
/// The default `r_end` of a run of [`USUAL_GAMES`].
const USUAL_RATE: f64 = 0.005;
pub(super) const USUAL_GAMES: u64 = 20_000;

/// The key of the stream of all draws. Stored tunings depend on it, so it never changes.
const TUNING_STREAM: u64 = u64::from_be_bytes(*b"thetuner");

pub(super) struct Spsa<'a> {
    pub(super) parameters: &'a [Parameter],
    /// Those of the whole run.
    pub(super) pairs: u64,
    /// Each parameter's.
    draws: Vec<Rng>,
}

/// Pairs that are all played from the same values.
pub(super) struct Batch<'a> {
    spsa: &'a Spsa<'a>,
    pub(super) pairs: Range<u64>,
    values: Vec<f64>,
    gains: Vec<Gains>,
}

#[derive(Clone, Copy)]
struct Gains {
    /// How far each player is moved from the value.
    shift: f64,
    /// How far one win moves the value.
    step: f64,
}

/// What is drawn for one parameter in one pair.
struct Draw {
    /// 1 or −1: where the first player is moved.
    direction: f64,
    /// From 0 to 1. A whole number is rounded up if its fraction is above this.
    rounding: f64,
}

impl<'a> Spsa<'a> {
    pub(super) fn new(parameters: &'a [Parameter], pairs: u64, seed: u64) -> Self {
        let draws_of = |parameter: &Parameter| {
            let mut name = Digest::new();
            name.bytes(parameter.name.as_bytes());
            Rng::new(seed).keyed(TUNING_STREAM).keyed(name.finish().into())
        };
        Self { parameters, pairs, draws: parameters.iter().map(draws_of).collect() }
    }

    pub(super) fn batch(&self, pairs: Range<u64>, values: &[f64]) -> Batch<'_> {
        let gains = self.parameters.iter().map(|it| self.gains(it, pairs.start)).collect();
        Batch { spsa: self, pairs, values: values.to_vec(), gains }
    }

    fn gains(&self, parameter: &Parameter, pairs_before: u64) -> Gains {
        let all = self.pairs as f64;
        let count = (pairs_before + 1) as f64;
        let least_shift = if parameter.is_whole { LEAST_WHOLE_SHIFT } else { 0.0 };
        let c_end =
            parameter.c_end.unwrap_or((parameter.range() / SHIFTS_IN_RANGE).max(least_shift));
        let r_end =
            parameter.r_end.unwrap_or(USUAL_RATE * (USUAL_GAMES as f64 / (2.0 * all)).sqrt());
        let shift = c_end * libm::pow(all / count, GAMMA);
        let damping = DAMPING * all;
        let rate = r_end * c_end * c_end * libm::pow((damping + all) / (damping + count), ALPHA);
        Gains { shift, step: rate / shift }
    }

    fn draw(&self, place: usize, pair: u64) -> Draw {
        let mut draws = self.draws[place].keyed(pair);
        let direction = if draws.below(2) == 0 { 1.0 } else { -1.0 };
        Draw { direction, rounding: f64::from(draws.next_u64() as u32) / 2_f64.powi(32) }
    }
}

impl Batch<'_> {
    /// The values of the first player of a `pair`, or with `side` 1 of the second.
    pub(super) fn values_of(&self, pair: u64, side: usize) -> Vec<f64> {
        let sign = if side == 0 { 1.0 } else { -1.0 };
        let value = |(place, parameter): (usize, &Parameter)| {
            let Draw { direction, rounding } = self.spsa.draw(place, pair);
            let moved =
                parameter.held(self.values[place] + sign * direction * self.gains[place].shift);
            if !parameter.is_whole {
                return moved;
            }
            let rounds_up = moved - moved.floor() > rounding;
            moved.floor() + f64::from(rounds_up)
        };
        self.spsa.parameters.iter().enumerate().map(value).collect()
    }

    /// How far each pair moves the parameter at `place`, given the first player's `leads`.
    pub(super) fn steps(&self, place: usize, leads: &[i8]) -> impl Iterator<Item = f64> {
        let step = move |(pair, &lead): (u64, &i8)| {
            self.gains[place].step * f64::from(lead) * self.spsa.draw(place, pair).direction
        };
        self.pairs.clone().zip(leads).map(step)
    }

    pub(super) fn values_after(&self, leads: &[i8]) -> Vec<f64> {
        let value = |(place, parameter): (usize, &Parameter)| {
            parameter
                .held(self.steps(place, leads).fold(self.values[place], |sum, step| sum + step))
        };
        self.spsa.parameters.iter().enumerate().map(value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::text::Source;
    use crate::tuning::parameters::ParameterFile;

    fn parameters(text: &str) -> Vec<Parameter> {
        ParameterFile::parse(&Source::new("", text)).unwrap().parameters
    }

    #[test]
    fn the_gains_are_those_of_the_formulas() {
        let parameters = parameters("a, 20, 0, 100, 4, 0.002\nb, 1, 0, 2\nc, 1.0, 0, 60");
        let spsa = Spsa::new(&parameters, 2_500, 0);
        let near =
            |one: f64, other: f64| assert!((one / other - 1.0).abs() < 1e-9, "{one}, {other}");
        let first = spsa.gains(&parameters[0], 0);
        near(first.shift, 4.0 * 2_500_f64.powf(0.101));
        near(first.step * first.shift, 0.002 * 16.0 * (2_750.0_f64 / 251.0).powf(0.602));
        near(spsa.gains(&parameters[1], 2_499).shift, 0.5);
        let last = spsa.gains(&parameters[2], 2_499);
        near(last.shift, 10.0);
        near(last.step, 0.01 * 10.0);
    }

    #[test]
    fn whole_numbers_are_right_on_average_and_stay_in_range() {
        let parameters = parameters("a, 0, -10, 1, 2, 0.002");
        let spsa = Spsa::new(&parameters, 1, 3);
        let batch = spsa.batch(0..1, &[-0.3]);
        let pairs = (0..4_000).map(|pair| [0, 1].map(|side| batch.values_of(pair, side)[0]));
        let lower: Vec<f64> = pairs
            .inspect(|[one, other]| assert_eq!(one.max(*other), 1.0))
            .map(|[one, other]| one.min(other))
            .collect();
        assert!(lower.iter().all(|value| [-3.0, -2.0].contains(value)));
        assert!((lower.iter().sum::<f64>() / 4_000.0 + 2.3).abs() < 0.03);
    }

    #[test]
    fn a_parameters_draws_do_not_depend_on_the_others() {
        let both = parameters("a, 5.0, 0, 10\nb, 5.0, 0, 10");
        let values = |parameters: &[Parameter]| {
            let spsa = Spsa::new(parameters, 100, 1);
            let batch = spsa.batch(0..64, &[5.0; 2]);
            Vec::from_iter((0..64).map(|pair| batch.values_of(pair, 0).pop()))
        };
        assert_eq!(values(&both), values(&both[1..]));
        assert_ne!(values(&both), values(&both[..1]));
    }
}
