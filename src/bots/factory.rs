//! From a player as it is written to one that can play.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

use super::arguments;
use super::bot::Bot;
use super::command_files::files_of;
use super::command_player::CommandPlayer;
use super::process::max_games_at_once;
use super::program::Program;
use super::search_limits::SearchLimits;
use super::secrets::Secrets;
use super::settings::{self, is_variable};
use super::spec::PlayerSpec;
use crate::game::AnyStarts;
use crate::game::player::PlayerOptions;
use crate::matches::{AnyPlayer, AnyPlayerKind, PlayerError, find_kind};
use crate::support::cancel::CancelToken;
use crate::support::settings::{Settings, canonical_key};
use crate::support::text::InputError;

/// A player with its settings, checked against a game. Each worker builds its own from it.
pub(crate) struct PlayerFactory {
    spec: PlayerSpec,
    keys: Keys,
    /// Those of the given settings that it takes.
    settings: Settings,
    /// Those of them whose values no file may hold.
    secret_settings: Settings,
    source: PlayerSource,
}

/// The settings that a player has.
enum Keys {
    OfKind(AnyPlayerKind),
    /// Those of every outside bot, and the places in this command.
    OfBot(Vec<OsString>),
    /// Only the places in this command.
    Arguments(Vec<OsString>),
}

impl Keys {
    fn include(&self, key: &str) -> bool {
        match self {
            Self::OfKind(kind) => kind.accepts(key),
            Self::OfBot(words) => settings::accepts(key) || arguments::has_place_for(words, key),
            Self::Arguments(words) => arguments::has_place_for(words, key),
        }
    }
}

enum PlayerSource {
    InProcess(AnyPlayerKind, PlayerOptions),
    Outside(Arc<Program>),
    /// A bot that the game starts itself, with the files that its command names.
    Command(CommandPlayer, Vec<PathBuf>),
}

impl PlayerFactory {
    /// The player that `spec` names among `kinds`. It takes the settings of `each` that it
    /// [accepts](Self::accepts), and then all of its `own`. No process is started.
    pub(crate) fn new(
        spec: &PlayerSpec,
        game: &dyn AnyStarts,
        kinds: &[AnyPlayerKind],
        [each, own]: [&Settings; 2],
        threaded: bool,
    ) -> Result<Self, InputError> {
        let name = spec.name();
        let named = |error: InputError| error.within(format!("player `{name}`"));
        let keys = match &spec.program {
            None if game.facts().starts_its_bots() => return Err(named(needs_command())),
            None => Keys::OfKind(find_kind(kinds, spec.kind())?.clone()),
            Some((_, words)) if game.facts().starts_its_bots() => Keys::Arguments(words.clone()),
            Some((_, words)) => Keys::OfBot(words.clone()),
        };
        let settings = merged(each, own, |key| keys.include(key));
        let secret_settings = secret_settings(spec, &settings);
        let source = match &keys {
            Keys::OfKind(kind) => PlayerSource::in_process(kind, &settings, threaded),
            Keys::OfBot(_) => PlayerSource::outside(spec, game, &settings, &secret_settings),
            Keys::Arguments(words) => PlayerSource::command(spec, words, &settings),
        };
        let source = source.map_err(named)?;
        Ok(Self { spec: spec.clone(), keys, settings, secret_settings, source })
    }

    /// The same player with some `values` that a tuning tries out.
    pub(crate) fn with_values(
        &self,
        game: &dyn AnyStarts,
        values: &Settings,
    ) -> Result<Self, InputError> {
        let mut spec = self.spec.clone();
        spec.swept.clone_from(values);
        spec.role.has_trial_values = true;
        let (kinds, threaded) = match &self.source {
            PlayerSource::InProcess(kind, options) => (slice::from_ref(kind), options.threaded),
            _ => (&[][..], false),
        };
        let settings = merged(&self.settings, values, |_| true);
        Self::new(&spec, game, kinds, [&Settings::new(), &settings], threaded)
    }

    /// Refuses `values` that it would not take. An engine must have started.
    pub(crate) fn check_values(
        &self,
        game: &dyn AnyStarts,
        values: &Settings,
    ) -> Result<(), InputError> {
        self.with_values(game, values)?;
        match self.program() {
            Some(program) => program.check_options(&settings::options_among(values)),
            None => Ok(()),
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.spec.name()
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its settings as a record keeps them.
    pub(crate) fn stored_settings(&self) -> BTreeMap<String, String> {
        let mut stored = BTreeMap::new();
        for (key, value) in self.settings.iter() {
            let is_secret = self.secret_settings.get(key).is_some();
            let value = if is_secret { Secrets::digest(value) } else { value.into() };
            stored.insert(canonical_key(key), value);
        }
        stored
    }

    /// Whether it has a setting called `key`.
    pub(crate) fn accepts(&self, key: &str) -> bool {
        self.keys.include(key)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(&self.source, PlayerSource::InProcess(kind, _) if kind.is_built_in)
    }

    /// Whether it is an entry in a contest that we start ourselves.
    pub(crate) fn is_entry(&self) -> bool {
        self.program().is_some_and(|program| program.role.is_entry)
    }

    pub(crate) fn is_outside(&self) -> bool {
        !matches!(self.source, PlayerSource::InProcess(..))
    }

    /// The files that decide how an outside bot plays, as far as its command shows: the program,
    /// and those of its arguments that are regular files.
    pub(crate) fn program_files(&self) -> Vec<PathBuf> {
        match &self.source {
            PlayerSource::InProcess(..) => Vec::new(),
            PlayerSource::Outside(program) => program.files(),
            PlayerSource::Command(_, files) => files.clone(),
        }
    }

    /// What tells one version of a player in this process from the next, if it offers that.
    pub(crate) fn fingerprint(&self) -> Option<&str> {
        let PlayerSource::InProcess(kind, _) = &self.source else { return None };
        kind.fingerprint.as_deref()
    }

    /// Starts an outside bot ahead of its first game, so that one that cannot start ends a run
    /// before anything is played or written. The first player that is built takes the process.
    pub(crate) fn start(&self, cancel: &CancelToken) -> Result<(), PlayerError> {
        match self.program() {
            Some(program) => program.start_ahead(cancel),
            None => Ok(()),
        }
    }

    /// Refuses an outside bot that has started, if it would ignore one of its options. Otherwise
    /// it gives what the user should know of the bot.
    pub(crate) fn vet(&self) -> Result<Vec<String>, InputError> {
        match self.program() {
            Some(program) => program.vet(),
            None => Ok(Vec::new()),
        }
    }

    /// Refuses a start that an engine cannot play, once that has started.
    pub(crate) fn check_start(&self, name: &str, text: &str) -> Result<(), InputError> {
        let Some(why) = self.program().and_then(|program| program.objection_to(text)) else {
            return Ok(());
        };
        let cause = format!("the start `{name}` cannot be sent to `{}`: {why}", self.name());
        Err(InputError::new(cause).with_hint("use other starts, or another engine"))
    }

    pub(crate) fn search_limits(&self) -> Option<SearchLimits> {
        self.program().map(Program::search_limits)
    }

    /// Whether it is an outside bot with a limit of time.
    pub(crate) fn is_timed(&self) -> bool {
        self.program().is_some_and(Program::is_timed)
    }

    /// The threads that its settings give it to think on.
    pub(crate) fn threads(&self) -> usize {
        let given = self.settings.get("option.Threads").and_then(|text| text.trim().parse().ok());
        given.unwrap_or(1).max(1)
    }

    /// Whether it would come to no harm if its worker were held to one core. A player in this process
    /// shares the worker's cores, and nothing is known of the threads of somebody else's.
    pub(crate) fn may_share_core(&self) -> bool {
        match &self.source {
            PlayerSource::InProcess(kind, options) => kind.is_built_in && !options.threaded,
            _ => !self.is_timed() && self.threads() == 1,
        }
    }

    fn program(&self) -> Option<&Program> {
        match &self.source {
            PlayerSource::InProcess(..) | PlayerSource::Command(..) => None,
            PlayerSource::Outside(program) => Some(program),
        }
    }

    /// A player for one worker. An outside bot gets its process at its first move.
    pub(crate) fn build(&self) -> Result<Box<dyn AnyPlayer>, InputError> {
        match &self.source {
            PlayerSource::InProcess(kind, options) => kind.build(options),
            PlayerSource::Outside(program) => Ok(Box::new(Bot::new(program.clone()))),
            PlayerSource::Command(player, _) => Ok(Box::new(player.clone())),
        }
    }
}

impl PlayerSource {
    fn in_process(
        kind: &AnyPlayerKind,
        settings: &Settings,
        threaded: bool,
    ) -> Result<Self, InputError> {
        let options = PlayerOptions { settings: settings.clone(), threaded };
        kind.build(&options)?;
        Ok(Self::InProcess(kind.clone(), options))
    }

    fn outside(
        spec: &PlayerSpec,
        game: &dyn AnyStarts,
        settings: &Settings,
        secret_settings: &Settings,
    ) -> Result<Self, InputError> {
        let (protocol, words) = spec.program.as_ref().expect("an outside bot has a command");
        let words = arguments::filled(words, settings)?;
        let settings = merged(settings, &spec.local_settings, |_| true);
        let mut program =
            Program::new(game, spec.name(), *protocol, words, &spec.folder, &settings)?;
        program.secrets = Secrets::new(secret_settings.iter().map(|(_, value)| value));
        program.role = spec.role;
        Ok(Self::Outside(Arc::new(program)))
    }

    fn command(
        spec: &PlayerSpec,
        words: &[OsString],
        settings: &Settings,
    ) -> Result<Self, InputError> {
        if let Some((key, _)) = settings.iter().find(|(key, _)| !arguments::is_argument(key)) {
            let cause = format!("{key} cannot reach a bot that the game starts itself");
            let hint = "only `arg.NAME` can, which replaces `{NAME}` in the bot's command";
            return Err(InputError::new(cause).with_hint(hint));
        }
        let words = arguments::filled(words, settings)?;
        let texts: Vec<String> = words.iter().map(|word| word.to_string_lossy().into()).collect();
        // The game may hand the command to a shell, so it stays as it was typed wherever it can.
        let (_, typed) = spec.kind().split_once(':').unwrap_or_default();
        let is_as_typed = shell_words::split(typed).is_ok_and(|own| own == texts);
        let command = if is_as_typed { typed.into() } else { shell_words::join(texts) };
        Ok(Self::Command(CommandPlayer(command), files_of(&words)))
    }
}

fn needs_command() -> InputError {
    InputError::new("a game that starts the bots itself can only be given their commands")
        .with_hint("write each player as `NAME=cmd:COMMAND`")
}

/// The settings of `each` that a player `accepts`, and then all of its `own`.
fn merged(each: &Settings, own: &Settings, accepts: impl Fn(&str) -> bool) -> Settings {
    let accepted = each.iter().filter(|(key, _)| accepts(key));
    accepted.chain(own.iter()).fold(Settings::new(), |all, (key, value)| all.with(key, value))
}

fn secret_settings(spec: &PlayerSpec, settings: &Settings) -> Settings {
    let is_secret = |key| is_variable(key) && spec.swept.get(key).is_none();
    let secrets = settings.iter().filter(|(key, _)| is_secret(key));
    secrets.fold(Settings::new(), |all, (key, value)| all.with(key, value))
}

/// `jobs`, or fewer if the limit on open files leaves no room for so many games, each of which has
/// so many `processes`.
pub(crate) fn max_jobs(processes: usize, jobs: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(processes).map_or(jobs, |processes| jobs.min(max_games_at_once(processes)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::erased;
    use crate::games::chess::Chess;

    #[test]
    fn a_bots_files_are_found_in_its_folder_and_its_kind_stays_as_typed() {
        let folder = tempfile::tempdir().unwrap();
        let game = erased::of::<Chess>();
        std::fs::write(folder.path().join("bot.sh"), "").unwrap();
        let files = |kind: &str| {
            let spec = kind.parse::<PlayerSpec>().unwrap().in_folder(folder.path());
            assert_eq!(spec.kind(), kind);
            let none = &Settings::new();
            let factory = PlayerFactory::new(&spec, &*game, game.player_kinds(), [none; 2], false);
            factory.unwrap().program_files()
        };
        let found = files("cmd:sh bot.sh --fast . missing");
        assert!(found[0].is_absolute() && found[0].ends_with("sh"), "{found:?}");
        assert_eq!(found[1..], [folder.path().join("bot.sh")]);
        assert_eq!(files("uci:./bot.sh"), found[1..]);
        assert!(files("smart").is_empty());
    }
}
