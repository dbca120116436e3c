//! What is known of a game that is another program, without running it.

use serde::{Deserialize, Serialize};

/// The prefix of a program that knows only the rules.
pub(crate) const RULES_PREFIX: &str = "rules:";
/// The prefix of a program that plays a whole game, and starts the bots itself.
pub(crate) const MATCH_PREFIX: &str = "match:";

/// A record's header keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OutsideFacts {
    /// As it was typed, with its prefix. One that is read from a file is never run.
    pub(crate) command: String,
    /// The least and the most.
    pub(crate) seats: [usize; 2],
    /// Whether its games depend on their seed.
    pub(crate) chance: bool,
    /// Whether it hides anything from a player.
    pub(crate) hidden: bool,
}

impl OutsideFacts {
    /// Whether the runner sees the moves.
    pub(crate) fn has_moves(&self) -> bool {
        self.command.starts_with(RULES_PREFIX)
    }

    /// Whether nothing tells one of its games from another but the result.
    pub(crate) fn shows_only_results(&self) -> bool {
        !self.has_moves() && !self.chance
    }
}

/// Whether `word` is the command of a game, and not the name of one.
pub(crate) fn is_outside_game(word: &str) -> bool {
    word.starts_with(RULES_PREFIX) || word.starts_with(MATCH_PREFIX)
}
