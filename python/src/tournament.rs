//! Running a tournament.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use replay::erased::with_text_player;
use replay::tournament::{Observer, Progress, Results, TournamentError, TournamentSpec};
use replay::{CancelToken, Registry};

use crate::errors::{aborted, bad_input};
use crate::interrupt::until_interrupted;
use crate::player::{Interruption, PythonPlayer};

/// What `replay_runner.tournament` has made of its arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    game: String,
    /// As the command line writes them.
    players: Vec<String>,
    /// The kinds among them that are Python functions.
    functions: Vec<(String, Py<PyAny>)>,
    /// Each with its value as it is typed.
    options: Vec<(String, String)>,
    map: Option<PathBuf>,
    out: Option<PathBuf>,
    jobs: Option<NonZeroUsize>,
}

/// What `replay_runner.Results` is made from.
#[derive(IntoPyObject)]
pub(crate) struct Findings {
    rows: String,
    ratings: String,
    text: String,
    junit: String,
    verdict: String,
    /// The name, the verdict and the finding of each.
    gates: Vec<[String; 3]>,
    forfeits: Vec<(u64, String)>,
    warnings: Vec<String>,
}

/// So many accounts of forfeits are kept.
const FORFEITS: usize = 100;

#[derive(Default)]
struct Follower {
    interruption: Arc<Interruption>,
    forfeits: Mutex<Vec<(u64, String)>>,
    warnings: Mutex<Vec<String>>,
    /// Whether the games are played on the thread that gets the signals.
    is_on_main_thread: bool,
}

impl Observer for Follower {
    fn cancel_token(&self) -> CancelToken {
        self.interruption.cancel.clone()
    }

    fn progress(&self, _progress: &Progress) {
        if self.is_on_main_thread
            && let Err(error) = Python::attach(|py| py.check_signals())
        {
            self.interruption.raise(error);
        }
    }

    fn forfeit(&self, index: u64, account: &str) {
        let mut forfeits = self.forfeits.lock().unwrap_or_else(PoisonError::into_inner);
        if forfeits.len() < FORFEITS {
            forfeits.push((index, account.into()));
        }
    }

    fn warning(&self, text: &str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(text.into());
    }
}

#[pyfunction]
pub(crate) fn tournament(py: Python, request: Request) -> PyResult<Findings> {
    let Request { game, players, functions, options, map, out, jobs } = request;
    // Python functions would only take turns at the GIL, and on the caller's thread Ctrl-C reaches into them.
    let jobs = jobs.or((!functions.is_empty()).then_some(NonZeroUsize::MIN));
    let follower = Follower {
        is_on_main_thread: !functions.is_empty() && jobs == Some(NonZeroUsize::MIN),
        ..Follower::default()
    };
    let mut game = Registry::built_in().game(&game).map_err(bad_input)?;
    for (kind, choose) in functions {
        game = with_text_player(
            &*game,
            kind.leak(),
            Arc::new(PythonPlayer { choose, interruption: follower.interruption.clone() }),
        );
    }
    let mut spec = options
        .iter()
        .fold(TournamentSpec::new(players), |spec, (name, value)| spec.option(name, value));
    spec = jobs.into_iter().fold(spec, TournamentSpec::jobs);
    spec = out.into_iter().fold(spec, TournamentSpec::out);
    spec = match map {
        Some(map) if map.exists() => spec.map_file(map),
        Some(sample) => spec.map(replay::cli::read_files(&sample, &[]).map_err(bad_input)?.0),
        None => spec,
    };
    let run = || spec.run_with(&game, &follower);
    let results = if follower.is_on_main_thread {
        py.detach(run)
    } else {
        until_interrupted(py, &follower.cancel_token(), run)?
    };
    follower.interruption.check()?;
    let results = results.map_err(|error| match error {
        TournamentError::Input(error) => bad_input(error),
        other => aborted(other),
    })?;
    Ok(findings(&results, follower))
}

fn findings(results: &Results, follower: Follower) -> Findings {
    let mut warnings = follower.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
    warnings.extend(results.warnings());
    Findings {
        rows: results.json(),
        ratings: results.ratings_csv(),
        text: results.to_string(),
        junit: results.junit(),
        verdict: results.verdict().to_string(),
        gates: results
            .gates()
            .iter()
            .map(|gate| [gate.name.clone(), gate.verdict.to_string(), gate.finding.clone()])
            .collect(),
        forfeits: follower.forfeits.into_inner().unwrap_or_else(PoisonError::into_inner),
        warnings,
    }
}
