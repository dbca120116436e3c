//! From the arguments that name a start to the start.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use replay::erased::{AnyGame, AnyState};
use replay::game::Start;
use replay::{InputError, Registry, Settings, Source};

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
            (Some(path), None) => Some(read_map(&path)?),
            (None, text) => text.map(|text| Source::new("text", text)),
        };
        Ok(Self { game: Some(game), map, level, settings: settings_of(settings)? })
    }

    pub(crate) fn game(&self) -> PyResult<Arc<dyn AnyGame>> {
        let name = Path::new(self.map.as_ref().map_or("", Source::name));
        Registry::built_in().for_file(name, self.game.as_deref()).map_err(bad_input)
    }

    /// The one at `level`, or else all.
    pub(crate) fn starts(&self) -> PyResult<Vec<AnyStart>> {
        let game = self.game()?;
        self.check_settings(&*game)?;
        let mut starts = self.all_starts(&*game);
        if let Some(level) = self.level {
            let count = starts.len();
            if !(1..=count).contains(&level) {
                let cause = format!("there is no level {level}; they go from 1 to {count}");
                return Err(bad_input(cause));
            }
            starts = vec![starts.swap_remove(level - 1)];
        }
        starts.into_iter().collect::<Result<_, _>>().map_err(bad_input)
    }

    /// The one at `level`, or else the first.
    pub(crate) fn start(mut self) -> PyResult<Box<dyn AnyState>> {
        self.level.get_or_insert(1);
        Ok(self.starts()?.swap_remove(0).game)
    }

    fn check_settings(&self, game: &dyn AnyGame) -> PyResult<()> {
        let known = if self.map.is_some() { &[] } else { game.facts().settings };
        let Some((key, _)) = self.settings.iter().find(|(key, _)| !known.contains(key)) else {
            return Ok(());
        };
        let start = if self.map.is_some() { "a map" } else { game.name() };
        let known = known.join(", ");
        Err(bad_input(format!("{start} has no setting `{key}`; its settings are [{known}]")))
    }

    fn all_starts(&self, game: &dyn AnyGame) -> Vec<Result<AnyStart, InputError>> {
        if let Some(map) = &self.map {
            return game.parse_all(map);
        }
        let drawn = game.drawn_starts(&self.settings);
        if drawn.is_empty() {
            return vec![game.standard(&self.settings).map(Start::new)];
        }
        drawn.into_iter().map(Ok).collect()
    }
}

pub(crate) fn settings_of(keywords: Option<&Bound<PyDict>>) -> PyResult<Settings> {
    let mut settings = Settings::new();
    for (key, value) in keywords.into_iter().flatten() {
        settings = settings.with(&key.to_string(), value.str()?);
    }
    Ok(settings)
}

/// Reads a map, which may be one of the samples.
pub(crate) fn read_map(path: &Path) -> PyResult<Source> {
    let (map, _no_actions) = replay::cli::read_files(path, &[]).map_err(bad_input)?;
    Ok(map)
}
