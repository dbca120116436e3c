//! Many games, stepped together into NumPy arrays.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use replay::CancelToken;
use replay::environment::{self, EnvironmentError, StepResult};
use replay::game::{Seat, Seating};

use crate::arrays::{self, IN_FORTRAN_ORDER, shape_of};
use crate::errors::{IllegalMove, aborted, bad_input};
use crate::game::Game;
use crate::info::{Info, all_masks};
use crate::interrupt::{Interruption, until_interrupted};
use crate::starts::{Origin, settings_of};

/// What all of the package's environments are built on.
#[pyclass(module = "replay_runner._native")]
pub(crate) struct Environments {
    games: environment::Environments,
    searches: Searches,
}

/// Where the opponent thinks, which decides how Ctrl-C can reach it.
#[derive(Clone, Copy)]
enum Searches {
    None,
    OnThisThread,
    OnOtherThreads,
}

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
    opponent: Option<Opponent<'py>>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Opponent<'py> {
    player: String,
    settings: Bound<'py, PyDict>,
    agent_seat: Option<u8>,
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
        if place >= self.games.count() {
            return Err(PyIndexError::new_err(format!("there is no environment {place}")));
        }
        Ok(place)
    }

    /// Does work in which the opponent may move, without the GIL.
    fn advance(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut environment::Environments) -> Result<(), EnvironmentError> + Send,
    ) -> PyResult<()> {
        let games = &mut self.games;
        let done = match self.searches {
            Searches::None => py.detach(|| work(games)),
            Searches::OnThisThread => {
                let interruption = Interruption::on_this_thread();
                games.set_cancel(interruption.cancel.clone());
                let done = py.detach(|| work(games));
                interruption.check()?;
                done
            }
            Searches::OnOtherThreads => {
                let cancel = CancelToken::new();
                games.set_cancel(cancel.clone());
                until_interrupted(py, &cancel, || (), || work(games))?
            }
        };
        done.map_err(exception)
    }
}

impl Opponent<'_> {
    /// It may have to open some of the games at once.
    fn join(self, mut games: environment::Environments) -> PyResult<environment::Environments> {
        let Self { player, settings: given, agent_seat } = self;
        let settings = settings_of(Some(&given))?;
        let interruption = Interruption::on_this_thread();
        games.set_cancel(interruption.cancel.clone());
        let seat = agent_seat.map(Seat::new);
        let joined = given.py().detach(|| games.with_opponent(&player, &settings, seat));
        interruption.check()?;
        joined.map_err(bad_input)
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(py: Python, options: Options) -> PyResult<Self> {
        let Options { game, map, text, level, settings, record, threads, .. } = options;
        let origin = Origin::new(game, map, text, level, Some(&settings))?;
        let starts = py.detach(|| origin.starts())?;
        let count = options.count;
        let games = py.detach(|| environment::Environments::new(&starts, count));
        let mut games = games.map_err(bad_input)?.with_restarts(options.restarts);
        let mut searches = Searches::None;
        if let Some(opponent) = options.opponent {
            games = opponent.join(games)?;
            searches = if threads > 1 { Searches::OnOtherThreads } else { Searches::OnThisThread };
        }
        games = games.with_threads(threads).map_err(exception)?;
        if let Some(path) = record {
            games = py.detach(|| games.with_record(&path, &starts)).map_err(exception)?;
        }
        let mut environments = Self { games, searches };
        environments.set_max_steps(options.max_steps);
        Ok(environments)
    }

    fn set_max_steps(&mut self, steps: Option<u64>) {
        self.games.set_max_steps(steps.unwrap_or(u64::MAX));
    }

    /// The shape of an observation, its highest value, and the number of action ids.
    fn spaces(&self) -> ((usize, usize, usize), u8, usize) {
        let spaces = self.games.spaces();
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
        self.advance(py, |games| {
            for (place, seed) in seeds {
                games.reset(place, seed, start)?;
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
        let mut results = vec![StepResult::default(); self.games.count()];
        self.advance(py, |games| games.step(&actions, &mut results))?;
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
        if seat.is_some_and(|seat| !self.games.state(0).seats().contains(&seat)) {
            return Err(bad_input("the game has no such seat"));
        }
        let spaces = self.games.spaces();
        let shape = [self.games.count(), spaces.height, spaces.width, spaces.planes];
        let observations = PyArray4::zeros(py, shape, IN_FORTRAN_ORDER);
        let mut writable = observations.readwrite();
        let bytes = writable.as_slice_mut()?;
        py.detach(|| self.games.observe(seat, bytes));
        Ok(observations)
    }

    /// What the seat to act sees in one environment.
    fn observation<'py>(
        &self,
        py: Python<'py>,
        place: usize,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        arrays::observation(py, self.games.spaces(), &self.games.observation(self.place(place)?))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        all_masks(py, &mut self.games)
    }

    /// Tells of these `places`, or else of all.
    #[pyo3(signature = (is_sparse, places=None))]
    fn info<'py>(
        &mut self,
        py: Python<'py>,
        is_sparse: bool,
        places: Option<Vec<usize>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let mut is_told = vec![places.is_none(); self.games.count()];
        for place in places.unwrap_or_default() {
            is_told[self.place(place)?] = true;
        }
        Info { py, games: &mut self.games, is_told }.into_dict(is_sparse)
    }

    /// The seat to act in each environment.
    fn seats<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(
            py,
            (0..self.games.count()).map(|place| self.games.seat(place).index() as i64),
        )
    }

    fn has_turns(&self) -> bool {
        self.games.state(0).facts().seating == Seating::Turns
    }

    /// Whether an episode is terminated, and whether it is truncated.
    fn endings(&self, place: usize) -> PyResult<(bool, bool)> {
        let place = self.place(place)?;
        Ok((self.games.is_terminated(place), self.games.is_truncated(place)))
    }

    fn steps(&self, place: usize) -> PyResult<u64> {
        Ok(self.games.steps(self.place(place)?))
    }

    fn legal_actions(&self, place: usize) -> PyResult<Vec<(usize, String)>> {
        Ok(self.games.legal_actions(self.place(place)?))
    }

    fn game(&self, place: usize) -> PyResult<Game> {
        let game = Game::of(self.games.state(self.place(place)?).clone_box());
        Ok(game.padded_to(shape_of(self.games.spaces())))
    }

    fn save(&self, py: Python) -> String {
        py.detach(|| self.games.save())
    }

    fn restore(&mut self, py: Python, state: &str) -> PyResult<()> {
        py.detach(|| self.games.restore(state)).map_err(bad_input)
    }

    fn close(&mut self) -> PyResult<()> {
        Ok(self.games.close()?)
    }
}
