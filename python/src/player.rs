//! A Python function as a player.

use std::sync::Arc;

use pyo3::prelude::*;
use replay::erased::{AnyState, Breakdown, TextPlayer};
use replay::{InputError, Registry, Rng, Settings};

use crate::errors::bad_input;
use crate::game::Game;
use crate::interrupt::Interruption;

/// What `replay_runner` has made of a function.
pub(crate) struct Function {
    /// Takes a game, a seed and the settings, and gives an [`Answer`]. What it raises is no player's
    /// fault, and ends the run.
    pub(crate) answer: Py<PyAny>,
    /// Takes the keys of some settings, and gives why the function does not take them, or `None`.
    pub(crate) objection: Option<Py<PyAny>>,
    pub(crate) fingerprint: Option<String>,
    pub(crate) interruption: Interruption,
}

pub(crate) struct PythonPlayer {
    function: Arc<Function>,
    /// They become its keywords.
    settings: Settings,
}

impl PythonPlayer {
    pub(crate) fn new(function: Function) -> Self {
        Self { function: Arc::new(function), settings: Settings::new() }
    }
}

#[derive(FromPyObject)]
enum Answer {
    Move(Option<String>),
    /// What has happened, and the details.
    Breakdown(String, String),
}

impl TextPlayer for PythonPlayer {
    fn choose(&self, state: Box<dyn AnyState>, mut rng: Rng) -> Result<Option<String>, Breakdown> {
        let game = Game::for_player(state);
        let seed = rng.next_u64();
        let arguments = (game, seed, Vec::from_iter(self.settings.iter()));
        let answer = Python::attach(|py| self.function.answer.call1(py, arguments)?.extract(py));
        match answer {
            Ok(Answer::Move(text)) => Ok(text),
            Ok(Answer::Breakdown(what, details)) => Err(Breakdown::new(what, details)),
            Err(error) => {
                self.function.interruption.raise(error);
                Err(Breakdown::new("it was interrupted", ""))
            }
        }
    }

    fn fingerprint(&self) -> Option<String> {
        self.function.fingerprint.clone()
    }

    fn with_settings(&self, settings: &Settings) -> Result<Arc<dyn TextPlayer>, InputError> {
        if let Some(objection) = &self.function.objection {
            let keys = Vec::from_iter(settings.iter().map(|(key, _)| key));
            let cause =
                Python::attach(|py| objection.call1(py, (keys,))?.extract::<Option<String>>(py));
            if let Some(cause) = cause.map_err(InputError::new)? {
                return Err(InputError::new(cause));
            }
        }
        Ok(Arc::new(Self { function: self.function.clone(), settings: settings.clone() }))
    }
}

/// Answers a runner on standard input and output.
#[pyfunction]
pub(crate) fn serve(py: Python, answer: Py<PyAny>) -> PyResult<()> {
    let interruption = Interruption::default();
    let player =
        PythonPlayer::new(Function { answer, objection: None, fingerprint: None, interruption });
    py.detach(|| replay::cli::serve(&Registry::built_in(), Arc::new(player))).map_err(bad_input)
}
