//! A Python function as a player.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use replay::erased::{AnyState, Breakdown, TextPlayer};
use replay::{CancelToken, Registry, Rng};

use crate::errors::bad_input;
use crate::game::Game;

/// Ends a run for an exception that is no player's fault, such as KeyboardInterrupt, and keeps it.
#[derive(Default)]
pub(crate) struct Interruption {
    pub(crate) cancel: CancelToken,
    error: Mutex<Option<PyErr>>,
}

impl Interruption {
    pub(crate) fn raise(&self, error: PyErr) {
        self.cancel.cancel();
        self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }

    pub(crate) fn check(&self) -> PyResult<()> {
        match self.error.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

pub(crate) struct PythonPlayer {
    /// Takes a game and a seed.
    pub(crate) choose: Py<PyAny>,
    pub(crate) interruption: Arc<Interruption>,
}

impl TextPlayer for PythonPlayer {
    fn choose(&self, state: Box<dyn AnyState>, mut rng: Rng) -> Result<Option<String>, Breakdown> {
        let game = Game::for_player(state);
        let seed = rng.next_u64();
        Python::attach(|py| {
            let chosen = self.choose.call1(py, (game, seed)).and_then(|chosen| chosen.extract(py));
            chosen.map_err(|error| {
                let breakdown = breakdown_of(py, &error);
                if !error.is_instance_of::<PyException>(py) {
                    self.interruption.raise(error);
                }
                breakdown
            })
        })
    }
}

fn breakdown_of(py: Python, error: &PyErr) -> Breakdown {
    let kind = error.get_type(py).name().map(|name| name.to_string()).unwrap_or_default();
    let account = traceback(py, error).unwrap_or_else(|_| error.to_string());
    Breakdown::new(format!("it raised {kind}"), account)
}

fn traceback(py: Python, error: &PyErr) -> PyResult<String> {
    let lines = py.import("traceback")?.call_method1(
        "format_exception",
        (error.get_type(py), error.value(py), error.traceback(py)),
    )?;
    Ok(lines.extract::<Vec<String>>()?.concat())
}

/// Answers a runner on standard input and output.
#[pyfunction]
pub(crate) fn serve(py: Python, choose: Py<PyAny>) -> PyResult<()> {
    let player = Arc::new(PythonPlayer { choose, interruption: Arc::default() });
    py.detach(|| replay::cli::serve(&Registry::built_in(), player)).map_err(bad_input)
}
