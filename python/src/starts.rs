//! From the arguments that name a start to the start.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use replay::erased::{AnyGame, AnyState};
use replay::game::Start;
use replay::{Registry, Settings, Source};

use crate::errors::bad_input;

pub(crate) type AnyStart = Start<Box<dyn AnyState>>;

/// Where starts come from: a file, its text, or else the game's settings.
pub(crate) struct Origin {
    pub(crate) game: Option<String>,
    pub(crate) map: Option<Source>,
    /// From 1.
    pub(crate) level: Option<usize>,
    pub(crate) settings: Settings,
}

impl Origin {
    pub(crate) fn new(
        game: String,
        map: Option<PathBuf>,
        text: Option<String>,
        level: Option<usize>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let map = match (map, text) {
            (Some(_), Some(_)) => return Err(bad_input("give either `map` or `text`")),
            (Some(path), None) => Some(replay::cli::read_files(&path, &[]).map_err(bad_input)?.0),
            (None, text) => text.map(|text| Source::new("text", text)),
        };
        let mut pairs = settings.into_iter().flatten();
        let settings = pairs.try_fold(Settings::new(), |all, (key, value)| {
            PyResult::Ok(all.with(&key.to_string(), value.str()?))
        })?;
        Ok(Self { game: Some(game), map, level, settings })
    }

    pub(crate) fn game(&self) -> PyResult<Arc<dyn AnyGame>> {
        let name = Path::new(self.map.as_ref().map_or("", Source::name));
        Registry::built_in().for_file(name, self.game.as_deref()).map_err(bad_input)
    }

    /// The one at `level`, or else all.
    pub(crate) fn starts(&self) -> PyResult<Vec<AnyStart>> {
        let game = self.game()?;
        let known = if self.map.is_some() { &[] } else { game.facts().settings };
        if let Some((key, _)) = self.settings.iter().find(|(key, _)| !known.contains(key)) {
            let start = if self.map.is_some() { "a map" } else { game.name() };
            return Err(bad_input(format!(
                "{start} has no setting `{key}`; its settings are [{}]",
                known.join(", ")
            )));
        }
        let mut starts = match (&self.map, game.drawn_starts(&self.settings)) {
            (Some(map), _) => game.parse_all(map),
            (None, drawn) if drawn.is_empty() => {
                vec![game.standard(&self.settings).map(Start::new)]
            }
            (None, drawn) => drawn.into_iter().map(Ok).collect(),
        };
        if let Some(level) = self.level {
            if !(1..=starts.len()).contains(&level) {
                return Err(bad_input(format!(
                    "there is no level {level}; they go from 1 to {}",
                    starts.len()
                )));
            }
            starts = vec![starts.swap_remove(level - 1)];
        }
        starts.into_iter().collect::<Result<_, _>>().map_err(bad_input)
    }

    /// The one at `level`, or else the first.
    pub(crate) fn start(self) -> PyResult<Box<dyn AnyState>> {
        Ok(Self { level: self.level.or(Some(1)), ..self }.starts()?.swap_remove(0).game)
    }
}
