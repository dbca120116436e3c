//! Checking one player: that it keeps to the protocol and to its limit, and repeats itself.

mod against;
mod games;
mod report;
mod watched;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::report::{BotReport, CheckRow};
use super::error::TournamentError;
use super::map_starts::MapInput;
use super::observer::Observer;
use super::prepared::{PreparedTournament, seats_of_a_game};
use super::spec::TournamentSpec;
use crate::bots::PlayerSpec;
use crate::erased::AnyGame;
use crate::matches::MatchLimits;
use crate::support::settings::same_name;
use crate::support::text::InputError;

/// The place of the player that is checked, in the plan.
const CHECKED: usize = 0;
const DEFAULT_GAMES: u64 = 4;
/// Games are cut off here, unless `max-plies` is set, so that a check takes seconds.
const MAX_PLIES: u32 = 80;

/// All that `replay check-bot` can be asked for.
///
/// ```
/// use replay::Registry;
/// use replay::tournament::{BotCheck, Verdict};
///
/// let game = Registry::built_in().game("jeson-mor")?;
/// let report = BotCheck::new("smart").games(2).run(&game, &())?;
/// assert_eq!(report.verdict(), Verdict::Passed);
/// # Ok::<(), replay::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BotCheck {
    player: String,
    games: u64,
    /// All but the players and the number of games.
    pub(crate) spec: TournamentSpec,
}

impl BotCheck {
    /// A check of `player`, which is written as on the command line.
    pub fn new(player: impl Into<String>) -> Self {
        Self { player: player.into(), games: DEFAULT_GAMES, spec: TournamentSpec::default() }
    }

    /// Gives the player a setting.
    pub fn with(self, key: &str, value: impl Display) -> Self {
        // A player that cannot be read is refused when the check is run.
        let player = self.player.parse::<PlayerSpec>();
        let name = player.as_ref().map_or("", PlayerSpec::name);
        Self { spec: self.spec.with(name, key, value), ..self }
    }

    /// Sets how many games it plays against `random`. The default is 4.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed of those games, which is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { spec: self.spec.seed(seed), ..self }
    }

    /// Gives a setting of the game, or `max-plies`.
    pub fn set(self, key: &str, value: impl Display) -> Self {
        Self { spec: self.spec.set(key, [value]), ..self }
    }

    /// Sets the seats of a game that is another program. `random` takes all the others.
    pub fn seats(self, seats: usize) -> Self {
        Self { spec: self.spec.seats(seats), ..self }
    }

    /// Takes the starts from a map, a collection or an opening book.
    pub fn map_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.spec.map = Some(MapInput::File(path.into()));
        self
    }

    /// Lets the player play each game in a new process, then again in new processes, and then all
    /// in one.
    ///
    /// # Errors
    /// If the player or a setting does not fit the game, or `observer` cancels the check.
    pub fn run(
        &self,
        game: &Arc<dyn AnyGame>,
        observer: &dyn Observer,
    ) -> Result<BotReport, TournamentError> {
        let games = self.games.next_multiple_of(self.seat_count(&**game)? as u64);
        let mut spec = self.seated(&**game)?.games(games);
        if !spec.options.set.iter().any(|sweep| same_name(&sweep.key, MatchLimits::MAX_PLIES)) {
            spec = spec.set(MatchLimits::MAX_PLIES, [MAX_PLIES]);
        }
        let run = PreparedTournament::new(&spec, game.clone(), observer)?;
        let rows = match run.start_bots(observer) {
            Ok(()) => games::check(&run, &observer.cancel_token())?,
            Err(TournamentError::Io(why)) => vec![CheckRow::failed("protocol", why.to_string())],
            Err(error) => return Err(error),
        };
        Ok(BotReport { rows })
    }

    /// Asks the player for the moves that `stored_name` made in the games of `file`: a result
    /// folder, a record or PGN. By default that is the player's own name. The player takes over
    /// those of the stored player's settings that it has and is not given.
    ///
    /// # Errors
    /// As [`run`](Self::run), or if the file is damaged or has no game of that player.
    pub fn run_against(
        &self,
        game: &Arc<dyn AnyGame>,
        file: &Path,
        stored_name: Option<&str>,
        observer: &dyn Observer,
    ) -> Result<BotReport, TournamentError> {
        let row = against::check(&self.seated(&**game)?, game, file, stored_name, observer)?;
        Ok(BotReport { rows: vec![row] })
    }

    fn seated(&self, game: &dyn AnyGame) -> Result<TournamentSpec, InputError> {
        let mut spec = self.spec.clone();
        spec.players.push(self.player.clone());
        spec.players.resize(self.seat_count(game)?, "random".into());
        Ok(spec)
    }

    fn seat_count(&self, game: &dyn AnyGame) -> Result<usize, InputError> {
        if game.facts().starts_its_bots() {
            return Err(InputError::new(
                "a game that starts the bots itself shows none of their moves",
            ));
        }
        seats_of_a_game(&self.spec.options, game.facts())
    }
}

fn place(index: u64, ply: usize) -> String {
    format!("game {index}, ply {}", ply + 1)
}
