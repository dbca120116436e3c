//! Reading the games of a file.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use replay::{Registry, record};

use crate::errors::bad_input;
use crate::game::{Game, from_json};

/// Gives the fields of each `replay_runner.StoredGame`.
#[pyclass(module = "replay_runner._native", frozen)]
pub(crate) struct Reader(Mutex<record::Reader>);

#[derive(IntoPyObject)]
struct Fields<'py> {
    index: Option<u64>,
    title: Option<String>,
    players: Vec<String>,
    outcome: &'static str,
    reason: Option<String>,
    ranks: Option<Vec<u32>>,
    moves: Vec<String>,
    notes: Bound<'py, PyAny>,
    fault: Option<String>,
    game: Option<Game>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python, path: PathBuf, game: Option<&str>) -> PyResult<Self> {
        let registry = Registry::built_in();
        let reader = py.detach(|| match game {
            Some(game) => record::Reader::open_as(path, &*registry.open(game)?),
            None => record::Reader::open(path, &registry),
        });
        Ok(Self(Mutex::new(reader.map_err(bad_input)?)))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Fields<'py>>> {
        let next = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        let Some(stored) = next else { return Ok(None) };
        Ok(Some(Fields {
            index: stored.index(),
            title: stored.title().map(String::from),
            players: stored.players().into_iter().map(String::from).collect(),
            outcome: stored.outcome().name(),
            reason: stored.reason().map(String::from),
            ranks: stored.ranks().map(|ranks| ranks.iter().map(|&rank| rank.into()).collect()),
            moves: stored.state().map(|state| state.moves()).unwrap_or_default(),
            notes: from_json(py, serde_json::to_string(stored.notes()))?,
            fault: stored.fault().map(|fault| fault.summary()),
            game: stored.state().map(|state| Game::of(state.clone_box())),
        }))
    }
}
