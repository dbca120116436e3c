//! The difficulty, and the config file that may change it during a game.

use std::path::{Path, PathBuf};

use super::message;
use crate::output::notice;
use crate::text::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Difficulty {
    #[value(name = "1", alias = "easy")]
    Easy,
    #[value(name = "2", alias = "medium")]
    Medium,
    #[value(name = "3", alias = "hard")]
    Hard,
}

pub(super) struct Config {
    path: Option<PathBuf>,
    difficulty: Difficulty,
    /// A lasting fault is reported once, not for every move.
    last_fault: Option<InputError>,
}

impl Config {
    pub(super) fn new(path: Option<PathBuf>, difficulty: Difficulty) -> Self {
        Self { path, difficulty, last_fault: None }
    }

    /// Reads the file again. If it gives no difficulty, the last one stays.
    pub(super) fn difficulty(&mut self) -> Difficulty {
        match self.path.as_deref().map(read) {
            Some(Ok(difficulty)) => (self.difficulty, self.last_fault) = (difficulty, None),
            Some(Err(fault)) if self.last_fault.as_ref() != Some(&fault) => {
                notice(format_args!("note: the difficulty stays as it was: {}", fault.summary()));
                self.last_fault = Some(fault);
            }
            _ => {}
        }
        self.difficulty
    }
}

fn read(path: &Path) -> Result<Difficulty, InputError> {
    let source = message::read(path)?;
    let object = message::parse_object(&source)?;
    let mut entries = object.as_object().into_iter().flatten();
    let entry = entries.find(|(key, _)| key.eq_ignore_ascii_case("difficulty"));
    match entry.and_then(|(_, value)| value.as_u64()) {
        Some(1) => Ok(Difficulty::Easy),
        Some(2) => Ok(Difficulty::Medium),
        Some(3) => Ok(Difficulty::Hard),
        _ => Err(source.error("difficulty must be 1, 2 or 3")),
    }
}
