//! How many encounters had each result.

use crate::support::limits::TOURNAMENT_GAMES;

/// The games of one encounter.
pub(super) const MOST_GAMES: u8 = 8;

/// One player's results, encounter by encounter.
///
/// A tournament's encounters all have one number of games. A PGN file may mix pairs with single games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// For each number of games that has occurred, a cell for every result, the worst first.
    cells: Vec<Cell>,
}

/// The encounters of one length that had one result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    games: u8,
    half_points: u8,
    pub(super) encounters: u64,
}

impl Cell {
    /// The mean score of its games, from 0 to 1.
    pub(super) fn score(self) -> f64 {
        f64::from(self.half_points) / f64::from(2 * self.games)
    }

    /// The games of all its encounters.
    pub(super) fn all_games(self) -> u64 {
        self.encounters * u64::from(self.games)
    }
}

impl Counts {
    /// From the encounters that scored 0, ½, 1 and more points. Three counts are those of single
    /// games, and five those of pairs. There are none unless the numbers can be such counts.
    pub(crate) fn of(by_half_points: &[u64]) -> Option<Self> {
        let games =
            (1..=MOST_GAMES).find(|games| usize::from(2 * games + 1) == by_half_points.len())?;
        if by_half_points.iter().any(|&count| count > TOURNAMENT_GAMES) {
            return None;
        }
        let mut counts = Self::default();
        for (half_points, &encounters) in (0..).zip(by_half_points) {
            counts.add(games, half_points, encounters);
        }
        Some(counts)
    }

    pub(super) fn add(&mut self, games: u8, half_points: u8, encounters: u64) {
        let first = self.first_cell_of(games);
        self.cells[first + usize::from(half_points)].encounters += encounters;
    }

    /// Where the cells of the encounters of so many `games` begin. They are added if they are missing.
    fn first_cell_of(&mut self, games: u8) -> usize {
        if let Some(first) = self.cells.iter().position(|cell| cell.games == games) {
            return first;
        }
        let first = self.cells.len();
        let empty = |half_points| Cell { games, half_points, encounters: 0 };
        self.cells.extend((0..=2 * games).map(empty));
        first
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for cell in &other.cells {
            self.add(cell.games, cell.half_points, cell.encounters);
        }
    }

    /// The encounters of so many `games` that scored 0, ½, 1 and more points.
    pub(crate) fn by_half_points(&self, games: u8) -> Vec<u64> {
        let mut counts = vec![0; 2 * usize::from(games) + 1];
        for cell in self.cells.iter().filter(|cell| cell.games == games) {
            counts[usize::from(cell.half_points)] = cell.encounters;
        }
        counts
    }

    /// The same results from the opponent's side.
    pub(crate) fn reversed(&self) -> Self {
        let mut reversed = Self::default();
        for cell in &self.cells {
            reversed.add(cell.games, 2 * cell.games - cell.half_points, cell.encounters);
        }
        reversed
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn encounters(&self) -> u64 {
        self.cells.iter().map(|cell| cell.encounters).sum()
    }

    pub(crate) fn games(&self) -> u64 {
        self.cells.iter().map(|cell| cell.all_games()).sum()
    }

    /// Points a game, from 0 to 1.
    pub(super) fn score(&self) -> f64 {
        let half_points =
            self.cells.iter().map(|cell| cell.encounters * u64::from(cell.half_points));
        half_points.sum::<u64>() as f64 / (2 * self.games()) as f64
    }

    /// The mean squared distance of an encounter's score from `expected`.
    pub(super) fn mean_square(&self, expected: f64) -> f64 {
        let square = |cell: &Cell| {
            let miss = cell.score() - expected;
            cell.all_games() as f64 * miss * miss
        };
        self.cells.iter().map(square).sum::<f64>() / self.games() as f64
    }

    /// The variance of an encounter's score, scaled to that of one game among independent ones.
    pub(crate) fn variance_per_game(&self) -> f64 {
        self.mean_square(self.score()) * self.games() as f64 / self.encounters() as f64
    }
}
