//! How much search a position needs.

use super::evaluation::{Evaluator, UNREACHABLE};
use crate::game::Rules;
use crate::games::jeson_mor::board::Piece;
use crate::games::jeson_mor::rules::JesonMor;

/// Up to this size knights start two jumps from the centre, and no lead in the race is safe.
const SMALL_SIZE: usize = 9;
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
const SMALL_COVER_PLIES: u64 = 7;

/// How soon the side to move could lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Danger {
    /// The move that gains most at a glance will do.
    None,
    /// An enemy knight is in the race, on a board with room to deal with it.
    Low,
    /// One careless move may lose.
    High,
}

impl Danger {
    pub(super) fn of(game: &JesonMor) -> Self {
        let board = game.position();
        let side = game.to_move();
        let evaluator = Evaluator::of(game);
        let ours = fewest_jumps(evaluator, board.knights(side));
        let theirs = fewest_jumps(evaluator, board.knights(side.opponent()));
        let is_small = game.size() <= SMALL_SIZE;
        let fewest = board.pieces(side).len().min(board.pieces(side.opponent()).len());
        if fewest <= FEW_PIECES || board.knights(side).len() <= FEW_KNIGHTS {
            return Self::High;
        }
        if ours == 0 && holds_centre_safely(game, is_small) {
            return Self::None;
        }
        match theirs {
            0 => Self::High,
            1 if is_small => Self::High,
            2 if game.size() <= TINY_SIZE => Self::High,
            1 => Self::Low,
            2 if is_small || ours > 2 => Self::Low,
            _ => Self::None,
        }
    }

    /// The part of a player's nodes that it is worth.
    pub(super) const fn share_of(self, nodes: u32) -> u32 {
        match self {
            Self::None => 0,
            Self::Low => nodes / 5,
            Self::High => nodes,
        }
    }
}

/// How far the nearest of these knights is from the centre.
#[inline]
fn fewest_jumps(evaluator: Evaluator, knights: &[Piece]) -> usize {
    let jumps = knights.iter().map(|knight| evaluator.jumps_from(knight.square));
    jumps.min().unwrap_or(UNREACHABLE.into())
}

/// Whether the knight on the centre can leave before it can be captured, or has time to spare.
fn holds_centre_safely(game: &JesonMor, is_small: bool) -> bool {
    let cover_plies = if is_small { SMALL_COVER_PLIES } else { COVER_PLIES };
    let plies = game.protection_left();
    let leaves_first = plies.is_multiple_of(2);
    (leaves_first || plies > cover_plies)
        && game.jumps(game.to_move(), game.centre()).count() >= SAFE_EXITS
}
