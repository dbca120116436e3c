//! Replays and explorations of any game, as the commands, scenarios, grading and Python run them.

mod race;
mod record_file;
pub(crate) mod report;
mod spec;
pub(crate) mod verification;

pub(crate) use self::race::{ExploreError, Race, RaceStart};
pub use self::spec::ReplaySpec;
