//! One rating list from the results among many players: the maximum-likelihood fit of the
//! logistic model, with a draw as half a point.

mod errors;
mod groups;
mod linear;
mod responses;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;
use std::num::NonZeroUsize;

use self::groups::Tiers;
use self::linear::Link;
use super::{Counts, Elo, Evidence, Interval, Sample, Z};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const NEWTON_STEPS: usize = 200;
/// The longest step, in logits. A longer one may overshoot where the likelihood is flat.
const LONGEST_STEP: f64 = 2.0;
const TOLERANCE: f64 = 1e-9;

/// The games between two players on one setup, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting<'a> {
    pub(crate) players: [usize; 2],
    /// All losses, draws and wins.
    pub(crate) games: [u64; 3],
    pub(crate) evidence: &'a Evidence,
}

/// A player's fitted strength.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Always finite.
    pub elo: f64,
    /// Its 95% interval. After a clean sweep one end is infinite, and [`elo`](Self::elo) is only a
    /// bound: the rating that half a point less would have given.
    pub interval: Interval,
    /// Ratings can be compared only within a group: players who are joined by games. The largest
    /// group is 0.
    pub group: usize,
}

/// Fixes one player's rating, in place of the mean of its group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub(crate) player: usize,
    pub(crate) elo: f64,
}

impl Meeting<'_> {
    fn count(&self) -> f64 {
        self.games.iter().sum::<u64>() as f64
    }

    /// Those of its first player.
    fn points(&self) -> f64 {
        let [_losses, draws, wins] = self.games;
        wins as f64 + draws as f64 / 2.0
    }

    /// The score that `strengths` expect of its first player.
    fn expected(&self, strengths: &[f64]) -> f64 {
        let [first, second] = self.players;
        1.0 / (1.0 + libm::exp(strengths[second] - strengths[first]))
    }
}

/// The rating of each of `players` who has played.
pub(crate) fn fit(
    players: usize,
    meetings: &[Meeting],
    anchor: Option<Anchor>,
    jobs: NonZeroUsize,
) -> Vec<Option<Rating>> {
    let has_encounter = |meeting: &&Meeting| meeting.evidence.counts().encounters() > 0;
    let played: Vec<Meeting> = meetings.iter().filter(has_encounter).copied().collect();
    let mut ratings = vec![None; players];
    for (number, members) in groups::joined(players, &played).into_iter().enumerate() {
        let group = Group::of(&members, &played, anchor);
        for (&player, rating) in members.iter().zip(group.ratings(number, jobs)) {
            ratings[player] = Some(rating);
        }
    }
    ratings
}

/// Players who are joined by games, numbered from 0.
struct Group<'a> {
    players: usize,
    meetings: Vec<Meeting<'a>>,
    anchor: Option<Anchor>,
}

impl<'a> Group<'a> {
    /// The part of a league that concerns its `members`, which are in rising order.
    fn of(members: &[usize], meetings: &[Meeting<'a>], anchor: Option<Anchor>) -> Self {
        let local = |player| members.binary_search(&player).ok();
        let local_meeting = |&meeting: &Meeting<'a>| {
            let [first, second] = meeting.players;
            Some(Meeting { players: [local(first)?, local(second)?], ..meeting })
        };
        Self {
            players: members.len(),
            meetings: meetings.iter().filter_map(local_meeting).collect(),
            anchor: anchor
                .and_then(|anchor| Some(Anchor { player: local(anchor.player)?, ..anchor })),
        }
    }

    fn ratings(&self, group: usize, jobs: NonZeroUsize) -> Vec<Rating> {
        let tiers = Tiers::of(self.players, &self.meetings);
        let strengths =
            maximize(self.players, &self.meetings, &tiers.finite_points(&self.meetings));
        let origin = match self.anchor {
            Some(anchor) => strengths[anchor.player],
            None => strengths.iter().sum::<f64>() / self.players as f64,
        };
        let elos: Vec<f64> = strengths.iter().map(|own| (own - origin) * ELO_PER_LOGIT).collect();
        let intervals = if self.players == 2 {
            self.intervals_of_two()
        } else {
            self.intervals_of_many(&strengths, &elos, &tiers, jobs)
        };
        let offset = self.anchor.map_or(0.0, |anchor| anchor.elo);
        let rating = |player: usize| {
            let Interval { low, high } = intervals[player];
            Rating {
                elo: offset + elos[player],
                interval: Interval { low: offset + low, high: offset + high },
                group,
            }
        };
        (0..self.players).map(rating).collect()
    }

    /// Between two players, a rating is the lead that their row has, or half of it.
    fn intervals_of_two(&self) -> Vec<Interval> {
        let lead = Elo::of(&self.pooled_sample()).expect("they have had an encounter").interval;
        let reversed_lead = Interval { low: -lead.high, high: -lead.low };
        let interval = |player: usize, lead: Interval| match self.anchor {
            None => Interval { low: lead.low / 2.0, high: lead.high / 2.0 },
            Some(anchor) if anchor.player == player => Interval { low: 0.0, high: 0.0 },
            Some(_) => lead,
        };
        vec![interval(0, lead), interval(1, reversed_lead)]
    }

    /// The encounters of two players on all setups, from the side of player 0.
    fn pooled_sample(&self) -> Sample {
        let mut counts = Counts::default();
        for meeting in &self.meetings {
            let own = meeting.evidence.counts();
            if meeting.players[0] == 0 {
                counts.add_all(own);
            } else {
                counts.add_all(&own.reversed());
            }
        }
        let score = counts.score().clamp(f64::EPSILON, 1.0 - f64::EPSILON);
        let strengths = [libm::log(score / (1.0 - score)), 0.0];
        let weights = errors::meeting_weights(&strengths, &self.meetings);
        // Each meeting adds to the variance in proportion to its games over its weight.
        let inflated =
            self.meetings.iter().zip(weights).map(|(meeting, weight)| meeting.count() / weight);
        let games: f64 = self.meetings.iter().map(Meeting::count).sum();
        Sample { counts, weight: games / inflated.sum::<f64>() }
    }

    fn intervals_of_many(
        &self,
        strengths: &[f64],
        elos: &[f64],
        tiers: &Tiers,
        jobs: NonZeroUsize,
    ) -> Vec<Interval> {
        let anchor = self.anchor.map(|anchor| anchor.player);
        let errors = errors::standard_errors(strengths, &self.meetings, anchor, jobs);
        let open_ends = tiers.open_ends(anchor);
        let interval = |player: usize| {
            let reach = Z * errors[player] * ELO_PER_LOGIT;
            let open = open_ends[player];
            Interval {
                low: if open.below { f64::NEG_INFINITY } else { elos[player] - reach },
                high: if open.above { f64::INFINITY } else { elos[player] + reach },
            }
        };
        (0..self.players).map(interval).collect()
    }
}

/// How sharply the likelihood bends along each meeting.
fn curvature(strengths: &[f64], meetings: &[Meeting]) -> Vec<Link> {
    let link = |meeting: &Meeting| {
        let share = meeting.expected(strengths);
        Link { ends: meeting.players, weight: meeting.count() * share * (1.0 - share) }
    };
    meetings.iter().map(link).collect()
}

/// The strengths, in logits, under which each player is expected to get just its `points`.
fn maximize(players: usize, meetings: &[Meeting], points: &[f64]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..NEWTON_STEPS {
        let mut slope = vec![0.0; players];
        for (meeting, points) in meetings.iter().zip(points) {
            let surplus = points - meeting.count() * meeting.expected(&strengths);
            slope[meeting.players[0]] += surplus;
            slope[meeting.players[1]] -= surplus;
        }
        let step = linear::solve(&curvature(&strengths, meetings), slope);
        let change =
            |meeting: &Meeting| (step[meeting.players[0]] - step[meeting.players[1]]).abs();
        let longest = meetings.iter().map(change).fold(0.0, f64::max);
        let share = (LONGEST_STEP / longest).min(1.0);
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += share * step;
        }
        if longest < TOLERANCE {
            break;
        }
    }
    strengths
}
