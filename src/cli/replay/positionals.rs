//! The five positional arguments of the replay, and what people get wrong about them.

use std::path::PathBuf;

use clap::CommandFactory;

use crate::cli::Cli;
use crate::replay::Mode;
use crate::support::limits::{ACTION_FILES, FPS, REPEAT};
use crate::support::settings::unknown_name;
use crate::support::text::InputError;

const ORDER: &str = "the order is REPEAT MAP MODE FPS ACTIONS..., as in: replay 3 map02.map FREE_RACE 60 a0.txt a1.txt";

/// As typed. They are checked together, since one mistake often explains another.
#[derive(clap::Args)]
pub(super) struct Words {
    /// How many games to play
    #[arg(allow_negative_numbers = true)]
    repeat: Option<String>,
    /// The start; its extension tells the game
    #[arg(allow_negative_numbers = true)]
    map: Option<PathBuf>,
    /// ROUND_ROBIN takes the files in turn; in FREE_RACE their threads race
    #[arg(allow_negative_numbers = true)]
    mode: Option<String>,
    /// Frames a second; 0 is the same as --headless
    #[arg(allow_negative_numbers = true)]
    fps: Option<String>,
    /// 1 to 26 files, each a player id and then one action a line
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
    pub(super) fn parse(self) -> Result<Positionals, InputError> {
        let missing = |name| InputError::new(format!("{name} is missing")).with_hint(ORDER);
        let first = self.repeat.as_deref().ok_or_else(|| missing("REPEAT"))?;
        if first.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
            && !self.names_a_mode()
        {
            let cli = Cli::command();
            let commands: Vec<&str> = cli.get_subcommands().map(clap::Command::get_name).collect();
            return Err(if commands.contains(&first) {
                InputError::new(format!("flags go after the command: replay {first} [OPTIONS]"))
            } else {
                unknown_name("command", first, &commands)
            });
        }
        let repeat = number("REPEAT", first, 1, REPEAT)?;
        let mode = self
            .mode
            .as_deref()
            .ok_or_else(|| missing(if self.map.is_some() { "MODE" } else { "MAP" }))?;
        let mode = mode.parse().map_err(|error: InputError| {
            let is_other_argument = self.names_a_mode() || mode.parse::<f64>().is_ok();
            if is_other_argument { error.with_hint(ORDER) } else { error }
        })?;
        let fps = number("FPS", self.fps.as_deref().ok_or_else(|| missing("FPS"))?, 0, FPS.into())?;
        match self.actions.len() {
            0 => Err(missing("an action file")),
            count if count > ACTION_FILES => Err(InputError::new(format!(
                "a replay takes at most {ACTION_FILES} action files, not {count}"
            ))),
            _ => Ok(Positionals {
                repeat,
                map: self.map.ok_or_else(|| missing("MAP"))?,
                mode,
                fps: fps as u32,
                actions: self.actions,
            }),
        }
    }

    fn names_a_mode(&self) -> bool {
        let paths = self.map.iter().chain(&self.actions).filter_map(|path| path.to_str());
        let words = [&self.repeat, &self.mode, &self.fps].into_iter().flatten().map(String::as_str);
        words.chain(paths).any(|word| word.parse::<Mode>().is_ok())
    }
}

fn number(name: &str, word: &str, least: u64, most: u64) -> Result<u64, InputError> {
    word.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        let error = InputError::new(format!(
            "{name} must be a whole number from {least} to {most}, not `{word}`"
        ));
        if word.parse::<f64>().is_ok() { error } else { error.with_hint(ORDER) }
    })
}
