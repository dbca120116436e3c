//! One rating list from the results among many players: the maximum-likelihood fit of the
//! logistic model, with a draw as half a point.

mod groups;
mod linear;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;

use self::linear::Link;
use super::{Interval, Z};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const NEWTON_STEPS: usize = 200;
/// The longest step, in logits. A longer one may overshoot where the likelihood is flat.
const LONGEST_STEP: f64 = 2.0;
const TOLERANCE: f64 = 1e-9;

/// The games between two players, from the side of the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    pub(crate) players: [usize; 2],
    /// All losses, draws and wins.
    pub(crate) games: [u64; 3],
    /// The same for the games that are evidence each by itself.
    pub(crate) singles: [u64; 3],
    /// The pairs of games that are evidence together, by their half points. Repeats are in neither.
    pub(crate) pairs: [u64; 5],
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

impl Meeting {
    fn count(&self) -> f64 {
        self.games.iter().sum::<u64>() as f64
    }

    fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The variance of its points, as its samples show it, if a game is `expected` to give so many.
    fn variance(&self, expected: f64) -> f64 {
        let cells = |counts: &[u64], games: f64| {
            let squares = (0..).zip(counts).map(|(half_points, &count): (u8, _)| {
                let miss = f64::from(half_points) / 2.0 - games * expected;
                count as f64 * miss * miss
            });
            (squares.sum::<f64>(), games * counts.iter().sum::<u64>() as f64)
        };
        let (singles, pairs) = (cells(&self.singles, 1.0), cells(&self.pairs, 2.0));
        // A repeat weighs in the fit like any game, so it multiplies the error of its sample.
        let weight = self.count() / (singles.1 + pairs.1).max(1.0);
        (singles.0 + pairs.0) * weight * weight
    }
}

/// The rating of each of `players` who has played.
pub(crate) fn fit(
    players: usize,
    meetings: &[Meeting],
    anchor: Option<Anchor>,
) -> Vec<Option<Rating>> {
    let played = Vec::from_iter(meetings.iter().copied().filter(|meeting| meeting.count() > 0.0));
    let mut ratings = vec![None; players];
    for (group, members) in groups::joined(players, &played).into_iter().enumerate() {
        let local = |player| members.binary_search(&player).ok();
        let own = played.iter().filter_map(|&meeting| {
            let [first, second] = meeting.players;
            Some(Meeting { players: [local(first)?, local(second)?], ..meeting })
        });
        let anchor =
            anchor.and_then(|anchor| Some(Anchor { player: local(anchor.player)?, ..anchor }));
        let fitted = fit_group(members.len(), &Vec::from_iter(own), anchor);
        for (&player, (elo, interval)) in members.iter().zip(fitted) {
            ratings[player] = Some(Rating { elo, interval, group });
        }
    }
    ratings
}

fn fit_group(players: usize, meetings: &[Meeting], anchor: Option<Anchor>) -> Vec<(f64, Interval)> {
    let tiers = groups::Tiers::of(players, meetings);
    let strengths = maximize(players, meetings, &tiers.finite_points(meetings));
    let errors = standard_errors(&strengths, meetings, anchor.map(|anchor| anchor.player));
    let mean = strengths.iter().sum::<f64>() / players as f64;
    let (origin, offset) =
        anchor.map_or((mean, 0.0), |anchor| (strengths[anchor.player], anchor.elo));
    let open_ends = tiers.open_ends(anchor.map(|anchor| anchor.player));
    let rating = |player: usize| {
        let elo = offset + (strengths[player] - origin) * ELO_PER_LOGIT;
        let [below, above] = open_ends[player].map(|is_open| {
            if is_open { f64::INFINITY } else { Z * errors[player] * ELO_PER_LOGIT }
        });
        (elo, Interval { low: elo - below, high: elo + above })
    };
    (0..players).map(rating).collect()
}

fn expected(strengths: &[f64], meeting: &Meeting) -> f64 {
    1.0 / (1.0 + libm::exp(strengths[meeting.players[1]] - strengths[meeting.players[0]]))
}

/// How sharply the likelihood bends along each meeting.
fn curvature(strengths: &[f64], meetings: &[Meeting]) -> Vec<Link> {
    let link = |meeting: &Meeting| {
        let share = expected(strengths, meeting);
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
            let surplus = points - meeting.count() * expected(&strengths, meeting);
            slope[meeting.players[0]] += surplus;
            slope[meeting.players[1]] -= surplus;
        }
        let step = linear::solve(&curvature(&strengths, meetings), slope);
        let change =
            |meeting: &Meeting| (step[meeting.players[0]] - step[meeting.players[1]]).abs();
        let longest = meetings.iter().map(change).fold(0.0, f64::max);
        let share = (LONGEST_STEP / longest).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
        if longest < TOLERANCE {
            break;
        }
    }
    strengths
}

/// The sandwich estimate, from the variance that the samples show. It therefore respects draws,
/// pairs and repeats, which the model itself knows nothing of.
fn standard_errors(strengths: &[f64], meetings: &[Meeting], anchor: Option<usize>) -> Vec<f64> {
    let links = curvature(strengths, meetings);
    let inverse = linear::inverse(strengths.len(), &links);
    let mut variances = vec![0.0; strengths.len()];
    for (meeting, link) in meetings.iter().zip(&links) {
        let [first, second] = meeting.players;
        // What one more point for the first player would do to a player's strength.
        let pull = |player: usize| inverse[first][player] - inverse[second][player];
        let leverage = link.weight * (pull(first) - pull(second));
        // The fit uses up one game's variance for each player. Giving it back also keeps results
        // that are all alike from looking certain.
        let variance = meeting.variance(expected(strengths, meeting))
            + leverage * link.weight / meeting.count();
        let origin = anchor.map_or(0.0, pull);
        for (player, total) in variances.iter_mut().enumerate() {
            *total += variance * (pull(player) - origin) * (pull(player) - origin);
        }
    }
    variances.into_iter().map(f64::sqrt).collect()
}
