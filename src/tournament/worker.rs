//! One thread's part in a run: it plays the games that it is handed, a batch at a time.

use std::fs;
use std::ops::Range;

use super::batch::{CsvCells, GameBatch, PerFile, StopReason, Texts};
use super::error::TournamentError;
use super::prepared::PreparedTournament;
use super::results::GameResult;
use crate::game::{AnyState, BySeat};
use crate::matches::{AnyPlayer, GameLog, MatchEnd, MatchLimits, MatchSetup, PlayerError, Table};
use crate::record::plan::Slot;
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::InputError;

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

    pub(super) fn play_one(
        &mut self,
        slot: Slot,
        texts: &mut Texts,
    ) -> Result<GameResult, TournamentError> {
        let MatchEnd { ending, incidents, notes } = self.play_match(&slot)?;
        let outcome = ending.outcome();
        let resolved = &self.run.resolved;
        let state = self.state();
        let game = GameResult::new(&resolved.plan, slot, state, outcome, state.reason_for(ending));
        if self.cells.is_some() {
            let line = resolved.line(&game.slot, outcome, game.reason.as_deref(), notes.as_deref());
            line.write(state, game.hash, &mut texts.record);
            self.run.game.write_export(state, &line, &mut texts.export);
        }
        Ok(GameResult { incidents, ..game })
    }

    /// Lets the player at `place` play its next games with `values` among its settings.
    pub(super) fn give_values(
        &mut self,
        place: usize,
        values: &Settings,
    ) -> Result<(), InputError> {
        let mut player = self.take_player(place, None)?;
        if !player.change_settings(values) {
            player = self.run.players[place].with_values(&*self.run.game, values)?.build()?;
        }
        self.players[place] = Some(player);
        Ok(())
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
        let title =
            format!("game {}: {}", slot.index, self.run.resolved.names(slot).join(" against "));
        let log = fs::create_dir_all(&folder).and_then(|()| GameLog::create(&path, title));
        let log = log.map_err(TournamentError::cannot("write", &path))?;
        let end = self.play_with_log(slot, Some(&log))?;
        let reason = self.state().reason_for(end.ending).map(|reason| format!(" ({reason})"));
        let ending = format!("{}{}", end.ending.outcome(), reason.unwrap_or_default());
        let result = format_args!("{ending} after {} plies", self.state().plies());
        log.finish(result).map_err(TournamentError::cannot("write", &path))?;
        Ok(end)
    }

    fn play_with_log(
        &mut self,
        slot: &Slot,
        log: Option<&GameLog>,
    ) -> Result<MatchEnd, TournamentError> {
        let mut players = BySeat::new();
        for &place in &slot.players {
            players.push(self.take_player(place, log)?);
        }
        let mut seated: BySeat<_> = players.iter_mut().map(|it| &mut **it as _).collect();
        let ended = self.run.play_slot(slot, &mut *self.table, &mut seated, log, self.cancel);
        drop(seated);
        for (&place, player) in slot.players.iter().zip(players) {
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
        log: Option<&GameLog>,
        cancel: &CancelToken,
    ) -> Result<MatchEnd, PlayerError> {
        let names = self.resolved.names(slot);
        table.play(&MatchSetup { log, ..self.match_setup(slot, &names, cancel) }, players)
    }

    /// The game at `slot`, between the players with these `names`.
    pub(super) fn match_setup<'a>(
        &'a self,
        slot: &'a Slot,
        names: &'a [&'a str],
        cancel: &'a CancelToken,
    ) -> MatchSetup<'a> {
        let start = &*self.openings[slot.start];
        let usual_plies = start.history().default_max_plies();
        let setup = &self.setups[slot.setup];
        MatchSetup {
            start,
            chance_seed: slot.seed,
            limits: MatchLimits {
                max_plies: self.resolved.max_plies(slot).unwrap_or(usual_plies),
                opening_plies: self.resolved.plan.opening_plies(slot),
                adjudication: setup.adjudication,
            },
            opening_seed: slot.opening_seed,
            player_seeds: &slot.player_seeds,
            names,
            settings: setup.setup.settings(),
            log: None,
            cancel,
            notes: self.resolved.plan.notes,
        }
    }
}
