//! Which players can be compared at all, and which only from one side.

use std::cmp::Reverse;

use super::Meeting;

/// For each player, the others that one step leads to.
struct Steps(Vec<Vec<usize>>);

impl Steps {
    fn new(players: usize, steps: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut next = vec![Vec::new(); players];
        steps.for_each(|[from, to]| next[from].push(to));
        Self(next)
    }

    /// Which players any number of steps leads to from `start`.
    fn reach(&self, start: usize) -> Vec<bool> {
        let (mut is_reached, mut pending) = (vec![false; self.0.len()], vec![start]);
        while let Some(player) = pending.pop() {
            if !std::mem::replace(&mut is_reached[player], true) {
                pending.extend(&self.0[player]);
            }
        }
        is_reached
    }
}

/// Sorts the players into sets, each with those that are `alike` to its first. The largest is first.
fn partition(
    players: impl Iterator<Item = usize>,
    alike: impl Fn(usize) -> Vec<bool>,
) -> Vec<Vec<usize>> {
    let (mut left, mut sets) = (Vec::from_iter(players), Vec::<Vec<usize>>::new());
    while let Some(&first) = left.first() {
        let is_alike = alike(first);
        sets.push(left.extract_if(.., |player| is_alike[*player]).collect());
    }
    sets.sort_by_key(|set| Reverse(set.len()));
    sets
}

/// The groups of players that games join, each in rising order.
pub(super) fn joined(players: usize, meetings: &[Meeting]) -> Vec<Vec<usize>> {
    let both_ways = meetings.iter().flat_map(|&Meeting { players: [a, b], .. }| [[a, b], [b, a]]);
    let met = Steps::new(players, both_ways);
    partition((0..players).filter(|&player| !met.0[player].is_empty()), |first| met.reach(first))
}

/// A group, cut into tiers such that all games between two tiers went one way. The likelihood then
/// grows for ever as the tiers move apart.
pub(super) struct Tiers {
    /// From a player to those against whom it has scored.
    down: Steps,
    up: Steps,
    tiers: Vec<Vec<usize>>,
    tier_of: Vec<usize>,
}

impl Tiers {
    pub(super) fn of(players: usize, meetings: &[Meeting]) -> Self {
        let scored = || {
            let ways = meetings.iter().flat_map(|it| {
                let [a, b] = it.players;
                [
                    (it.points() > 0.0).then_some([a, b]),
                    (it.points() < it.count()).then_some([b, a]),
                ]
            });
            ways.flatten()
        };
        let (down, up) =
            (Steps::new(players, scored()), Steps::new(players, scored().map(|[a, b]| [b, a])));
        let both = |first| {
            down.reach(first).into_iter().zip(up.reach(first)).map(|(a, b)| a && b).collect()
        };
        let (tiers, mut tier_of) = (partition(0..players, both), vec![0; players]);
        for (tier, members) in tiers.iter().enumerate() {
            members.iter().for_each(|&player| tier_of[player] = tier);
        }
        Self { down, up, tiers, tier_of }
    }

    /// The first player's points in each meeting, as if a clean sweep had dropped half a point in all.
    pub(super) fn finite_points(&self, meetings: &[Meeting]) -> Vec<f64> {
        let tiers = |meeting: &Meeting| {
            Some(meeting.players.map(|it| self.tier_of[it])).filter(|[a, b]| a != b)
        };
        let mut swept_games = vec![0.0; self.tiers.len()];
        for meeting in meetings {
            tiers(meeting)
                .into_iter()
                .flatten()
                .for_each(|tier| swept_games[tier] += meeting.count());
        }
        let points = |meeting: &Meeting| {
            let Some([first, second]) = tiers(meeting) else { return meeting.points() };
            // After a single game, half a point would leave no winner.
            let dropped =
                0.5 * meeting.count() / f64::min(swept_games[first], swept_games[second]).max(2.0);
            meeting.points().clamp(dropped, meeting.count() - dropped)
        };
        meetings.iter().map(points).collect()
    }

    /// For each player, whether nothing bounds its rating from below, and from above. It is seen
    /// from the `anchor`, or else from the largest tier.
    pub(super) fn open_ends(&self, anchor: Option<usize>) -> Vec<[bool; 2]> {
        let largest = Some(&self.tiers[0]).filter(|tier| tier.len() > 1).map(|tier| tier[0]);
        let players = 0..self.tier_of.len();
        let Some(origin) = anchor.or(largest) else {
            return players
                .map(|it| [&self.up, &self.down].map(|steps| !steps.0[it].is_empty()))
                .collect();
        };
        let (above, below) = (self.up.reach(origin), self.down.reach(origin));
        players.map(|player| [!above[player], !below[player]]).collect()
    }
}
