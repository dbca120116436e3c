//! A tournament's reports: `summary.md` for a CI job, and `report.html` for people.
//!
//! Both are functions of the results alone. They name no path but the record's, beside them, and
//! their tables are cut to a size that a browser or a CI system takes.

mod charts;
#[cfg(feature = "cli")]
mod history;
mod lost_games;
mod page;
mod player_sweep;
mod plot;
mod sample_games;
mod summary;
mod sweep_axes;
mod tables;
mod words;

#[cfg(feature = "cli")]
pub(crate) use history::history_page;
pub(crate) use lost_games::ForfeitCauses;
#[cfg(feature = "cli")]
pub(crate) use page::STYLE;
pub(crate) use page::page;
pub(crate) use summary::summary;
