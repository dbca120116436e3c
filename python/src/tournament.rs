//! Running a tournament.

use std::mem;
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
use crate::starts::read_map;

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

impl Request {
    fn into_spec(self) -> PyResult<TournamentSpec> {
        let mut spec = TournamentSpec::new(self.players);
        for (name, value) in &self.options {
            spec = spec.option(name, value);
        }
        if let Some(jobs) = self.jobs {
            spec = spec.jobs(jobs);
        }
        if let Some(out) = self.out {
            spec = spec.out(out);
        }
        Ok(match self.map {
            Some(map) if map.exists() => spec.map_file(map),
            Some(sample) => spec.map(read_map(&sample)?),
            None => spec,
        })
    }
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
pub(crate) fn tournament(py: Python, mut request: Request) -> PyResult<Findings> {
    let has_functions = !request.functions.is_empty();
    if has_functions {
        // They would only take turns at the GIL, and on the caller's thread Ctrl-C reaches into them.
        request.jobs.get_or_insert(NonZeroUsize::MIN);
    }
    let follower = Follower {
        is_on_main_thread: has_functions && request.jobs == Some(NonZeroUsize::MIN),
        ..Follower::default()
    };
    let mut game =
        Registry::built_in().open(&request.game).map_err(|error| exception(error.into()))?;
    for (kind, choose) in mem::take(&mut request.functions) {
        let player = PythonPlayer { choose, interruption: follower.interruption.clone() };
        game = with_text_player(&*game, kind.leak(), Arc::new(player));
    }
    let spec = request.into_spec()?;
    let run = || spec.run_with(&game, &follower);
    let results = if follower.is_on_main_thread {
        py.detach(run)
    } else {
        until_interrupted(py, &follower.cancel_token(), run)?
    };
    follower.interruption.check()?;
    Ok(findings(&results.map_err(exception)?, follower))
}

fn exception(error: TournamentError) -> PyErr {
    match error {
        TournamentError::Input(error) => bad_input(error),
        other => aborted(other),
    }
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
