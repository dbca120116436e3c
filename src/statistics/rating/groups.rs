//! Which players can be compared at all, and which only from one side.

use std::cmp::Reverse;

use super::Meeting;

/// For each player, the others that one step leads to.
struct Steps(Vec<Vec<usize>>);

impl Steps {
    fn none(players: usize) -> Self {
        Self(vec![Vec::new(); players])
    }

    fn add(&mut self, from: usize, to: usize) {
        self.0[from].push(to);
    }

    fn has_any_from(&self, player: usize) -> bool {
        !self.0[player].is_empty()
    }

    /// Which players any number of steps leads to from `start`.
    fn reach(&self, start: usize) -> Vec<bool> {
        let mut is_reached = vec![false; self.0.len()];
        let mut pending = vec![start];
        while let Some(player) = pending.pop() {
            if !is_reached[player] {
                is_reached[player] = true;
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
    let mut left: Vec<usize> = players.collect();
    let mut sets: Vec<Vec<usize>> = Vec::new();
    while let Some(&first) = left.first() {
        let is_alike = alike(first);
        sets.push(left.extract_if(.., |player| is_alike[*player]).collect());
    }
    sets.sort_by_key(|set| Reverse(set.len()));
    sets
}

/// The groups of players that games join, each in rising order.
pub(super) fn joined(players: usize, meetings: &[Meeting]) -> Vec<Vec<usize>> {
    let mut met = Steps::none(players);
    for meeting in meetings {
        let [first, second] = meeting.players;
        met.add(first, second);
        met.add(second, first);
    }
    let have_played = (0..players).filter(|&player| met.has_any_from(player));
    partition(have_played, |first| met.reach(first))
}

/// The sides on which nothing bounds a rating.
#[derive(Clone, Copy)]
pub(super) struct OpenEnds {
    pub(super) below: bool,
    pub(super) above: bool,
}

/// A group, cut into tiers such that all games between two tiers went one way. The likelihood then
/// grows for ever as the tiers move apart.
pub(super) struct Tiers {
    /// From a player to those against whom it has scored.
    down: Steps,
    /// The other way round.
    up: Steps,
    tiers: Vec<Vec<usize>>,
    tier_of: Vec<usize>,
}

impl Tiers {
    pub(super) fn of(players: usize, meetings: &[Meeting]) -> Self {
        let mut down = Steps::none(players);
        let mut up = Steps::none(players);
        let mut add_score = |scorer: usize, opponent: usize| {
            down.add(scorer, opponent);
            up.add(opponent, scorer);
        };
        for meeting in meetings {
            let [first, second] = meeting.players;
            if meeting.points() > 0.0 {
                add_score(first, second);
            }
            if meeting.points() < meeting.count() {
                add_score(second, first);
            }
        }
        let tiers = partition(0..players, |first| {
            let below = down.reach(first);
            let above = up.reach(first);
            (0..players).map(|player| below[player] && above[player]).collect()
        });
        let mut tier_of = vec![0; players];
        for (tier, members) in tiers.iter().enumerate() {
            for &player in members {
                tier_of[player] = tier;
            }
        }
        Self { down, up, tiers, tier_of }
    }

    /// The tiers of a meeting's players, if they differ. The meeting is then a clean sweep.
    fn swept_tiers(&self, meeting: &Meeting) -> Option<[usize; 2]> {
        let [first, second] = meeting.players.map(|player| self.tier_of[player]);
        (first != second).then_some([first, second])
    }

    /// The first player's points in each meeting, as if a clean sweep had dropped half a point in all.
    pub(super) fn finite_points(&self, meetings: &[Meeting]) -> Vec<f64> {
        let mut swept_games = vec![0.0; self.tiers.len()];
        for meeting in meetings {
            if let Some([first, second]) = self.swept_tiers(meeting) {
                swept_games[first] += meeting.count();
                swept_games[second] += meeting.count();
            }
        }
        let points = |meeting: &Meeting| {
            let Some([first, second]) = self.swept_tiers(meeting) else { return meeting.points() };
            // After a single game, half a point would leave no winner.
            let games = f64::min(swept_games[first], swept_games[second]).max(2.0);
            let dropped = 0.5 * meeting.count() / games;
            meeting.points().clamp(dropped, meeting.count() - dropped)
        };
        meetings.iter().map(points).collect()
    }

    /// Those of each player, seen from the `anchor`, or else from the largest tier. If every tier has
    /// one player, a rating is open below after a loss and above after a win.
    pub(super) fn open_ends(&self, anchor: Option<usize>) -> Vec<OpenEnds> {
        let players = 0..self.tier_of.len();
        let largest = &self.tiers[0];
        if anchor.is_none() && largest.len() == 1 {
            let ends = |player| OpenEnds {
                below: self.up.has_any_from(player),
                above: self.down.has_any_from(player),
            };
            return players.map(ends).collect();
        }
        let origin = anchor.unwrap_or(largest[0]);
        let is_above = self.up.reach(origin);
        let is_below = self.down.reach(origin);
        players
            .map(|player| OpenEnds { below: !is_above[player], above: !is_below[player] })
            .collect()
    }
}
