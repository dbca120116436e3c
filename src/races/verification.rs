//! Playing the games of many files again, on many threads, with a row for each game in order.

mod tasks;

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::tasks::Checked;
pub(crate) use self::tasks::CheckedGame;
use crate::erased::AnyGame;
use crate::game::Outcome;
use crate::games::Registry;
use crate::record::{GameFile, PlannedGames, Reader, Shortfall};
use crate::report::Format;
use crate::support::parallel;
use crate::support::text::{ErrorKind, InputError};

/// Opens a file that carries its own moves, and tells its game.
type OpenFile<'a> = dyn Fn(&Path) -> Result<(Arc<dyn AnyGame>, GameFile), InputError> + Sync + 'a;

/// What `replay verify` is asked for.
pub(crate) struct Verification<'a> {
    pub(crate) files: &'a [PathBuf],
    pub(crate) open: &'a OpenFile<'a>,
    pub(crate) registry: &'a Registry,
    /// A game that ends otherwise fails.
    pub(crate) expect: Option<Outcome>,
    /// The rows hold only what this format shows.
    pub(crate) format: Format,
    pub(crate) jobs: NonZeroUsize,
}

/// Is told what a verification finds, in the order of the files.
pub(crate) trait VerificationObserver: Send {
    /// An error ends the verification.
    fn games(&mut self, games: &[CheckedGame]) -> io::Result<()>;

    /// A file has no game, or cannot be read to its end.
    fn bad_file(&mut self, error: &InputError);

    /// A tournament's record has only `found` of its `planned` games so far.
    fn unfinished(&mut self, file: &str, found: u64, planned: u64);
}

#[derive(Clone, Copy, Default)]
pub(crate) struct VerificationTotals {
    pub(crate) passed: u64,
    pub(crate) failed: u64,
    pub(crate) bad_files: u64,
}

impl Verification<'_> {
    pub(crate) fn run(
        &self,
        observer: &mut dyn VerificationObserver,
    ) -> io::Result<VerificationTotals> {
        let mut counter = Counter {
            observer,
            has_several_files: self.files.len() > 1,
            games_of_file: 0,
            totals: VerificationTotals::default(),
        };
        let tasks = self.files.iter().flat_map(|path| self.tasks_of(path));
        let deliver = |checked| match counter.add(checked) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        };
        match parallel::ordered(self.jobs, tasks, || (), |(), task| self.work_on(task), deliver)? {
            ControlFlow::Continue(()) => Ok(counter.totals),
            ControlFlow::Break(error) => Err(error),
        }
    }
}

/// Numbers and counts the games on their way to the observer.
struct Counter<'a> {
    observer: &'a mut dyn VerificationObserver,
    has_several_files: bool,
    /// How many games the current file has had so far.
    games_of_file: u64,
    totals: VerificationTotals,
}

impl Counter<'_> {
    fn add(&mut self, checked: Checked) -> io::Result<()> {
        match checked {
            Checked::Games(games) => return self.add_games(games),
            Checked::BadFile { file, error } => self.refuse(&file, error)?,
            Checked::EndOfFile { file, planned } => self.end_file(&file, &planned)?,
        }
        self.games_of_file = 0;
        Ok(())
    }

    fn add_games(&mut self, mut games: Vec<CheckedGame>) -> io::Result<()> {
        for game in &mut games {
            game.row.index = game.own_index.unwrap_or(self.games_of_file);
            self.games_of_file += 1;
            let Some(fault) = &game.fault else {
                self.totals.passed += 1;
                continue;
            };
            self.totals.failed += 1;
            if fault.file_if(ErrorKind::Unreadable).is_some() {
                self.add_bad_file(fault);
            }
        }
        self.observer.games(&games)
    }

    fn end_file(&mut self, file: &str, planned: &PlannedGames) -> io::Result<()> {
        let found = self.games_of_file;
        if found == 0 {
            return self.refuse(file, Reader::no_games().in_file(file));
        }
        match planned.shortfall(found) {
            Some(Shortfall::Unfinished { planned }) => {
                self.observer.unfinished(file, found, planned)
            }
            Some(Shortfall::Damaged(error)) => {
                self.add_games(vec![CheckedGame::without_game(file, error.in_file(file))])?;
            }
            None => {}
        }
        Ok(())
    }

    /// A file that yields nothing gets a row too if it is one of several, so that a table of results
    /// has no silent gap.
    fn refuse(&mut self, file: &str, error: InputError) -> io::Result<()> {
        self.add_bad_file(&error);
        if self.has_several_files {
            self.add_games(vec![CheckedGame::without_game(file, error)])?;
        }
        Ok(())
    }

    fn add_bad_file(&mut self, error: &InputError) {
        self.totals.bad_files += 1;
        self.observer.bad_file(error);
    }
}
