//! The five positional arguments of the replay, and what people get wrong about them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::CommandFactory;

use crate::cli::Cli;
use crate::replay::Mode;
use crate::support::limits::{ACTION_FILES, FPS, REPEAT};
use crate::support::settings::unknown_name;
use crate::support::text::InputError;

const ORDER: &str = "the order is REPEAT MAP MODE FPS ACTIONS..., \
    as in: replay 3 map02.map FREE_RACE 60 a0.txt a1.txt";

/// As typed. They are checked together, since one mistake often explains another.
#[derive(clap::Args)]
pub(super) struct Words {
    /// How many games to play
    #[arg(allow_negative_numbers = true)]
    repeat: Option<String>,
    /// The map or position to start from. Its extension tells the game
    #[arg(allow_negative_numbers = true)]
    map: Option<PathBuf>,
    /// ROUND_ROBIN lets the files take turns, and FREE_RACE lets their threads race
    #[arg(allow_negative_numbers = true)]
    mode: Option<String>,
    /// How many frames to draw each second. 0 is the same as --headless
    #[arg(allow_negative_numbers = true)]
    fps: Option<String>,
    /// 1 to 26 action files. Each holds a player's id, and then one action on each line
    actions: Vec<PathBuf>,
}

pub(super) struct Positionals {
    pub(super) repeat: u64,
    pub(super) map: PathBuf,
    pub(super) mode: Mode,
    pub(super) fps: u32,
    pub(super) actions: Vec<PathBuf>,
}

impl Words {
    pub(super) fn parse(&self) -> Result<Positionals, InputError> {
        let first = self.repeat.as_deref().ok_or_else(|| missing("REPEAT"))?;
        let looks_like_command =
            first.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        if looks_like_command && !self.names_a_mode() {
            return Err(not_a_command(first));
        }
        let repeat = number("REPEAT", first, 1..=REPEAT)?;
        let map = self.map.clone().ok_or_else(|| missing("MAP"))?;
        let mode = self.mode()?;
        let fps = self.fps.as_deref().ok_or_else(|| missing("FPS"))?;
        let fps = number("FPS", fps, 0..=FPS.into())? as u32;
        Ok(Positionals { repeat, map, mode, fps, actions: self.actions()? })
    }

    fn mode(&self) -> Result<Mode, InputError> {
        let word = self.mode.as_deref().ok_or_else(|| missing("MODE"))?;
        word.parse().map_err(|error: InputError| {
            let is_other_argument = self.names_a_mode() || word.parse::<f64>().is_ok();
            if is_other_argument { error.with_hint(ORDER) } else { error }
        })
    }

    fn actions(&self) -> Result<Vec<PathBuf>, InputError> {
        let count = self.actions.len();
        if count == 0 {
            return Err(missing("an action file"));
        }
        if count > ACTION_FILES {
            let cause = format!("a replay takes at most {ACTION_FILES} action files, not {count}");
            return Err(InputError::new(cause));
        }
        Ok(self.actions.clone())
    }

    /// Whether any of the words is a mode, wherever it stands.
    fn names_a_mode(&self) -> bool {
        let paths = self.map.iter().chain(&self.actions).filter_map(|path| path.to_str());
        let words = [&self.repeat, &self.mode, &self.fps].into_iter().flatten().map(String::as_str);
        words.chain(paths).any(|word| word.parse::<Mode>().is_ok())
    }
}

fn missing(what: &str) -> InputError {
    InputError::new(format!("{what} is missing")).with_hint(ORDER)
}

/// The error for a first `word` that was meant as a command. After a flag, even a real one is
/// taken for REPEAT.
fn not_a_command(word: &str) -> InputError {
    let cli = Cli::command();
    let commands: Vec<&str> = cli.get_subcommands().map(clap::Command::get_name).collect();
    if commands.contains(&word) {
        return InputError::new(format!("flags go after the command: replay {word} [OPTIONS]"));
    }
    unknown_name("command", word, &commands)
}

fn number(name: &str, word: &str, allowed: RangeInclusive<u64>) -> Result<u64, InputError> {
    if let Ok(number) = word.trim().parse()
        && allowed.contains(&number)
    {
        return Ok(number);
    }
    let (least, most) = allowed.into_inner();
    let cause = format!("{name} must be a whole number from {least} to {most}, not `{word}`");
    let error = InputError::new(cause);
    Err(if word.parse::<f64>().is_ok() { error } else { error.with_hint(ORDER) })
}
