//! What a tournament needs of a game to play it: a table at which one match follows another.

use super::{Adjudication, AnyPlayer, Incident, PlayerError};
use crate::game::player::{Note, NoteKind};
use crate::game::{AnyStarts, AnyState, Ending};
use crate::support::cancel::CancelToken;

/// No match has more players.
pub(crate) const MOST_SEATS: usize = 8;

/// A game in which players can be matched.
pub(crate) trait MatchGame: AnyStarts {
    /// A table for one thread. It shows `start` until it has played.
    fn table(&self, start: &dyn AnyState) -> Box<dyn Table>;
}

/// Plays one match after another, and keeps what it needs for that between them.
pub(crate) trait Table: Send {
    /// Plays a match to its end. There is one player for each side.
    fn play(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError>;

    /// The latest match.
    fn state(&self) -> &dyn AnyState;
}

/// How the games of one setup begin, and how they may be cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchLimits {
    /// The opening's plies count towards it.
    pub(crate) max_plies: u32,
    /// How many random moves come before the players' own.
    pub(crate) opening_plies: u32,
    pub(crate) adjudication: Adjudication,
}

impl MatchLimits {
    pub(crate) const MAX_PLIES: &str = "max-plies";
    pub(crate) const OPENING_PLIES: &str = "opening-plies";

    /// The keys by which `--set` names them.
    pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
        [Self::MAX_PLIES, Self::OPENING_PLIES].into_iter().chain(Adjudication::KEYS.iter().copied())
    }
}

/// Everything that a match depends on, but for its players.
pub(crate) struct MatchSetup<'a> {
    pub(crate) start: &'a dyn AnyState,
    /// The seed of the game's own chance.
    pub(crate) chance_seed: u64,
    pub(crate) limits: MatchLimits,
    /// The same for both games of a pair.
    pub(crate) opening_seed: u64,
    /// White's and Black's.
    pub(crate) player_seeds: [u64; 2],
    pub(crate) cancel: &'a CancelToken,
    pub(crate) notes: Option<NoteKind>,
}

/// How a match ended.
pub(crate) struct MatchEnd {
    pub(crate) ending: Ending,
    /// What an outside bot did to forfeit it.
    pub(crate) incident: Option<Box<Incident>>,
    /// One for each move, if they were asked for.
    pub(crate) notes: Option<Vec<Note>>,
}
