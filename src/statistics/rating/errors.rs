//! How far the ratings of a league may be off.
//!
//! It is the sandwich estimate, from the variance that the encounters show under the rule of
//! evidence. So it respects draws, pairs and repeats, which the logistic model knows nothing of.

use std::num::NonZeroUsize;

use super::linear::Link;
use super::responses::Responses;
use super::{Meeting, curvature};
use crate::statistics::Z;
use crate::statistics::evidence::{Opposition, weight_of_player};

/// The encounters of pure chance that each rating is credited with, as in Wilson's interval.
/// Without them, a few results that happen to be alike would look certain.
const PRIOR_ENCOUNTERS: f64 = Z * Z;

/// The standard error of each strength, measured from the `anchor` or else from the mean.
pub(super) fn standard_errors(
    strengths: &[f64],
    meetings: &[Meeting],
    anchor: Option<usize>,
    jobs: NonZeroUsize,
) -> Vec<f64> {
    let links = curvature(strengths, meetings);
    let weights = meeting_weights(strengths, meetings);
    let responses = Responses::new(strengths.len(), &links, anchor, jobs);
    let mut variances = Vec::with_capacity(links.len());
    for ((meeting, link), weight) in meetings.iter().zip(&links).zip(weights) {
        let [first, second] = link.ends;
        let leverage =
            link.weight * (responses.pull(link.ends, first) - responses.pull(link.ends, second));
        let variance = variance_of_points(meeting, meeting.expected(strengths), weight, leverage);
        variances.push(Link { ends: link.ends, weight: variance });
    }
    responses.sums_of_squared_pulls(&variances, jobs).into_iter().map(f64::sqrt).collect()
}

/// For each meeting, the least of its own weight and those of its two players.
pub(super) fn meeting_weights(strengths: &[f64], meetings: &[Meeting]) -> Vec<f64> {
    let mut pairings: Vec<Vec<Opposition>> = strengths.iter().map(|_| Vec::new()).collect();
    for meeting in meetings {
        let expected = meeting.expected(strengths);
        let evidence = meeting.evidence;
        let [first, second] = meeting.players;
        pairings[first].push(Opposition { evidence, is_first: true, expected });
        pairings[second].push(Opposition { evidence, is_first: false, expected });
    }
    // The encounters of a player with one meeting have been weighed there.
    let player_weights: Vec<f64> = pairings
        .iter()
        .map(|own| if own.len() > 1 { weight_of_player(own) } else { 1.0 })
        .collect();
    let weight = |meeting: &Meeting| {
        let [first, second] = meeting.players;
        meeting.evidence.weight().min(player_weights[first]).min(player_weights[second])
    };
    meetings.iter().map(weight).collect()
}

/// The variance of the first player's points. `leverage` is how far the fit follows this meeting
/// alone, from 0 to 1. It decides the meeting's share of the prior, and of the variance that the
/// fit uses up.
fn variance_of_points(meeting: &Meeting, expected: f64, weight: f64, leverage: f64) -> f64 {
    let counts = meeting.evidence.counts();
    let evidence = counts.encounters() as f64 * weight;
    let of_pure_chance = expected * (1.0 - expected);
    // Lopsided games show little of their variance, since upsets are rare.
    let seen = 4.0 * evidence * counts.mean_square(expected) + PRIOR_ENCOUNTERS * leverage;
    let possible = 4.0 * evidence * of_pure_chance + (PRIOR_ENCOUNTERS - 1.0) * leverage;
    let of_encounter = of_pure_chance * seen / possible;
    meeting.count() * meeting.count() * of_encounter / evidence
}
