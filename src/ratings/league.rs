//! One rating list from any number of records and PGN files. No game is played again.

mod doubles;
mod read;
mod roster;
mod table;

use std::num::NonZeroUsize;

use rustc_hash::FxHashMap;

use self::doubles::Doubles;
use self::read::{RatedGame, Reading, SourceReader};
use self::roster::Roster;
use self::table::Table;
use crate::games::Registry;
use crate::record::GameFile;
use crate::record::plan::{PlayerElo, find_player};
use crate::statistics::rating::{Anchor, Meeting};
use crate::support::limits::RATED_GAMES;
use crate::support::text::{InputError, plural};
use crate::tournament::results::{Standing, ranking};

/// Games that are named for contradicting themselves, before the rest are only counted.
const NAMED_CONTRADICTIONS: usize = 20;

/// How the sources of a league are read.
#[derive(Clone, Copy)]
pub(crate) struct LeagueOptions {
    /// Whether any source may be a chess record, whose games could then come a second time as PGN.
    pub(crate) has_records: bool,
    /// Whether players of one name are one player, whatever the records say of them.
    pub(crate) trusts_names: bool,
    pub(crate) jobs: NonZeroUsize,
}

/// The games of all sources so far.
pub(crate) struct League {
    options: LeagueOptions,
    roster: Roster,
    tables: FxHashMap<TableKey, Table>,
    doubles: Doubles,
    rated: usize,
    doubled: u64,
    undecided: u64,
    /// The places of the first games that contradict themselves, and the number of all.
    contradictions: Vec<InputError>,
    contradictory: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TableKey {
    /// The lower place first.
    players: [usize; 2],
    setup: u64,
}

impl League {
    pub(crate) fn new(options: LeagueOptions) -> Self {
        Self {
            options,
            roster: Roster::default(),
            tables: FxHashMap::default(),
            doubles: Doubles::default(),
            rated: 0,
            doubled: 0,
            undecided: 0,
            contradictions: Vec::new(),
            contradictory: 0,
        }
    }

    /// Adds the games of `file`.
    pub(crate) fn add(&mut self, file: GameFile, registry: &Registry) -> Result<(), InputError> {
        let name = file.name().to_owned();
        let (reader, excerpts) = SourceReader::new(file, self.options.has_records, registry)?;
        if let Some(plan) = reader.plan().filter(|_| !self.options.trusts_names) {
            self.roster.check_names(plan, &name)?;
        }
        let mut has_rated_game = false;
        reader.read(excerpts, self.options.jobs, &mut |reading| {
            has_rated_game |= matches!(reading, Reading::Rated(_));
            self.take(reading).map_err(|error| error.in_file(&name))
        })?;
        self.doubles.close_source();
        self.tables.values_mut().for_each(Table::close_pairs);
        if has_rated_game {
            return Ok(());
        }
        let error =
            InputError::new("there is no finished game between two named players in this file");
        let error = self.contradictions.last().cloned().unwrap_or(error.in_file(name));
        Err(error.with_hint("a source is a result folder, a record or a PGN file"))
    }

    fn take(&mut self, reading: Reading) -> Result<(), InputError> {
        match reading {
            Reading::Rated(game) if self.doubles.is_double(game.identity) => self.doubled += 1,
            Reading::Rated(game) => self.rate(game)?,
            Reading::Undecided => self.undecided += 1,
            Reading::Contradictory(place) => {
                self.contradictory += 1;
                if self.contradictions.len() < NAMED_CONTRADICTIONS {
                    self.contradictions.push(place);
                }
            }
        }
        Ok(())
    }

    fn rate(&mut self, game: RatedGame) -> Result<(), InputError> {
        self.rated += 1;
        if self.rated > RATED_GAMES {
            let cause = format!("the sources are past the limit of {RATED_GAMES} games");
            return Err(InputError::new(cause));
        }
        let white = self.roster.place(&game.players[0])?;
        let black = self.roster.place(&game.players[1])?;
        let key = TableKey { players: [white.min(black), white.max(black)], setup: game.setup };
        self.tables.entry(key).or_default().add(&game, white > black, self.rated as u64);
        Ok(())
    }

    /// The players, group by group and best first.
    pub(crate) fn ranking(&self, anchor: Option<&PlayerElo>) -> Result<Vec<Standing>, InputError> {
        let names = self.roster.names();
        let anchor = anchor.map(|anchor| {
            let player =
                find_player(&names, &anchor.player).map_err(|error| error.within("--anchor"))?;
            Ok(Anchor { player, elo: anchor.elo })
        });
        let mut tables = Vec::from_iter(&self.tables);
        tables.sort_unstable_by_key(|(key, _)| **key);
        let meetings: Vec<Meeting> =
            tables.into_iter().map(|(key, table)| table.meeting(key.players)).collect();
        Ok(ranking::of_league(&names, &meetings, anchor.transpose()?))
    }

    /// What was left out, in sentences without a full stop.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> =
            self.contradictions.iter().map(|game| format!("left out {}", game.summary())).collect();
        let unnamed = (self.contradictory - self.contradictions.len()) as u64;
        let counts = [
            (unnamed, "left out for the same reason"),
            (self.doubled, "given more than once, and counted once"),
            (self.undecided, "left out for want of a played result or of two named players"),
        ];
        for (count, fate) in counts.into_iter().filter(|(count, _)| *count > 0) {
            notes.push(format!("{}: {fate}", plural(count, "game")));
        }
        notes
    }
}
