//! One play of a game whose type is chosen at run time.

mod encoded;
mod history;
mod outside;
mod rules;
mod snapshot;
mod typed;
mod view;

use std::any::Any;
use std::borrow::Cow;
use std::fmt::{self, Debug};

pub(crate) use self::encoded::{EncodedPlay, EncodedPlayer, EncodedPlayerKind};
pub(crate) use self::history::{AnyHistory, AnyMove};
pub(crate) use self::outside::OutsidePlay;
pub(crate) use self::rules::{AnyRules, find_listed};
pub(crate) use self::typed::{OtherSeats, TypedState, downcast};
pub(crate) use self::view::{AnyView, LegalMove, MoveDescription};
use super::player::Forfeit;
use super::{Ending, Figures, GameFacts, Grid, Outcome, Placing, Progress, Seat, StateHash};
use crate::support::settings::Settings;
use crate::support::text::NotationError;

/// One play of any game: its start, its moves so far and the position that they have led to. A
/// `Box<dyn AnyState>` can be cloned. The trait cannot be implemented outside this crate.
#[expect(private_bounds, reason = "the supertrait seals it, and holds what only the runner calls")]
pub trait AnyState: StateParts + Send + Sync {
    /// The constants of its game.
    fn facts(&self) -> &'static GameFacts;

    /// The seats, in rising order.
    fn seats(&self) -> Vec<Seat>;

    /// The side to move. In a game without turns, it is the first seat.
    fn to_move(&self) -> Seat;

    /// Calls `visit` with the text of each move that `seat` may choose, always in the same order.
    /// There are none once the game is over, or while it is another seat's turn.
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

    /// Takes back all moves but the first `plies`.
    fn rewind(&mut self, plies: usize);

    /// Replaces the seed of the game's own chance, and goes back to the start.
    fn reseed(&mut self, seed: u64);

    /// Text that [`parse`](super::AnyStarts::parse) reads as its start.
    fn start_text(&self) -> String;

    /// The value of each of the game's settings at its start.
    fn settings(&self) -> Settings;

    /// The board's rows, top first, spelt as in the game's file.
    fn board(&self) -> Vec<String>;

    /// The game's own figures, such as scores or lives.
    fn figures(&self) -> Figures;

    /// How far it has got, in a game for one.
    fn progress(&self) -> Option<Progress>;

    /// The hash of the position.
    fn hash(&self) -> StateHash;

    /// The position in its own type: for chess, it downcasts to
    /// [`Chess`](crate::games::chess::Chess).
    fn as_any(&self) -> &dyn Any;

    /// The whole play as text. [`restore`](super::AnyStarts::restore) reads it back, but only in the
    /// release that wrote it.
    fn snapshot(&self) -> String;

    /// A copy that can be played on by itself.
    fn clone_box(&self) -> Box<dyn AnyState>;
}

/// The parts of an [`AnyState`] that only the runner uses.
pub(crate) trait StateParts {
    /// What the rules say of the position.
    fn rules(&self) -> &dyn AnyRules;

    /// How the position and its moves look to people.
    fn view(&self) -> &dyn AnyView;

    /// How the position came about.
    fn history(&self) -> &dyn AnyHistory;

    fn history_mut(&mut self) -> &mut dyn AnyHistory;

    /// Present in a game that is another program.
    fn outside(&self) -> Option<&dyn OutsidePlay> {
        None
    }
}

impl dyn AnyState + '_ {
    /// The moves that `seat` may choose from, as [`for_each_legal_move`](AnyState::for_each_legal_move)
    /// gives them.
    pub fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let mut texts = Vec::new();
        self.for_each_legal_move(seat, &mut |text| texts.push(text.into()));
        texts
    }

    /// The text of every move that has been played.
    pub fn moves(&self) -> Vec<String> {
        (0..self.plies()).filter_map(|ply| self.move_text(ply)).collect()
    }

    /// Plays the next moves of `whole`, until `plies` have been played. This state must be `whole`
    /// as it stood earlier, such as a copy that was [rewound](AnyState::rewind).
    ///
    /// # Panics
    /// If `whole` is of another game, or has fewer plies.
    pub fn catch_up(&mut self, whole: &dyn AnyState, plies: usize) {
        let history = whole.history();
        for ply in self.plies()..plies {
            let seat = if self.facts().has_turns() { self.to_move() } else { history.mover(ply) };
            self.history_mut().push(seat, history.move_at(ply));
        }
    }

    /// The board as a picture.
    pub fn grid(&self) -> Grid {
        self.view().grid()
    }

    /// The number of legal sequences of `depth` plies from the position, in a game with turns.
    pub fn perft(&self, depth: u32) -> u64 {
        self.rules().perft(depth)
    }

    /// Refuses a `seat` that may not act now. The rules trust their caller with that.
    pub(crate) fn check_may_act(&self, seat: Seat) -> Result<(), MoveError> {
        let refuse = |why| Err(MoveError::Illegal(why));
        if let Some(ending) = self.ending() {
            return refuse(format!("the game is over: {ending}"));
        }
        if seat == self.to_move() {
            return Ok(());
        }
        if !self.seats().contains(&seat) {
            return refuse(format!("this game has no player {}", seat.index()));
        }
        if self.facts().has_turns() {
            return refuse(format!("it is not the turn of player {}", seat.index()));
        }
        Ok(())
    }

    /// How the action that `text` spells would look, without playing it.
    pub(crate) fn describe(&self, seat: Seat, text: &str) -> Result<MoveDescription, MoveError> {
        self.rules().check_spelling(text)?;
        self.check_may_act(seat)?;
        self.view().describe_action(seat, text)
    }

    /// How it has ended, by the rules or by reaching `max_plies`.
    pub(crate) fn ending_within(&self, max_plies: Option<u32>) -> Option<Ending> {
        let is_cut = max_plies.is_some_and(|limit| self.plies() >= limit as usize);
        match self.ending() {
            None if is_cut => Some(Ending::ply_limit(self.facts().at_ply_limit)),
            by_rules => by_rules,
        }
    }

    /// How a game that is another program has ended.
    pub(crate) fn placing(&self) -> Option<&Placing> {
        self.outside()?.placing()
    }

    /// Why it has come to this `ending`. A referee's reason may be any text, which no ending holds.
    pub(crate) fn reason_for(&self, ending: Ending) -> Option<Cow<'static, str>> {
        match self.placing() {
            Some(placing) => placing.reason.clone().map(Cow::Owned),
            None => ending.reason().map(Cow::Borrowed),
        }
    }

    /// The forfeit that ended a match here with this result, if one did. The reason's text alone
    /// cannot tell, since a game's own reason may be the same word.
    pub(crate) fn forfeit_of(&self, outcome: Outcome, reason: Option<&str>) -> Option<Forfeit> {
        let forfeit = Forfeit::ALL.into_iter().find(|forfeit| reason == Some(forfeit.reason()))?;
        let by_rules = self.ending().unwrap_or_else(|| self.rules().ending_without_move(None));
        if by_rules == Ending::new(outcome, forfeit.reason()) { None } else { Some(forfeit) }
    }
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
