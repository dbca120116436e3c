//! Results as people and programs read them: summaries, CSV, JSON, HTML and JUnit.

pub(crate) mod cells;
pub(crate) mod figures;
#[cfg(feature = "cli")]
pub(crate) mod history;
pub(crate) mod junit;
pub(crate) mod pages;
pub(crate) mod palette;
pub(crate) mod phrases;
#[cfg(feature = "cli")]
pub(crate) mod ply_rows;
pub(crate) mod ratings;
#[cfg(feature = "cli")]
pub(crate) mod replay;
pub(crate) mod seekable;
pub(crate) mod table;
pub(crate) mod tournament;
pub(crate) mod web;

/// The value of `--format`.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// A header, then one row each
    Csv,
    /// One object a line
    Json,
}
