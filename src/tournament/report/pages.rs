//! A tournament's reports: `summary.md` for a CI job, and `report.html` for people.
//!
//! Both are functions of the results alone. They name no path but the record's, beside them, and
//! their tables are cut to a size that a browser or a CI system takes.

mod charts;
mod forfeits;
mod lost_games;
mod measure;
mod page;
mod player_sweep;
mod sample_games;
mod setup_sweep;
mod sprt_words;
mod summary;
mod sweep_axes;
mod sweep_plot;
mod tables;
mod words;

pub(crate) use self::forfeits::Account;
pub(crate) use self::page::page;
pub(crate) use self::summary::summary;
pub(crate) use self::tables::standings;
pub(crate) use self::words::{Headline, headlines};
