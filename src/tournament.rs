//! Many games between players, with the same results however they are run.
//!
//! A [`Tournament`] plays [`PlayerKind`](crate::player::PlayerKind)s against each other on all
//! cores, and gives a [`Row`] for each side of each pairing.

// Options are checked against a game and become a programme, which turns an index into a game.
// The arena plays games and the examiner reads stored ones; either way the ledger counts them in
// order, and writes the folder.
mod arena;
mod batch;
pub(crate) mod bot;
mod builder;
pub(crate) mod entrant;
mod error;
pub(crate) mod examiner;
pub(crate) mod folder;
mod journal;
pub(crate) mod ledger;
pub(crate) mod merge;
pub(crate) mod options;
pub(crate) mod plan;
pub(crate) mod prepare;
mod programme;
pub(crate) mod referee;
pub(crate) mod results;
pub(crate) mod run;
mod setups;
pub(crate) mod share;
pub(crate) mod slurm;
pub(crate) mod statistics;
mod tally;
mod worker;

pub use builder::Tournament;
pub use error::TournamentError;
pub(crate) use programme::promised_games;
pub use results::Row;
