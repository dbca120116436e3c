//! The files of a race, for `replay`, `explore` and `check-frames`.

use std::path::{Path, PathBuf};

use super::files::{ACTIONS, MAPS, announce};
use super::output::warn;
use crate::erased::AnyGame;
use crate::races::{Race, RaceStart};
use crate::replay::{AnyReplay, GivenSchedule, ReplayOptions};
use crate::support::text::{InputError, Source};
use crate::support::write_guard::{FileKind, WriteGuard};

pub(super) struct RaceFiles {
    pub(super) map: Source,
    pub(super) actions: Vec<Source>,
}

impl RaceFiles {
    /// Built-in action files go only with a built-in map, and only if none of the names is found on
    /// disk: a sample must never stand in for a file that somebody forgot to hand in.
    pub(super) fn read(map: &Path, actions: &[PathBuf]) -> Result<Self, InputError> {
        if let Some(path) = MAPS.on_disk(map) {
            return Ok(Self { map: Source::read(path)?, actions: read_from_disk(actions)? });
        }
        let mut files = Self { map: MAPS.read_built_in(map)?, actions: Vec::new() };
        let mut built_in = vec![map];
        if actions.iter().any(|name| ACTIONS.on_disk(name).is_some()) {
            files.actions = read_from_disk(actions)?;
        } else {
            for name in actions {
                files.actions.push(ACTIONS.read_built_in(name)?);
                built_in.push(name);
            }
        }
        announce(&built_in);
        Ok(files)
    }

    pub(super) fn load(
        &self,
        game: &dyn AnyGame,
        options: &ReplayOptions,
    ) -> Result<Race, InputError> {
        let state = game.read_start(&self.map, options.level)?;
        let start = RaceStart { game, state: &*state, map_name: self.map.name() };
        let race = Race::load(&start, &self.actions, options)?;
        self.warn_of_shared_seats(race.replay());
        warn_of_empty_seats(race.replay());
        Ok(race)
    }

    fn warn_of_shared_seats(&self, replay: &dyn AnyReplay) {
        let seats = replay.seats();
        for (place, seat) in seats.iter().enumerate() {
            if let Some(earlier) = seats[..place].iter().position(|other| other == seat) {
                let first = self.actions[earlier].name();
                let second = self.actions[place].name();
                warn(&format!("{first} and {second} both drive player {}", seat.index()));
            }
        }
    }
}

fn warn_of_empty_seats(replay: &dyn AnyReplay) {
    let start = replay.start();
    if !start.facts().has_turns() {
        return;
    }
    let taken = replay.seats();
    for seat in start.seats().into_iter().filter(|seat| !taken.contains(seat)) {
        warn(&format!("no file plays player {}, so the game stops at its turn", seat.index()));
    }
}

fn read_from_disk(actions: &[PathBuf]) -> Result<Vec<Source>, InputError> {
    let read = |name: &PathBuf| match ACTIONS.on_disk(name) {
        Some(path) => Source::read(path),
        None if ACTIONS.built_in(name).is_some() => {
            let hint =
                "the built-in file of that name is used only when all the files are built in";
            Err(ACTIONS.missing(name).with_hint(hint))
        }
        None => Err(ACTIONS.missing(name)),
    };
    actions.iter().map(read).collect()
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
