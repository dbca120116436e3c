//! The chance in one turn, shared out so that no piece's draws depend on another's.

use crate::games::jeson_mor::board::Piece;
use crate::games::jeson_mor::square::FRAME;
use crate::support::rng::Rng;

/// The length of one piece's stretch of the stream. It is odd, and more than a piece ever draws.
const DRAWS_PER_PIECE: u64 = 127;
/// One stretch for each square of the frame, and one to keep the product odd.
const DRAWS_PER_PLY: u64 = DRAWS_PER_PIECE * (FRAME * FRAME + 1) as u64;

/// One ply's stretch of a player's stream. Finding a place in it takes no mixing, so a draw
/// costs a third of what it would through keyed streams.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draws {
    seed: u64,
    first: u64,
}

impl Draws {
    #[inline]
    pub(super) const fn new(seed: u64, ply: usize) -> Self {
        Self { seed, first: DRAWS_PER_PLY.wrapping_mul(ply as u64) }
    }

    /// The strategy's draws. They take the stretches of the wall, where no piece is at home.
    #[inline]
    pub(super) const fn strategy(self) -> Rng {
        Rng::new(self.seed).skipping(self.first)
    }

    #[inline]
    pub(super) const fn piece(self, piece: Piece) -> Rng {
        self.strategy().skipping(DRAWS_PER_PIECE * piece.home.index() as u64)
    }
}
