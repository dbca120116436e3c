//! What a rating needs to know of each game of a record or a PGN file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::erased;
use crate::game::{Excerpts, Outcome, Seat};
use crate::games::chess::{Chess, ExportedGame, PgnOutline};
use crate::parallel;
use crate::plan::ResolvedPlan;
use crate::record_format::{GameFile, GameLine, Header};
use crate::registry::Registry;
use crate::results::samples::Repeats;
use crate::text::{InputError, Source};

/// Text that one worker reads at a time.
const BATCH_BYTES: usize = 1 << 16;
/// Two games of PGN with the same moves repeat each other only if they have at least so many.
const TELLING_PLIES: usize = 10;

/// A finished game between two players.
pub(super) struct RatedGame {
    pub(super) players: [String; 2],
    /// White's.
    pub(super) half_points: usize,
    /// Equal wherever this very game is stored.
    pub(super) identity: u64,
    /// Whether no other game could have that identity.
    pub(super) is_unique: bool,
    pub(super) may_be_paired: bool,
    pub(super) repeats: Repeats,
    /// These three are equal for equal setups, for equal openings, and for games that repeat.
    pub(super) setup: u64,
    pub(super) opening: u64,
    pub(super) moves: u64,
}

pub(super) enum SourceReader {
    Pgn {
        /// Whether our own exports are played, to know them for the games of a record.
        matches_records: bool,
    },
    Record(Box<Header>, Option<Box<ResolvedPlan>>),
}

/// It is never stored, so it need not be the same in another release.
fn digest(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

fn half_points(outcome: Outcome) -> Option<usize> {
    outcome.score_for(Seat::WHITE).map(|score| (2.0 * score) as usize)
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
        let plan = plan.transpose().map_err(|error| error.in_file(name))?.map(Box::new);
        Ok((Self::Record(Box::new(header), plan), game.split(file)?.0))
    }

    pub(super) fn plan(&self) -> Option<&ResolvedPlan> {
        match self {
            Self::Pgn { .. } => None,
            Self::Record(_, plan) => plan.as_deref(),
        }
    }

    /// Hands `take` each game in order, or `None` for one that cannot be rated.
    pub(super) fn read(
        &self,
        excerpts: Excerpts,
        jobs: NonZeroUsize,
        take: &mut (dyn FnMut(Option<RatedGame>) -> Result<(), InputError> + Send),
    ) -> Result<(), InputError> {
        let batches = Source::in_batches((0..).zip(excerpts), BATCH_BYTES);
        let work = |(): &mut (), batch: Vec<(u64, Result<Source, InputError>)>| {
            let games = batch.into_iter().map(|(position, excerpt)| match self {
                Self::Pgn { matches_records } => Ok(of_pgn(&excerpt?, position, *matches_records)),
                Self::Record(header, plan) => of_line(&excerpt?, header, plan.as_deref()),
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

fn of_pgn(excerpt: &Source, position: u64, matches_records: bool) -> Option<RatedGame> {
    let PgnOutline { players, outcome, has_round, plies, tags, opening, moves } =
        PgnOutline::read(excerpt);
    let players = players.filter(|[white, black]| white != black)?;
    let identity = match matches_records.then(|| ExportedGame::read(excerpt)).flatten() {
        Some(ExportedGame { index, start, moves }) => {
            let moves = serde_json::Value::from(moves).to_string();
            record_identity(&players, index, None, &start, &moves)
        }
        None => digest((tags, moves, outcome)),
    };
    let is_telling = plies >= TELLING_PLIES;
    Some(RatedGame {
        players,
        half_points: half_points(outcome)?,
        identity,
        is_unique: has_round || is_telling,
        may_be_paired: true,
        repeats: Repeats::Ignore,
        setup: 0,
        opening,
        moves: if is_telling { digest((moves, outcome)) } else { digest((identity, position)) },
    })
}

fn record_identity(
    players: &[String; 2],
    index: u64,
    seed: Option<u64>,
    start: &str,
    moves: &str,
) -> u64 {
    digest((players, index, seed, start, moves))
}

fn of_line(
    source: &Source,
    header: &Header,
    plan: Option<&ResolvedPlan>,
) -> Result<Option<RatedGame>, InputError> {
    let line = GameLine::parse(source)?;
    let start = header.starts.get(line.start).map(|start| start.text.as_str());
    let start = start.ok_or_else(|| {
        source.error_on_first_line(format!("the header has no start {}", line.start))
    })?;
    let (moves, index) = (line.moves.get(), line.index);
    let Some(players) = line.white.zip(line.black).map(<[_; 2]>::from).filter(|[a, b]| a != b)
    else {
        return Ok(None);
    };
    let (mut setup, mut repeats, mut opening_plies) = ("", Repeats::Count, 0);
    if let Some(resolved @ ResolvedPlan { plan, .. }) = plan {
        let slot = resolved.slot_at(resolved.games_through(index).saturating_sub(1));
        let sides = [Some(slot.white), slot.black].map(|place| place.map(|it| &plan.players[it]));
        (setup, repeats) = (plan.setups[slot.setup].label(), Repeats::between(sides, false));
        opening_plies = plan.opening_plies(&slot) as usize;
    }
    // A tournament scores an unfinished game as a draw.
    let Some(half_points) = half_points(line.outcome).or(plan.map(|_| 1)) else { return Ok(None) };
    let opening_end =
        moves.match_indices('"').take(2 * opening_plies).last().map_or(0, |(at, _)| at);
    // An export does not hold the seed.
    let seed = line.seed.filter(|_| plan.is_none_or(|it| it.plan.export.is_none()));
    Ok(Some(RatedGame {
        identity: record_identity(&players, index, seed, start, moves),
        players,
        half_points,
        is_unique: true,
        may_be_paired: plan.is_some_and(|it| it.plan.swap),
        repeats,
        setup: digest((&header.game, setup)),
        opening: digest((start, &moves[..opening_end])),
        moves: digest((start, moves)),
    }))
}
