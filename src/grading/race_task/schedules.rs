//! Judging a race over every order of its steps, so that no seed decides a mark.

use std::num::NonZeroUsize;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::explain::FailedGame;
use super::{Finding, RaceTask};
use crate::grading::judgement::{Judgement, NoVerdict};
use crate::races::{ExploreError, Race};
use crate::replay::{AnyReplay, Budget, TurningPoint};
use crate::report::numbers::percent;

/// One way in which the race can end.
struct JudgedEnding {
    failure: Option<FailedGame>,
    probability: f64,
    turning_point: Option<TurningPoint>,
}

impl RaceTask {
    pub(super) fn judge_every_schedule(&self, race: &Race) -> Result<Finding, NoVerdict> {
        let endings = self.endings(race).map_err(NoVerdict::undecided)?;
        let Some(failed) = most_telling_failure(&endings, race.replay()) else {
            let sentence = "In every order of your files' steps, the game ends as the task asks.";
            return Ok(Finding { judgement: Judgement::passed(sentence), failed: None });
        };
        let chance = chance_of_success(&endings);
        let sentence = format!(
            "Your files run at the same time, {}. In the order below, the game {}.",
            odds_in_words(chance),
            failed.unmet
        );
        let judgement = Judgement { share: chance.unwrap_or(0.0), ..Judgement::failed(sentence) };
        Ok(Finding { judgement, failed: Some(failed) })
    }

    /// The likeliest comes first.
    fn endings(&self, race: &Race) -> Result<Vec<JudgedEnding>, ExploreError> {
        let mut endings = Vec::new();
        // The students are graded side by side.
        let jobs = Some(NonZeroUsize::MIN);
        if let Some(most) = self.scenario.expectations().max_rejected() {
            let budget = Budget::new(self.scenario.max_states()).with_jobs(jobs);
            for witness in race.replay().endings_by_rejections(most, budget)? {
                endings.push(JudgedEnding {
                    failure: self.failure(&*witness.game),
                    probability: witness.probability,
                    turning_point: None,
                });
            }
            return Ok(endings);
        }
        for ending in race.explore(self.scenario.max_states(), jobs)? {
            endings.push(JudgedEnding {
                failure: self.failure(&*ending.witness),
                probability: as_float(&ending.probability),
                turning_point: ending.turning_point,
            });
        }
        Ok(endings)
    }
}

/// The chance that the race meets the expectation, unless no schedule does.
fn chance_of_success(endings: &[JudgedEnding]) -> Option<f64> {
    let successes = endings.iter().filter(|ending| ending.failure.is_none());
    successes.map(|ending| ending.probability).reduce(|sum, probability| sum + probability)
}

/// What follows `Your files run at the same time`.
fn odds_in_words(chance: Option<f64>) -> String {
    let Some(chance) = chance else { return "and no order of their steps succeeds".into() };
    // Some orders succeed and some fail, so it must read as neither 0% nor 100%.
    let chance = percent(chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON));
    format!(
        "so their steps can come in any order. The chance of an order that succeeds is {chance}"
    )
}

/// A game that one swap would have saved teaches more than the likeliest failure.
fn most_telling_failure(endings: &[JudgedEnding], replay: &dyn AnyReplay) -> Option<FailedGame> {
    for ending in endings {
        if let (Some(failure), Some(point)) = (&ending.failure, &ending.turning_point)
            && endings[point.other_ending()].failure.is_none()
        {
            let steps = replay.show_steps(point.schedule(), 0..point.schedule().len());
            return Some(FailedGame {
                schedule: steps.iter().map(|step| step.file).collect(),
                unmet: failure.unmet.clone(),
                turning_point: Some(point.step()),
            });
        }
    }
    endings.iter().find_map(|ending| ending.failure.clone())
}

fn as_float(probability: &Ratio<BigUint>) -> f64 {
    const BITS: u32 = f64::MANTISSA_DIGITS;
    let scaled = u64::try_from((probability.numer() << BITS) / probability.denom());
    match scaled {
        Ok(scaled) => scaled as f64 / (1_u64 << BITS) as f64,
        Err(_) => 1.0,
    }
}
