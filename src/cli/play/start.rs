//! Where `replay play` begins: at a map, or at the standard start with some settings.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::bots::Assignment;
use crate::cli::files;
use crate::erased::AnyGame;
use crate::game::{AnyState, GameFacts};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::{InputError, list, plural};
use crate::tournament::TournamentSpec;

#[derive(clap::Args)]
pub(super) struct StartFlags {
    /// A map or a position, or the game's settings as numbers [default: the standard start]
    #[arg(value_name = "MAP | SETTING", allow_negative_numbers = true)]
    start: Vec<String>,
    /// A setting of the standard start, such as variant=chess960
    #[arg(long, value_name = "KEY=V", conflicts_with = "start")]
    set: Vec<Assignment>,
    /// Which level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
}

pub(super) struct NamedStart {
    pub(super) state: Box<dyn AnyState>,
    /// What a record calls it.
    pub(super) name: String,
}

impl StartFlags {
    /// The `seed` is for the standard start. A map keeps the seed of its own chance.
    pub(super) fn read(
        &self,
        rules: &dyn AnyGame,
        seed: Option<u64>,
    ) -> Result<NamedStart, InputError> {
        if let [word] = &self.start[..]
            && (rules.facts().settings.is_empty() || word.parse::<f64>().is_err())
        {
            return self.read_map(rules, Path::new(word));
        }
        if self.level.is_some() {
            return Err(InputError::new("--level needs a collection as MAP"));
        }
        let settings = self.settings(rules.facts())?;
        let mut state = rules.standard(&settings)?;
        if let Some(drawn) = Rng::new(seed.unwrap_or(0)).pick(&rules.drawn_starts(&settings)) {
            state = drawn.game.clone();
        }
        if let Some(seed) = seed {
            state.reseed(seed);
        }
        Ok(NamedStart { state, name: "standard".into() })
    }

    /// `spec` with this start, for a game that is another program.
    pub(super) fn put_into(&self, mut spec: TournamentSpec) -> Result<TournamentSpec, InputError> {
        if self.start.len() > 1 || self.level.is_some() {
            return Err(InputError::new("this game takes one map, or settings with --set"));
        }
        spec.map = self.start.first().map(|map| files::starts(Path::new(map))).transpose()?;
        for Assignment { key, value } in &self.set {
            spec = spec.set(key, [value]);
        }
        Ok(spec)
    }

    /// The files on disk that it names.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.start.iter().filter_map(|word| files::MAPS.on_disk(Path::new(word)))
    }

    fn read_map(&self, rules: &dyn AnyGame, path: &Path) -> Result<NamedStart, InputError> {
        let state = rules.read_start(&files::map(path)?, self.level)?;
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(level) = self.level {
            name += &format!(":{level}");
        }
        Ok(NamedStart { state, name })
    }

    fn settings(&self, facts: &GameFacts) -> Result<Settings, InputError> {
        let keys = facts.settings;
        if self.start.len() > keys.len() {
            return Err(too_many_words(facts, self.start.len()));
        }
        let mut settings = (facts.settings_for_people)();
        for (key, value) in keys.iter().zip(&self.start) {
            settings = settings.with(key, value);
        }
        let flagged = Settings::from_iter(&self.set);
        flagged.check_keys(keys, |_| false)?;
        for (key, value) in flagged.iter() {
            settings = settings.with(key, value);
        }
        Ok(settings)
    }
}

fn too_many_words(facts: &GameFacts, words: usize) -> InputError {
    let expected = match facts.settings {
        [] => "one map".to_owned(),
        keys => format!("one map, or numbers for {}", list(keys, "and")),
    };
    InputError::new(format!("{} takes {expected}, not {}", facts.title, plural(words, "argument")))
}
