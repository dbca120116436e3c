//! The library's errors as exceptions.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(replay_runner, InputError, PyValueError, "A file, a name or an option is wrong.");
create_exception!(
    replay_runner,
    IllegalMove,
    PyValueError,
    "The rules refuse a move, or it is none."
);

pub(crate) fn bad_input(error: impl ToString) -> PyErr {
    InputError::new_err(error.to_string())
}

/// The run could not go on.
pub(crate) fn aborted(error: impl ToString) -> PyErr {
    PyOSError::new_err(error.to_string())
}
