//! Reading a tournament's map once, and keeping only the starts that its plan reaches.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::erased::AnyGame;
use crate::game::{AnyStart, AnyState, Digest, StartBatch};
use crate::record::plan::{BookOrder, MapSummary};
use crate::support::limits::TOURNAMENT_STARTS;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source, unpacked_file_name};

/// Where a tournament's starts come from.
#[derive(Clone, Debug)]
pub(crate) enum MapInput {
    Text(Source),
    File(PathBuf),
}

/// Which starts of a map a plan reaches.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) order: BookOrder,
    pub(super) seed: u64,
    pub(super) rounds: u64,
}

/// What a tournament keeps of its map.
pub(super) struct MapStarts {
    pub(super) summary: MapSummary,
    /// The settings of its starts, if all have the same.
    pub(super) settings: Settings,
    /// In the order of play, each titled as a record names it.
    pub(super) starts: Vec<AnyStart>,
}

/// A map that is being read.
struct MapReading {
    choice: Choice,
    /// Where a start that is given as moves ends.
    plies: Option<usize>,
    digest: Digest,
    count: u64,
    settings: Option<Settings>,
    /// The first starts in the order of play, by their key.
    kept: BTreeMap<u64, Placed<AnyStart>>,
    /// The key of the last of them, once there are enough.
    last_key: u64,
    /// The first start that a tournament cannot play.
    unplayable: Option<Placed<InputError>>,
}

struct Placed<T> {
    /// The place of a start in its file, from 0.
    place: u64,
    item: T,
}

impl MapStarts {
    /// One bad start refuses the whole file, so that no result rests on a part of a book.
    pub(super) fn read(
        game: &dyn AnyGame,
        map: &MapInput,
        choice: Choice,
        plies: Option<usize>,
    ) -> Result<Self, InputError> {
        let mut reading = MapReading {
            choice,
            plies,
            digest: Digest::new(),
            count: 0,
            settings: None,
            kept: BTreeMap::new(),
            last_key: u64::MAX,
            unplayable: None,
        };
        let file = match map {
            MapInput::Text(source) => reading.add_file(game, Lines::of(source))?,
            MapInput::File(path) if path.is_dir() => reading.add_folder(game, path)?,
            MapInput::File(path) => reading.add_file(game, Lines::open(path)?)?,
        };
        let MapReading { digest, count, settings, kept, unplayable, .. } = reading;
        if let Some(Placed { place, item: error }) = unplayable {
            let error =
                if count == 1 { error } else { error.within(format!("level {}", place + 1)) };
            return Err(error.in_file(file));
        }
        let name = unpacked_file_name(&file).to_owned();
        let named = |Placed { place, item: start }: Placed<AnyStart>| {
            let title = match &start.title {
                _ if count == 1 => name.clone(),
                None => format!("{name}#{}", place + 1),
                Some(title) => format!("{name}#{} {title}", place + 1),
            };
            start.titled(Some(title))
        };
        Ok(Self {
            starts: kept.into_values().map(named).collect(),
            settings: settings.unwrap_or_default(),
            summary: MapSummary { name, starts: count, hash: digest.finish() },
        })
    }
}

impl MapReading {
    /// Gives the file's name.
    fn add_file(&mut self, game: &dyn AnyGame, lines: Lines) -> Result<String, InputError> {
        let name = lines.name().to_owned();
        game.read_starts(lines, self.plies, &mut |batch| self.add(batch))?;
        Ok(name)
    }

    /// Adds its files in the order of their names, but for hidden ones, and gives the folder's name.
    fn add_folder(&mut self, game: &dyn AnyGame, folder: &Path) -> Result<String, InputError> {
        let name = folder.components().as_path().display().to_string();
        let unreadable = |error| InputError::new(error).in_file(&name);
        let mut files = Vec::new();
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            if entry.path().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.push(entry.path());
            }
        }
        if files.is_empty() {
            return Err(InputError::new("there is no map in this folder").in_file(name));
        }
        files.sort();
        for file in files {
            self.add_file(game, Lines::open(file)?)?;
        }
        Ok(name)
    }

    fn add(&mut self, batch: &dyn StartBatch) -> Result<(), InputError> {
        for &place in batch.unlike_places() {
            let start = batch.start(place).game;
            let settings = self.settings.get_or_insert_with(|| start.settings());
            if *settings != start.settings() {
                *settings = Settings::new();
            }
            if let Err(error) = check_seats(&*start) {
                self.unplayable
                    .get_or_insert(Placed { place: self.count + place as u64, item: error });
            }
        }
        let Choice { order, seed, rounds } = self.choice;
        for place in 0..batch.len() {
            self.digest.bytes(batch.text(place).as_bytes());
            let key = order.key(self.count, seed);
            if key <= self.last_key {
                self.kept.insert(key, Placed { place: self.count, item: batch.start(place) });
                if self.kept.len() as u64 > rounds.max(1) {
                    self.kept.pop_last();
                    self.last_key = self.kept.last_key_value().map_or(0, |(&key, _)| key);
                }
            }
            self.count += 1;
        }
        check_start_count(self.kept.len())
    }
}

pub(super) fn check_start_count(starts: usize) -> Result<(), InputError> {
    if starts <= TOURNAMENT_STARTS {
        return Ok(());
    }
    let cause = format!("the games reach more starts than the limit of {TOURNAMENT_STARTS}");
    Err(InputError::new(cause).with_hint("give a lower --games"))
}

pub(super) fn check_seats(game: &dyn AnyState) -> Result<(), InputError> {
    game.rules().check_two_sides()?;
    let seats = game.seats().len();
    if !game.facts().has_turns() && seats != 1 {
        let cause = format!("it has {seats} players, and a tournament plays a map for one");
        return Err(
            InputError::new(cause).with_hint("replay it with an action file for each player")
        );
    }
    Ok(())
}
