//! What the rules say of a position, without its type.

use super::encoded::{self, EncodedPlay};
use crate::game::player::Forfeit;
use crate::game::{Ending, Game, Rules, Seat, check_two_sides};
use crate::support::text::{InputError, NotationError};

/// Room for the legal moves of most positions.
const USUAL_MOVES: usize = 128;

/// A position's *listed* moves are those that the rules list for the side to move. There are some
/// even after the rules have called a draw, since another runner may want to play on.
pub(crate) trait AnyRules {
    fn listed_moves(&self) -> Vec<String>;

    fn has_listed_move(&self) -> bool;

    /// The listed move that `text` spells, in the game's own spelling.
    fn listed_text(&self, text: &str) -> Option<String>;

    /// Refuses text that is no action of the game.
    fn check_spelling(&self, text: &str) -> Result<(), NotationError>;

    /// Refuses a game with turns whose seats are not White and Black.
    fn check_two_sides(&self) -> Result<(), InputError>;

    /// How it ends if the player to move gives no move, having forfeited or not.
    fn ending_without_move(&self, forfeit: Option<Forfeit>) -> Ending;

    fn perft(&self, depth: u32) -> u64;

    /// A play from this position by action ids, if the game has an encoding.
    fn encoded(&self) -> Option<Box<dyn EncodedPlay>>;
}

impl<G: Game> AnyRules for G {
    fn listed_moves(&self) -> Vec<String> {
        listed(self, self.to_move()).into_iter().map(G::action_text).collect()
    }

    fn has_listed_move(&self) -> bool {
        !listed(self, self.to_move()).is_empty()
    }

    fn listed_text(&self, text: &str) -> Option<String> {
        find_listed(self, text).map(G::action_text)
    }

    fn check_spelling(&self, text: &str) -> Result<(), NotationError> {
        self.parse_action(text.trim()).map(drop)
    }

    fn check_two_sides(&self) -> Result<(), InputError> {
        check_two_sides(self)
    }

    fn ending_without_move(&self, forfeit: Option<Forfeit>) -> Ending {
        match forfeit {
            Some(forfeit) => forfeit.ending(self),
            None => Rules::ending_without_move(self),
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        Rules::perft(self, depth)
    }

    fn encoded(&self) -> Option<Box<dyn EncodedPlay>> {
        encoded::of(self)
    }
}

/// The moves that the rules list for `seat`.
pub(super) fn listed<G: Game>(game: &G, seat: Seat) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(USUAL_MOVES);
    game.legal_moves(seat, &mut moves);
    moves
}

/// The listed move of the side to move that `text` spells.
pub(crate) fn find_listed<G: Game>(game: &G, text: &str) -> Option<G::Move> {
    let action = game.parse_action(text.trim()).ok()?;
    listed(game, game.to_move()).into_iter().find(|&listed| listed.into() == action)
}
