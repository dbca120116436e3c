//! How much thought a position deserves.

use super::judge::{FAR, Judge};
use crate::game::Rules;
use crate::games::jeson_mor::rules::JesonMor;

/// Up to this size knights start two jumps from the centre, and no lead in the race is safe.
const CRAMPED_SIZE: usize = 9;
/// Up to this size the armies are in contact from the first move.
const TINY_SIZE: usize = 5;
/// So few that one move could leave them all without a move, which ends the game on points.
const FEW_PIECES: usize = 3;
/// So few that losing one may lose the means to win.
const FEW_KNIGHTS: usize = 2;
/// With this many ways off the centre, a knight cannot be shut in by one move.
const SAFE_EXITS: usize = 3;
/// The last plies of protection, in which a knight on the centre must see to its cover.
const COVER_PLIES: u64 = 3;
const CRAMPED_COVER_PLIES: u64 = 7;

/// How soon the side to move could lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Danger {
    /// The move that gains most at a glance will do.
    None,
    /// An enemy knight is in the race, on a board with room to deal with it.
    Slight,
    /// One careless move may lose.
    Grave,
}

impl Danger {
    pub fn of(game: &JesonMor) -> Self {
        let (board, judge, side) = (game.position(), Judge::of(game), game.to_move());
        let nearest = |side| {
            let jumps = board.knights(side).iter().map(|knight| judge.jumps_from(knight.square));
            jumps.min().unwrap_or(FAR.into())
        };
        let (ours, theirs) = (nearest(side), nearest(side.opponent()));
        let is_cramped = game.size() <= CRAMPED_SIZE;
        let fewest = board.pieces(side).len().min(board.pieces(side.opponent()).len());
        if fewest <= FEW_PIECES || board.knights(side).len() <= FEW_KNIGHTS {
            return Self::Grave;
        }
        if ours == 0 && holds_centre_at_ease(game, is_cramped) {
            return Self::None;
        }
        match theirs {
            0 => Self::Grave,
            1 if is_cramped => Self::Grave,
            2 if game.size() <= TINY_SIZE => Self::Grave,
            1 => Self::Slight,
            2 if is_cramped || ours > 2 => Self::Slight,
            _ => Self::None,
        }
    }

    /// The part of a player's nodes that it is worth.
    pub const fn share_of(self, nodes: u32) -> u32 {
        match self {
            Self::None => 0,
            Self::Slight => nodes / 5,
            Self::Grave => nodes,
        }
    }
}

/// Whether the knight on the centre can leave before it can be captured, or has time to spare.
fn holds_centre_at_ease(game: &JesonMor, is_cramped: bool) -> bool {
    let cover_plies = if is_cramped { CRAMPED_COVER_PLIES } else { COVER_PLIES };
    let plies = game.protection_left();
    (plies.is_multiple_of(2) || plies > cover_plies)
        && game.jumps(game.to_move(), game.centre()).count() >= SAFE_EXITS
}
