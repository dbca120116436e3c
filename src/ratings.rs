//! What many runs show together. `docs/ratings.md` describes the methods.
//!
//! A [`RatingSpec`] does what `replay rate` does: it fits one [`RatingList`] to the games of result
//! folders, records and PGN files. A [`HistorySpec`] does what `replay history` does: it gives the
//! [`History`] of the win rates in result folders, and finds the drops that chance does not explain.

mod cross_table;
pub(crate) mod history;
mod league;
mod list;
mod page;
mod spec;

pub use self::history::{History, HistorySpec, Series, SeriesPoint};
pub use self::list::RatingList;
pub use self::spec::RatingSpec;
