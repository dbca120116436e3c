//! One line of `win_rates.csv`.

use std::sync::Arc;

use super::NotableGame;
use crate::game::Progress;
use crate::record::plan::Setup;
use crate::report::labels;
use crate::statistics::{Elo, Interval, Sample, wilson};
use crate::support::text::plural;

/// Games that are worth less than this share of their number get a sentence that says so.
const NOTABLY_LESS: f64 = 2.0 / 3.0;

/// How one player did against one opponent on one setup.
#[derive(Clone, Debug, PartialEq)]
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
    /// The unfinished games, and those that were cut off below the game's usual limit.
    pub(crate) cut_short: u64,
    /// Those of the losses that came from breaking down.
    pub(crate) forfeits: u64,
    pub(crate) opponents_forfeits: u64,
    /// In all its games.
    pub(crate) plies: u64,
    pub(crate) distinct: u64,
    /// Whether both games of every pair were the same moves, over many openings.
    pub(crate) plays_alike: bool,
    /// Added up over its games.
    pub(crate) progress: Option<Progress>,
    /// 2 if colours are swapped, and at a larger table its seats.
    pub(crate) encounter_games: u8,
    /// The encounters behind its intervals.
    pub(crate) sample: Sample,
    /// It is kept, since it takes long to find and many columns show a part of it.
    pub(crate) elo: Option<Elo>,
    /// Its first few wins. They are shared with the opponent's row, which has them as its losses.
    pub(crate) won: Arc<Vec<NotableGame>>,
    /// Its first few losses and its first few forfeits.
    pub(crate) lost: Arc<Vec<NotableGame>>,
    /// Its first few drawn or unfinished games.
    pub(crate) undecided: Arc<Vec<NotableGame>>,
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

    /// How many independent games its [`games`](Self::games) are worth. It is less where games
    /// repeat, or where a few openings decide the results. Every interval and test rests on it.
    pub fn effective_games(&self) -> f64 {
        self.games() as f64 * self.sample.weight
    }

    /// Points a game. Against an opponent, a draw or an unfinished game is half a point. In a game
    /// for one, only a win scores.
    pub fn score(&self) -> Option<f64> {
        self.per_game(self.points())
    }

    /// Wilson's 95% interval for the win rate.
    pub fn win_rate_interval(&self) -> Option<Interval> {
        self.win_rate().map(|rate| wilson(rate, self.effective_games()))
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
        self.elo
    }

    /// The pairs of games in which the player scored 0, ½, 1, 1½ and 2 points, if colours were
    /// swapped.
    pub fn pentanomial(&self) -> Option<[u64; 5]> {
        self.encounters()?.try_into().ok()
    }

    /// The pairs or rotations in which the player scored 0, ½, 1 and more points.
    pub(crate) fn encounters(&self) -> Option<Vec<u64>> {
        let games = self.encounter_games;
        (games > 1).then(|| self.sample.counts.by_half_points(games))
    }

    /// The same games from the opponent's side, if there is one.
    pub(super) fn of_opponent(&self) -> Option<Self> {
        let player = self.opponent.clone()?;
        let sample = self.sample.reversed();
        Some(Self {
            place: self.place + 1,
            player,
            opponent: Some(self.player.clone()),
            is_first: false,
            wins: self.losses,
            losses: self.wins,
            forfeits: self.opponents_forfeits,
            opponents_forfeits: self.forfeits,
            elo: Elo::of(&sample),
            sample,
            won: self.lost.clone(),
            lost: self.won.clone(),
            ..self.clone()
        })
    }

    /// Says so if repeats have widened its intervals.
    pub(crate) fn widening(&self) -> Option<String> {
        labels::widening(self.games(), self.effective_games())
    }

    pub(crate) fn is_worth_much_less(&self) -> bool {
        self.sample.weight < NOTABLY_LESS
    }

    /// Says what its games are worth, and why.
    pub(super) fn worth_in_words(&self) -> String {
        let games = plural(self.games(), "game");
        let players = match &self.opponent {
            Some(opponent) => format!("between {} and {opponent}", self.player),
            None => format!("of {}", self.player),
        };
        let effective = self.effective_games();
        format!(
            "the {games} {players} are worth only {effective:.1} independent ones, since they repeat or share a few openings"
        )
    }

    pub(crate) fn points(&self) -> f64 {
        let halves = if self.opponent.is_some() { self.draws + self.unfinished } else { 0 };
        self.wins as f64 + halves as f64 / 2.0
    }

    fn per_game(&self, total: f64) -> Option<f64> {
        (self.games() > 0).then(|| total / self.games() as f64)
    }
}
