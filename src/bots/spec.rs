//! A player as it is written: `[NAME=]KIND`.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::command_files::place_in_folder;
use super::protocol::Protocol;
use super::settings::key_of_parameter;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A player's name and kind, before it is known whether the game has that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerSpec {
    name: String,
    kind: String,
    pub(crate) program: Option<(Protocol, Vec<OsString>)>,
    /// What its `dir` is relative to.
    pub(super) folder: PathBuf,
    /// The settings that a sweep gave it. They are results, so none is a secret.
    pub(super) swept: Settings,
    /// Settings that depend on this machine or this run, so that no record keeps them.
    pub(crate) local_settings: Settings,
    pub(crate) role: Role,
}

/// How an outside bot stands in its run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role {
    /// Whether it is somebody's entry in a contest, which goes on whatever the bot does.
    pub(crate) is_entry: bool,
    /// Whether there are too many bots for each worker to keep a process of each.
    pub(crate) is_one_of_many: bool,
    /// Whether it has values that a tuning is trying out, and is known to start without them.
    pub(crate) has_trial_values: bool,
}

impl Role {
    /// Whether a failure to start forfeits a game, where otherwise it ends the run.
    pub(super) fn may_fail_to_start(self) -> bool {
        self.is_entry || self.has_trial_values
    }
}

impl PlayerSpec {
    /// A built-in player, which is named after its kind.
    fn built_in(kind: String) -> Self {
        Self {
            name: kind.clone(),
            kind,
            program: None,
            folder: PathBuf::new(),
            swept: Settings::new(),
            local_settings: Settings::new(),
            role: Role::default(),
        }
    }

    /// The bot `PREFIX:COMMAND`, which is named after its program. Errors quote the whole `word`.
    fn outside(word: &str, prefix: &str, command: &str) -> Result<Self, InputError> {
        let protocol = Protocol::from_prefix(prefix).ok_or_else(|| {
            refusal(word, "an outside bot is `uci:COMMAND` or `cmd:COMMAND`")
                .with_hint("a name goes first and has no `:`, as in `old=uci:stockfish`")
        })?;
        let words = shell_words::split(command).map_err(|why| refusal(word, why))?;
        let program = words.first().ok_or_else(|| refusal(word, "the command is missing"))?;
        let file = Path::new(program).file_name().and_then(|file| file.to_str());
        Ok(Self {
            name: file.unwrap_or(program).trim().replace(':', "-"),
            program: Some((protocol, words.into_iter().map(OsString::from).collect())),
            ..Self::built_in(format!("{prefix}:{command}"))
        })
    }

    /// Reads the players of one run. A repeated name gets `-2`, then `-3`.
    pub(crate) fn parse_all(words: &[impl AsRef<str>]) -> Result<Vec<Self>, InputError> {
        let parsed = words.iter().map(|word| word.as_ref().parse());
        let mut specs: Vec<Self> = parsed.collect::<Result<_, _>>()?;
        Self::number_namesakes(&mut specs);
        Ok(specs)
    }

    /// Gives a repeated name `-2`, then `-3`.
    pub(crate) fn number_namesakes(specs: &mut [Self]) {
        for place in 1..specs.len() {
            let is_in = |specs: &[Self], name: &str| specs.iter().any(|spec| spec.name == name);
            let name = &specs[place].name;
            if is_in(&specs[..place], name) {
                let mut numbered = (2..).map(|number| format!("{name}-{number}"));
                let free = numbered.find(|name| !is_in(specs, name));
                specs[place].name = free.expect("there are more numbers than players");
            }
        }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Makes each word of a bot's command that names a file under `folder`, or begins with `./`,
    /// a path under it. The name and the kind stay as they were typed.
    pub(crate) fn in_folder(mut self, folder: &Path) -> Self {
        self.folder = folder.into();
        if let Some((_, words)) = &mut self.program {
            place_in_folder(words, folder);
        }
        self
    }

    /// The player that a sweep makes with these `values`, which become a part of its name.
    pub(crate) fn swept(mut self, values: &Settings) -> Self {
        for (key, value) in values.iter() {
            self.name += &format!("@{key}={value}");
        }
        Self { swept: values.clone(), ..self }
    }

    /// The setting that a `name` in a file of parameters stands for.
    pub(crate) fn key_of_parameter(&self, name: &str) -> String {
        if self.program.is_some() { key_of_parameter(name) } else { name.into() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// What follows `NAME=`, such as `smart` or `uci:stockfish`.
    pub(crate) fn kind(&self) -> &str {
        &self.kind
    }
}

/// The files under `folder` that the words of an outside bot's command name.
pub(crate) fn bot_files(player: &str, folder: &Path) -> Vec<PathBuf> {
    let Ok(PlayerSpec { program: Some((_, words)), .. }) = player.parse() else {
        return Vec::new();
    };
    words.iter().map(|word| folder.join(word)).filter(|path| path.is_file()).collect()
}

impl FromStr for PlayerSpec {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let (head, command) = match word.split_once(':') {
            Some((head, command)) => (head, Some(command)),
            None => (word, None),
        };
        let (name, kind) = match head.rsplit_once('=') {
            Some((name, kind)) => (Some(name), kind),
            None => (None, head),
        };
        let kind = kind.trim().to_ascii_lowercase().replace('_', "-");
        let mut spec = match command {
            Some(command) => Self::outside(word, &kind, command)?,
            None => Self::built_in(kind),
        };
        if let Some(name) = name {
            spec.name = name.trim().into();
        }
        if spec.kind.is_empty() || spec.name.is_empty() {
            return Err(refusal(word, "expected `KIND` or `NAME=KIND`, with neither empty"));
        }
        if spec.name.contains(char::is_control) {
            return Err(refusal(word, "a name cannot hold a control character"));
        }
        Ok(spec)
    }
}

fn refusal(word: &str, cause: impl Display) -> InputError {
    InputError::new(format!("player `{word}`: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    fn names(words: &[&str]) -> Vec<String> {
        PlayerSpec::parse_all(words).unwrap().into_iter().map(|spec| spec.name).collect()
    }

    #[test]
    fn a_name_ends_at_the_last_equals_sign_before_the_first_colon() {
        let words = ["=1+1=random", "old=uci:fish --level=3", "cmd:'/my bots/go' a=b:c", "SMART"];
        assert_eq!(names(&words), ["=1+1", "old", "go", "smart"]);
    }

    #[test]
    fn a_repeated_name_gets_a_number_that_nobody_has() {
        let words = ["smart", "smart", "smart-2=random", "smart"];
        assert_eq!(names(&words), ["smart", "smart-3", "smart-2", "smart-4"]);
    }

    #[test]
    fn what_is_not_a_player_is_refused() {
        for word in ["", "=smart", "a=", "uci:", "cmd:'open", "xboard:crafty", "\x1b=smart"] {
            assert!(word.parse::<PlayerSpec>().is_err(), "{word:?}");
        }
    }

    #[test]
    fn any_player_that_is_read_reads_the_same_from_its_name_and_kind() {
        let pieces = ["uci:", "cmd:", "=", ":", " ", "'", "\"", "\\", "/", "é", "a", "B_", "#"];
        let mut accepted = 0;
        for seed in 0..5_000 {
            let mut rng = Rng::new(seed);
            let word: String = (0..rng.below(7)).map(|_| *rng.pick(&pieces).unwrap()).collect();
            let Ok(spec) = word.parse::<PlayerSpec>() else { continue };
            assert_eq!(format!("{}={}", spec.name, spec.kind).parse(), Ok(spec), "{word:?}");
            accepted += 1;
        }
        assert!(accepted > 500, "{accepted}");
    }
}
