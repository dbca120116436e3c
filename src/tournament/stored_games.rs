//! Turning a stored game back into what playing it gave. Each one is played again from its
//! moves, so a resumed or merged run rests on nothing that `verify` would refuse.

use super::batch::{CsvCells, GameBatch, StopReason};
use super::results::GameResult;
use crate::record::plan::ResolvedPlan;
use crate::record::{GameDecoder, RecordGame};
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Source};

/// Reads the lines of a record that must follow a plan.
pub(super) struct StoredGames<'a> {
    pub(super) game: &'a dyn RecordGame,
    pub(super) plan: &'a ResolvedPlan,
    pub(super) decode: GameDecoder,
    /// Present if the run has files.
    pub(super) cells: Option<CsvCells>,
    /// Whether the lines go into a new record.
    pub(super) copies_lines: bool,
    pub(super) cancel: CancelToken,
}

impl StoredGames<'_> {
    /// The games of some `lines`, each of which comes with its position in the run.
    pub(super) fn examine(&self, lines: Vec<(u64, Result<Source, InputError>)>) -> GameBatch {
        let mut batch = GameBatch::default();
        for (position, line) in lines {
            if let Err(error) = line.and_then(|line| self.add(position, &line, &mut batch)) {
                batch.halt = Some(StopReason::Failed(error.into()));
                return batch;
            }
        }
        if self.cancel.is_cancelled() {
            batch.halt = Some(StopReason::Interrupted);
        }
        batch
    }

    /// Adds `source`, which must be the line of the game at `position` of the run.
    fn add(&self, position: u64, source: &Source, batch: &mut GameBatch) -> Result<(), InputError> {
        let game = (self.decode)(source, 1).remove(0);
        let slot = game.heading.as_ref().map(|heading| self.plan.check_line(position, heading));
        let slot = slot.transpose().map_err(|misfit| source.error_on_first_line(misfit.cause()))?;
        if let Some(fault) = game.fault {
            return Err(fault);
        }
        let slot = slot.expect("a line without a fault has a heading");
        let state = game.state.expect("a game without a fault has a start");
        let notes = game.heading.and_then(|heading| heading.notes);
        let line = self.plan.line(&slot, game.outcome, game.reason.as_deref(), notes.as_deref());
        self.game.write_export(&*state, &line, &mut batch.texts.export);
        drop(line);
        if self.copies_lines {
            batch.texts.record.extend([source.text(), "\n"]);
        }
        let result = GameResult::new(&self.plan.plan, slot, &*state, game.outcome, game.reason);
        batch.push(result, self.cells.as_ref());
        Ok(())
    }
}
