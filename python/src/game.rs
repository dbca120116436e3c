//! `replay_runner.Game`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyByteArray, PyDict, PyList, PyString};
use replay::Registry;
use replay::erased::AnyState;
use replay::game::{Grid, Seat};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::errors::{IllegalMove, bad_input};
use crate::starts::Origin;

/// The strings of short moves, by their bytes. Making them anew would take most of a ply's time.
static MOVE_STRINGS: Mutex<FxHashMap<u64, Py<PyString>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// One play of a game: its start, its moves so far, and the position that they have led to.
///
/// `Game("jeson-mor", size=9)` is the standard start with settings. `map` names a file, `text` gives
/// the same as a string, and `level` picks one of its starts, from 1. `seed` replaces that of the
/// game's own chance.
#[pyclass(module = "replay_runner")]
#[derive(Clone)]
pub(crate) struct Game {
    state: Box<dyn AnyState>,
    /// Present in a player's copy, whose chance has been redrawn so that its start no longer leads here.
    checkpoint: Option<Checkpoint>,
}

#[derive(Clone)]
struct Checkpoint {
    state: Box<dyn AnyState>,
    /// The moves since, each with its seat.
    moves: Vec<(u8, String)>,
}

/// The game's name, its snapshot, and the same of its checkpoint with the moves since.
type Pickled = (String, String, Option<(String, Vec<(u8, String)>)>);

impl Game {
    pub(crate) fn of(state: Box<dyn AnyState>) -> Self {
        Self { state, checkpoint: None }
    }

    pub(crate) fn for_player(state: Box<dyn AnyState>) -> Self {
        Self { checkpoint: Some(Checkpoint { state: state.clone(), moves: Vec::new() }), state }
    }

    fn seat(&self, seat: Option<u8>) -> Seat {
        seat.map_or(self.state.to_move(), Seat::new)
    }
}

pub(crate) fn from_json<'py>(
    py: Python<'py>,
    json: serde_json::Result<String>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json.map_err(bad_input)?,))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name, map=None, *, text=None, level=None, seed=None, **settings))]
    fn new(
        py: Python,
        name: String,
        map: Option<PathBuf>,
        text: Option<String>,
        level: Option<usize>,
        seed: Option<u64>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let origin = Origin::new(name, map, text, level, settings)?;
        let mut state = py.detach(|| origin.start())?;
        seed.into_iter().for_each(|seed| state.reseed(seed));
        Ok(Self::of(state))
    }

    /// The moves to choose from, always in the same order. `seat` is by default the side to move.
    #[pyo3(signature = (seat=None))]
    fn legal_moves<'py>(&self, py: Python<'py>, seat: Option<u8>) -> PyResult<Bound<'py, PyList>> {
        let mut known = MOVE_STRINGS.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let mut moves = Vec::with_capacity(64);
        self.state.for_each_legal_move(self.seat(seat), &mut |text| {
            let new = || PyString::new(py, text).unbind();
            let key = (text.len() <= size_of::<u64>())
                .then(|| text.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)));
            moves.push(
                key.map_or_else(new, |key| known.entry(key).or_insert_with(new).clone_ref(py)),
            );
        });
        drop(known);
        PyList::new(py, moves)
    }

    /// Plays a move, written as in an action file. Raises IllegalMove with the rule's message, and then
    /// changes nothing.
    #[pyo3(signature = (r#move, seat=None))]
    fn play(&mut self, r#move: &str, seat: Option<u8>) -> PyResult<()> {
        let seat = self.seat(seat);
        self.state.play(seat, r#move).map_err(|why| IllegalMove::new_err(why.to_string()))?;
        self.checkpoint
            .iter_mut()
            .for_each(|since| since.moves.push((seat.index() as u8, r#move.into())));
        Ok(())
    }

    /// Takes back the last move. Raises IndexError if there is none, or if it came before a player was
    /// handed a game with chance.
    fn undo(&mut self) -> PyResult<()> {
        let plies = self
            .state
            .plies()
            .checked_sub(1)
            .ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        if let Some(Checkpoint { state, moves }) =
            self.checkpoint.as_mut().filter(|since| !since.moves.is_empty())
        {
            moves.pop();
            self.state = state.clone();
            return moves
                .iter()
                .try_for_each(|(seat, text)| self.state.play(Seat::new(*seat), text))
                .map_err(bad_input);
        }
        if let Some(Checkpoint { state, .. }) = &mut self.checkpoint {
            state.rewind(plies + 1);
            if state.hash() != self.state.hash() {
                *state = self.state.clone();
                return Err(PyIndexError::new_err(
                    "a player's copy of a game with chance does not go back before its turn",
                ));
            }
        }
        self.checkpoint = None;
        self.state.rewind(plies);
        Ok(())
    }

    /// A copy that can be played on by itself.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The text of a record of this game, for `replay verify` and `replay watch`.
    #[pyo3(signature = (white="white", black="black"))]
    fn record(&self, white: &str, black: &str) -> String {
        let has_turns = self.state.facts().seating == replay::game::Seating::Turns;
        replay::record::of_game(&*self.state, &[white, black][..1 + usize::from(has_turns)])
    }

    /// The name of the game, such as "chess".
    #[getter]
    fn name(&self) -> &'static str {
        self.state.facts().name
    }

    /// The rows of the board, top first, spelt as in the game's file.
    #[getter]
    fn board(&self) -> Vec<String> {
        self.state.board()
    }

    /// The game's own figures, such as scores or lives.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, serde_json::to_string(&self.state.figures()))
    }

    /// "won", "lost", "white", "black" or "draw", or None during play.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.state.ending().map(|ending| ending.outcome().name())
    }

    /// Why it ended, such as "checkmate", or None during play.
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        self.state.ending()?.reason()
    }

    /// The hash of the position, in 16 hexadecimal digits.
    #[getter]
    fn hash(&self) -> String {
        self.state.hash().to_string()
    }

    /// The seat to move: 0 for White and 1 for Black. Without turns it is the first seat.
    #[getter]
    fn to_move(&self) -> usize {
        self.state.to_move().index()
    }

    /// The ids of the players.
    #[getter]
    fn seats(&self) -> Vec<usize> {
        self.state.seats().into_iter().map(Seat::index).collect()
    }

    /// Every move so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.state.moves()
    }

    /// The start, as the text of the game's file.
    #[getter]
    fn start(&self) -> String {
        self.state.start_text()
    }

    /// The position after the first `plies` moves.
    fn _at(&self, plies: usize) -> Self {
        let mut state = self.state.clone();
        state.rewind(plies);
        Self::of(state)
    }

    /// The height, the width and the bytes of its picture.
    fn _pixels<'py>(&self, py: Python<'py>) -> (usize, usize, Bound<'py, PyByteArray>) {
        let grid = self.state.grid();
        (
            grid.height() * Grid::CELL_PIXELS,
            grid.width() * Grid::CELL_PIXELS,
            PyByteArray::new(py, grid.pixels().as_flattened()),
        )
    }

    fn _repr_svg_(&self) -> String {
        self.state.grid().svg()
    }

    fn __str__(&self) -> String {
        self.state.grid().to_string()
    }

    fn __repr__(&self) -> String {
        let ending = self.state.ending().map(|ending| format!(", {ending}")).unwrap_or_default();
        format!("<Game {} at ply {}{ending}>\n{}", self.name(), self.state.plies(), self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.name() == other.name() && self.state.snapshot() == other.state.snapshot()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let checkpoint =
            self.checkpoint.as_ref().map(|since| (since.state.snapshot(), since.moves.clone()));
        Ok((
            py.get_type::<Self>().getattr("_unpickle")?,
            ((self.name().into(), self.state.snapshot(), checkpoint),),
        ))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<pyo3::types::PyType>, pickled: Pickled) -> PyResult<Self> {
        let (name, snapshot, checkpoint) = pickled;
        let game = Registry::built_in().game(&name).map_err(bad_input)?;
        let checkpoint = checkpoint.map(|(snapshot, moves)| {
            game.restore(&snapshot).map(|state| Checkpoint { state, moves })
        });
        Ok(Self {
            state: game.restore(&snapshot).map_err(bad_input)?,
            checkpoint: checkpoint.transpose().map_err(bad_input)?,
        })
    }
}
