//! Scenarios that have been read, with the files that they read kept safe from those that they write.

use std::io;
use std::num::NonZeroUsize;

use super::runner::Runner;
use super::{Scenario, ScenarioFile, ScenarioObserver, ScenarioResults};
use crate::games::Registry;
use crate::support::write_guard::WriteGuard;

/// The scenarios of one run. None of them may overwrite what another reads.
pub(crate) struct PreparedScenarios {
    files: Vec<ScenarioFile>,
}

impl PreparedScenarios {
    pub(crate) fn new(files: Vec<ScenarioFile>) -> Self {
        Self { files }
    }

    /// A guard that knows all that they read and write, for a file that is written after them.
    pub(crate) fn guard_of_all_files(&self, registry: &Registry) -> WriteGuard {
        let mut guard = self.guard_of_inputs();
        for scenario in self.scenarios().filter(|scenario| scenario.writes()) {
            scenario.reserve_outputs(registry, &mut guard);
        }
        guard
    }

    /// The only error is one that `observer` gives.
    pub(crate) fn run(
        &self,
        registry: &Registry,
        jobs: Option<NonZeroUsize>,
        observer: &mut dyn ScenarioObserver,
    ) -> io::Result<ScenarioResults> {
        // Looking up a whole class's files takes half as long as playing them.
        let needs_guard = self.scenarios().any(Scenario::writes);
        let mut guard = if needs_guard { self.guard_of_inputs() } else { WriteGuard::default() };
        let mut results = ScenarioResults::empty();
        for file in &self.files {
            results.add_file(Runner::new(file, registry, observer).run(jobs, &mut guard)?);
        }
        Ok(results)
    }

    fn guard_of_inputs(&self) -> WriteGuard {
        let mut guard = WriteGuard::reading(self.files.iter().map(|file| &file.path));
        guard.add_inputs(self.scenarios().flat_map(Scenario::inputs));
        guard
    }

    fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.files.iter().filter_map(|file| file.scenario.as_ref().ok())
    }
}
