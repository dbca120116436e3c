//! One game of a plan, played on the caller's thread and kept in memory.

use super::error::TournamentError;
use super::prepared::PreparedTournament;
use super::worker::Worker;
use crate::game::{AnyState, Ending};
use crate::matches::MatchEnd;
use crate::support::cancel::CancelToken;

/// What [`TournamentSpec::play_match`](super::TournamentSpec::play_match) gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlayedMatch {
    /// The names of its players, by seat.
    pub players: Vec<String>,
    /// Its start, its moves and its final position.
    pub state: Box<dyn AnyState>,
    /// How it ended: by the rules, the ply limit, an adjudication or a forfeit.
    pub ending: Ending,
    /// For each seat, how many others have finished ahead of it. Only a game that is another program
    /// has them.
    pub ranks: Option<Vec<u8>>,
    /// What an outside bot did to forfeit it, with its last lines of standard error.
    pub forfeit_account: Option<String>,
    /// The text of a record of this game alone.
    pub record: String,
}

impl PreparedTournament {
    /// Plays the first game of this run's share.
    pub(super) fn play_first(&self) -> Result<PlayedMatch, TournamentError> {
        let slot = self.resolved.slot_at(0);
        let cancel = CancelToken::new();
        let mut worker = Worker::new(self, None, &cancel);
        let MatchEnd { ending, incidents, notes } = worker.play_match(&slot)?;
        let state = worker.state().clone_box();
        let reason = state.reason_for(ending);
        let line = self.resolved.line(&slot, ending.outcome(), reason.as_deref(), notes.as_deref());
        let mut record = self.resolved.header.line();
        line.write(&*state, state.hash(), &mut record);
        Ok(PlayedMatch {
            players: self.resolved.names(&slot).into_iter().map(String::from).collect(),
            ranks: state.placing().map(|placing| placing.ranks.to_vec()),
            state,
            ending,
            forfeit_account: incidents.into_iter().next().map(|incident| incident.account),
            record,
        })
    }
}
