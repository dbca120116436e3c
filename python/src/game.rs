//! `replay_runner.Game`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArray3};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{IntoPyDict, PyByteArray, PyDict, PyList, PyString, PyType};
use replay::environment::EncodedPosition;
use replay::erased::AnyState;
use replay::game::{Grid, Seat, Seating};
use replay::{Registry, record};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::arrays::{self, Shape};
use crate::errors::{IllegalMove, bad_input};
use crate::starts::Origin;

/// The strings of short moves, by their bytes. Making them anew would take most of a ply's time.
static MOVE_STRINGS: Mutex<FxHashMap<u64, Py<PyString>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// Room for the legal moves of most positions.
const USUAL_MOVES: usize = 64;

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
    /// Present in an environment's copy, whose observations may be padded.
    shape: Option<Shape>,
}

#[derive(Clone)]
struct Checkpoint {
    state: Box<dyn AnyState>,
    /// The moves since, each with its seat.
    moves: Vec<(u8, String)>,
}

impl Checkpoint {
    /// The position that its moves lead to.
    fn play_on(&self) -> PyResult<Box<dyn AnyState>> {
        let mut state = self.state.clone();
        for (seat, text) in &self.moves {
            state.play(Seat::new(*seat), text).map_err(bad_input)?;
        }
        Ok(state)
    }
}

/// The game's name, a snapshot, the moves since if that is of a checkpoint, and the shape.
type Pickled = (String, String, Option<Vec<(u8, String)>>, Option<Shape>);

impl Game {
    pub(crate) fn of(state: Box<dyn AnyState>) -> Self {
        Self { state, checkpoint: None, shape: None }
    }

    pub(crate) fn for_player(state: Box<dyn AnyState>) -> Self {
        let checkpoint = Checkpoint { state: state.clone(), moves: Vec::new() };
        Self { checkpoint: Some(checkpoint), ..Self::of(state) }
    }

    pub(crate) fn padded_to(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    pub(crate) fn any_state(&self) -> &dyn AnyState {
        &*self.state
    }

    fn encoded(&self) -> PyResult<EncodedPosition> {
        EncodedPosition::of(&*self.state).map_err(bad_input)
    }

    fn seat(&self, seat: Option<u8>) -> Seat {
        seat.map_or(self.state.to_move(), Seat::new)
    }
}

/// The bytes of a move as one word, if they fit.
fn short_key(text: &str) -> Option<u64> {
    if text.len() > size_of::<u64>() {
        return None;
    }
    Some(text.bytes().fold(0, |key, byte| (key << 8) | u64::from(byte)))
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
        if let Some(seed) = seed {
            state.reseed(seed);
        }
        Ok(Self::of(state))
    }

    /// The moves to choose from, always in the same order. `seat` is by default the side to move.
    #[pyo3(signature = (seat=None))]
    fn legal_moves<'py>(&self, py: Python<'py>, seat: Option<u8>) -> PyResult<Bound<'py, PyList>> {
        let mut known = MOVE_STRINGS.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.state.for_each_legal_move(self.seat(seat), &mut |text| {
            let new = || PyString::new(py, text).unbind();
            moves.push(match short_key(text) {
                Some(key) => known.entry(key).or_insert_with(new).clone_ref(py),
                None => new(),
            });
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
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.moves.push((seat.index() as u8, r#move.into()));
        }
        Ok(())
    }

    /// Takes back the last move. Raises IndexError if there is none, or if it came before a player was
    /// handed a game with chance.
    fn undo(&mut self) -> PyResult<()> {
        let plies = self.state.plies();
        if plies == 0 {
            return Err(PyIndexError::new_err("there is no move to undo"));
        }
        if let Some(checkpoint) = &mut self.checkpoint {
            if checkpoint.moves.pop().is_some() {
                self.state = checkpoint.play_on()?;
                return Ok(());
            }
            // Going further back plays from the start, which must then lead here.
            let mut from_start = checkpoint.state.clone();
            from_start.rewind(plies);
            if from_start.hash() != self.state.hash() {
                let cause =
                    "a player's copy of a game with chance does not go back before its turn";
                return Err(PyIndexError::new_err(cause));
            }
        }
        self.checkpoint = None;
        self.state.rewind(plies - 1);
        Ok(())
    }

    /// What `seat` sees, as an environment gives it. `shape` pads it, as an environment with larger
    /// levels does.
    #[pyo3(signature = (seat=None, *, shape=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<u8>,
        shape: Option<Shape>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut position = self.encoded()?;
        if let Some(shape) = shape.or(self.shape) {
            position = position.padded_to(shape).map_err(bad_input)?;
        }
        let bytes = position.observation(self.seat(seat)).map_err(bad_input)?;
        arrays::observation(py, position.spaces(), &bytes)
    }

    /// A 1 at the id of each legal move, as an environment gives it.
    #[pyo3(signature = (seat=None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        seat: Option<u8>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let position = self.encoded()?;
        let legal = position.legal_actions(self.seat(seat));
        arrays::mask(py, position.spaces(), legal.into_iter().map(|(id, _)| id))
    }

    /// The id of each legal move, with its text.
    #[pyo3(signature = (seat=None))]
    fn legal_actions<'py>(
        &self,
        py: Python<'py>,
        seat: Option<u8>,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.encoded()?.legal_actions(self.seat(seat)).into_py_dict(py)
    }

    /// The move with this id. Raises IllegalMove if the mask forbids it.
    #[pyo3(signature = (action, seat=None))]
    fn move_of(&self, action: i64, seat: Option<u8>) -> PyResult<String> {
        let position = self.encoded()?;
        let text =
            usize::try_from(action).ok().and_then(|id| position.move_of(self.seat(seat), id));
        text.ok_or_else(|| {
            let hint = "choose among those that `action_mask()` allows";
            IllegalMove::new_err(format!("action {action} is not legal here; {hint}"))
        })
    }

    /// The id of a move. Raises IllegalMove with the rule's message.
    #[pyo3(signature = (r#move, seat=None))]
    fn action_of(&self, r#move: &str, seat: Option<u8>) -> PyResult<usize> {
        let id = self.encoded()?.action_of(self.seat(seat), r#move);
        id.map_err(|why| IllegalMove::new_err(why.to_string()))
    }

    /// A copy that can be played on by itself.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The text of a record of this game, for `replay verify` and `replay watch`.
    #[pyo3(signature = (white="white", black="black"))]
    fn record(&self, white: &str, black: &str) -> String {
        let has_turns = self.state.facts().seating == Seating::Turns;
        let players: &[&str] = if has_turns { &[white, black] } else { &[white] };
        record::of_game(&*self.state, players)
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

    /// The height, the width and the bytes of its picture.
    fn _pixels<'py>(&self, py: Python<'py>) -> (usize, usize, Bound<'py, PyByteArray>) {
        let grid = self.state.grid();
        let height = grid.height() * Grid::CELL_PIXELS;
        let width = grid.width() * Grid::CELL_PIXELS;
        (height, width, PyByteArray::new(py, grid.pixels().as_flattened()))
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
        let (snapshot, moves_since) = match &self.checkpoint {
            Some(checkpoint) => (checkpoint.state.snapshot(), Some(checkpoint.moves.clone())),
            None => (self.state.snapshot(), None),
        };
        let pickled = (self.name().into(), snapshot, moves_since, self.shape);
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((unpickle, (pickled,)))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<PyType>, pickled: Pickled) -> PyResult<Self> {
        let (name, snapshot, moves_since, shape) = pickled;
        let game = Registry::built_in().game(&name).map_err(bad_input)?;
        let state = game.restore(&snapshot).map_err(bad_input)?;
        let Some(moves) = moves_since else { return Ok(Self { shape, ..Self::of(state) }) };
        let checkpoint = Checkpoint { state, moves };
        Ok(Self { state: checkpoint.play_on()?, checkpoint: Some(checkpoint), shape })
    }
}
