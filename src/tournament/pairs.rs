//! Pairs of games between a tournament's two players, whose settings change from pair to pair. A
//! tuning plays these.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::batch::Texts;
use super::crew::Crew;
use super::error::TournamentError;
use super::forfeit_file::ForfeitLine;
use super::prepared::PreparedTournament;
use super::results::GameResult;
use super::worker::Worker;
use crate::bots::affinity::Lease;
use crate::game::Digest;
use crate::record::plan::Slot;
use crate::support::cancel::CancelToken;
use crate::support::limits::TOURNAMENT_GAMES;
use crate::support::parallel;
use crate::support::settings::Settings;

/// Pairs take their seeds from the rounds after this one, which no tournament reaches.
const FIRST_ROUND: u64 = TOURNAMENT_GAMES;

/// Two games from one start, with the colours swapped.
pub(crate) struct Pair {
    pub(crate) number: u64,
    /// An index into the header's starts.
    pub(crate) start: usize,
    /// Those of the first player, and those of the second.
    pub(crate) values: [Settings; 2],
}

pub(crate) struct PlayedPair {
    /// The first player's wins less its losses.
    pub(crate) lead: i8,
    /// Of how both games went.
    pub(crate) digest: Digest,
    pub(crate) forfeits: Vec<PairForfeit>,
}

pub(crate) struct PairForfeit {
    /// Whose values the player had: 0 or 1.
    pub(crate) side: usize,
    pub(crate) line: ForfeitLine,
    /// As [`Observer::forfeit`](super::Observer::forfeit) takes it.
    pub(crate) account: String,
}

/// Workers that keep their processes from one batch of pairs to the next.
pub(crate) struct PairWorkers<'a> {
    run: &'a PreparedTournament,
    cancel: &'a CancelToken,
    crew: Crew,
    idle: Mutex<Vec<PairWorker<'a>>>,
}

struct PairWorker<'a> {
    worker: Worker<'a>,
    /// Those that its players have now.
    values: [Settings; 2],
}

/// A worker that one thread has for a batch.
struct Loan<'a, 'b> {
    lender: &'b PairWorkers<'a>,
    worker: Option<PairWorker<'a>>,
    _lease: Lease<'b>,
}

impl<'a> PairWorkers<'a> {
    pub(crate) fn new(run: &'a PreparedTournament, crew: Crew, cancel: &'a CancelToken) -> Self {
        Self { run, cancel, crew, idle: Mutex::default() }
    }

    /// Gives what came of each of the `pairs`, in their order, unless the run is cancelled first.
    pub(crate) fn play(
        &self,
        pairs: impl Iterator<Item = Pair> + Send,
    ) -> Result<Option<Vec<PlayedPair>>, TournamentError> {
        let mut played = Vec::new();
        let keep = |result: Result<PlayedPair, TournamentError>| match result {
            Ok(pair) => {
                played.push(pair);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        };
        let borrow =
            || Loan { lender: self, worker: self.idle().pop(), _lease: self.crew.affinity.lease() };
        let flow = parallel::ordered(self.crew.jobs, pairs, borrow, Loan::play, keep)?;
        match flow {
            _ if self.cancel.is_cancelled() => Ok(None),
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => Ok(Some(played)),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<PairWorker<'a>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loan<'_, '_> {
    fn play(&mut self, pair: Pair) -> Result<PlayedPair, TournamentError> {
        let PairWorkers { run, cancel, .. } = self.lender;
        let new_worker =
            || PairWorker { worker: Worker::new(run, None, cancel), values: Default::default() };
        let PairWorker { worker, values } = self.worker.get_or_insert_with(new_worker);
        for (side, wanted) in pair.values.into_iter().enumerate() {
            if values[side] != wanted {
                worker.give_values(side, &wanted)?;
                values[side] = wanted;
            }
        }
        let mut played = PlayedPair { lead: 0, digest: Digest::new(), forfeits: Vec::new() };
        for index in [2 * pair.number, 2 * pair.number + 1] {
            let mut slot: Slot = run.resolved.slot_of(2 * FIRST_ROUND + index);
            slot.index = index;
            slot.start = pair.start;
            played.add(&worker.play_one(slot, &mut Texts::default())?, run);
        }
        Ok(played)
    }
}

impl Drop for Loan<'_, '_> {
    fn drop(&mut self) {
        self.lender.idle().extend(self.worker.take());
    }
}

impl PlayedPair {
    fn add(&mut self, game: &GameResult, run: &PreparedTournament) {
        let sides = &game.slot.players;
        let first_seat = usize::from(sides[0] != 0);
        // The lower rank is the better one.
        self.lead += game.ranks[1 - first_seat].cmp(&game.ranks[first_seat]) as i8;
        self.digest.word(game.hash.into());
        self.digest.word(game.plies.into());
        for (number, forfeit) in game.forfeits.iter().enumerate() {
            let line = ForfeitLine::new(game, number, &run.resolved);
            let account = game.incidents.get(number).map(|incident| incident.account.clone());
            let account = account.unwrap_or_else(|| line.cause());
            self.forfeits.push(PairForfeit { side: sides[forfeit.seat], line, account });
        }
    }
}
