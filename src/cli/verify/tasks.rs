//! Files of any game, cut into pieces of work that any thread can do.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use super::Args;
use crate::cli::files;
use crate::games::Registry;
use crate::races::report::{CheckResult, GameRow};
use crate::record::{Bundle, Detail, PlannedGames, Reader};
use crate::replay::Mode;
use crate::support::text::InputError;

pub(super) type Task<'a> = Box<dyn FnOnce() -> Checked + Send + 'a>;
type Tasks<'a> = Box<dyn Iterator<Item = Task<'a>> + Send + 'a>;

pub(super) enum Checked {
    Games(Vec<CheckedGame>),
    EndOfFile { file: String, planned: Arc<PlannedGames> },
    BadFile { file: String, error: InputError },
}

pub(super) struct CheckedGame {
    /// The game's own index, if it has one.
    pub(super) index: Option<u64>,
    pub(super) row: GameRow,
    pub(super) fault: Option<InputError>,
}

impl CheckedGame {
    pub(super) fn without_game(file: &str, fault: InputError) -> Self {
        Self::new(file, GameRow::empty(), None, Some(fault))
    }

    fn new(file: &str, mut row: GameRow, level: Option<usize>, fault: Option<InputError>) -> Self {
        let error = fault.as_ref().map(InputError::summary);
        row.check = Some(CheckResult { file: file.into(), ok: fault.is_none(), error, level });
        Self { index: None, row, fault }
    }
}

pub(super) fn of_file<'a>(path: &Path, args: &'a Args, registry: &Registry) -> Tasks<'a> {
    let bad_file = |error| {
        done(Checked::BadFile {
            file: path.display().to_string(),
            error: registry.with_likely_game(error),
        })
    };
    split(path, args, registry).unwrap_or_else(bad_file)
}

fn done<'a>(checked: Checked) -> Tasks<'a> {
    Box::new(iter::once(Box::new(|| checked) as Task))
}

fn split<'a>(path: &Path, args: &'a Args, registry: &Registry) -> Result<Tasks<'a>, InputError> {
    let (game, file) = files::game_file(path, args.game.as_deref(), registry)?;
    let plan = file.header().and_then(|header| header.replay.as_ref());
    let (name, is_race) =
        (file.name().to_owned(), plan.is_some_and(|plan| plan.mode == Mode::FreeRace));
    let mut reader = Reader::of_file(&*game, file.with_detail(Detail::Totals))?;
    let end = done(Checked::EndOfFile { file: name.clone(), planned: reader.planned() });
    let tasks = iter::from_fn(move || reader.next_bundle()).map(move |bundle| {
        let name = name.clone();
        Box::new(move || Checked::Games(check(&bundle, &name, is_race, args))) as Task
    });
    Ok(Box::new(tasks.chain(end)))
}

fn check(bundle: &Bundle, file: &str, is_race: bool, args: &Args) -> Vec<CheckedGame> {
    let mut checked = Vec::new();
    bundle.check(&mut |game, source| {
        let (row, index) = (GameRow::of_stored(&game, args.format, is_race), game.index());
        let expected = args.expect.filter(|&expected| expected != game.outcome);
        let unexpected = source.zip(expected).map(|(source, expected)| {
            source
                .error_on_first_line(format!("expected {expected}, but it ended {}", game.outcome))
        });
        let fault = game.fault.or(unexpected);
        checked.push(CheckedGame { index, ..CheckedGame::new(file, row, game.level, fault) });
    });
    checked
}
