//! Files of any game, cut into pieces of work that any thread can do.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use super::Verification;
use crate::races::report::{CheckResult, GameRow};
use crate::record::{Bundle, Detail, PlannedGames, Reader, StoredGame};
use crate::replay::Mode;
use crate::support::text::{InputError, Source};

pub(super) enum Task {
    Check {
        bundle: Bundle,
        file: String,
        is_race: bool,
    },
    /// It needs no work, and only keeps its place in the order.
    Done(Checked),
}

type Tasks = Box<dyn Iterator<Item = Task> + Send>;

pub(super) enum Checked {
    Games(Vec<CheckedGame>),
    EndOfFile { file: String, planned: Arc<PlannedGames> },
    BadFile { file: String, error: InputError },
}

pub(crate) struct CheckedGame {
    /// The index that its file gives it, if it gives one.
    pub(super) own_index: Option<u64>,
    pub(crate) row: GameRow,
    pub(crate) fault: Option<InputError>,
}

impl CheckedGame {
    pub(super) fn without_game(file: &str, fault: InputError) -> Self {
        Self::new(file, GameRow::empty(), None, Some(fault))
    }

    fn new(file: &str, mut row: GameRow, level: Option<usize>, fault: Option<InputError>) -> Self {
        let error = fault.as_ref().map(InputError::summary);
        row.check = Some(CheckResult { file: file.into(), ok: fault.is_none(), error, level });
        Self { own_index: None, row, fault }
    }
}

impl Verification<'_> {
    pub(super) fn tasks_of(&self, path: &Path) -> Tasks {
        self.split(path).unwrap_or_else(|error| {
            let file = path.display().to_string();
            let error = self.registry.with_likely_game(error);
            Box::new(iter::once(Task::Done(Checked::BadFile { file, error })))
        })
    }

    fn split(&self, path: &Path) -> Result<Tasks, InputError> {
        let (game, file) = (self.open)(path)?;
        let name = file.name().to_owned();
        let plan = file.header().and_then(|header| header.replay.as_ref());
        let is_race = plan.is_some_and(|plan| plan.mode == Mode::FreeRace);
        let mut reader = Reader::of_file(&*game, file.with_detail(Detail::Totals))?;
        let end = Checked::EndOfFile { file: name.clone(), planned: reader.planned() };
        let bundles = iter::from_fn(move || reader.next_bundle());
        let checks = bundles.map(move |bundle| Task::Check { bundle, file: name.clone(), is_race });
        Ok(Box::new(checks.chain([Task::Done(end)])))
    }

    pub(super) fn work_on(&self, task: Task) -> Checked {
        match task {
            Task::Check { bundle, file, is_race } => {
                let mut games = Vec::new();
                bundle.check(&mut |game, excerpt| {
                    let row = GameRow::of_stored(&game, self.format, is_race);
                    let own_index = game.index();
                    let wrong_outcome = self.wrong_outcome(&game, excerpt);
                    let fault = game.fault.or(wrong_outcome);
                    let checked = CheckedGame::new(&file, row, game.level, fault);
                    games.push(CheckedGame { own_index, ..checked });
                });
                Checked::Games(games)
            }
            Task::Done(checked) => checked,
        }
    }

    fn wrong_outcome(&self, game: &StoredGame, excerpt: Option<&Source>) -> Option<InputError> {
        let expected = self.expect?;
        if expected == game.outcome {
            return None;
        }
        let cause = format!("expected {expected}, but it ended {}", game.outcome);
        Some(excerpt?.error_on_first_line(cause))
    }
}
