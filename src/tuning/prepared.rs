//! Checking a tuning against its game and its player, before anything is played or written.

use std::path::Path;
use std::sync::Arc;

use super::files::{self, CHECK_FOLDER, JOURNAL_FILE};
use super::journal::Journal;
use super::parameters::{Parameter, ParameterFile};
use super::plan::{Lengths, TuningPlan};
use super::spec::{TuningSpec, takes_option};
use crate::bots::{Assignment, PlayerSetting, PlayerSpec, bot_files};
use crate::erased::AnyGame;
use crate::matches::MatchLimits;
use crate::record::plan::{OPENING_PLIES_BETWEEN_BOTS, find_player};
use crate::support::seed::Seed;
use crate::support::settings::{Settings, same_name};
use crate::support::text::InputError;
use crate::support::write_guard::WriteGuard;
use crate::tournament::map_starts::MapInput;
use crate::tournament::options::OPTIONS;
use crate::tournament::prepared::{PreparedTournament, seats_of_a_game};
use crate::tournament::{Observer, TournamentSpec};

/// The players of the check.
const TUNED: &str = "tuned";
const START: &str = "start";

/// A tuning that is ready to run.
pub(crate) struct PreparedTuning {
    pub(super) spec: TuningSpec,
    pub(super) player: PlayerSpec,
    pub(super) file: ParameterFile,
    pub(super) plan: TuningPlan,
    /// The player against itself, with the starts of the tuning and of its check.
    pub(super) games: PreparedTournament,
    check_games: u64,
}

impl PreparedTuning {
    pub(crate) fn new(
        spec: &TuningSpec,
        game: Arc<dyn AnyGame>,
        observer: &dyn Observer,
    ) -> Result<Self, InputError> {
        check_options(&spec.games, &*game)?;
        let lengths = Lengths::of(spec)?;
        let player = only_player(&spec.games)?;
        let file = ParameterFile::parse(&spec.parameters)?;
        check_not_fixed(&file, &player, &spec.games)?;
        let start = Vec::from_iter(file.parameters.iter().map(|it| it.start));
        let values = settings(&player, &file.parameters, &start);
        let games = against_itself(&spec.games, &player, &values).games(lengths.all_games());
        let games =
            with_varied_openings(with_stored_seed(games, &spec.games, observer), game, observer)?;
        let starts = games.resolved.header.starts.len() as u64;
        let tuning = Self {
            spec: spec.clone(),
            player,
            plan: TuningPlan::new(lengths, file.parameters.clone(), starts),
            file,
            games,
            check_games: lengths.check_games,
        };
        // A mistake in a gate must not come to light only after the tuning.
        tuning.check(&start, observer)?;
        tuning.claim_outputs(&mut WriteGuard::default())?;
        Ok(tuning)
    }

    /// Claims its folder, so that it overwrites nothing that it reads.
    pub(crate) fn claim_outputs(&self, guard: &mut WriteGuard) -> Result<(), InputError> {
        let games = &self.spec.games;
        guard.add_inputs([self.spec.parameters.name()]);
        if let Some(MapInput::File(map)) = &games.map {
            guard.add_inputs([map]);
        }
        let bot_folder = games.bot_folder.as_deref().unwrap_or(Path::new(""));
        guard.add_inputs(bot_files(self.player.kind(), bot_folder));
        guard.add_inputs(self.games.game.program_files());
        let Some(out) = &games.out else { return Ok(()) };
        files::claim(guard, "--out", out, &self.games.game)
    }

    /// The player's settings for these `values` of the parameters.
    pub(super) fn settings(&self, values: &[f64]) -> Settings {
        settings(&self.player, &self.plan.parameters, values)
    }

    /// The `values` under the names that their file has for them.
    pub(super) fn named_values(&self, values: &[f64]) -> Settings {
        let pairs = self.plan.parameters.iter().zip(values);
        pairs.fold(Settings::new(), |all, (it, &value)| all.with(&it.name, it.spelt(value)))
    }

    /// Refuses a parameter whose range the player does not take. An engine must have started.
    pub(super) fn check_ranges(&self) -> Result<(), InputError> {
        for (place, parameter) in self.plan.parameters.iter().enumerate() {
            for bound in [parameter.min, parameter.max] {
                let values = settings(&self.player, std::slice::from_ref(parameter), &[bound]);
                let checked = self.games.players[0].check_values(&*self.games.game, &values);
                checked.map_err(|error| self.file.blame(place, error))?;
            }
        }
        Ok(())
    }

    /// The tournament in which the `tuned` values meet those of the start.
    pub(super) fn check(
        &self,
        tuned: &[f64],
        observer: &dyn Observer,
    ) -> Result<PreparedTournament, InputError> {
        let start = Vec::from_iter(self.plan.parameters.iter().map(|it| it.start));
        let [tuned, start] = [tuned, &start].map(|values| self.settings(values));
        let mut spec = between(&self.spec.games, &self.player, [(TUNED, &tuned), (START, &start)]);
        spec.out = spec.out.map(|out| out.join(CHECK_FOLDER));
        spec.options.log = spec.options.log.map(|log| format!("{log}/{CHECK_FOLDER}"));
        // The folder is cleared when a tuning begins, so what it holds belongs to this one.
        spec.options.resume = true;
        self.games.rematch(&spec, self.check_games, observer)
    }
}

fn settings(player: &PlayerSpec, parameters: &[Parameter], values: &[f64]) -> Settings {
    let mut settings = Settings::new();
    for (parameter, &value) in parameters.iter().zip(values) {
        settings = settings.with(&player.key_of_parameter(&parameter.name), parameter.spelt(value));
    }
    settings
}

fn check_options(spec: &TournamentSpec, game: &dyn AnyGame) -> Result<(), InputError> {
    spec.check()?;
    if let Some(option) = OPTIONS.iter().find(|it| !takes_option(it.name) && spec.has(it.name)) {
        return Err(InputError::new(format!("a tuning takes no --{}", option.name)));
    }
    if let Some(sweep) = spec.options.set.iter().find(|sweep| sweep.values.len() > 1) {
        return Err(InputError::new(format!("in a tuning, --set {} takes one value", sweep.key)));
    }
    match seats_of_a_game(&spec.options, game.facts())? {
        2 => Ok(()),
        seats => Err(InputError::new(format!(
            "a tuning needs two seats, and {} has {seats}",
            game.name()
        ))),
    }
}

fn only_player(spec: &TournamentSpec) -> Result<PlayerSpec, InputError> {
    let [written] = &spec.players[..] else {
        let cause = format!("a tuning takes one player, not {}", spec.players.len());
        return Err(InputError::new(cause).with_hint("it plays against itself with other values"));
    };
    let player: PlayerSpec = written.parse()?;
    for given in &spec.options.with {
        if let Some(name) = &given.player {
            find_player(&[player.name()], name).map_err(|error| error.within("--with"))?;
        }
    }
    Ok(player)
}

/// Refuses a parameter that `--with` or `--each` gives a value too.
fn check_not_fixed(
    file: &ParameterFile,
    player: &PlayerSpec,
    spec: &TournamentSpec,
) -> Result<(), InputError> {
    let options = &spec.options;
    let fixed = Settings::from_iter(options.with.iter().map(|it| &it.setting).chain(&options.each));
    for (place, parameter) in file.parameters.iter().enumerate() {
        let key = player.key_of_parameter(&parameter.name);
        if fixed.get(&key).is_some() {
            let cause = format!("`{key}` is tuned, so --with and --each cannot give it a value");
            return Err(file.blame(place, InputError::new(cause)));
        }
    }
    Ok(())
}

/// `spec` with two copies of the `player`, each with a name and values of its own.
fn between(
    spec: &TournamentSpec,
    player: &PlayerSpec,
    sides: [(&str, &Settings); 2],
) -> TournamentSpec {
    let mut both = spec.clone();
    both.players = sides.iter().map(|(name, _)| format!("{name}={}", player.kind())).collect();
    both.options.with.clear();
    for (name, values) in sides {
        let tuned =
            values.iter().map(|(key, value)| Assignment { key: key.into(), value: value.into() });
        let fixed = spec.options.with.iter().map(|given| given.setting.clone());
        let own = |setting| PlayerSetting { player: Some(name.into()), setting };
        both.options.with.extend(fixed.chain(tuned).map(own));
    }
    both
}

/// The games of the tuning itself. The gates, the notes and the result files are the check's alone.
fn against_itself(spec: &TournamentSpec, player: &PlayerSpec, values: &Settings) -> TournamentSpec {
    let second_name = format!("{}-2", player.name());
    let mut games = between(spec, player, [(player.name(), values), (&second_name, values)]);
    games.options.clear_gates();
    games.options.notes = None;
    games.out = None;
    games.options.resume = false;
    games.options.force = false;
    games
}

/// A seed that was drawn for a tuning stays its seed, so that one command serves every retry.
fn with_stored_seed(
    games: TournamentSpec,
    asked: &TournamentSpec,
    observer: &dyn Observer,
) -> TournamentSpec {
    if asked.options.resume
        && asked.options.seed == Some(Seed::Random)
        && let Some(out) = &asked.out
        && let Ok(Some(journal)) = Journal::open(&out.join(JOURNAL_FILE))
    {
        let seed = journal.games.plan.seed;
        observer.note(&format!("the run has --seed {seed}"));
        return games.seed(seed);
    }
    games
}

/// Without a book, two copies of any player may repeat one game, and the values would be fitted to it.
/// So they get the random opening that outside bots get.
fn with_varied_openings(
    spec: TournamentSpec,
    game: Arc<dyn AnyGame>,
    observer: &dyn Observer,
) -> Result<PreparedTournament, InputError> {
    let plain = PreparedTournament::new(&spec, game.clone(), observer)?;
    let key = MatchLimits::OPENING_PLIES;
    let is_given = spec.options.set.iter().any(|sweep| same_name(&sweep.key, key));
    if is_given || plain.players[0].is_outside() || !plain.resolved.plan.lacks_variety(0) {
        return Ok(plain);
    }
    PreparedTournament::new(&plain.spec.set(key, [OPENING_PLIES_BETWEEN_BOTS]), game, observer)
}
