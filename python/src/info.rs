//! The `info` of a batch, in the form of Gymnasium's vector environments: an array for each key, and
//! under `_key` an array that tells which environments have it.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, intern};
use replay::environment::Environments;
use replay::game::Ending;

use crate::arrays::IN_FORTRAN_ORDER;

/// What fills a row of ids after its last.
const NO_ID: i64 = -1;

/// The environments that the info tells of. The rows of the others are blank.
pub(crate) struct Info<'a, 'py> {
    pub(crate) py: Python<'py>,
    pub(crate) games: &'a mut Environments,
    /// One for each environment.
    pub(crate) is_told: Vec<bool>,
}

impl<'py> Info<'_, 'py> {
    pub(crate) fn into_dict(mut self, is_sparse: bool) -> PyResult<Bound<'py, PyDict>> {
        let py = self.py;
        let info = PyDict::new(py);
        if is_sparse {
            info.set_item(intern!(py, "legal_ids"), self.legal_ids()?)?;
            info.set_item(intern!(py, "_legal_ids"), self.told())?;
        } else {
            info.set_item(intern!(py, "action_mask"), self.masks()?)?;
            info.set_item(intern!(py, "_action_mask"), self.told())?;
        }
        if self.games.state(0).seats().len() > 1 {
            info.set_item(intern!(py, "seat"), self.seats())?;
            info.set_item(intern!(py, "_seat"), self.told())?;
        }
        self.add_endings(&info)?;
        Ok(info)
    }

    fn told(&self) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(self.py, &self.is_told)
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.is_told.len()).filter(|&place| self.is_told[place])
    }

    fn masks(&mut self) -> PyResult<Bound<'py, PyArray2<i8>>> {
        if !self.is_told.contains(&false) {
            return all_masks(self.py, self.games);
        }
        let actions = self.games.spaces().actions;
        let masks = PyArray2::zeros(self.py, [self.games.count(), actions], IN_FORTRAN_ORDER);
        let mut writable = masks.readwrite();
        let bytes = writable.as_slice_mut()?;
        for place in self.places() {
            for id in self.games.legal_ids(place) {
                bytes[place * actions + id] = 1;
            }
        }
        Ok(masks)
    }

    /// The rows are as long as the longest needs, and never empty.
    fn legal_ids(&self) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let width =
            self.places().map(|place| self.games.legal_ids(place).len()).fold(1, usize::max);
        let mut rows = vec![NO_ID; self.games.count() * width];
        for place in self.places() {
            for (cell, &id) in rows[place * width..].iter_mut().zip(self.games.legal_ids(place)) {
                *cell = id as i64;
            }
        }
        PyArray1::from_vec(self.py, rows).reshape([self.games.count(), width])
    }

    fn seats(&self) -> Bound<'py, PyArray1<i64>> {
        let mut seats = vec![0; self.games.count()];
        for place in self.places() {
            seats[place] = self.games.seat(place).index() as i64;
        }
        PyArray1::from_slice(self.py, &seats)
    }

    fn ending(&self, place: usize) -> Option<Ending> {
        if self.is_told[place] { self.games.ending(place) } else { None }
    }

    fn add_endings(&self, info: &Bound<'py, PyDict>) -> PyResult<()> {
        let places = 0..self.games.count();
        if places.clone().all(|place| self.ending(place).is_none()) {
            return Ok(());
        }
        let endings: Vec<Option<Ending>> = places.map(|place| self.ending(place)).collect();
        let has_ended = || PyArray1::from_iter(self.py, endings.iter().map(Option::is_some));
        info.set_item("outcome", self.words(&endings, |ending| Some(ending.outcome().name()))?)?;
        info.set_item("_outcome", has_ended())?;
        info.set_item("reason", self.words(&endings, |ending| ending.reason())?)?;
        info.set_item("_reason", has_ended())
    }

    /// An array of objects, with a string or None for each ending.
    fn words(
        &self,
        endings: &[Option<Ending>],
        word_of: fn(Ending) -> Option<&'static str>,
    ) -> PyResult<Bound<'py, PyArray1<Py<PyAny>>>> {
        let mut words = Vec::with_capacity(endings.len());
        for ending in endings {
            let word = ending.and_then(word_of).map(|word| PyString::new(self.py, word));
            words.push(word.into_py_any(self.py)?);
        }
        Ok(PyArray1::from_slice(self.py, &words))
    }
}

pub(crate) fn all_masks<'py>(
    py: Python<'py>,
    games: &mut Environments,
) -> PyResult<Bound<'py, PyArray2<i8>>> {
    let masks = PyArray2::zeros(py, [games.count(), games.spaces().actions], IN_FORTRAN_ORDER);
    let mut writable = masks.readwrite();
    let bytes = writable.as_slice_mut()?;
    py.detach(|| games.mask(bytes));
    Ok(masks)
}
