//! One rating list from any number of records and PGN files. No game is played again.

mod doubles;
mod exclusions;
mod pairing;
mod read;
mod roster;
mod seat_names;

use std::num::NonZeroUsize;

use rustc_hash::FxHashMap;

use self::doubles::Doubles;
use self::exclusions::Exclusions;
use self::pairing::Pairing;
use self::read::{RatedGame, Reading, SourceReader};
use self::roster::Roster;
use super::cross_table::CrossTable;
use crate::game::BySeat;
use crate::games::Registry;
use crate::record::GameFile;
use crate::record::plan::{PlayerElo, find_player};
use crate::statistics::rating::{Anchor, Meeting};
use crate::support::limits::RATED_GAMES;
use crate::support::text::{InputError, plural};
use crate::tournament::Standing;
use crate::tournament::results::{PlayerTotals, ranking};

/// Games that are named for contradicting themselves, before the rest are only counted.
const NAMED_CONTRADICTIONS: usize = 20;

/// How the sources of a league are read.
#[derive(Clone, Copy)]
pub(super) struct LeagueOptions {
    /// Whether any source may be a chess record, whose games could then come a second time as PGN.
    pub(super) has_records: bool,
    /// Whether players of one name are one player, whatever the records say of them.
    pub(super) trusts_names: bool,
    pub(super) jobs: NonZeroUsize,
}

/// The games of all sources so far.
pub(super) struct League {
    options: LeagueOptions,
    roster: Roster,
    exclusions: Exclusions,
    /// By the players' places in the roster.
    totals: Vec<PlayerTotals>,
    pairings: FxHashMap<PairingKey, Pairing>,
    doubles: Doubles,
    rated: usize,
    doubled: u64,
    undecided: u64,
    /// The places of the first games that contradict themselves.
    contradictions: Vec<InputError>,
    further_contradictions: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PairingKey {
    /// The lower place first.
    players: [usize; 2],
    setup: u64,
}

impl League {
    pub(super) fn new(options: LeagueOptions, excluded: &[String]) -> Self {
        Self {
            options,
            roster: Roster::default(),
            exclusions: Exclusions::new(excluded),
            totals: Vec::new(),
            pairings: FxHashMap::default(),
            doubles: Doubles::default(),
            rated: 0,
            doubled: 0,
            undecided: 0,
            contradictions: Vec::new(),
            further_contradictions: 0,
        }
    }

    /// Adds the games of `file`.
    pub(super) fn add(&mut self, file: GameFile, registry: &Registry) -> Result<(), InputError> {
        let name = file.name().to_owned();
        let (reader, excerpts) = SourceReader::new(file, self.options.has_records, registry)?;
        if !self.options.trusts_names
            && let Some(plan) = reader.plan()
        {
            self.roster.check_names(plan, &name)?;
        }
        let mut has_rated_game = false;
        reader.read(excerpts, self.options.jobs, &mut |reading| {
            has_rated_game |= matches!(reading, Reading::Rated(_));
            self.take(reading).map_err(|error| error.in_file(&name))
        })?;
        self.doubles.close_source();
        for pairing in self.pairings.values_mut() {
            pairing.close_encounters();
        }
        if has_rated_game {
            return Ok(());
        }
        let cause = "there is no finished game between two named players in this file";
        let error = match self.contradictions.last() {
            Some(contradiction) => contradiction.clone(),
            None => InputError::new(cause).in_file(name),
        };
        Err(error.with_hint("a source is a result folder, a record or a PGN file"))
    }

    fn take(&mut self, reading: Reading) -> Result<(), InputError> {
        match reading {
            Reading::Rated(game) if self.doubles.is_double(game.identity) => self.doubled += 1,
            Reading::Rated(game) => self.rate(game)?,
            Reading::Undecided => self.undecided += 1,
            Reading::Contradictory(place) if self.contradictions.len() < NAMED_CONTRADICTIONS => {
                self.contradictions.push(place);
            }
            Reading::Contradictory(_) => self.further_contradictions += 1,
        }
        Ok(())
    }

    fn rate(&mut self, game: RatedGame) -> Result<(), InputError> {
        self.rated += 1;
        if self.rated > RATED_GAMES {
            let cause = format!("the sources are past the limit of {RATED_GAMES} games");
            return Err(InputError::new(cause));
        }
        let mut seated = BySeat::new();
        for (seat, name) in game.players.iter().enumerate() {
            if !self.exclusions.covers(name) {
                seated.push((self.roster.place(name)?, seat));
            }
        }
        if seated.len() < 2 {
            return Ok(());
        }
        seated.sort_unstable();
        self.totals.resize_with(self.roster.len(), PlayerTotals::default);
        for (at, &(player, seat)) in seated.iter().enumerate() {
            self.totals[player].add(&game.ranks, seat, game.forfeited_seats.contains(&seat));
            for &(other, others_seat) in &seated[at + 1..] {
                let key = PairingKey { players: [player, other], setup: game.setup };
                let pairing = self.pairings.entry(key).or_default();
                pairing.add(&game, [seat, others_seat], self.rated as u64);
            }
        }
        Ok(())
    }

    /// The players, group by group and best first.
    pub(super) fn ranking(&self, anchor: Option<&PlayerElo>) -> Result<Vec<Standing>, InputError> {
        let names = self.roster.names();
        self.exclusions.check_met(&names)?;
        if self.pairings.is_empty() {
            return Err(InputError::new("no game is left between two players").within("--exclude"));
        }
        let anchor = anchor.map(|anchor| find_anchor(&names, anchor)).transpose()?;
        let mut totals = self.totals.clone();
        totals.resize_with(names.len(), PlayerTotals::default);
        Ok(ranking::of_league(&names, &self.meetings(), &totals, anchor, self.options.jobs))
    }

    /// The results of each two players who have met, over all setups.
    pub(super) fn cross_table(&self) -> CrossTable {
        CrossTable::new(&self.roster.names(), &self.meetings())
    }

    fn meetings(&self) -> Vec<Meeting<'_>> {
        let mut pairings = Vec::from_iter(&self.pairings);
        pairings.sort_unstable_by_key(|(key, _)| **key);
        pairings.into_iter().map(|(key, pairing)| pairing.meeting(key.players)).collect()
    }

    /// What was left out, in sentences without a full stop.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> =
            self.contradictions.iter().map(|game| format!("left out {}", game.summary())).collect();
        let mut count = |games: u64, fate: &str| {
            if games > 0 {
                notes.push(format!("{}: {fate}", plural(games, "game")));
            }
        };
        count(self.further_contradictions, "left out for the same reason");
        count(self.doubled, "given more than once, and counted once");
        count(self.undecided, "left out for want of a played result or of two named players");
        notes
    }
}

fn find_anchor(names: &[&str], anchor: &PlayerElo) -> Result<Anchor, InputError> {
    let player = find_player(names, &anchor.player).map_err(|error| error.within("--anchor"))?;
    Ok(Anchor { player, elo: anchor.elo })
}
