//! Where the values have been, in as little memory as a report needs.

use std::fmt::{self, Display};

use super::spsa::{Batch, Spsa};

/// At most about so many points of a path are kept, for all parameters together and for each.
const KEPT_VALUES: u64 = 40_000;
const KEPT_POINTS: u64 = 400;
/// A trend is judged on the last of so many equal parts of the run.
const PARTS: u64 = 3;
/// A value lies at a bound if it stays within this share of its range from it, on average.
const NEAR_BOUND: f64 = 0.03;
/// A value drifts if it has moved more than so many times as far as chance would move it.
const DRIFT_DEVIATIONS: f64 = 2.0;

/// What a value was doing in the last third of a tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// It moved no further than chance would move it. So does a value that makes no difference.
    Settled,
    /// It was still going up.
    Rising,
    /// It was still going down.
    Falling,
    /// It stayed at its least value.
    AtMin,
    /// It stayed at its greatest value.
    AtMax,
}

impl Trend {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Rising => "still rising",
            Self::Falling => "still falling",
            Self::AtMin => "at its min",
            Self::AtMax => "at its max",
        }
    }
}

impl Display for Trend {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.words())
    }
}

/// The values after some pairs.
#[derive(Clone, Debug)]
pub(super) struct Point {
    pub(super) pairs: u64,
    pub(super) values: Vec<f64>,
}

pub(super) struct Path<'a> {
    spsa: &'a Spsa<'a>,
    pub(super) latest: Point,
    /// Evenly spaced, from the start on.
    earlier: Vec<Point>,
    /// Each parameter's.
    last_parts: Vec<LastPart>,
}

/// Sums over the batches of the last part of a run.
#[derive(Clone, Copy, Default)]
struct LastPart {
    batches: f64,
    values: f64,
    steps: f64,
    squared_steps: f64,
}

impl<'a> Path<'a> {
    pub(super) fn new(spsa: &'a Spsa<'a>) -> Self {
        let start = Point { pairs: 0, values: spsa.parameters.iter().map(|it| it.start).collect() };
        let last_parts = vec![LastPart::default(); spsa.parameters.len()];
        Self { spsa, earlier: vec![start.clone()], latest: start, last_parts }
    }

    /// The next batch of at most `size` pairs, unless the run has had all.
    pub(super) fn next_batch(&self, size: u64) -> Option<Batch<'a>> {
        let pairs = self.latest.pairs..self.spsa.pairs.min(self.latest.pairs + size);
        (!pairs.is_empty()).then(|| self.spsa.batch(pairs, &self.latest.values))
    }

    pub(super) fn advance(&mut self, batch: &Batch, leads: &[i8]) {
        let last_kept = self.earlier.last().map_or(0, |point| point.pairs);
        if self.latest.pairs >= last_kept + self.spacing() {
            self.earlier.push(self.latest.clone());
        }
        self.latest = Point { pairs: batch.pairs.end, values: batch.values_after(leads) };
        if batch.pairs.end * PARTS <= self.spsa.pairs * (PARTS - 1) {
            return;
        }
        for (place, part) in self.last_parts.iter_mut().enumerate() {
            part.batches += 1.0;
            part.values += self.latest.values[place];
            for step in batch.steps(place, leads) {
                part.steps += step;
                part.squared_steps += step * step;
            }
        }
    }

    /// The least number of pairs between two points that are kept.
    fn spacing(&self) -> u64 {
        let points = KEPT_POINTS.min(KEPT_VALUES / self.spsa.parameters.len() as u64);
        self.spsa.pairs.div_ceil(points)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        self.earlier.iter().chain([&self.latest])
    }

    /// That of the parameter at `place`, once the run has had all its pairs.
    pub(super) fn trend(&self, place: usize) -> Option<Trend> {
        if self.latest.pairs < self.spsa.pairs {
            return None;
        }
        let parameter = &self.spsa.parameters[place];
        let part = self.last_parts[place];
        let height = (part.values / part.batches - parameter.min) / parameter.range();
        let by_chance = DRIFT_DEVIATIONS * part.squared_steps.sqrt();
        Some(if height <= NEAR_BOUND {
            Trend::AtMin
        } else if height >= 1.0 - NEAR_BOUND {
            Trend::AtMax
        } else if part.steps > by_chance {
            Trend::Rising
        } else if part.steps < -by_chance {
            Trend::Falling
        } else {
            Trend::Settled
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::score_of_lead;
    use crate::support::rng::Rng;
    use crate::support::text::Source;
    use crate::tuning::parameters::{Parameter, ParameterFile};

    fn parameters(text: &str) -> Vec<Parameter> {
        ParameterFile::parse(&Source::new("", text)).unwrap().parameters
    }

    /// A player's Elo falls with the square of each value's distance from its `best`.
    fn elo(parameters: &[Parameter], best: &[f64], values: &[f64]) -> f64 {
        let miss = |place: usize| (values[place] - best[place]) / parameters[place].range();
        -200.0 * (0..values.len()).map(|place| miss(place).powi(2)).sum::<f64>()
    }

    fn simulate<'a>(spsa: &'a Spsa, best: &[f64], seed: u64) -> Path<'a> {
        let mut luck = Rng::new(seed);
        let mut path = Path::new(spsa);
        while let Some(batch) = path.next_batch(16) {
            let lead = |pair: u64| {
                let [first, second] =
                    [0, 1].map(|side| elo(spsa.parameters, best, &batch.values_of(pair, side)));
                let mut game = || {
                    if (luck.below(1_000_000) as f64) < 1e6 * score_of_lead(first - second) {
                        1
                    } else {
                        -1
                    }
                };
                game() + game()
            };
            let leads: Vec<i8> = batch.pairs.clone().map(lead).collect();
            path.advance(&batch, &leads);
        }
        path
    }

    #[test]
    fn the_known_case_ends_near_its_best() {
        let parameters = parameters("a,20,0,100\nb,800,0,1000\nc,-30,-50,50\nd,260,100,300");
        let best = [60.0, 400.0, 10.0, 180.0];
        let mut settled = 0;
        for seed in 0..20 {
            let spsa = Spsa::new(&parameters, 10_000, seed);
            let path = simulate(&spsa, &best, seed);
            assert!(elo(&parameters, &best, &path.latest.values) > -5.0, "seed {seed}");
            assert!(path.points().count() as u64 <= KEPT_POINTS + 1);
            settled += (0..4).filter(|&place| path.trend(place) == Some(Trend::Settled)).count();
        }
        assert!(settled >= 72, "{settled}");
    }

    #[test]
    fn a_value_that_is_on_its_way_or_held_back_is_told_apart() {
        let parameters =
            parameters("a,10,0,100,20,0.00005\nb,90,0,100,20,0.00005\nc,50,0,100\nd,50,0,100");
        let spsa = Spsa::new(&parameters, 10_000, 0);
        let path = simulate(&spsa, &[100.0, 0.0, 200.0, -100.0], 0);
        let trends = [Trend::Rising, Trend::Falling, Trend::AtMax, Trend::AtMin];
        assert_eq!([0, 1, 2, 3].map(|place| path.trend(place)), trends.map(Some));
    }
}
