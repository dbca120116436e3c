//! Finding the files that a command line names.
//!
//! A name is looked up as given, then under the samples' folder for its kind, and then among
//! the samples that are built into the binary.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::erased::AnyGame;
use crate::game::Seat;
use crate::games::Registry;
use crate::races::{Race, RaceStart};
use crate::record::{GameFile, record_in};
use crate::replay::{AnyReplay, GivenSchedule, ReplayOptions};
use crate::support::text::{
    InputError, Lines, STANDARD_INPUT, Source, did_you_mean, list, printable,
};
use crate::support::write_guard::{FileKind, WriteGuard};
use crate::terminal::notice;
use crate::tournament::map_starts::MapInput;

/// One folder of samples.
pub(super) struct SampleDir {
    pub(super) folder: &'static str,
    pub(super) samples: Dir<'static>,
}

pub(super) static MAPS: SampleDir =
    SampleDir { folder: "maps", samples: include_dir!("$CARGO_MANIFEST_DIR/maps") };
pub(super) static ACTIONS: SampleDir =
    SampleDir { folder: "actions", samples: include_dir!("$CARGO_MANIFEST_DIR/actions") };
pub(super) static SCENARIOS: SampleDir =
    SampleDir { folder: "scenarios", samples: include_dir!("$CARGO_MANIFEST_DIR/scenarios") };

impl SampleDir {
    /// The path on disk that `name` stands for.
    pub(super) fn on_disk(&self, name: &Path) -> Option<PathBuf> {
        if name == Path::new(STANDARD_INPUT) {
            return Some(name.into());
        }
        // Whatever cannot be shown to be missing is tried, so that the real error is reported.
        let places = [name.to_owned(), Path::new(self.folder).join(name)];
        places.into_iter().find(|path| {
            path.symlink_metadata().is_ok()
                || path
                    .try_exists()
                    .is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
        })
    }

    /// The built-in sample that `name` stands for, with or without its folder.
    pub(super) fn built_in(&self, name: &Path) -> Option<&'static [u8]> {
        let name = name.strip_prefix(self.folder).unwrap_or(name);
        self.samples.get_file(name).map(include_dir::File::contents)
    }

    /// The error for a name that was found nowhere, with the nearest name that exists.
    pub(super) fn missing(&self, name: &Path) -> InputError {
        let error = InputError::new("no such file").in_file(name.display().to_string());
        let beside = name.parent().filter(|folder| !folder.as_os_str().is_empty());
        let listed = beside.unwrap_or(Path::new(".")).read_dir().into_iter().flatten().flatten();
        let samples =
            self.samples.files().filter(|_| beside.is_none()).map(|file| file.path().into());
        let known: Vec<String> = samples
            .chain(listed.map(|entry| entry.file_name()))
            .filter_map(|name| name.into_string().ok())
            .collect();
        let typed = name.file_name().unwrap_or_default().to_string_lossy();
        match did_you_mean(&typed, known.iter().map(String::as_str)) {
            Some(near) if near != typed => {
                error.with_hint(format!("did you mean `{}`?", name.with_file_name(near).display()))
            }
            _ => error,
        }
    }
}

pub(super) fn announce(names: &[&Path]) {
    let names = list(names.iter().map(|name| name.display()), "and");
    notice(format_args!("note: using the built-in {names}"));
}

fn sample(name: &Path, bytes: &[u8]) -> Result<Source, InputError> {
    Source::from_reader(name.display().to_string(), bytes)
}

/// A map, a position, a maze, a collection or a book.
pub(super) fn map(name: &Path) -> Result<Source, InputError> {
    Ok(map_and_actions(name, &[])?.map)
}

/// The same for a tournament, which streams a file.
pub(super) fn starts(name: &Path) -> Result<MapInput, InputError> {
    MAPS.on_disk(name)
        .map_or_else(|| map(name).map(MapInput::Text), |path| Ok(MapInput::File(path)))
}

/// A file of games, to be read as a stream.
pub(super) fn games(name: &Path) -> Result<Lines, InputError> {
    if let Some(path) = MAPS.on_disk(name) {
        return Lines::open(path);
    }
    let bytes = MAPS.built_in(name).ok_or_else(|| MAPS.missing(name))?;
    announce(&[name]);
    Ok(Lines::new(name.display().to_string(), Cursor::new(bytes)))
}

/// A file that carries its own moves, and its game. A result folder stands for its record.
pub(super) fn game_file(
    name: &Path,
    game: Option<&str>,
    registry: &Registry,
) -> Result<(Arc<dyn AnyGame>, GameFile), InputError> {
    let file = GameFile::open(games(&record_in(name))?)?;
    Ok((registry.for_game_file(&file, game)?, file))
}

/// The files of a replay.
pub(super) struct ReplayFiles {
    pub(super) map: Source,
    pub(super) actions: Vec<Source>,
}

impl ReplayFiles {
    pub(super) fn load(
        &self,
        game: &dyn AnyGame,
        options: &ReplayOptions,
    ) -> Result<Race, InputError> {
        let state = game.read_start(&self.map, options.level)?;
        let start = RaceStart { game, state: &*state, map_name: self.map.name() };
        let race = Race::load(&start, &self.actions, options)?;
        self.warn_of_odd_seats(race.replay());
        Ok(race)
    }

    /// Points out files that share a player, and a side that must move but has no file.
    fn warn_of_odd_seats(&self, replay: &dyn AnyReplay) {
        let (seats, start) = (replay.seats(), replay.start());
        let name = |place: usize| printable(self.actions[place].name());
        for (place, seat) in seats.iter().enumerate() {
            if let Some(earlier) = seats[..place].iter().position(|other| other == seat) {
                let (first, second, id) = (name(earlier), name(place), seat.index());
                notice(format_args!("warning: {first} and {second} both drive player {id}"));
            }
        }
        let lacks_file = |seat: &_| start.facts().has_turns() && !seats.contains(seat);
        for id in start.seats().into_iter().filter(lacks_file).map(Seat::index) {
            notice(format_args!(
                "warning: no file plays player {id}, so the game stops at its turn"
            ));
        }
    }
}

/// Built-in action files go only with a built-in map, and only if none of the names is found on
/// disk: a sample must never stand in for a file that somebody forgot to hand in.
pub(super) fn map_and_actions(map: &Path, actions: &[PathBuf]) -> Result<ReplayFiles, InputError> {
    let mut built_in = Vec::new();
    let map_source = match MAPS.on_disk(map) {
        Some(path) => Source::read(path)?,
        None => {
            built_in.push(map);
            sample(map, MAPS.built_in(map).ok_or_else(|| MAPS.missing(map))?)?
        }
    };
    let paths: Vec<_> = actions.iter().map(|name| ACTIONS.on_disk(name)).collect();
    let may_use_samples = !built_in.is_empty() && paths.iter().all(Option::is_none);
    let mut sources = Vec::new();
    for (name, path) in actions.iter().zip(paths) {
        sources.push(match (path, ACTIONS.built_in(name)) {
            (Some(path), _) => Source::read(path)?,
            (None, Some(bytes)) if may_use_samples => {
                built_in.push(name);
                sample(name, bytes)?
            }
            (None, Some(_)) => {
                let hint =
                    "the built-in file of that name is used only when all the files are built in";
                return Err(ACTIONS.missing(name).with_hint(hint));
            }
            (None, None) => return Err(ACTIONS.missing(name)),
        });
    }
    if !built_in.is_empty() {
        announce(&built_in);
    }
    Ok(ReplayFiles { map: map_source, actions: sources })
}

/// Reads the value of `--schedule`.
pub(super) fn schedule(value: Option<&str>) -> Result<Option<GivenSchedule>, InputError> {
    value.map(|value| GivenSchedule::read(value, Path::new(""))).transpose()
}

/// Refuses a `--record` that would overwrite something, such as a file of the race.
pub(super) fn claim_record(
    record: &Path,
    map: &Path,
    actions: &[PathBuf],
    schedule: Option<&str>,
) -> Result<(), InputError> {
    let mut guard = WriteGuard::reading(MAPS.on_disk(map));
    guard.add_inputs(actions.iter().filter_map(|name| ACTIONS.on_disk(name)));
    guard.add_inputs(schedule.and_then(|value| GivenSchedule::file(value, Path::new(""))));
    guard.claim("--record", record, FileKind::RECORD)
}
