//! Replaying and exploring action files.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use replay::Settings;
use replay::races::ReplaySpec;
use replay::replay::ReplayError;

use crate::errors::{aborted, bad_input};
use crate::interrupt::{abandoned_if_interrupted, until_interrupted};
use crate::starts::Origin;

/// A map with its action files. Its methods give lines of JSON.
#[pyclass(module = "replay_runner._native", frozen)]
pub(crate) struct Race(Arc<ReplaySpec>);

#[pymethods]
impl Race {
    #[new]
    fn new(
        map: PathBuf,
        actions: Vec<PathBuf>,
        game: Option<String>,
        level: Option<usize>,
        schedule: Option<String>,
        record: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (map, actions) = replay::cli::read_files(&map, &actions).map_err(bad_input)?;
        let start_name = map.name().to_owned();
        let origin = Origin { game, map: Some(map), level, settings: Settings::new() };
        let mut spec = ReplaySpec::new(origin.game()?, origin.start()?, actions);
        spec.start_name = start_name;
        spec.schedule = schedule;
        spec.record = record;
        Ok(Self(Arc::new(spec)))
    }

    fn replay(
        &self,
        py: Python,
        mode: &str,
        seed: Option<u64>,
        repeat: u64,
        jobs: Option<NonZeroUsize>,
    ) -> PyResult<String> {
        until_interrupted(py, &self.0.cancel, || (), || self.0.replay(mode, seed, repeat, jobs))?
            .map_err(exception)
    }

    fn explore(
        &self,
        py: Python,
        max_states: Option<u64>,
        jobs: Option<NonZeroUsize>,
    ) -> PyResult<String> {
        // One division of the exact odds of long files can take many seconds.
        let spec = self.0.clone();
        abandoned_if_interrupted(py, &self.0.cancel, move || spec.explore(max_states, jobs))?
            .map_err(exception)
    }
}

fn exception(error: ReplayError) -> PyErr {
    match error {
        ReplayError::Input(error) => bad_input(error),
        other => aborted(other),
    }
}
