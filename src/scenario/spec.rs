//! Scenarios as they are asked for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{PreparedScenarios, ScenarioError, ScenarioFile, ScenarioObserver, ScenarioResults};
use crate::games::Registry;
use crate::support::text::InputError;

/// The scenarios that `replay run` is to run. The [module's page](super) has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct ScenarioSpec {
    paths: Vec<PathBuf>,
    jobs: Option<NonZeroUsize>,
}

impl ScenarioSpec {
    /// Each of the `paths` is a TOML file or a folder. The TOML files of a folder run in the order
    /// of their names, and its subfolders are left out.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), jobs: None }
    }

    /// Sets the number of threads, in place of each scenario's `jobs`. It never changes the results.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Runs the scenarios one after another. One that fails or cannot be run is no error: it gets a
    /// row that says so, and the others still run. See [`ScenarioResults::status`].
    ///
    /// # Errors
    /// If there is no path, or a folder cannot be listed or has no TOML file.
    pub fn run(&self, registry: &Registry) -> Result<ScenarioResults, ScenarioError> {
        self.run_with(registry, &mut ())
    }

    /// As [`run`](Self::run), while `observer` follows the run.
    ///
    /// # Errors
    /// As [`run`](Self::run), or the error that `observer` gives for a row.
    pub fn run_with(
        &self,
        registry: &Registry,
        observer: &mut dyn ScenarioObserver,
    ) -> Result<ScenarioResults, ScenarioError> {
        if self.paths.is_empty() {
            return Err(InputError::new("there is no scenario to run").into());
        }
        let mut files = Vec::new();
        for path in &self.paths {
            files.extend(ScenarioFile::read_all(path)?);
        }
        Ok(PreparedScenarios::new(files).run(registry, self.jobs, observer)?)
    }
}
