//! Finding scenarios on disk, or else among the built-in samples.

use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempDir;

use crate::cli::files::{self, SCENARIOS};
use crate::cli::samples;
use crate::scenario::ScenarioFile;

/// Built-in scenarios are run from a temporary copy of all the samples, so that the paths inside
/// them need no look-up of their own. The copy lasts as long as this does.
#[derive(Default)]
pub(super) struct ScenarioLookup {
    copy_of_samples: Option<TempDir>,
}

impl ScenarioLookup {
    /// The scenarios that the `names` of files and folders stand for.
    pub(super) fn read_all(&mut self, names: &[PathBuf]) -> anyhow::Result<Vec<ScenarioFile>> {
        let mut files = Vec::new();
        for name in names {
            files.extend(match SCENARIOS.on_disk(name) {
                Some(path) => ScenarioFile::read_all(&path)?,
                None => self.read_built_in(name)?,
            });
        }
        Ok(files)
    }

    fn read_built_in(&mut self, name: &Path) -> anyhow::Result<Vec<ScenarioFile>> {
        let inner = name.strip_prefix(SCENARIOS.folder).unwrap_or(name);
        let is_whole_folder = inner.as_os_str().is_empty();
        if !is_whole_folder && SCENARIOS.built_in(name).is_none() {
            return Err(SCENARIOS.missing(name).into());
        }
        files::announce(&[name]);
        let root = self.unpacked_samples()?;
        let mut files = ScenarioFile::read_all(&root.join(SCENARIOS.folder).join(inner))?;
        for file in &mut files {
            file.name_within(&root);
        }
        Ok(files)
    }

    fn unpacked_samples(&mut self) -> anyhow::Result<PathBuf> {
        if let Some(copy) = &self.copy_of_samples {
            return Ok(copy.path().into());
        }
        let copy = TempDir::new().context("cannot unpack the built-in scenarios")?;
        samples::write_into(copy.path())?;
        Ok(self.copy_of_samples.insert(copy).path().into())
    }
}
