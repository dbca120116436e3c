//! One thread's part in a run: it plays the games that it is handed, a batch at a time.

use std::borrow::Cow;
use std::fs;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::batch::{CsvCells, GameBatch, PerFile, StopReason, Texts};
use super::error::TournamentError;
use super::prepared::PreparedTournament;
use super::results::GameResult;
use crate::game::AnyState;
use crate::matches::{
    AnyPlayer, GameLog, MOST_SEATS, MatchEnd, MatchLimits, MatchSetup, PlayerError, Table,
};
use crate::record::plan::Slot;
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, list};

pub(super) struct Worker<'a> {
    run: &'a PreparedTournament,
    table: Box<dyn Table>,
    /// Each is built for its first game on this thread.
    players: Vec<Option<Box<dyn AnyPlayer>>>,
    /// Present if the run has files.
    cells: Option<&'a CsvCells>,
    cancel: &'a CancelToken,
    last_lengths: PerFile<usize>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        run: &'a PreparedTournament,
        cells: Option<&'a CsvCells>,
        cancel: &'a CancelToken,
    ) -> Self {
        Self {
            run,
            table: run.game.table(&*run.openings[0]),
            players: run.players.iter().map(|_| None).collect(),
            cells,
            cancel,
            last_lengths: PerFile::default(),
        }
    }

    pub(super) fn play(&mut self, positions: Range<u64>) -> GameBatch {
        let mut batch =
            GameBatch { texts: Texts::with_room(self.last_lengths), ..GameBatch::default() };
        for position in positions {
            match self.play_one(self.run.resolved.slot_at(position), &mut batch.texts) {
                Ok(game) => batch.push(game, self.cells),
                Err(error) => {
                    let is_cancelled = self.cancel.is_cancelled();
                    batch.halt = Some(if is_cancelled {
                        StopReason::Interrupted
                    } else {
                        StopReason::Failed(error)
                    });
                    break;
                }
            }
        }
        self.last_lengths = batch.texts.lengths();
        batch
    }

    fn play_one(&mut self, slot: Slot, texts: &mut Texts) -> Result<GameResult, TournamentError> {
        let MatchEnd { ending, incident, notes } = self.play_match(&slot)?;
        let outcome = ending.outcome();
        let reason = ending.reason();
        if self.cells.is_some() {
            let line = self.run.resolved.line(&slot, outcome, reason, notes.as_deref());
            line.write(self.state(), &mut texts.record);
            self.run.game.write_export(self.state(), &line, &mut texts.export);
        }
        let game = GameResult::new(
            &self.run.resolved.plan,
            slot,
            self.state(),
            outcome,
            reason.map(Cow::Borrowed),
        );
        Ok(GameResult { incident, ..game })
    }

    /// Its latest game.
    pub(super) fn state(&self) -> &dyn AnyState {
        self.table.state()
    }

    pub(super) fn play_match(&mut self, slot: &Slot) -> Result<MatchEnd, TournamentError> {
        let Some(folder) = self.run.spec.log_folder() else {
            return self.play_with_log(slot, None);
        };
        let path = folder.join(format!("game-{}.log", slot.index));
        let (white, black) = self.run.resolved.names(slot);
        let title =
            format!("game {}: {}", slot.index, list([white].into_iter().chain(black), "against"));
        let log = fs::create_dir_all(&folder).and_then(|()| GameLog::create(&path, title));
        let log = log.map_err(TournamentError::cannot("write", &path))?;
        let end = self.play_with_log(slot, Some(&log))?;
        let result = format_args!("{} after {} plies", end.ending, self.state().plies());
        log.finish(result).map_err(TournamentError::cannot("write", &path))?;
        Ok(end)
    }

    fn play_with_log(
        &mut self,
        slot: &Slot,
        log: Option<&GameLog>,
    ) -> Result<MatchEnd, TournamentError> {
        let mut players = ArrayVec::<_, MOST_SEATS>::new();
        for place in slot.players() {
            players.push(self.take_player(place, log)?);
        }
        let mut seated: ArrayVec<_, MOST_SEATS> =
            players.iter_mut().map(|it| &mut **it as _).collect();
        let ended = self.run.play_slot(slot, &mut *self.table, &mut seated, self.cancel);
        drop(seated);
        for (place, player) in slot.players().zip(players) {
            self.players[place] = Some(player);
        }
        Ok(ended?)
    }

    fn take_player(
        &mut self,
        place: usize,
        log: Option<&GameLog>,
    ) -> Result<Box<dyn AnyPlayer>, InputError> {
        let mut player =
            self.players[place].take().map_or_else(|| self.run.players[place].build(), Ok)?;
        player.set_log(log.cloned());
        Ok(player)
    }
}

impl PreparedTournament {
    /// Lets `players` play the game at `slot`.
    pub(super) fn play_slot(
        &self,
        slot: &Slot,
        table: &mut dyn Table,
        players: &mut [&mut dyn AnyPlayer],
        cancel: &CancelToken,
    ) -> Result<MatchEnd, PlayerError> {
        let start = &*self.openings[slot.start];
        let usual_plies = start.history().default_max_plies();
        let setup = MatchSetup {
            start,
            chance_seed: slot.seed,
            limits: MatchLimits {
                max_plies: self.resolved.max_plies(slot).unwrap_or(usual_plies),
                opening_plies: self.resolved.plan.opening_plies(slot),
                adjudication: self.setups[slot.setup].adjudication,
            },
            opening_seed: slot.opening_seed,
            player_seeds: slot.player_seeds,
            cancel,
            notes: self.resolved.plan.notes,
        };
        table.play(&setup, players)
    }
}
