//! Running a tournament.

use std::mem;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use replay::cli::JunitFile;
use replay::erased::{AnyGame, with_text_player};
use replay::tournament::{Activity, Observer, Progress, Results, TournamentError, TournamentSpec};
use replay::{CancelToken, Registry};

use crate::errors::{aborted, bad_input};
use crate::interrupt::{Interruption, until_interrupted};
use crate::player::{Function, PythonPlayer};
use crate::starts::read_map;

/// What `replay_runner.tournament` has made of its arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    game: String,
    /// As the command line writes them.
    players: Vec<String>,
    /// The kinds among them that are Python functions.
    functions: Vec<SeatedFunction>,
    /// Present if the functions answer from other processes. It ends those.
    stop_workers: Option<Py<PyAny>>,
    /// Each with its value as it is typed.
    options: Vec<(String, String)>,
    map: Option<PathBuf>,
    out: Option<PathBuf>,
    junit: Option<PathBuf>,
    jobs: Option<NonZeroUsize>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct SeatedFunction {
    kind: String,
    answer: Py<PyAny>,
    objection: Py<PyAny>,
    fingerprint: Option<String>,
}

impl Request {
    /// The game, with the functions among its players.
    fn take_game(&mut self, interruption: &Interruption) -> PyResult<Arc<dyn AnyGame>> {
        let mut game =
            Registry::built_in().open(&self.game).map_err(|error| exception(error.into()))?;
        for SeatedFunction { kind, answer, objection, fingerprint } in
            mem::take(&mut self.functions)
        {
            let interruption = interruption.clone();
            let player = PythonPlayer::new(Function {
                answer,
                objection: Some(objection),
                fingerprint,
                interruption,
            });
            game = with_text_player(&*game, kind.leak(), Arc::new(player));
        }
        Ok(game)
    }

    fn claim_junit(&self, game: &Arc<dyn AnyGame>) -> PyResult<Option<JunitFile>> {
        let Some(path) = self.junit.clone() else { return Ok(None) };
        JunitFile::claim(path, game, self.out.as_deref()).map(Some).map_err(exception)
    }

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
    places: Option<String>,
    /// Each entry's name, and the cause.
    disqualified: Vec<(String, String)>,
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
pub(crate) struct Follower {
    interruption: Interruption,
    forfeits: Mutex<Vec<(u64, String)>>,
    warnings: Mutex<Vec<String>>,
}

impl Observer for Follower {
    fn cancel_token(&self) -> CancelToken {
        self.interruption.cancel.clone()
    }

    fn progress(&self, progress: &Progress) {
        // A tuning counts its own forfeits, and those of its check are numbered anew.
        if progress.activity == Activity::Tuning {
            self.forfeits.lock().unwrap_or_else(PoisonError::into_inner).clear();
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
    let ended = play(py, request, |spec, game, follower| spec.run_with(game, follower))?;
    let Ended { results, follower, junit } = ended;
    findings(&results, follower, junit)
}

/// A run that was not interrupted.
pub(crate) struct Ended<T> {
    pub(crate) results: T,
    pub(crate) follower: Follower,
    pub(crate) junit: Option<JunitFile>,
}

/// Lets `run` play the games of `request`, where Ctrl-C can end them.
pub(crate) fn play<T: Send>(
    py: Python,
    mut request: Request,
    run: impl FnOnce(TournamentSpec, &Arc<dyn AnyGame>, &Follower) -> Result<T, TournamentError> + Send,
) -> PyResult<Ended<T>> {
    // On the caller's thread, Ctrl-C reaches into a function.
    let is_on_this_thread =
        !request.functions.is_empty() && request.jobs == Some(NonZeroUsize::MIN);
    let mut follower = Follower::default();
    if is_on_this_thread {
        follower.interruption = Interruption::on_this_thread();
    }
    let game = request.take_game(&follower.interruption)?;
    let junit = request.claim_junit(&game)?;
    let stop_workers = request.stop_workers.take();
    let spec = request.into_spec()?;
    let run = || run(spec, &game, &follower);
    let results = if is_on_this_thread {
        py.detach(run)
    } else {
        let wake = || stop(stop_workers, &follower.interruption);
        until_interrupted(py, &follower.cancel_token(), wake, run)?
    };
    follower.interruption.check()?;
    Ok(Ended { results: results.map_err(exception)?, follower, junit })
}

fn stop(stop_workers: Option<Py<PyAny>>, interruption: &Interruption) {
    if let Some(stop_workers) = stop_workers
        && let Err(error) = Python::attach(|py| stop_workers.call0(py))
    {
        interruption.raise(error);
    }
}

fn exception(error: TournamentError) -> PyErr {
    match error {
        TournamentError::Input(error) => bad_input(error),
        other => aborted(other),
    }
}

/// It also writes the JUnit file.
pub(crate) fn findings(
    results: &Results,
    follower: Follower,
    junit: Option<JunitFile>,
) -> PyResult<Findings> {
    if let Some(junit) = junit {
        junit.write(results)?;
    }
    let mut warnings = follower.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
    warnings.extend(results.warnings());
    Ok(Findings {
        rows: results.json(),
        ratings: results.ratings_csv(),
        places: results.places_csv(),
        disqualified: results
            .disqualified()
            .iter()
            .map(|entry| (entry.name.clone(), entry.cause.clone()))
            .collect(),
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
    })
}
