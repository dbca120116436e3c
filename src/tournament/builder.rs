//! A tournament for library users.

use std::fmt::Display;
use std::num::NonZeroUsize;

use super::error::TournamentError;
use super::results::Row;
use super::spec::TournamentSpec;
use crate::erased;
use crate::game::Game;
use crate::game::player::PlayerKind;
use crate::matches::AnyPlayerKind;
use crate::support::text::Source;

/// A tournament in which every player meets every other, or plays alone in a game for one. It
/// plays the very games that `replay tournament` plays with the same options.
///
/// For outside bots, gates and result folders, use [`TournamentSpec`].
///
/// ```
/// use replay::games::jeson_mor::JesonMor;
/// use replay::prelude::*;
/// use replay::tournament::Tournament;
///
/// let smart = JesonMor::players().into_iter().find(|kind| kind.name() == "smart").unwrap();
/// let rows = Tournament::new([smart, PlayerKind::random()]).games(20).set("size", [9, 11]).run()?;
///
/// assert_eq!(rows.len(), 4);
/// assert_eq!((rows[0].player(), rows[0].opponent()), ("smart", Some("random")));
/// assert!(rows[0].wins() > rows[0].losses());
/// # Ok::<(), replay::tournament::TournamentError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tournament<G: Game> {
    kinds: Vec<PlayerKind<G>>,
    spec: TournamentSpec,
}

impl<G: Game> Tournament<G> {
    /// A tournament between `players`. The second of one name gets `-2` after it.
    pub fn new(players: impl IntoIterator<Item = PlayerKind<G>>) -> Self {
        let kinds: Vec<_> = players.into_iter().collect();
        Self { spec: TournamentSpec::new(kinds.iter().map(PlayerKind::name)), kinds }
    }

    /// Sets the games for each pairing and setup, both colours together. The default is 1,000,
    /// or the number of levels in a collection.
    pub fn games(self, games: u64) -> Self {
        Self { spec: self.spec.games(games), ..self }
    }

    /// Sets the seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { spec: self.spec.seed(seed), ..self }
    }

    /// Gives a setting of the game, or `max-plies` or `opening-plies`, one value or several.
    pub fn set(self, key: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        Self { spec: self.spec.set(key, values), ..self }
    }

    /// Gives the player of that name a setting.
    pub fn with(self, player: &str, key: &str, value: impl Display) -> Self {
        Self { spec: self.spec.with(player, key, value), ..self }
    }

    /// Takes the starts, one a round, from a map, a collection or an opening book.
    pub fn map(self, source: Source) -> Self {
        Self { spec: self.spec.map(source), ..self }
    }

    /// Sets the number of threads, by default the cores. It never changes the rows.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { spec: self.spec.jobs(jobs), ..self }
    }

    /// Plays the games, and gives a row for each side of each pairing, setup by setup.
    ///
    /// # Errors
    /// If an option does not fit the game or the players, or threads cannot be started.
    pub fn run(&self) -> Result<Vec<Row>, TournamentError> {
        let game =
            erased::with_kinds::<G>(self.kinds.iter().cloned().map(AnyPlayerKind::new).collect());
        Ok(self.spec.run(&game)?.rows)
    }
}
