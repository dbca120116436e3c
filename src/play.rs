//! People playing and watching: the line console and the full screen, each written once for
//! every game.

mod catalogue;
mod command;
pub(crate) mod console;
pub(crate) mod screen;
mod session;
mod table;

pub(crate) use catalogue::{Catalogue, catalogue};
pub(crate) use table::{ActionFiles, Computer, Occupant, Table};
