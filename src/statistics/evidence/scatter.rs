//! How far the points of groups of games lie from what a score expects of them. The sums are whole
//! numbers, so they are exact however long a run is.

use std::ops::AddAssign;

/// Some games together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cluster {
    pub(super) games: u64,
    pub(super) half_points: u64,
}

impl Cluster {
    /// Its points beyond those that a `score` expects.
    pub(super) fn surplus(self, score: f64) -> f64 {
        self.half_points as f64 / 2.0 - score * self.games as f64
    }
}

/// Sums over clusters, from which their squared surpluses follow for any score.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scatter {
    clusters: u64,
    all: Cluster,
    half_points_squared: u128,
    half_points_by_games: u128,
    games_squared: u128,
}

/// The squared surpluses of some clusters, added up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Variation {
    pub(super) clusters: u64,
    pub(super) squares: f64,
}

impl Scatter {
    /// Adds `more` games to a `cluster`, which is empty or is one of its own.
    pub(super) fn grow(&mut self, cluster: &mut Cluster, more: Cluster) {
        let before = *cluster;
        cluster.games += more.games;
        cluster.half_points += more.half_points;
        self.clusters += u64::from(before.games == 0);
        self.all.games += more.games;
        self.all.half_points += more.half_points;
        let after = *cluster;
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        self.half_points_squared += product(after.half_points, after.half_points)
            - product(before.half_points, before.half_points);
        self.half_points_by_games +=
            product(after.half_points, after.games) - product(before.half_points, before.games);
        self.games_squared +=
            product(after.games, after.games) - product(before.games, before.games);
    }

    /// Adds `count` clusters of one game each, in which so many `half_points` were scored.
    pub(super) fn add_single_games(&mut self, half_points: u8, count: u64) {
        let half_points = u64::from(half_points);
        self.clusters += count;
        self.all.games += count;
        self.all.half_points += count * half_points;
        self.half_points_squared += u128::from(count * half_points * half_points);
        self.half_points_by_games += u128::from(count * half_points);
        self.games_squared += u128::from(count);
    }

    /// Points a game, over all clusters.
    pub(super) fn score(&self) -> f64 {
        self.all.half_points as f64 / (2 * self.all.games) as f64
    }

    pub(super) fn around(&self, score: f64) -> Variation {
        let squares = self.half_points_squared as f64 / 4.0
            - score * self.half_points_by_games as f64
            + score * score * self.games_squared as f64;
        Variation { clusters: self.clusters, squares }
    }
}

impl Variation {
    /// What rounding may leave of a sum of squares that is zero, for each cluster.
    const ROUNDING: f64 = 1e-14;

    /// That of these losses, draws and wins around a `score`, with each game a cluster.
    pub(super) fn of_single_games(results: [u64; 3], score: f64) -> Self {
        let mut scatter = Scatter::default();
        for (half_points, count) in (0..).zip(results) {
            scatter.add_single_games(half_points, count);
        }
        scatter.around(score)
    }

    /// The variance of the total, as the clusters show it. There is none to see in a single cluster,
    /// or in clusters that all lie on the score.
    pub(super) fn variance(self) -> Option<f64> {
        let clusters = self.clusters as f64;
        let shows_any = self.clusters > 1 && self.squares > Self::ROUNDING * clusters;
        shows_any.then(|| self.squares * clusters / (clusters - 1.0))
    }
}

impl AddAssign for Variation {
    fn add_assign(&mut self, other: Self) {
        self.clusters += other.clusters;
        self.squares += other.squares;
    }
}
