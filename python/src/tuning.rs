//! Running a tuning.

use std::path::PathBuf;

use pyo3::prelude::*;
use replay::Source;
use replay::tuning::TuningSpec;

use crate::errors::{aborted, bad_input};
use crate::tournament::{Ended, Findings, Request, findings, play};

/// What `replay_runner.tune` has beside the arguments of a tournament. The parameters are in a file,
/// or else in `text`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct TuningRequest {
    file: Option<PathBuf>,
    text: String,
    batch: Option<u64>,
    check_games: Option<u64>,
}

/// What `replay_runner.Tuning` is made from.
#[derive(IntoPyObject)]
pub(crate) struct TuningFindings {
    rows: String,
    /// The values as the player was given them.
    settings: Vec<String>,
    forfeits: u64,
    text: String,
    check: Findings,
}

#[pyfunction]
pub(crate) fn tune(
    py: Python,
    request: Request,
    tuning: TuningRequest,
) -> PyResult<TuningFindings> {
    let parameters = match tuning.file {
        Some(file) => Source::read(file).map_err(bad_input)?,
        None => Source::new("params", tuning.text),
    };
    let Ended { results, follower, junit } = play(py, request, |games, game, follower| {
        let mut spec = TuningSpec::new(games, parameters);
        if let Some(pairs) = tuning.batch {
            spec = spec.batch(pairs);
        }
        if let Some(games) = tuning.check_games {
            spec = spec.check_games(games);
        }
        spec.run_with(game, follower)
    })?;
    let check = results.check().ok_or_else(|| aborted("the tuning was interrupted"))?;
    Ok(TuningFindings {
        rows: results.json(),
        settings: results.settings().iter().map(|(_, value)| value.into()).collect(),
        forfeits: results.forfeits(),
        text: results.to_string(),
        check: findings(check, follower, junit)?,
    })
}
