//! The native part of `replay_runner`. The Python files beside it give it its signatures and its docs.

mod arrays;
mod environments;
mod errors;
mod game;
mod info;
mod interrupt;
mod player;
mod positions;
mod races;
mod starts;
mod stored;
mod tournament;
mod tuning;

use std::ffi::OsString;

use pyo3::prelude::*;
use replay::Registry;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| replay::cli::main_with(&Registry::built_in(), words))
}

/// The names of the games.
#[pyfunction]
fn games() -> Vec<&'static str> {
    Registry::built_in().names()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        environments::Environments, errors::IllegalMove, errors::InputError, game::Game, games,
        main, player::serve, positions::Timeline, races::Race, stored::Reader,
        tournament::tournament, tuning::tune,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const CELL_PIXELS: usize = replay::game::Grid::CELL_PIXELS;
}
