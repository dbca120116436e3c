//! The course of an SPRT.

use crate::statistics::{Hypothesis, Sample, Sprt};

/// The most points that an SPRT's path keeps.
const PATH_POINTS: usize = 512;

/// Where an SPRT stands, and how it got there.
#[derive(Clone, Debug)]
pub struct SprtProgress {
    pub(crate) test: Sprt,
    pub(crate) latest: PathPoint,
    pub(crate) accepted: Option<Hypothesis>,
    /// Whether it stopped undecided because only repeats were left to play.
    pub(crate) has_given_up: bool,
    /// The points at every multiple of `stride` games.
    milestones: Vec<PathPoint>,
    stride: u64,
}

/// The log-likelihood ratio after some games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PathPoint {
    pub(crate) games: u64,
    pub(crate) llr: f64,
}

impl SprtProgress {
    pub(crate) fn new(test: Sprt) -> Self {
        let latest = PathPoint::default();
        Self {
            test,
            latest,
            accepted: None,
            has_given_up: false,
            milestones: vec![latest],
            stride: 1,
        }
    }

    /// The log-likelihood ratio of H1 to H0 after the last game.
    pub fn llr(&self) -> f64 {
        self.latest.llr
    }

    /// The ratio at which it accepts H0.
    pub fn lower(&self) -> f64 {
        self.test.lower()
    }

    /// The ratio at which it accepts H1.
    pub fn upper(&self) -> f64 {
        self.test.upper()
    }

    /// The hypothesis that it has accepted, unless it is undecided.
    pub fn accepted(&self) -> Option<Hypothesis> {
        self.accepted
    }

    /// Evenly spaced points from the first game on, and then the latest.
    pub(crate) fn path(&self) -> impl Iterator<Item = PathPoint> {
        let earlier = self.milestones.iter().filter(|point| point.games < self.latest.games);
        earlier.copied().chain([self.latest])
    }

    pub(crate) fn advance(&mut self, games: u64, sample: &Sample) {
        self.latest = PathPoint { games, llr: self.test.llr(sample) };
        self.accepted = self.test.accepts(self.latest.llr);
        if games.is_multiple_of(self.stride) {
            self.milestones.push(self.latest);
        }
        if self.milestones.len() >= PATH_POINTS {
            self.stride *= 2;
            self.milestones.retain(|point| point.games.is_multiple_of(self.stride));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::{Counts, SprtModel};

    #[test]
    fn a_long_path_is_thinned_evenly_and_keeps_both_ends() {
        let test = Sprt { hypotheses: "-1,1".parse().unwrap(), model: SprtModel::Logistic };
        let mut progress = SprtProgress::new(test);
        for pairs in 1..=5_001 {
            progress.advance(
                pairs * 2,
                &Sample { counts: Counts::of(&[pairs; 5]).unwrap(), weight: 1.0 },
            );
        }
        let games: Vec<u64> = progress.path().map(|point| point.games).collect();
        assert!(games.into_iter().eq((0..10_002).step_by(32).chain([10_002])));
    }
}
