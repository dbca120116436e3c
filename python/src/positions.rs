//! Every position of a stored game.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use replay::erased::AnyState;

use crate::game::Game;

/// So many positions are kept at most. Each holds its moves, so keeping all would take quadratic room.
const MARKS: usize = 256;

/// Plays to the position that is asked for, from the last one or from the nearest mark.
#[pyclass(module = "replay_runner._native")]
pub(crate) struct Timeline {
    whole: Box<dyn AnyState>,
    /// The start, and the position after every `stride` plies.
    marks: Vec<Box<dyn AnyState>>,
    stride: usize,
    cursor: Box<dyn AnyState>,
}

#[pymethods]
impl Timeline {
    #[new]
    fn new(game: &Game) -> Self {
        let whole = game.any_state().clone_box();
        let stride = whole.plies() / MARKS + 1;
        let mut cursor = whole.clone();
        cursor.rewind(0);
        let mut marks = Vec::new();
        for plies in (0..=whole.plies()).step_by(stride) {
            cursor.catch_up(&*whole, plies);
            marks.push(cursor.clone());
        }
        Self { whole, marks, stride, cursor }
    }

    /// The position after so many plies.
    fn after(&mut self, plies: usize) -> PyResult<Game> {
        if plies > self.whole.plies() {
            return Err(PyIndexError::new_err("the game has fewer moves"));
        }
        let mark = &self.marks[plies / self.stride];
        if !(mark.plies()..=plies).contains(&self.cursor.plies()) {
            self.cursor = mark.clone();
        }
        self.cursor.catch_up(&*self.whole, plies);
        Ok(Game::of(self.cursor.clone()))
    }
}
