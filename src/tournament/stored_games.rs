//! Turning a stored game back into what playing it gave. Each one is played again from its
//! moves, so a resumed or merged run rests on nothing that `verify` would refuse.

use super::batch::Texts;
use super::results::GameResult;
use crate::record::plan::ResolvedPlan;
use crate::record::{GameDecoder, RecordGame};
use crate::support::text::{InputError, Source};

/// Reads the lines of a record that must follow a plan.
pub(super) struct StoredGames<'a> {
    game: &'a dyn RecordGame,
    plan: &'a ResolvedPlan,
    decode: GameDecoder,
}

impl<'a> StoredGames<'a> {
    pub(super) fn new(game: &'a dyn RecordGame, plan: &'a ResolvedPlan) -> Self {
        Self { game, plan, decode: game.record_decoder(plan.header.clone()) }
    }

    /// The result of `source`, which must be the line of the game at `position` of the run. The
    /// game is added to the export in `texts`.
    pub(super) fn read(
        &self,
        position: u64,
        source: &Source,
        texts: &mut Texts,
    ) -> Result<GameResult, InputError> {
        let game = (self.decode)(source, 1).remove(0);
        let slot = game.heading.as_ref().map(|heading| self.plan.check_line(position, heading));
        let slot = slot.transpose().map_err(|misfit| source.error_on_first_line(misfit.cause()))?;
        game.fault.map_or(Ok(()), Err)?;
        let slot = slot.expect("a line without a fault has a heading");
        let state = game.state.expect("a game without a fault has a start");
        let notes = game.heading.and_then(|heading| heading.notes);
        let line = self.plan.line(&slot, game.outcome, game.reason.as_deref(), notes.as_deref());
        self.game.write_export(&*state, &line, &mut texts.export);
        Ok(GameResult::new(&self.plan.plan, slot, &*state, game.outcome, game.reason))
    }
}
