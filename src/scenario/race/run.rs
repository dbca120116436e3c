//! Playing a scenario's action files, and holding the games against its expectations.

use std::num::NonZeroUsize;
use std::path::Path;

use super::{LoadedStart, Method, RaceScenario};
use crate::races::Race;
use crate::races::report::frame_verdict;
use crate::replay::{AnyPlayed, BatchSize};
use crate::scenario::expectations::Expectations;
use crate::scenario::finding::{Finding, GameFigures};
use crate::scenario::{ScenarioError, ScenarioStatus};
use crate::support::text::{InputError, Source, plural};

impl RaceScenario {
    /// Runs it from `start`, with the action files in `folder`.
    pub(in crate::scenario) fn run(
        &self,
        start: &LoadedStart,
        folder: &Path,
        jobs: NonZeroUsize,
    ) -> Result<Finding, ScenarioError> {
        let mut actions = Vec::new();
        for name in &self.actions {
            actions.push(read_handed_in(&folder.join(name))?);
        }
        let record = self.record.as_ref().map(|name| folder.join(name));
        let race = start.race(&actions, &self.options)?.with_record(record);
        match &self.method {
            &Method::Replay { repeat, live } => {
                self.replay(&race, BatchSize { repeat, jobs: Some(jobs), live })
            }
            Method::Explore => self.explore(&race, jobs),
            Method::CheckFrames { frames } => self.check_frames(&race, folder, frames),
        }
    }

    fn replay(&self, race: &Race, size: BatchSize) -> Result<Finding, ScenarioError> {
        let gather = |part: &mut Tally, index, played: &dyn AnyPlayed| {
            part.add(played, &self.expectations, || format!("game {index}"));
        };
        let mut whole = Tally::default();
        race.play(size, &(), gather, |part| {
            whole.absorb(part);
            Ok(())
        })?;
        Ok(whole.finding(plural(size.repeat, "game")))
    }

    fn explore(&self, race: &Race, jobs: NonZeroUsize) -> Result<Finding, ScenarioError> {
        let endings = race.explore(self.max_states, Some(jobs)).map_err(ScenarioError::aborted)?;
        let mut tally = Tally::default();
        for ending in &endings {
            let name = || format!("the schedule {}", ending.witness.schedule().counted());
            tally.add(&*ending.witness, &self.expectations, name);
        }
        Ok(tally.finding(plural(endings.len(), "ending")))
    }

    fn check_frames(
        &self,
        race: &Race,
        folder: &Path,
        frames: &Path,
    ) -> Result<Finding, ScenarioError> {
        let printed = read_handed_in(&folder.join(frames))?;
        let checked = race.replay().check_frames(&printed, self.max_states);
        let verdict = checked.map_err(ScenarioError::aborted)?;
        let status = match verdict.finding {
            Ok(_) => ScenarioStatus::Passed,
            Err(_) => ScenarioStatus::Failed,
        };
        Ok(Finding::new(status, frame_verdict::sentence(&verdict, &frames.to_string_lossy())))
    }
}

/// A pipe or a device among somebody's files must not hold up everybody else's.
fn read_handed_in(path: &Path) -> Result<Source, InputError> {
    if path.metadata().is_ok_and(|entry| !entry.is_file() && !entry.is_dir()) {
        let error = InputError::new("this is not a regular file");
        return Err(error.in_file(path.display().to_string()));
    }
    Source::read(path)
}

/// How some games in a row met the expectations.
#[derive(Default)]
struct Tally {
    first_game: Option<GameFigures>,
    first_failure: Option<Failure>,
    failures: u64,
}

struct Failure {
    game: GameFigures,
    /// Names the game, and says what it did not meet.
    account: String,
}

impl Tally {
    /// `name` gives what a failure calls the game.
    fn add(
        &mut self,
        played: &dyn AnyPlayed,
        expectations: &Expectations,
        name: impl Fn() -> String,
    ) {
        if self.first_game.is_none() {
            self.first_game = Some(GameFigures::of(played));
        }
        let Some(unmet) = expectations.unmet(played) else { return };
        self.failures += 1;
        if self.first_failure.is_none() {
            let account = format!("{} {unmet}", name());
            self.first_failure = Some(Failure { game: GameFigures::of(played), account });
        }
    }

    fn absorb(&mut self, later: Self) {
        self.first_game = self.first_game.or(later.first_game);
        self.first_failure = self.first_failure.take().or(later.first_failure);
        self.failures += later.failures;
    }

    /// `all` counts what was played, as in `3 games`.
    fn finding(self, all: String) -> Finding {
        let Some(failure) = self.first_failure else {
            return Finding { game: self.first_game, ..Finding::new(ScenarioStatus::Passed, all) };
        };
        let detail = format!("{} of {all} failed: {}", self.failures, failure.account);
        Finding { game: Some(failure.game), ..Finding::new(ScenarioStatus::Failed, detail) }
    }
}
