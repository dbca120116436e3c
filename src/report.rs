//! Results as people and programs read them: summaries, CSV, JSON, HTML and JUnit.

pub(crate) mod cells;
pub(crate) mod cross_table;
pub(crate) mod diagram;
pub(crate) mod figures;
pub(crate) mod game_cursor;
pub(crate) mod junit;
pub(crate) mod labels;
pub(crate) mod numbers;
pub(crate) mod palette;
pub(crate) mod phrases;
mod picture;
pub(crate) mod pixel_figures;
pub(crate) mod plot;
pub(crate) mod ply_rows;
pub(crate) mod seekable;
pub(crate) mod table;
pub(crate) mod web;

/// The style of every page but the player.
pub(crate) const PAGE_STYLE: &str = include_str!("report/page.css");

/// How results are written, as `--format` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// A header, then one row each
    Csv,
    /// One object a line
    Json,
}
