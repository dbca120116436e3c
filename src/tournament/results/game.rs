//! What is counted of one game.

use std::borrow::Cow;

use crate::game::{AnyState, Outcome, Progress, StateHash};
use crate::matches::Incident;
use crate::record::plan::{Plan, Slot};

/// A finished game, whether just played or read from a record.
#[derive(Debug)]
pub(crate) struct GameResult {
    pub(crate) slot: Slot,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    pub(crate) is_forfeit: bool,
    pub(crate) plies: u32,
    /// Tells its moves from other games' within one process. It is never stored.
    pub(crate) fingerprint: u64,
    /// The same for its random opening alone.
    pub(crate) opening_fingerprint: u64,
    pub(crate) hash: StateHash,
    pub(crate) progress: Option<Progress>,
    pub(crate) incident: Option<Box<Incident>>,
}

impl GameResult {
    /// The game at `slot`, which stopped in `state` with this result.
    pub(crate) fn new(
        plan: &Plan,
        slot: Slot,
        state: &dyn AnyState,
        outcome: Outcome,
        reason: Option<Cow<'static, str>>,
    ) -> Self {
        Self {
            opening_fingerprint: state.history().fingerprint(plan.opening_plies(&slot) as usize),
            slot,
            is_forfeit: state.forfeit_of(outcome, reason.as_deref()).is_some(),
            outcome,
            reason,
            plies: state.plies() as u32,
            fingerprint: state.history().fingerprint(state.plies()),
            hash: state.hash(),
            progress: state.progress(),
            incident: None,
        }
    }
}
