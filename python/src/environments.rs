//! Many games, stepped together into NumPy arrays.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use replay::environment::{self, EnvironmentError, StepResult};
use replay::game::{Seat, Seating};

use crate::errors::{IllegalMove, aborted, bad_input};
use crate::game::Game;
use crate::starts::Origin;

/// The library writes its arrays row by row.
const IN_FORTRAN_ORDER: bool = false;

/// What all of the package's environments are built on.
#[pyclass(module = "replay_runner._native")]
pub(crate) struct Environments(environment::Environments);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options<'py> {
    game: String,
    count: usize,
    map: Option<PathBuf>,
    text: Option<String>,
    level: Option<usize>,
    settings: Bound<'py, PyDict>,
    max_steps: Option<u64>,
    restarts: bool,
    threads: usize,
    record: Option<PathBuf>,
}

/// The rewards, the terminations and the truncations.
type StepArrays<'py> =
    (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

fn exception(error: EnvironmentError) -> PyErr {
    match error {
        EnvironmentError::Input(error) => bad_input(error),
        illegal @ EnvironmentError::IllegalAction { .. } => {
            IllegalMove::new_err(illegal.to_string())
        }
        other => aborted(other),
    }
}

impl Environments {
    fn place(&self, place: usize) -> PyResult<usize> {
        if place >= self.0.count() {
            return Err(PyIndexError::new_err(format!("there is no environment {place}")));
        }
        Ok(place)
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(py: Python, options: Options) -> PyResult<Self> {
        let Options {
            game,
            count,
            map,
            text,
            level,
            settings,
            max_steps,
            restarts,
            threads,
            record,
        } = options;
        let origin = Origin::new(game, map, text, level, Some(&settings))?;
        py.detach(|| {
            let starts = origin.starts()?;
            let games = environment::Environments::new(&starts, count).map_err(bad_input)?;
            let games = games.with_max_steps(max_steps.unwrap_or(u64::MAX)).with_restarts(restarts);
            let mut games = games.with_threads(threads).map_err(exception)?;
            if let Some(path) = record {
                games = games.with_record(&path, &starts).map_err(exception)?;
            }
            Ok(Self(games))
        })
    }

    /// The shape of an observation, its highest value, and the number of action ids.
    fn spaces(&self) -> ((usize, usize, usize), u8, usize) {
        let spaces = self.0.spaces();
        ((spaces.height, spaces.width, spaces.planes), spaces.highest, spaces.actions)
    }

    /// Resets each place, perhaps with a seed. `level` counts from 1.
    fn reset(
        &mut self,
        py: Python,
        seeds: Vec<(usize, Option<u64>)>,
        level: Option<usize>,
    ) -> PyResult<()> {
        for &(place, _) in &seeds {
            self.place(place)?;
        }
        // Level 0 becomes a start that there is not.
        let start = level.map(|level| level.wrapping_sub(1));
        py.detach(|| {
            for (place, seed) in seeds {
                self.0.reset(place, seed, start).map_err(exception)?;
            }
            Ok(())
        })
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<StepArrays<'py>> {
        let actions = actions.to_vec()?;
        let mut results = vec![StepResult::default(); self.0.count()];
        py.detach(|| self.0.step(&actions, &mut results)).map_err(exception)?;
        let rewards = PyArray1::from_iter(py, results.iter().map(|result| result.reward));
        let terminated = PyArray1::from_iter(py, results.iter().map(|result| result.is_terminated));
        let truncated = PyArray1::from_iter(py, results.iter().map(|result| result.is_truncated));
        Ok((rewards, terminated, truncated))
    }

    #[pyo3(signature = (seat=None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: Option<u8>,
    ) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let seat = seat.map(Seat::new);
        if seat.is_some_and(|seat| !self.0.state(0).seats().contains(&seat)) {
            return Err(bad_input("the game has no such seat"));
        }
        let spaces = self.0.spaces();
        let shape = [self.0.count(), spaces.height, spaces.width, spaces.planes];
        let observations = PyArray4::zeros(py, shape, IN_FORTRAN_ORDER);
        let mut writable = observations.readwrite();
        let bytes = writable.as_slice_mut()?;
        py.detach(|| self.0.observe(seat, bytes));
        Ok(observations)
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let masks =
            PyArray2::zeros(py, [self.0.count(), self.0.spaces().actions], IN_FORTRAN_ORDER);
        let mut writable = masks.readwrite();
        let bytes = writable.as_slice_mut()?;
        py.detach(|| self.0.mask(bytes));
        Ok(masks)
    }

    /// The seat to act in each environment.
    fn seats<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, (0..self.0.count()).map(|place| self.0.seat(place).index() as i64))
    }

    fn has_turns(&self) -> bool {
        self.0.state(0).facts().seating == Seating::Turns
    }

    /// Whether an episode is terminated, and whether it is truncated.
    fn endings(&self, place: usize) -> PyResult<(bool, bool)> {
        let place = self.place(place)?;
        Ok((self.0.state(place).ending().is_some(), self.0.is_truncated(place)))
    }

    fn legal_actions(&self, place: usize) -> PyResult<Vec<(usize, String)>> {
        Ok(self.0.legal_actions(self.place(place)?))
    }

    fn game(&self, place: usize) -> PyResult<Game> {
        Ok(Game::of(self.0.state(self.place(place)?).clone_box()))
    }

    fn save(&self, py: Python) -> String {
        py.detach(|| self.0.save())
    }

    fn restore(&mut self, py: Python, state: &str) -> PyResult<()> {
        py.detach(|| self.0.restore(state)).map_err(bad_input)
    }

    fn close(&mut self) -> PyResult<()> {
        Ok(self.0.close()?)
    }
}
