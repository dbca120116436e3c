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
    /// These three are equal for equal setups, for equal openings, and for games that repeat.
    pub(super) setup: u64,
    pub(super) opening: Option<u64>,
    pub(super) moves: Option<u64>,
}

pub(super) enum SourceReader {
    Pgn {
        /// Whether our own exports are played, to know them for the games of a record.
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
            return Ok((Self::Pgn { matches_records }, erased::of::<Chess>().split(file)?.0));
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
        Ok((Self::Record(Box::new(RecordReader { header, plan, habits })), game.split(file)?.0))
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
        let work = |(): &mut (), batch: Vec<(u64, Result<Source, InputError>)>| {
            let games = batch.into_iter().map(|(position, excerpt)| match self {
                Self::Pgn { matches_records } => Ok(of_pgn(&excerpt?, position, *matches_records)),
                Self::Record(record) => record.read(&excerpt?),
            });
            games.collect::<Result<Vec<_>, InputError>>()
        };
        let deliver = |games: Result<Vec<_>, InputError>| {
            let taken = games.and_then(|games| games.into_iter().try_for_each(&mut *take));
            taken.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        let flow =
            parallel::ordered(jobs, batches, || (), work, deliver).map_err(InputError::new)?;
        flow.break_value().map_or(Ok(()), Err)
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
    let content = digest((game.tags, game.moves, game.outcome));
    let identity = match matches_records.then(|| ExportedGame::read(excerpt)).flatten() {
        Some(ExportedGame { index, start, moves }) => {
            let moves = serde_json::Value::from(moves).to_string();
            record_identity(&players, index, None, &start, &moves)
        }
        None if has_moves && game.has_round => Identity::Unique(content),
        None if has_moves => Identity::Shared(content),
        None if game.has_round && game.has_event_and_day => {
            Identity::Tagged { tags: content, fixture: game.tags }
        }
        None => Identity::Unknown,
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

impl RecordReader {
    fn read(&self, source: &Source) -> Result<Reading, InputError> {
        let line = GameLine::parse(source)?;
        let Some(start) = self.header.starts.get(line.start).map(|start| &start.text) else {
            return Err(
                source.error_on_first_line(format!("the header has no start {}", line.start))
            );
        };
        let players = line.white.zip(line.black).map(<[_; 2]>::from);
        let Some(players) = players.filter(|[white, black]| white != black) else {
            return Ok(Reading::Undecided);
        };
        // A tournament scores an unfinished game as a draw.
        let Some(half_points) = half_points(line.outcome).or(self.plan.as_ref().map(|_| 1)) else {
            return Ok(Reading::Undecided);
        };
        let plan = self.plan.as_ref().map(|run| &run.plan);
        let (setup, opening_plies) = self.setup_and_opening_plies(line.index);
        let moves = line.moves.get();
        let opening_end =
            moves.match_indices('"').take(2 * opening_plies).last().map_or(0, |(at, _)| at);
        // An export does not hold the seed.
        let seed = line.seed.filter(|_| plan.is_none_or(|plan| plan.export.is_none()));
        Ok(Reading::Rated(RatedGame {
            identity: record_identity(&players, line.index, seed, start, moves),
            players,
            half_points,
            may_be_paired: plan.is_some_and(|plan| plan.swap),
            setup: digest((&self.header.game, setup)),
            opening: Some(digest((start, &moves[..opening_end]))),
            moves: Some(digest((start, moves, self.habits.chance(line.seed.unwrap_or(0))))),
        }))
    }

    fn setup_and_opening_plies(&self, index: u64) -> (&str, usize) {
        let Some(run) = &self.plan else { return ("", 0) };
        let slot = run.slot_at(run.games_through(index).saturating_sub(1));
        (run.plan.setups[slot.setup].label(), run.plan.opening_plies(&slot) as usize)
    }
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
