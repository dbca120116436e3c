//! What a rating needs to know of each game of a record or a PGN file.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::doubles::Identity;
use super::seat_names::SeatNames;
use crate::erased;
use crate::game::player::Forfeit;
use crate::game::{Excerpts, Outcome, Ranks};
use crate::games::Registry;
use crate::games::chess::{Chess, ExportedGame, PgnOutline};
use crate::record::plan::ResolvedPlan;
use crate::record::{GameFile, GameLine, Header};
use crate::support::parallel;
use crate::support::text::{InputError, Source};
use crate::tournament::results::GameHabits;

/// Text that one worker reads at a time.
const BATCH_BYTES: usize = 1 << 16;
/// With fewer plies, a game of PGN may be a stub, and its moves count as unknown.
const TELLING_PLIES: usize = 10;

/// What became of one game of a source.
pub(super) enum Reading {
    Rated(RatedGame),
    /// It lacks a played result, or two named players.
    Undecided,
    /// It states two results, at this place.
    Contradictory(InputError),
}

/// A finished game between two or more players.
pub(super) struct RatedGame {
    /// By seat, as are the `ranks`.
    pub(super) players: SeatNames,
    pub(super) ranks: Ranks,
    pub(super) forfeited_seats: Vec<usize>,
    /// With three or more seats, the number of its rotation in its record.
    pub(super) rotation: Option<u64>,
    /// Whether neither its moves nor a seed tell it from a repeat.
    pub(super) shows_only_results: bool,
    pub(super) identity: Identity,
    pub(super) may_be_paired: bool,
    /// A digest of the game and its settings.
    pub(super) setup: u64,
    /// A digest of its opening, if that is known.
    pub(super) opening: Option<u64>,
    /// A digest that it shares with the games that repeat it, if its moves are known.
    pub(super) moves: Option<u64>,
}

pub(super) enum SourceReader {
    Pgn {
        /// Whether games that we have exported are played again, to be recognised in a record.
        matches_records: bool,
    },
    Record(Box<RecordReader>),
}

pub(super) struct RecordReader {
    header: Header,
    plan: Option<ResolvedPlan>,
    habits: GameHabits,
}

impl SourceReader {
    pub(super) fn new(
        file: GameFile,
        matches_records: bool,
        registry: &Registry,
    ) -> Result<(Self, Excerpts), InputError> {
        let name = file.name().to_owned();
        let Some(header) = file.header().cloned() else {
            let (excerpts, _) = erased::of::<Chess>().split(file)?;
            return Ok((Self::Pgn { matches_records }, excerpts));
        };
        let game = registry.for_results(&header).map_err(|error| error.in_file(&name))?;
        if !game.facts().has_turns() {
            let cause =
                format!("ratings need opponents, and {} is a game for one", game.facts().title);
            return Err(InputError::new(cause).in_file(name));
        }
        let plan = header.tournament.as_ref().map(|_| ResolvedPlan::read(header.clone()));
        let plan = plan.transpose().map_err(|error| error.in_file(name))?;
        let habits = GameHabits::of(&*game, &header);
        let (_, excerpts) = file.into_record().expect("it has a header");
        Ok((Self::Record(Box::new(RecordReader { header, plan, habits })), excerpts))
    }

    pub(super) fn plan(&self) -> Option<&ResolvedPlan> {
        match self {
            Self::Pgn { .. } => None,
            Self::Record(record) => record.plan.as_ref(),
        }
    }

    /// Hands `take` each game in order.
    pub(super) fn read(
        &self,
        excerpts: Excerpts,
        jobs: NonZeroUsize,
        take: &mut (dyn FnMut(Reading) -> Result<(), InputError> + Send),
    ) -> Result<(), InputError> {
        let batches = Source::in_batches((0..).zip(excerpts), BATCH_BYTES);
        let read_batch = |(): &mut (), batch| self.read_batch(batch);
        let mut take_batch = |readings: Result<Vec<Reading>, InputError>| {
            for reading in readings? {
                take(reading)?;
            }
            Ok(())
        };
        let deliver = |readings| match take_batch(readings) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        };
        match parallel::ordered(jobs, batches, || (), read_batch, deliver) {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(error)) => Err(error),
            Err(no_threads) => Err(InputError::new(no_threads)),
        }
    }

    /// Each excerpt comes with its place in the file, from 0.
    fn read_batch(
        &self,
        batch: Vec<(u64, Result<Source, InputError>)>,
    ) -> Result<Vec<Reading>, InputError> {
        let mut readings = Vec::with_capacity(batch.len());
        for (position, excerpt) in batch {
            readings.push(match self {
                Self::Pgn { matches_records } => of_pgn(&excerpt?, position, *matches_records),
                Self::Record(record) => record.read(&excerpt?)?,
            });
        }
        Ok(readings)
    }
}

fn of_pgn(excerpt: &Source, position: u64, matches_records: bool) -> Reading {
    let mut game = match PgnOutline::read(excerpt) {
        Ok(game) => game,
        Err(contradiction) => {
            return Reading::Contradictory(contradiction.within(format!("game {}", position + 1)));
        }
    };
    if game.outcome == Outcome::Unfinished {
        return Reading::Undecided;
    }
    let Some(players) = game.players.take().filter(|[white, black]| white != black) else {
        return Reading::Undecided;
    };
    let has_moves = game.plies >= TELLING_PLIES;
    let exported = if matches_records { ExportedGame::read(excerpt) } else { None };
    let identity = match exported {
        Some(ExportedGame { index, start, moves }) => {
            let moves = serde_json::Value::from(moves).to_string();
            record_identity(&players, index, None, line_of_play(&start, &moves))
        }
        None => pgn_identity(&game),
    };
    Reading::Rated(RatedGame {
        players: SeatNames::new(&players),
        ranks: game.outcome.ranks(),
        forfeited_seats: Vec::new(),
        rotation: None,
        shows_only_results: false,
        identity,
        may_be_paired: true,
        setup: 0,
        opening: game.opening,
        moves: has_moves.then(|| digest((game.moves, game.outcome))),
    })
}

fn pgn_identity(game: &PgnOutline) -> Identity {
    let has_moves = game.plies >= TELLING_PLIES;
    let content = digest((game.tags, game.moves, game.outcome));
    if has_moves && game.has_round {
        Identity::Unique(content)
    } else if has_moves {
        Identity::Shared(content)
    } else if game.has_round && game.has_event_and_day {
        Identity::Tagged { tags: content, fixture: game.tags }
    } else {
        Identity::Unknown
    }
}

/// What a tournament's plan says of one game. A record without a plan says nothing.
#[derive(Default)]
struct PlannedGame<'a> {
    setup: &'a str,
    opening_plies: usize,
    is_paired: bool,
    is_exported: bool,
}

impl RecordReader {
    fn read(&self, source: &Source) -> Result<Reading, InputError> {
        let mut line = GameLine::parse(source)?;
        let Some(start) = self.header.starts.get(line.start).map(|start| &start.text) else {
            let cause = format!("the header has no start {}", line.start);
            return Err(source.error_on_first_line(cause));
        };
        let players = line.take_players();
        let has_namesakes = (1..players.len()).any(|seat| players[..seat].contains(&players[seat]));
        // A tournament scores an unfinished game as a draw.
        let is_undecided = line.outcome == Outcome::Unfinished && self.plan.is_none();
        if players.len() < 2 || has_namesakes || is_undecided {
            return Ok(Reading::Undecided);
        }
        let (ranks, forfeited_seats) = self
            .result(&line, players.len())
            .map_err(|it| source.error_on_first_line(it.cause()))?;
        let planned = self.planned(line.index);
        let moves = line.moves.get();
        let outside = self.header.outside.as_ref();
        let has_moves = outside.is_none_or(|outside| outside.has_moves());
        let played = has_moves.then(|| line_of_play(start, moves));
        // An export does not hold the seed.
        let seed = if planned.is_exported { None } else { line.seed };
        let seats = players.len();
        let course = played.unwrap_or_else(|| digest(&ranks));
        Ok(Reading::Rated(RatedGame {
            identity: record_identity(&players, line.index, seed, course),
            players: SeatNames::new(&players),
            ranks,
            forfeited_seats,
            rotation: (seats > 2).then(|| line.index / seats as u64),
            shows_only_results: self.habits.shows_only_results,
            may_be_paired: planned.is_paired,
            setup: digest((&self.header.game, planned.setup, seats)),
            opening: Some(line_of_play(start, first_moves(moves, planned.opening_plies))),
            moves: played.map(|played| played ^ self.habits.chance(line.seed.unwrap_or(0))),
        }))
    }

    /// The ranks of a game with so many `seats`, and the seats that have forfeited it.
    fn result(&self, line: &GameLine, seats: usize) -> Result<(Ranks, Vec<usize>), InputError> {
        if self.header.outside.is_some() {
            let placing = line.placing(seats)?;
            return Ok((placing.ranks, placing.forfeits.iter().map(|it| it.seat).collect()));
        }
        if seats != 2 {
            return Err(InputError::new("a built-in game has two seats"));
        }
        let is_forfeit =
            Forfeit::ALL.iter().any(|how| line.reason.as_deref() == Some(how.reason()));
        let loser = usize::from(line.outcome == Outcome::White);
        Ok((line.outcome.ranks(), if is_forfeit { vec![loser] } else { Vec::new() }))
    }

    fn planned(&self, index: u64) -> PlannedGame<'_> {
        let Some(run) = &self.plan else { return PlannedGame::default() };
        let slot = run.slot_at(run.games_through(index).saturating_sub(1));
        PlannedGame {
            setup: run.plan.setups[slot.setup].label(),
            opening_plies: run.plan.opening_plies(&slot) as usize,
            is_paired: run.plan.swap,
            is_exported: run.plan.export.is_some(),
        }
    }
}

/// The text of the first `count` strings in `moves`, which is an array in JSON.
fn first_moves(moves: &str, count: usize) -> &str {
    let mut is_escaped = false;
    let mut is_quote = |byte: u8| {
        let is_quote = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_quote
    };
    let quotes = moves.bytes().enumerate().filter(|&(_, byte)| is_quote(byte));
    let end = quotes.take(2 * count).last().map_or(0, |(offset, _)| offset);
    &moves[..end]
}

/// A digest of a `start` and of some `moves` from it, as a record spells them.
fn line_of_play(start: &str, moves: &str) -> u64 {
    // These texts are most of a record, and this hasher is several times quicker on long ones.
    digest([start, moves].map(|text| FxBuildHasher.hash_one(text)))
}

/// `course` is a digest of the game's play, or of its result where the play is not known.
fn record_identity(players: &[String], index: u64, seed: Option<u64>, course: u64) -> Identity {
    Identity::Unique(digest((players, index, seed, course)))
}

/// It is never stored, so it need not be the same in another release.
fn digest(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}
