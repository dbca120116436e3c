//! Finding better numbers for a player by SPSA, on the same path however the games are run.
//!
//! A [`TuningSpec`] does all that `replay tune` does. Its [`TuningResults`] have the new values, and
//! the results of a tournament in which they meet the old ones.

mod files;
pub(crate) mod journal;
mod page;
pub(crate) mod parameters;
mod path;
mod plan;
mod prepared;
mod results;
mod run;
mod spec;
mod spsa;

pub(crate) use self::files::claim as claim_tuning_folder;
pub use self::path::Trend;
pub(crate) use self::prepared::PreparedTuning;
pub use self::results::{TunedValue, TuningResults};
pub use self::spec::TuningSpec;
pub(crate) use self::spec::takes_option;
