//! One play of a game, without its type.

use std::any::Any;
use std::fmt::{self, Debug};

use super::AnyEnvironments;
use super::{AnyPlayer, GameFacts, MatchEnd, MatchSetup, PlayerError};
use crate::game::{
    Ending, Figures, Grid, LegendEntry, Narration, Outcome, Point, Progress, Seat, Start, StateHash,
};
use crate::player::Forfeit;
use crate::record_format::MatchLine;
use crate::replay::Schedule;
use crate::settings::Settings;
use crate::text::{InputError, NotationError};

/// One play of any game: its start, its moves so far and the position that they have led to. A
/// `Box<dyn AnyState>` can be cloned. The trait cannot be implemented outside this crate.
#[expect(private_bounds, reason = "the supertrait seals it, and holds what only the runner calls")]
pub trait AnyState: StateInternals + Send + Sync {
    /// The constants of its game.
    fn facts(&self) -> &'static GameFacts;

    /// The seats, in rising order.
    fn seats(&self) -> Vec<Seat>;

    /// The side to move; without turns, the first seat.
    fn to_move(&self) -> Seat;

    /// The moves that `seat` may choose from, always in the same order. There are none once the
    /// game is over, or while it is another seat's turn.
    fn legal_moves(&self, seat: Seat) -> Vec<String>;

    /// Shows `visit` each of the [`legal_moves`](Self::legal_moves), without a string for each.
    fn for_each_legal_move(&self, seat: Seat, visit: &mut dyn FnMut(&str));

    /// Plays the action that `text` spells.
    ///
    /// # Errors
    /// If the text is no action, or the action is not allowed. The state is then unchanged.
    fn play(&mut self, seat: Seat, text: &str) -> Result<(), MoveError>;

    /// How the rules have ended the game, or `None` while it goes on.
    fn ending(&self) -> Option<Ending>;

    /// The number of moves that have been played.
    fn plies(&self) -> usize;

    /// The text of the move at `ply`, counted from 0, if so many have been played.
    fn move_text(&self, ply: usize) -> Option<String>;

    /// The text of every move that has been played.
    fn moves(&self) -> Vec<String> {
        (0..self.plies()).filter_map(|ply| self.move_text(ply)).collect()
    }

    /// Takes back all moves but the first `plies`.
    fn rewind(&mut self, plies: usize);

    /// Replaces the seed of the game's own chance, and goes back to the start.
    fn reseed(&mut self, seed: u64);

    /// Text that [`AnyGame::parse`](super::AnyGame::parse) reads as its start.
    fn start_text(&self) -> String;

    /// The value of each of the game's settings at its start.
    fn settings(&self) -> Settings;

    /// The board's rows, top first, spelt as in the game's file.
    fn board(&self) -> Vec<String>;

    /// The board as a picture.
    fn grid(&self) -> Grid;

    /// The game's own figures, such as scores or lives.
    fn figures(&self) -> Figures;

    /// How far it has got, in a game for one.
    fn progress(&self) -> Option<Progress>;

    /// The hash of the position.
    fn hash(&self) -> StateHash;

    /// The number of legal sequences of `depth` plies from the position, in a game with turns.
    fn perft(&self, depth: u32) -> u64;

    /// The position in its own type: for chess, it downcasts to
    /// [`Chess`](crate::games::chess::Chess).
    fn as_any(&self) -> &dyn Any;

    /// A copy from which no draw of the game's chance can be foreseen: those to come follow from
    /// `seed` alone. In a game with chance, [`rewind`](Self::rewind) then leads to other positions.
    fn without_foresight(&self, seed: u64) -> Box<dyn AnyState>;

    /// All of it as text, which [`AnyGame::restore`](super::AnyGame::restore) reads in this release.
    fn snapshot(&self) -> String;

    /// A copy that can be played on by itself.
    fn clone_box(&self) -> Box<dyn AnyState>;
}

/// The part of [`AnyState`] that only this crate calls.
pub(crate) trait StateInternals {
    /// The start, as a `G`, and the moves, as a `Vec<G::Move>`.
    fn history_as_any(&self) -> (&dyn Any, &dyn Any);

    /// Games from `starts`, which are all of its own game.
    fn environments(
        &self,
        starts: &[Start<Box<dyn AnyState>>],
        count: usize,
    ) -> Result<Box<dyn AnyEnvironments>, InputError>;

    /// Refuses a game with turns whose seats are not White and Black.
    fn check_two_sides(&self) -> Result<(), InputError>;

    /// Becomes the start of `other`, a state of the same game, with this ply limit and
    /// its chance seeded so.
    fn restart_from(&mut self, other: &dyn AnyState, max_plies: u32, seed: u64);

    /// How many plies a tournament lets it run, unless it is told otherwise.
    fn default_max_plies(&self) -> u32;

    /// The moves that the rules list for the side to move, even if they have called a draw.
    fn listed_moves(&self) -> Vec<String>;

    fn has_listed_move(&self) -> bool;

    /// The one of the [`listed_moves`](Self::listed_moves) that `text` spells.
    fn listed_text(&self, text: &str) -> Option<String>;

    /// Plays an action of the side to move even if the rules have called a draw, as another
    /// runner may ask.
    #[cfg(feature = "cli")]
    fn play_on(&mut self, text: &str) -> Result<(), MoveError>;

    /// How the action that `text` spells would look, without playing it.
    #[cfg(feature = "cli")]
    fn describe(&self, seat: Seat, text: &str) -> Result<MoveDescription, MoveError>;

    /// The moves that the rules list for `seat`, as a person can make them.
    #[cfg(feature = "cli")]
    fn describe_legal_moves(&self, seat: Seat) -> Vec<LegalMove>;

    /// How the move at `ply` of `other` looks when `seat` plays it here, where it must be legal.
    fn describe_ply(&self, other: &dyn AnyState, ply: usize, seat: Seat) -> MoveDescription;

    /// Tells that same move, as made by `who`.
    fn narrate_ply(&self, other: &dyn AnyState, ply: usize, seat: Seat, who: &str) -> Narration;

    /// Tells how the action that `text` spells would turn out, accepted or refused, if the game can.
    #[cfg(feature = "cli")]
    fn narrate_action(&self, text: &str, seat: Seat, who: &str) -> Option<Narration>;

    fn legend(&self) -> Vec<LegendEntry>;

    /// As [`View::status_phrases`](crate::game::View::status_phrases).
    #[cfg(feature = "cli")]
    fn status_phrases(&self) -> Vec<String>;

    /// As [`View::active_cells`](crate::game::View::active_cells).
    fn active_cells(&self) -> Option<Vec<Point>>;

    /// As [`View::redraw`](crate::game::View::redraw).
    fn redraw(&self, grid: &mut Grid, stale: &[Point]);

    /// As [`View::position_text`](crate::game::View::position_text).
    fn position_text(&self) -> Option<String>;

    /// As [`View::move_initials`](crate::game::View::move_initials).
    #[cfg(feature = "cli")]
    fn move_initials(&self) -> String;

    /// As [`View::move_number`](crate::game::View::move_number).
    fn move_number(&self) -> Option<u32>;

    /// Lets `seat` play the move at `ply` of `other`, which must be legal here.
    fn repeat_ply(&mut self, other: &dyn AnyState, ply: usize, seat: Seat);

    /// Makes the position its start, so that a clone does not copy the moves that led to it.
    fn forget_history(&mut self);

    /// As [`Game::observe`](crate::game::Game::observe).
    #[cfg(feature = "cli")]
    fn observe(&mut self, earlier: &dyn AnyState, board: &[String], figures: &serde_json::Value);

    /// How it has ended, by the rules or by reaching `max_plies`.
    #[cfg(feature = "cli")]
    fn ending_within(&self, max_plies: Option<u32>) -> Option<Ending>;

    /// How it ends if the player to move gives no move, having forfeited or not.
    #[cfg(feature = "cli")]
    fn ending_without_move(&self, forfeit: Option<Forfeit>) -> Ending;

    /// The forfeit by which a match that stopped here got this result, if it was one. The
    /// reason's text alone cannot tell, since a game's own reason may be the same word.
    fn forfeit_of(&self, outcome: Outcome, reason: Option<&str>) -> Option<Forfeit>;

    /// Plays from the start to the end of a match. There is one player for each side.
    fn play_match(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError>;

    /// The replay of the action files `actions` from its position.
    #[cfg(feature = "cli")]
    fn replay(
        &self,
        actions: &[crate::text::Source],
        options: &crate::replay::ReplayOptions,
    ) -> Result<Box<dyn super::AnyReplay>, InputError>;

    /// The seat that made the move at `ply`, in a game without turns.
    fn mover(&self, ply: usize) -> Seat;

    /// Tells sequences of moves apart, by their first `plies`. It is never stored.
    fn fingerprint(&self, plies: usize) -> u64;

    /// Appends its line of a record.
    fn write_record_line(&self, line: &MatchLine, text: &mut String);

    /// Appends its line of a record as a race, in which each seat is one file of `schedule`.
    fn write_race_line(&self, index: u64, schedule: &Schedule, text: &mut String);

    /// Appends it in the game's own format, if there is one.
    fn write_export(&self, line: &MatchLine, text: &mut String);
}

/// A legal move as a person sees it.
#[derive(Clone, Debug)]
pub(crate) struct MoveDescription {
    /// Such as `Nf3`. It can be played as it is.
    pub(crate) label: String,
    /// The cells that it touches. Only a move of the seat to move has any.
    pub(crate) path: Vec<Point>,
}

/// A move that a person could play, and the ways to make it by pointing.
#[derive(Clone, Debug)]
#[cfg(feature = "cli")]
pub(crate) struct LegalMove {
    /// As in a [`MoveDescription`].
    pub(crate) label: String,
    pub(crate) gestures: Vec<crate::game::Gesture>,
}

/// Why [`AnyState::play`] did not play an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is no action of this game.
    #[error(transparent)]
    Unreadable(#[from] NotationError),
    /// The rules forbid the action, for this reason.
    #[error("{0}")]
    Illegal(String),
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}

impl Debug for dyn AnyState + '_ {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct(self.facts().title).field("board", &self.board()).finish_non_exhaustive()
    }
}
