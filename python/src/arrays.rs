//! Observations and masks as NumPy arrays.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use replay::game::Spaces;

/// The library writes its arrays row by row.
pub(crate) const IN_FORTRAN_ORDER: bool = false;

/// Height, width and planes.
pub(crate) type Shape = [usize; 3];

pub(crate) fn shape_of(spaces: Spaces) -> Shape {
    [spaces.height, spaces.width, spaces.planes]
}

pub(crate) fn observation<'py>(
    py: Python<'py>,
    spaces: Spaces,
    bytes: &[u8],
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    require_numpy(py)?;
    PyArray1::from_slice(py, bytes).reshape(shape_of(spaces))
}

/// A 1 at each of the `legal` ids.
pub(crate) fn mask<'py>(
    py: Python<'py>,
    spaces: Spaces,
    legal: impl Iterator<Item = usize>,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    require_numpy(py)?;
    let mask = PyArray1::zeros(py, spaces.actions, IN_FORTRAN_ORDER);
    let mut writable = mask.readwrite();
    let bytes = writable.as_slice_mut()?;
    for id in legal {
        bytes[id] = 1;
    }
    Ok(mask)
}

/// The package works without NumPy, whose bindings panic if it is missing.
fn require_numpy(py: Python) -> PyResult<()> {
    py.import("numpy").map(drop)
}
