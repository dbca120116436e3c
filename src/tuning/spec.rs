//! A tuning as it is asked for.

use std::sync::Arc;

use super::prepared::PreparedTuning;
use super::results::TuningResults;
use crate::erased::AnyGame;
use crate::support::text::Source;
use crate::tournament::{Observer, TournamentError, TournamentSpec};

/// The options of a tournament that would give it other players, or only some of its games.
const FOREIGN_OPTIONS: [&str; 9] =
    ["entries", "entry", "layout", "no-sandbox", "no-swap", "gauntlet", "sweep", "only", "shard"];

/// Whether a tuning has the tournament's option of this `name`.
pub(crate) fn takes_option(name: &str) -> bool {
    !FOREIGN_OPTIONS.contains(&name)
}

/// All that `replay tune` can be asked for.
///
/// ```
/// use replay::tournament::TournamentSpec;
/// use replay::tuning::TuningSpec;
/// use replay::{Registry, Source};
///
/// let game = Registry::built_in().game("jeson-mor")?;
/// let games = TournamentSpec::new(["mcts"]).set("size", [5]).games(200).min_elo("tuned", 0.0);
/// let parameters = Source::new("params.txt", "nodes, 5, 1, 200");
/// let results = TuningSpec::new(games, parameters).run(&game)?;
///
/// assert!(results.values()[0].value > 5.0);
/// println!("{}", results.verdict());
/// # Ok::<(), replay::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TuningSpec {
    pub(crate) games: TournamentSpec,
    pub(crate) parameters: Source,
    pub(crate) batch: Option<u64>,
    pub(crate) check_games: Option<u64>,
}

impl TuningSpec {
    /// Tunes the one player of `games` by a file of `parameters`. The starts, the settings, the seed
    /// and the folder are those of `games`, whose number of games is 20,000 by default. Its gates judge
    /// the check, in which the players are called `tuned` and `start`.
    pub fn new(games: TournamentSpec, parameters: Source) -> Self {
        Self { games, parameters, batch: None, check_games: None }
    }

    /// Sets the pairs of games that are played before the values move. The default is 16, and no more
    /// than so many run at once.
    pub fn batch(self, pairs: u64) -> Self {
        Self { batch: Some(pairs), ..self }
    }

    /// Sets the games of the check. The default is a tenth of the tuning's, or 200 if that is more.
    pub fn check_games(self, games: u64) -> Self {
        Self { check_games: Some(games), ..self }
    }

    /// Tunes the player at `game`, and plays the check. A failed gate is no error: see
    /// [`TuningResults::verdict`].
    ///
    /// # Errors
    /// If an option or a parameter does not fit the game, the player or the folder, or the run cannot
    /// go on.
    pub fn run(&self, game: &Arc<dyn AnyGame>) -> Result<TuningResults, TournamentError> {
        self.run_with(game, &())
    }

    /// As [`run`](Self::run), while `observer` follows the run and may cancel it.
    ///
    /// # Errors
    /// As [`run`](Self::run). A cancelled run is no error: see [`TuningResults::is_interrupted`].
    pub fn run_with(
        &self,
        game: &Arc<dyn AnyGame>,
        observer: &dyn Observer,
    ) -> Result<TuningResults, TournamentError> {
        PreparedTuning::new(self, game.clone(), observer)?.run(observer)
    }
}
