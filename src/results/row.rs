//! One line of `win_rates.csv`.

use super::NotableGame;
use crate::game::Progress;
use crate::plan::Setup;
use crate::statistics::{Counts, Elo, Interval, wilson};

/// How one player did against one opponent on one setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Among all rows of the results.
    pub(crate) place: usize,
    pub(crate) setup: Setup,
    pub(crate) player: String,
    pub(crate) opponent: Option<String>,
    /// Whether the player is the first-named of its pairing.
    pub(crate) is_first: bool,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) unfinished: u64,
    /// Those of the losses that came from breaking down.
    pub(crate) forfeits: u64,
    /// In all its games.
    pub(crate) plies: u64,
    pub(crate) distinct: u64,
    /// Whether two players without chance played so alike that under a tenth of their games are
    /// distinct.
    pub(crate) is_repetitive: bool,
    /// Whether both games of every pair were the same moves, over many openings.
    pub(crate) plays_alike: bool,
    /// Added up over its games.
    pub(crate) progress: Option<Progress>,
    /// The games behind its intervals, and the wins among them.
    pub(crate) sampled_games: u64,
    pub(crate) sampled_wins: u64,
    pub(crate) repeated_games: u64,
    /// The samples behind its Elo: pairs where colours are swapped.
    pub(crate) counts: Counts,
    /// Its first few wins.
    pub(crate) won: Vec<NotableGame>,
    /// Its first few losses and its first few forfeits.
    pub(crate) lost: Vec<NotableGame>,
    /// Its first few drawn or unfinished games.
    pub(crate) undecided: Vec<NotableGame>,
}

impl Row {
    /// The settings, such as `size=15;protection=20`. Empty if there are none.
    pub fn setup(&self) -> &str {
        self.setup.label()
    }

    /// The player's name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The opponent's name, unless it is a game for one.
    pub fn opponent(&self) -> Option<&str> {
        self.opponent.as_deref()
    }

    /// The games played, with either colour.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The games that the player won.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// The games that were drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that the player lost.
    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// The games that stopped undecided.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The share of the games that the player won, from 0 to 1, if any were played.
    pub fn win_rate(&self) -> Option<f64> {
        self.per_game(self.wins as f64)
    }

    /// Those of the losses that came from a crash, a timeout, a flood or an illegal move.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The different games, by start and moves, among the first 100,000.
    pub fn distinct(&self) -> u64 {
        self.distinct
    }

    /// The games that only repeated earlier ones, between players without chance. They are among
    /// the [`games`](Self::games), but are left out of the intervals, the Elo and an SPRT.
    pub fn repeated(&self) -> u64 {
        self.repeated_games
    }

    /// Points a game. Against an opponent, a draw or an unfinished game is half a point. In a game
    /// for one, only a win scores.
    pub fn score(&self) -> Option<f64> {
        self.per_game(self.points())
    }

    /// Wilson's 95% interval for the win rate.
    pub fn win_rate_interval(&self) -> Option<Interval> {
        wilson(self.sampled_wins, self.sampled_games)
    }

    /// The average length of a game, with its random opening.
    pub fn mean_plies(&self) -> Option<f64> {
        self.per_game(self.plies as f64)
    }

    /// In a game for one: the share of its tasks that the player did, from 0 to 1, such as the
    /// boxes that it placed or the food that it ate.
    pub fn progress(&self) -> Option<f64> {
        self.progress.map(Progress::share)
    }

    /// The tasks that it left undone in an average game.
    pub fn mean_left(&self) -> Option<f64> {
        self.per_game(self.progress?.left() as f64)
    }

    /// Whether both games of every pair were the same moves, over at least 30 openings.
    pub fn plays_alike(&self) -> bool {
        self.plays_alike
    }

    /// The player's lead over the opponent, if there is one.
    pub fn elo(&self) -> Option<Elo> {
        self.opponent.as_ref().and_then(|_| Elo::of(&self.counts))
    }

    /// The pairs of games in which the player scored 0, ½, 1, 1½ and 2 points, if colours were
    /// swapped.
    pub fn pentanomial(&self) -> Option<[u64; 5]> {
        match self.counts {
            Counts::Pairs(pairs) => Some(pairs),
            Counts::Games(_) => None,
        }
    }

    pub(crate) fn points(&self) -> f64 {
        let halves = if self.opponent.is_some() { self.draws + self.unfinished } else { 0 };
        self.wins as f64 + halves as f64 / 2.0
    }

    fn per_game(&self, total: f64) -> Option<f64> {
        (self.games() > 0).then(|| total / self.games() as f64)
    }
}
