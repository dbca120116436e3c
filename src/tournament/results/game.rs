//! What is counted of one game.

use std::borrow::Cow;

use crate::game::{AnyState, Outcome, Placing, Progress, Ranks, SeatForfeit, StateHash};
use crate::matches::Incident;
use crate::record::plan::{Plan, Slot};

/// A finished game, whether just played or read from a record.
#[derive(Debug)]
pub(crate) struct GameResult {
    pub(crate) slot: Slot,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    pub(crate) ranks: Ranks,
    pub(crate) forfeits: Vec<SeatForfeit>,
    pub(crate) plies: u32,
    /// Tells its moves from other games' within one process. It is never stored.
    pub(crate) fingerprint: u64,
    /// The same for its random opening alone.
    pub(crate) opening_fingerprint: u64,
    pub(crate) hash: StateHash,
    pub(crate) progress: Option<Progress>,
    /// What is known of each of the forfeits, if it has just been played.
    pub(crate) incidents: Vec<Incident>,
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
        let (ranks, forfeits) = match state.placing() {
            Some(placing) => (placing.ranks.clone(), placing.forfeits.clone()),
            None => (outcome.ranks(), forfeits_of_loser(state, outcome, reason.as_deref())),
        };
        // A game whose moves are not known is never the same as another.
        let fingerprint = if state.facts().starts_its_bots() {
            slot.index
        } else {
            state.history().fingerprint(state.plies())
        };
        Self {
            opening_fingerprint: state.history().fingerprint(plan.opening_plies(&slot) as usize),
            slot,
            outcome,
            reason,
            ranks,
            forfeits,
            plies: state.plies() as u32,
            fingerprint,
            hash: state.hash(),
            progress: state.progress(),
            incidents: Vec::new(),
        }
    }

    pub(super) fn placing(&self) -> Placing {
        Placing {
            ranks: self.ranks.clone(),
            forfeits: self.forfeits.clone(),
            reason: self.reason.as_deref().map(Into::into),
            is_unfinished: self.outcome == Outcome::Unfinished,
        }
    }

    pub(crate) fn has_forfeited(&self, seat: usize) -> bool {
        self.forfeits.iter().any(|forfeit| forfeit.seat == seat)
    }
}

/// In a game for one or two, a forfeit ends the game.
fn forfeits_of_loser(
    state: &dyn AnyState,
    outcome: Outcome,
    reason: Option<&str>,
) -> Vec<SeatForfeit> {
    let Some(forfeit) = state.forfeit_of(outcome, reason) else { return Vec::new() };
    let seat = usize::from(outcome == Outcome::White);
    vec![SeatForfeit { seat, ply: state.plies() as u32, reason: forfeit.reason().into() }]
}
