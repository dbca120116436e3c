//! Which of the proposals a player takes.

use super::draws::Draws;
use super::planner::Planner;
use crate::game::Rules;
use crate::games::jeson_mor::board::Piece;
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::Move;
use crate::support::rng::Rng;

/// How many pieces the random strategy draws before it hears them all instead.
const PIECE_DRAWS: usize = 4;

/// How a player picks one of its pieces' proposals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any proposal, each as likely.
    Random,
    /// The proposal that does most to win, searched for where there is danger.
    Smart,
}

impl Strategy {
    pub(super) const NAMES: [(&'static str, Self); 2] =
        [("random", Self::Random), ("smart", Self::Smart)];

    /// One of the proposals, if there is any. It asks for no more of them than it needs.
    pub(super) fn pick(
        self,
        game: &JesonMor,
        draws: Draws,
        planner: &mut Planner,
        mut proposal: impl FnMut(Piece, &mut Planner) -> Option<Move>,
    ) -> Option<Move> {
        let mut rng = draws.strategy();
        if self == Self::Random {
            for _ in 0..PIECE_DRAWS {
                if let Some(picked) = proposal(draw_piece(game, &mut rng)?, planner) {
                    return Some(picked);
                }
            }
        }
        let pieces = game.position().pieces(game.to_move());
        let mut proposals = Vec::with_capacity(pieces.len());
        for &piece in pieces {
            if let Some(proposed) = proposal(piece, planner) {
                proposals.push(proposed);
            }
        }
        match self {
            Self::Random => rng.pick(&proposals).copied(),
            Self::Smart => planner.pick(game, &proposals, rng),
        }
    }
}

/// Any piece of the side to move, each as likely.
#[inline]
pub(super) fn draw_piece(game: &JesonMor, rng: &mut Rng) -> Option<Piece> {
    let board = game.position();
    let side = game.to_move();
    board.piece_at(side, rng.below(board.pieces(side).len()))
}
