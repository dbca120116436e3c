//! What a rating needs to know of each game of a record or a PGN file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::doubles::Identity;
use crate::erased;
use crate::game::{Excerpts, Outcome, Seat};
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

/// A finished game between two players.
pub(super) struct RatedGame {
    pub(super) players: [String; 2],
    /// White's.
    pub(super) half_points: u8,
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
        let game = registry.game(&header.game).map_err(|error| error.in_file(&name))?;
        if !game.facts().has_turns() {
            let cause =
                format!("ratings need opponents, and {} is a game for one", game.facts().title);
            return Err(InputError::new(cause).in_file(name));
        }
        let plan = header.tournament.as_ref().map(|_| ResolvedPlan::read(header.clone()));
        let plan = plan.transpose().map_err(|error| error.in_file(name))?;
        let habits = GameHabits::of(&*game, &header);
        let (excerpts, _) = game.split(file)?;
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
    let game = match PgnOutline::read(excerpt) {
        Ok(game) => game,
        Err(contradiction) => {
            return Reading::Contradictory(contradiction.within(format!("game {}", position + 1)));
        }
    };
    let Some(half_points) = half_points(game.outcome) else { return Reading::Undecided };
    let Some(players) = game.players.clone().filter(|[white, black]| white != black) else {
        return Reading::Undecided;
    };
    let has_moves = game.plies >= TELLING_PLIES;
    let exported = if matches_records { ExportedGame::read(excerpt) } else { None };
    let identity = match exported {
        Some(ExportedGame { index, start, moves }) => {
            let moves = serde_json::Value::from(moves).to_string();
            record_identity(&players, index, None, &start, &moves)
        }
        None => pgn_identity(&game),
    };
    Reading::Rated(RatedGame {
        players,
        half_points,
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
        let line = GameLine::parse(source)?;
        let Some(start) = self.header.starts.get(line.start).map(|start| &start.text) else {
            let cause = format!("the header has no start {}", line.start);
            return Err(source.error_on_first_line(cause));
        };
        let players = match (line.white, line.black) {
            (Some(white), Some(black)) if white != black => [white, black],
            _ => return Ok(Reading::Undecided),
        };
        let half_points = match half_points(line.outcome) {
            Some(half_points) => half_points,
            // A tournament scores an unfinished game as a draw.
            None if self.plan.is_some() => 1,
            None => return Ok(Reading::Undecided),
        };
        let planned = self.planned(line.index);
        let moves = line.moves.get();
        // An export does not hold the seed.
        let seed = if planned.is_exported { None } else { line.seed };
        Ok(Reading::Rated(RatedGame {
            identity: record_identity(&players, line.index, seed, start, moves),
            players,
            half_points,
            may_be_paired: planned.is_paired,
            setup: digest((&self.header.game, planned.setup)),
            opening: Some(digest((start, first_moves(moves, planned.opening_plies)))),
            moves: Some(digest((start, moves, self.habits.chance(line.seed.unwrap_or(0))))),
        }))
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
    let quotes = moves.match_indices('"').map(|(offset, _)| offset);
    let end = quotes.take(2 * count).last().unwrap_or(0);
    &moves[..end]
}

fn record_identity(
    players: &[String; 2],
    index: u64,
    seed: Option<u64>,
    start: &str,
    moves: &str,
) -> Identity {
    Identity::Unique(digest((players, index, seed, start, moves)))
}

/// It is never stored, so it need not be the same in another release.
fn digest(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

fn half_points(outcome: Outcome) -> Option<u8> {
    outcome.score_for(Seat::WHITE).map(|score| (2.0 * score) as u8)
}
