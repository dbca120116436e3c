//! The difficulty, and the config file that may change it during a game.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files;
use crate::cli::output::note;
use crate::support::text::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Difficulty {
    #[value(name = "1", alias = "easy")]
    Easy,
    #[value(name = "2", alias = "medium")]
    Medium,
    #[value(name = "3", alias = "hard")]
    Hard,
}

pub(super) struct DifficultySource {
    path: Option<PathBuf>,
    difficulty: Difficulty,
    /// A lasting fault is reported once, not for every move.
    last_fault: Option<InputError>,
}

impl DifficultySource {
    pub(super) fn new(path: Option<PathBuf>, difficulty: Difficulty) -> Self {
        Self { path, difficulty, last_fault: None }
    }

    /// Reads the file again. If it gives no difficulty, the last one stays.
    pub(super) fn current(&mut self) -> Difficulty {
        let Some(path) = &self.path else { return self.difficulty };
        match read(path) {
            Ok(difficulty) => {
                self.difficulty = difficulty;
                self.last_fault = None;
            }
            Err(fault) if self.last_fault.as_ref() == Some(&fault) => {}
            Err(fault) => {
                note(&format!("the difficulty stays as it was: {}", fault.summary()));
                self.last_fault = Some(fault);
            }
        }
        self.difficulty
    }
}

fn read(path: &Path) -> Result<Difficulty, InputError> {
    let source = files::read(path)?;
    let object = files::parse_object(&source)?;
    let mut entries = object.as_object().into_iter().flatten();
    let entry = entries.find(|(key, _)| key.eq_ignore_ascii_case("difficulty"));
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match entry.and_then(|(_, value)| number(value)) {
        Some(1.0) => Ok(Difficulty::Easy),
        Some(2.0) => Ok(Difficulty::Medium),
        Some(3.0) => Ok(Difficulty::Hard),
        _ => Err(source.error("difficulty must be 1, 2 or 3")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difficulty_is_read_however_it_is_spelt() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for text in ["{difficulty: 3,}", "{\"Difficulty\": 3.0}", "\u{feff}{difficulty: \"3\"}\r\n"]
        {
            std::fs::write(&file, text).unwrap();
            assert_eq!(read(file.path()), Ok(Difficulty::Hard), "{text}");
        }
    }
}
