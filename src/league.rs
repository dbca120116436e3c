//! One rating list from any number of records and PGN files. No game is played again.

mod read;

use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;

use rustc_hash::FxHashMap;

use self::read::{RatedGame, SourceReader};
use crate::limits::{RATED_GAMES, RATED_PLAYERS};
use crate::plan::{PlayerElo, PlayerRecord, find_player};
use crate::record_format::GameFile;
use crate::registry::Registry;
use crate::results::samples::{Encounter, Samples};
use crate::results::{Standing, ranking};
use crate::statistics::rating::Anchor;
use crate::text::{InputError, list, plural};

/// The games of all sources so far.
#[derive(Default)]
pub(crate) struct League {
    places: FxHashMap<String, usize>,
    names: Vec<String>,
    /// By the two players, the lower place first, and by the setup.
    tables: FxHashMap<([usize; 2], u64), Table>,
    seen: FxHashMap<u64, Sightings>,
    sources: u32,
    /// How records describe their players, and the names of their games.
    kinds: FxHashMap<String, PlayerRecord>,
    games: Vec<String>,
    /// What the user should know.
    notes: Vec<String>,
    doubles: u64,
    unrated: u64,
}

/// The games of two players on one setup.
struct Table {
    games: [u64; 3],
    samples: Samples,
    /// By opening: the first game of a pair, until its second comes.
    open: FxHashMap<u64, HalfPair>,
}

#[derive(Clone, Copy)]
struct HalfPair {
    is_swapped: bool,
    half_points: usize,
    moves: u64,
}

/// How often a game has been met. Tags that tell nothing apart may fit many games of one source.
#[derive(Default)]
struct Sightings {
    counted: u32,
    source: u32,
    in_source: u32,
}

impl League {
    /// Adds the games of `file`. `has_records` says whether any source may be a chess record, whose
    /// games could then come a second time as PGN.
    pub(crate) fn add(
        &mut self,
        file: GameFile,
        has_records: bool,
        registry: &Registry,
        jobs: NonZeroUsize,
    ) -> Result<(), InputError> {
        let name = file.name().to_owned();
        let (reader, excerpts) = SourceReader::new(file, has_records, registry)?;
        self.sources += 1;
        self.note_plan(&reader);
        let mut rated = 0;
        reader.read(excerpts, jobs, &mut |game| {
            rated += u64::from(game.is_some());
            self.unrated += u64::from(game.is_none());
            game.map_or(Ok(()), |game| self.add_game(game)).map_err(|error| error.in_file(&name))
        })?;
        self.tables.values_mut().for_each(Table::close_pairs);
        if rated == 0 {
            let error =
                InputError::new("there is no finished game between two named players in this file");
            return Err(error
                .in_file(name)
                .with_hint("a source is a result folder, a record or a PGN file"));
        }
        Ok(())
    }

    fn note_plan(&mut self, reader: &SourceReader) {
        let Some(plan) = reader.plan() else { return };
        if !self.games.contains(&plan.header.game) {
            self.games.push(plan.header.game.clone());
        }
        for player in &plan.plan.players {
            let known = self.kinds.entry(player.name.clone()).or_insert_with(|| player.clone());
            let note = format!(
                "the sources give `{}` different commands or settings, and it is rated as one player",
                player.name
            );
            if (&known.kind, &known.settings) != (&player.kind, &player.settings)
                && !self.notes.contains(&note)
            {
                self.notes.push(note);
            }
        }
    }

    fn add_game(&mut self, game: RatedGame) -> Result<(), InputError> {
        if self.seen.len() >= RATED_GAMES {
            return Err(InputError::new(format!(
                "the sources are past the limit of {RATED_GAMES} games"
            )));
        }
        let seen = self.seen.entry(game.identity).or_default();
        let is_another = seen.source == self.sources && !game.is_unique;
        (seen.source, seen.in_source) =
            (self.sources, if is_another { seen.in_source + 1 } else { 1 });
        if seen.in_source <= seen.counted {
            self.doubles += 1;
            return Ok(());
        }
        seen.counted += 1;
        let RatedGame { players: [white, black], setup, repeats, opening, moves, .. } = game;
        let (white, black) = (self.place(white)?, self.place(black)?);
        let table = self
            .tables
            .entry(([white.min(black), white.max(black)], setup))
            .or_insert_with(|| Table {
                games: [0; 3],
                samples: Samples::new(repeats, usize::MAX),
                open: FxHashMap::default(),
            });
        let is_swapped = white > black;
        let half_points = if is_swapped { 2 - game.half_points } else { game.half_points };
        table.add(opening, HalfPair { is_swapped, half_points, moves }, game.may_be_paired);
        Ok(())
    }

    fn place(&mut self, name: String) -> Result<usize, InputError> {
        match self.places.entry(name) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(_) if self.names.len() == RATED_PLAYERS => Err(InputError::new(format!(
                "the sources are past the limit of {RATED_PLAYERS} players"
            ))),
            Entry::Vacant(new) => {
                self.names.push(new.key().clone());
                Ok(*new.insert(self.names.len() - 1))
            }
        }
    }

    /// The players, group by group and best first.
    pub(crate) fn ranking(&self, anchor: Option<&PlayerElo>) -> Result<Vec<Standing>, InputError> {
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        let anchor = anchor.map(|anchor| {
            let player =
                find_player(&names, &anchor.player).map_err(|error| error.within("--anchor"))?;
            Ok(Anchor { player, elo: anchor.elo })
        });
        let mut tables = Vec::from_iter(&self.tables);
        tables.sort_unstable_by_key(|(key, _)| **key);
        let meetings = tables
            .into_iter()
            .map(|(&(players, _), table)| table.samples.meeting(players, table.games));
        Ok(ranking::of_league(&names, &Vec::from_iter(meetings), anchor.transpose()?))
    }

    /// What was left out or taken for granted, in sentences without a full stop.
    pub(crate) fn notes(&self) -> Vec<String> {
        let counts = [
            (self.doubles, "given more than once, and counted once"),
            (self.unrated, "left out for want of a result or of two named players"),
        ];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, fate)| format!("{}: {fate}", plural(count, "game")));
        let mixed = (self.games.len() > 1)
            .then(|| format!("one list is fitted to {}", list(&self.games, "and")));
        counts.chain(mixed).chain(self.notes.clone()).collect()
    }
}

impl Table {
    fn add(&mut self, opening: u64, game: HalfPair, may_be_paired: bool) {
        self.games[game.half_points] += 1;
        match self.open.remove(&opening) {
            Some(first) if first.is_swapped != game.is_swapped => {
                return self.sample(opening, Some(first), game);
            }
            Some(alone) => self.sample(opening, None, alone),
            None => {}
        }
        if may_be_paired {
            self.open.insert(opening, game);
        } else {
            self.sample(opening, None, game);
        }
    }

    fn sample(&mut self, opening: u64, first: Option<HalfPair>, last: HalfPair) {
        // Which of a pair's games came first does not matter, but who had White does.
        let word = |game: HalfPair| crate::rng::mix(game.moves ^ u64::from(game.is_swapped));
        let moves = word(last).wrapping_add(first.map_or(0, word));
        let half_points = [first.map(|first| first.half_points), Some(last.half_points)];
        self.samples.add(&Encounter { half_points, opening, moves });
    }

    fn close_pairs(&mut self) {
        for (opening, alone) in std::mem::take(&mut self.open) {
            self.sample(opening, None, alone);
        }
    }
}
