//! A tournament as it is asked for.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::TournamentError;
use super::folder::{Existing, OutputFolder};
use super::map_starts::MapInput;
use super::merge::ShardRecords;
use super::observer::Observer;
use super::options::{Declaration, OPTIONS, Options};
use super::prepared::PreparedTournament;
use super::results::Results;
use super::single_match::PlayedMatch;
use super::sweep::Sweep;
use crate::bots::{Assignment, PlayerSetting, Secrets, is_variable};
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::record::plan::BookOrder;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, Source};

/// All that `replay tournament` can be asked for. The command line and scenarios fill in this
/// same type, so equal options give equal games and equal files. An option that is not allowed
/// is reported when the tournament is run.
///
/// ```
/// use replay::Registry;
/// use replay::tournament::{TournamentSpec, Verdict};
///
/// let game = Registry::built_in().game("jeson-mor")?;
/// let spec = TournamentSpec::new(["smart", "random"]).games(20).min_win_rate("smart", 0.9);
/// let results = spec.run(&game)?;
///
/// assert_eq!(results.verdict(), Verdict::Passed);
/// assert_eq!(results.rows()[0].games(), 20);
/// # Ok::<(), replay::tournament::TournamentError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TournamentSpec {
    pub(crate) players: Vec<String>,
    pub(crate) options: Options,
    pub(crate) map: Option<MapInput>,
    pub(crate) out: Option<PathBuf>,
    /// By default, the cores.
    pub(crate) jobs: Option<NonZeroUsize>,
    /// Where the files that a bot's command names are looked for first.
    pub(crate) bot_folder: Option<PathBuf>,
    /// The first value that was refused.
    error: Option<InputError>,
}

impl TournamentSpec {
    /// A tournament between `players`, each written as on the command line: `smart`,
    /// `old=uci:./engine` or `cmd:python3 bot.py`. Without any, `random` meets `smart`.
    pub fn new(players: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { players: players.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Gives the option that the flag `--name` gives, with its value as it is typed: for example
    /// `("sprt-model", "logistic")`, `("seed", "random")` or `("gauntlet", true)`.
    pub fn option(self, name: &str, value: impl Display) -> Self {
        self.with_text(name, &value.to_string())
    }

    fn with_text(mut self, name: &str, value: &str) -> Self {
        let added = match OPTIONS.iter().find(|option| same_name(option.name, name)) {
            Some(option) => (option.add)(&mut self.options, value)
                .map_err(|error| error.within(format!("--{name}"))),
            None => {
                Err(unknown_name("option", name, &Vec::from_iter(OPTIONS.iter().map(|it| it.name))))
            }
        };
        self.error = self.error.or(added.err());
        self
    }

    /// Sets the games for each pairing and setup, both colours together. The default is 1,000,
    /// or 100,000 with an SPRT, or the number of levels in a collection.
    pub fn games(self, games: u64) -> Self {
        self.option("games", games)
    }

    /// Sets the seed, which is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        self.option("seed", seed)
    }

    /// Gives a setting of the game, or `max-plies` or `opening-plies`, one value or several.
    pub fn set(mut self, key: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.options.set.push(Sweep { key: key.into(), values });
        self
    }

    /// Gives the player of that name a setting.
    pub fn with(mut self, player: &str, key: &str, value: impl Display) -> Self {
        let setting = Assignment { key: key.into(), value: value.to_string() };
        self.options.with.push(PlayerSetting { player: Some(player.into()), setting });
        self
    }

    /// Gives a setting to every player that has it.
    pub fn each(self, key: &str, value: impl Display) -> Self {
        self.option("each", format_args!("{key}={value}"))
    }

    /// Takes the starts, one a round, from a map, a collection or an opening book.
    pub fn map(self, source: Source) -> Self {
        Self { map: Some(MapInput::Text(source)), ..self }
    }

    /// As [`map`](Self::map), from a file that is streamed when the tournament is run, and so may
    /// be far larger than memory would hold.
    pub fn map_file(self, path: impl Into<PathBuf>) -> Self {
        Self { map: Some(MapInput::File(path.into())), ..self }
    }

    /// Sets the order in which the map's starts are taken. By default it is random in a game with
    /// opponents.
    pub fn order(self, order: BookOrder) -> Self {
        self.option("order", order)
    }

    /// Sets the seats of a game that is another program, from 2 to 8. The default is its least.
    pub fn seats(self, seats: usize) -> Self {
        self.option("seats", seats)
    }

    /// Makes a player of each submission in a `download`, as `replay grade` reads it. The `command`,
    /// such as `cmd:python3 bot.py`, runs in the submission's folder.
    pub fn entries(self, download: impl AsRef<Path>, command: &str) -> Self {
        self.option("entries", download.as_ref().display()).option("entry", command)
    }

    /// Keeps what the players say of each move, in the record and in PGN.
    pub fn notes(self) -> Self {
        self.option("notes", true)
    }

    /// Adds a gate: on each of its rows, `player` must win at least this share, from 0 to 1.
    pub fn min_win_rate(self, player: &str, rate: f64) -> Self {
        self.option("min-win-rate", format_args!("{player}={rate}"))
    }

    /// Adds a gate: on each of its rows, `player` must score at least this share of the points.
    pub fn min_score(self, player: &str, score: f64) -> Self {
        self.option("min-score", format_args!("{player}={score}"))
    }

    /// Adds a gate: on each of its rows, the 95% interval of `player`'s lead must lie above `elo`.
    pub fn min_elo(self, player: &str, elo: f64) -> Self {
        self.option("min-elo", format_args!("{player}={elo}"))
    }

    /// Adds a gate: at most so many games may be forfeited.
    pub fn max_forfeits(self, games: u64) -> Self {
        self.option("max-forfeits", games)
    }

    /// Adds a gate that stops the run once the first player is shown to lead by `elo1` rather
    /// than `elo0`, or the reverse.
    pub fn sprt(self, elo0: f64, elo1: f64) -> Self {
        self.option("sprt", format_args!("{elo0},{elo1}"))
    }

    /// Plays only part `index` of `count`, from 0, for [`merge`](Self::merge) to join and judge.
    pub fn shard(self, index: u64, count: u64) -> Self {
        self.option("shard", format_args!("{index}/{count}"))
    }

    /// Writes the record, the win rates and the reports into `folder`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// Goes on with the run that the [folder](Self::out) holds, or begins it.
    pub fn resume(self) -> Self {
        self.option("resume", true)
    }

    /// Lets a resume or a merge go on with games that another build of a player has played.
    pub fn allow_rebuilt(self) -> Self {
        self.option("allow-rebuilt", true)
    }

    /// Replaces the run that the [folder](Self::out) holds.
    pub fn force(self) -> Self {
        self.option("force", true)
    }

    /// Sets the number of threads, by default the cores. It never changes the results.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Plays the tournament at `game`. A failed gate is no error: see [`Results::verdict`].
    ///
    /// # Errors
    /// If an option does not fit the game, the players or the folder, or the run cannot go on.
    pub fn run(&self, game: &Arc<dyn AnyGame>) -> Result<Results, TournamentError> {
        self.run_with(game, &())
    }

    /// As [`run`](Self::run), while `observer` follows the run and may cancel it.
    ///
    /// # Errors
    /// As [`run`](Self::run). A cancelled run is no error: see [`Results::is_interrupted`].
    pub fn run_with(
        &self,
        game: &Arc<dyn AnyGame>,
        observer: &dyn Observer,
    ) -> Result<Results, TournamentError> {
        PreparedTournament::new(self, game.clone(), observer)?.run(observer)
    }

    /// Plays just the game at `index`, from 0, as the whole tournament would. The first player has
    /// White in game 0. No file is written.
    ///
    /// ```
    /// use replay::Registry;
    /// use replay::game::Outcome;
    /// use replay::tournament::TournamentSpec;
    ///
    /// let game = Registry::built_in().game("jeson-mor")?;
    /// let played = TournamentSpec::new(["smart", "random"]).seed(7).play_match(&game, 0)?;
    /// assert_eq!(played.ending.outcome(), Outcome::White);
    /// println!("{}", played.state.moves().join(" "));
    /// # Ok::<(), replay::tournament::TournamentError>(())
    /// ```
    ///
    /// # Errors
    /// If an option does not fit the game or the players, or a bot cannot start.
    pub fn play_match(
        &self,
        game: &Arc<dyn AnyGame>,
        index: u64,
    ) -> Result<PlayedMatch, TournamentError> {
        let run = PreparedTournament::new(&self.clone().option("only", index), game.clone(), &())?;
        run.start_bots(&())?;
        run.play_first()
    }

    /// Joins the `shards`, which are the folders of all parts of one plan, into this
    /// specification's [folder](Self::out). The plan is the shards' own, and so are the gates,
    /// but for those that are set here.
    ///
    /// # Errors
    /// If there is no folder, or a shard is missing, unfinished, damaged or of another plan.
    pub fn merge(
        &self,
        registry: &Registry,
        shards: &[PathBuf],
        observer: &dyn Observer,
    ) -> Result<Results, TournamentError> {
        self.check()?;
        let out = self.output().ok_or_else(|| InputError::new("a merge needs --out"))?;
        let shards = ShardRecords::open(shards, &self.options.gates())?;
        let game = registry.for_results(shards.header())?;
        shards.merge(&out, &*game, self, observer)
    }

    /// Refuses options that cannot be read or that do not go together.
    pub(crate) fn check(&self) -> Result<(), InputError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        if let Some((option, other)) = self.conflict() {
            return Err(InputError::new(format!("--{option} and --{other} do not go together")));
        }
        match self.unmet_requirements().next() {
            Some((option, needed)) => {
                Err(InputError::new(format!("--{} needs --{needed}", option.name)))
            }
            None => Ok(()),
        }
    }

    /// The names of two options that were given and rule each other out.
    pub(crate) fn conflict(&self) -> Option<(&'static str, &'static str)> {
        let mut pairs =
            self.given().filter_map(|option| Some((option.name, option.conflicts_with?)));
        pairs.find(|(_, other)| self.has(other))
    }

    /// Each option that was given without the one that it needs, and the name of that one.
    pub(crate) fn unmet_requirements(
        &self,
    ) -> impl Iterator<Item = (&'static Declaration, &'static str)> {
        let pairs = self.given().filter_map(|option| Some((option, option.requires?)));
        pairs.filter(|(_, needed)| !self.has(needed))
    }

    fn given(&self) -> impl Iterator<Item = &'static Declaration> {
        OPTIONS.iter().filter(|option| !(option.values)(&self.options).is_empty())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.given().any(|option| option.name == name) || name == "out" && self.out.is_some()
    }

    /// The values of the variables that `--with` and `--each` give.
    pub(crate) fn secrets(&self) -> Secrets {
        let settings = self.options.with.iter().map(|it| &it.setting).chain(&self.options.each);
        Secrets::new(settings.filter(|it| is_variable(&it.key)).map(|it| it.value.as_str()))
    }

    /// Where the games' logs go.
    pub(super) fn log_folder(&self) -> Option<PathBuf> {
        let log = self.options.log.as_ref()?;
        Some(self.bot_folder.clone().unwrap_or_default().join(log))
    }

    pub(crate) fn output(&self) -> Option<OutputFolder> {
        let existing = if self.options.resume {
            Existing::Resume
        } else if self.options.force {
            Existing::Replace
        } else {
            Existing::Refuse
        };
        self.out.clone().map(|folder| OutputFolder { folder, existing })
    }
}
