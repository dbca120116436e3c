//! What one run of a scenario has found.

use std::fmt::{self, Display};

use serde::Serialize;

use super::ScenarioError;
use crate::game::{Outcome, StateHash};
use crate::replay::AnyPlayed;

/// How a scenario came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ScenarioStatus {
    /// It ran, and met all that is expected of it.
    Passed,
    /// It did not meet an expectation. One of many folders also fails if it cannot be run.
    Failed,
    /// It is a tournament, and a gate is undecided.
    Undecided,
    /// It could not be run. CSV and JSON call this `error`.
    #[serde(rename = "error")]
    NotRun,
}

impl Display for ScenarioStatus {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
            Self::NotRun => "not run",
        })
    }
}

#[derive(Debug)]
pub(super) struct Finding {
    pub(super) status: ScenarioStatus,
    /// For people.
    pub(super) detail: String,
    /// The first game that failed, or else the first game.
    pub(super) game: Option<GameFigures>,
    /// What ended the run, if it came to no verdict.
    pub(super) error: Option<ScenarioError>,
}

impl Finding {
    pub(super) fn new(status: ScenarioStatus, detail: String) -> Self {
        Self { status, detail, game: None, error: None }
    }

    pub(super) fn of_error(status: ScenarioStatus, error: ScenarioError) -> Self {
        Self { status, detail: error.summary(), game: None, error: Some(error) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GameFigures {
    pub(super) outcome: Outcome,
    pub(super) actions: usize,
    pub(super) rejected: u64,
    pub(super) hash: StateHash,
}

impl GameFigures {
    pub(super) fn of(played: &dyn AnyPlayed) -> Self {
        Self {
            outcome: played.ending().outcome(),
            actions: played.schedule().len(),
            rejected: played.rejected(),
            hash: played.hash(),
        }
    }
}
