//! A Python function as a player.

use std::sync::Arc;

use pyo3::prelude::*;
use replay::erased::{AnyState, Breakdown, TextPlayer};
use replay::{Registry, Rng};

use crate::errors::bad_input;
use crate::game::Game;
use crate::interrupt::Interruption;

pub(crate) struct PythonPlayer {
    /// Takes a game and a seed, and gives an [`Answer`]. What it raises is no player's fault, and
    /// ends the run.
    pub(crate) answer: Py<PyAny>,
    pub(crate) fingerprint: Option<String>,
    pub(crate) interruption: Interruption,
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
        let answer = Python::attach(|py| self.answer.call1(py, (game, seed))?.extract(py));
        match answer {
            Ok(Answer::Move(text)) => Ok(text),
            Ok(Answer::Breakdown(what, details)) => Err(Breakdown::new(what, details)),
            Err(error) => {
                self.interruption.raise(error);
                Err(Breakdown::new("it was interrupted", ""))
            }
        }
    }

    fn fingerprint(&self) -> Option<String> {
        self.fingerprint.clone()
    }
}

/// Answers a runner on standard input and output.
#[pyfunction]
pub(crate) fn serve(py: Python, answer: Py<PyAny>) -> PyResult<()> {
    let player = PythonPlayer { answer, fingerprint: None, interruption: Interruption::default() };
    py.detach(|| replay::cli::serve(&Registry::built_in(), Arc::new(player))).map_err(bad_input)
}
