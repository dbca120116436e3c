//! What a tournament needs of a game to play it: a table at which one match follows another.

use std::path::PathBuf;

use super::{Adjudication, AnyPlayer, GameLog, Incident, PlayerError};
use crate::game::player::{Note, NoteKind};
use crate::game::{AnyStarts, AnyState, Ending};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A game in which players can be matched.
pub(crate) trait MatchGame: AnyStarts {
    /// A table for one thread. It shows `start` until it has played.
    fn table(&self, start: &dyn AnyState) -> Box<dyn Table>;

    /// The keys of the limits that `--set` can put on its matches.
    fn limit_keys(&self) -> Vec<&'static str> {
        MatchLimits::keys().collect()
    }

    /// Whether a game with so many `seats` can begin at `start` with random moves.
    fn takes_random_moves(
        &self,
        _start: &dyn AnyState,
        _settings: &Settings,
        _seats: usize,
    ) -> Result<bool, InputError> {
        Ok(true)
    }

    /// Finds out before a run whether the game itself can be relied on for such a match.
    fn rehearse(&self, _setup: &MatchSetup) -> Result<(), InputError> {
        Ok(())
    }

    /// The files that decide its rules, if it is another program.
    fn program_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }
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
    /// How many plies are taken of each game of a book.
    pub(crate) const BOOK_PLIES: &str = "book-plies";

    /// How long a referee may take for an answer.
    pub(crate) const REFEREE_TIMEOUT: &str = "referee-timeout";
    /// How long a program that plays whole games may take for one.
    pub(crate) const MATCH_TIMEOUT: &str = "match-timeout";

    /// Whether `key` only limits the matches of some game, and leaves its rules as they are.
    pub(crate) fn is_key(key: &str) -> bool {
        let of_some_games = [Self::BOOK_PLIES, Self::REFEREE_TIMEOUT, Self::MATCH_TIMEOUT];
        Self::keys().chain(of_some_games).any(|own| own == key)
    }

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
    /// By seat, as are the `names`.
    pub(crate) player_seeds: &'a [u64],
    pub(crate) names: &'a [&'a str],
    /// Those of `--set`. Only a game that is another program needs them beside its start.
    pub(crate) settings: &'a Settings,
    /// Where such a program's own lines go.
    pub(crate) log: Option<&'a GameLog>,
    pub(crate) cancel: &'a CancelToken,
    pub(crate) notes: Option<NoteKind>,
}

/// How a match ended.
pub(crate) struct MatchEnd {
    pub(crate) ending: Ending,
    /// What is known of each forfeit, the earliest first.
    pub(crate) incidents: Vec<Incident>,
    /// One for each move, if they were asked for.
    pub(crate) notes: Option<Vec<Note>>,
}
