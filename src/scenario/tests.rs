use std::{fs, io};

use tempfile::TempDir;

use super::*;
use crate::games::Registry;
use crate::support::cancel::CancelToken;
use crate::tournament::Observer;

const PASSING: &str = "players = ['smart', 'random']\ngames = 2";
const FAILING: &str = "players = ['smart', 'random']\ngames = 20\nmin-win-rate = 'random=1'";
const BROKEN: &str = "games = 2\ngaems = 4";

/// A folder with one file for each of the `scenarios`, in their order.
fn folder_of(scenarios: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (place, text) in scenarios.iter().enumerate() {
        fs::write(folder.path().join(format!("{place}.toml")), text).unwrap();
    }
    folder
}

fn run(
    scenarios: &[&str],
    observer: &mut dyn ScenarioObserver,
) -> Result<ScenarioResults, ScenarioError> {
    let folder = folder_of(scenarios);
    ScenarioSpec::new([folder.path()]).run_with(&Registry::built_in(), observer)
}

#[test]
fn a_scenario_that_cannot_be_run_has_a_row_in_every_format_and_hides_no_other() {
    let results = run(&[BROKEN, FAILING, PASSING], &mut ()).unwrap();
    let statuses: Vec<_> = results.rows().iter().map(ScenarioRow::status).collect();
    assert_eq!(statuses, [ScenarioStatus::NotRun, ScenarioStatus::Failed, ScenarioStatus::Passed]);
    assert_eq!(results.status(), ScenarioStatus::NotRun);
    let error = results.rows()[0].error();
    assert!(matches!(error, Some(ScenarioError::Input(error)) if error.line() == Some(2)));

    assert_eq!(results.csv().lines().count(), 4);
    assert_eq!(results.json().lines().count(), 3);
    assert_eq!(results.junit().matches("<testsuite ").count(), 3);
    assert!(results.to_string().starts_with("NOT RUN"), "{results}");
}

#[test]
fn a_run_of_no_scenario_does_not_pass() {
    assert!(ScenarioSpec::new([""; 0]).run(&Registry::built_in()).is_err());
    assert!(run(&[], &mut ()).is_err());
}

#[test]
fn a_cancelled_tournament_is_undecided() {
    struct Cancelling;

    impl ScenarioObserver for Cancelling {
        fn tournament(&mut self) -> Box<dyn Observer> {
            let token = CancelToken::new();
            token.cancel();
            Box::new(token)
        }
    }

    assert_eq!(run(&[PASSING], &mut Cancelling).unwrap().status(), ScenarioStatus::Undecided);
}

#[test]
fn an_error_of_the_observer_ends_the_run() {
    struct Refusing {
        rows: usize,
    }

    impl ScenarioObserver for Refusing {
        fn row(&mut self, _: &ScenarioRow) -> io::Result<()> {
            self.rows += 1;
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }

    let mut observer = Refusing { rows: 0 };
    assert!(matches!(run(&[PASSING, PASSING], &mut observer), Err(ScenarioError::Io(_))));
    assert_eq!(observer.rows, 1);
}
