//! Running one scenario, in its own folder or in each of many.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::finding::Finding;
use super::tournament::TournamentScenario;
use super::{
    RaceScenario, Scenario, ScenarioError, ScenarioFile, ScenarioKind, ScenarioObserver,
    ScenarioRow, ScenarioStatus,
};
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::support::parallel;
use crate::support::text::InputError;
use crate::support::write_guard::WriteGuard;

/// Runs the scenario of one file, and hands its rows to the observer.
pub(super) struct Runner<'a> {
    file: &'a ScenarioFile,
    registry: &'a Registry,
    observer: &'a mut dyn ScenarioObserver,
    rows: Vec<ScenarioRow>,
}

/// Why a scenario does not get all its rows.
enum Stop {
    /// It gets one row that says so, and the next scenario runs.
    NotRun(ScenarioError),
    /// The observer has ended the whole run.
    Observer(io::Error),
}

impl<E: Into<ScenarioError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::NotRun(error.into())
    }
}

/// One of the folders in which a race is run.
struct ClaimedFolder {
    path: PathBuf,
    /// Whether the race may write its record there.
    claim: Result<(), InputError>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        file: &'a ScenarioFile,
        registry: &'a Registry,
        observer: &'a mut dyn ScenarioObserver,
    ) -> Self {
        Self { file, registry, observer, rows: Vec::new() }
    }

    /// Gives at least one row. The only error is one that the observer gives.
    pub(super) fn run(
        mut self,
        jobs: Option<NonZeroUsize>,
        guard: &mut WriteGuard,
    ) -> io::Result<Vec<ScenarioRow>> {
        match self.try_run(jobs, guard) {
            Ok(()) => {}
            Err(Stop::NotRun(error)) => self.report_not_run(error)?,
            Err(Stop::Observer(error)) => return Err(error),
        }
        Ok(self.rows)
    }

    fn try_run(&mut self, jobs: Option<NonZeroUsize>, guard: &mut WriteGuard) -> Result<(), Stop> {
        let scenario = self.file.scenario.as_ref().map_err(InputError::clone)?;
        let game = scenario.game(self.registry)?;
        let jobs = jobs.or(scenario.jobs()).unwrap_or_else(parallel::cores);
        match scenario.kind() {
            ScenarioKind::Race(race) => self.run_races(scenario, race, game, jobs, guard),
            ScenarioKind::Tournament(tournament) => {
                self.run_tournaments(scenario, tournament, &game, jobs, guard)
            }
        }
    }

    /// A replay of one game cannot keep every core busy, so many folders are run at once.
    fn run_races(
        &mut self,
        scenario: &Scenario,
        race: &RaceScenario,
        game: Arc<dyn AnyGame>,
        jobs: NonZeroUsize,
        guard: &mut WriteGuard,
    ) -> Result<(), Stop> {
        let start = race.read_start(game)?;
        let jobs_in_folder = if scenario.has_many_folders() { NonZeroUsize::MIN } else { jobs };
        let claim = |path: PathBuf| ClaimedFolder { claim: race.claim_outputs(&path, guard), path };
        let run = |(): &mut (), folder: ClaimedFolder| {
            let found = match folder.claim {
                Ok(()) => race.run(&start, &folder.path, jobs_in_folder),
                Err(refusal) => Err(refusal.into()),
            };
            (folder.path, found)
        };
        let report = |(folder, found): (PathBuf, _)| match self.report(scenario, &folder, found) {
            Ok(()) => ControlFlow::Continue(()),
            Err(stop) => ControlFlow::Break(stop),
        };
        let folders = scenario.folders()?.into_iter().map(claim);
        match parallel::ordered(jobs, folders, || (), run, report)? {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(stop) => Err(stop),
        }
    }

    /// A tournament keeps every core busy by itself, so its folders take turns.
    fn run_tournaments(
        &mut self,
        scenario: &Scenario,
        tournament: &TournamentScenario,
        game: &Arc<dyn AnyGame>,
        jobs: NonZeroUsize,
        guard: &mut WriteGuard,
    ) -> Result<(), Stop> {
        tournament.check_map_opens()?;
        for folder in scenario.folders()? {
            let found = match tournament.claim_outputs(game, &folder, guard) {
                Ok(()) => tournament.run(game, &folder, jobs, &*self.observer.tournament()),
                Err(refusal) => Err(refusal.into()),
            };
            self.report(scenario, &folder, found)?;
        }
        Ok(())
    }

    /// What goes wrong in one of many folders fails that folder, and the others still run.
    fn report(
        &mut self,
        scenario: &Scenario,
        folder: &Path,
        found: Result<Finding, ScenarioError>,
    ) -> Result<(), Stop> {
        let added = if scenario.has_many_folders() {
            let finding =
                found.unwrap_or_else(|error| Finding::of_error(ScenarioStatus::Failed, error));
            self.add_row(Some(scenario.name_of_folder(folder)), finding)
        } else {
            self.add_row(None, found?)
        };
        added.map_err(Stop::Observer)
    }

    fn report_not_run(&mut self, mut error: ScenarioError) -> io::Result<()> {
        if let ScenarioError::Input(input) = error {
            error = self.registry.with_likely_game(input).into();
        }
        self.add_row(None, Finding::of_error(ScenarioStatus::NotRun, error))
    }

    fn add_row(&mut self, folder: Option<&Path>, finding: Finding) -> io::Result<()> {
        let row = ScenarioRow::new(self.file, folder, finding);
        self.observer.row(&row)?;
        self.rows.push(row);
        Ok(())
    }
}
