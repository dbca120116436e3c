//! What all episodes of some environments are played under.

use super::starts::Starts;
use crate::game::{EncodedPlayer, EncodedPlayerKind, Seat};
use crate::support::cancel::CancelToken;

pub(super) struct Terms {
    pub(super) starts: Starts,
    pub(super) max_steps: u64,
    /// Whether a step after the end of an episode begins the next one.
    pub(super) restarts: bool,
    pub(super) opponent: Option<Opponent>,
    /// Ends the opponent's searches.
    pub(super) cancel: CancelToken,
}

pub(super) struct Opponent {
    pub(super) kind: Box<dyn EncodedPlayerKind>,
    /// Without one, each episode draws it.
    pub(super) agent_seat: Option<Seat>,
}

/// What one thread needs to advance episodes: the terms, and an opponent of its own.
pub(super) struct Driver<'a> {
    pub(super) terms: &'a Terms,
    pub(super) opponent: Option<Box<dyn EncodedPlayer>>,
}

impl Terms {
    pub(super) fn new(starts: Starts) -> Self {
        let cancel = CancelToken::new();
        Self { starts, max_steps: u64::MAX, restarts: false, opponent: None, cancel }
    }

    pub(super) fn driver(&self) -> Driver<'_> {
        let opponent = self.opponent.as_ref().map(|opponent| opponent.kind.build());
        Driver { terms: self, opponent }
    }
}
