//! Runs that are written down in TOML, with what is expected of them.
//!
//! A [`ScenarioSpec`] does what `replay run` does, and gives [`ScenarioResults`] with a
//! [`ScenarioRow`] for each scenario. `docs/scenarios.md` describes the files. A warning about one,
//! such as a key that does nothing, goes to the `log` crate.
//!
//! ```
//! use replay::Registry;
//! use replay::game::Outcome;
//! use replay::scenario::{ScenarioSpec, ScenarioStatus};
//!
//! let results = ScenarioSpec::new(["scenarios/sokoban.toml"]).run(&Registry::built_in())?;
//!
//! assert_eq!(results.status(), ScenarioStatus::Passed);
//! assert_eq!(results.rows()[0].outcome(), Some(Outcome::Won));
//! print!("{results}");
//! # Ok::<(), replay::scenario::ScenarioError>(())
//! ```

mod definition;
mod error;
mod expectations;
mod fields;
mod file;
mod finding;
mod folders;
mod observer;
mod prepared;
mod race;
mod results;
mod row;
mod runner;
mod spec;
#[cfg(test)]
mod tests;
mod tournament;
mod tuning;

pub(crate) use self::definition::{Scenario, ScenarioKind};
pub use self::error::ScenarioError;
pub(crate) use self::fields::{Fields, TomlFile};
pub(crate) use self::file::ScenarioFile;
pub use self::finding::ScenarioStatus;
pub use self::observer::ScenarioObserver;
pub(crate) use self::prepared::PreparedScenarios;
pub(crate) use self::race::{LoadedStart, RaceScenario};
pub use self::results::ScenarioResults;
pub use self::row::ScenarioRow;
pub use self::spec::ScenarioSpec;
