//! A game in numbers, for agents that learn.

mod tiles;

pub(crate) use self::tiles::TileBoard;
use super::{Rules, Seat};

/// The size of what an agent sees and does. It stays the same through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spaces {
    /// The rows of an observation.
    pub height: usize,
    /// Its columns.
    pub width: usize,
    /// The bytes of each of its cells.
    pub planes: usize,
    /// The highest value of such a byte.
    pub highest: u8,
    /// How many action ids there are.
    pub actions: usize,
}

impl Spaces {
    /// Observations of `[height, width, planes]` bytes up to `highest`, and so many `actions`.
    pub const fn new([height, width, planes]: [usize; 3], highest: u8, actions: usize) -> Self {
        Self { height, width, planes, highest, actions }
    }

    /// The bytes of one observation.
    pub const fn bytes(&self) -> usize {
        self.height * self.width * self.planes
    }

    /// The planes of one cell of `observation`.
    #[inline]
    pub fn cell<'a>(&self, observation: &'a mut [u8], row: usize, column: usize) -> &'a mut [u8] {
        &mut observation[(row * self.width + column) * self.planes..][..self.planes]
    }
}

/// Numbers a game's moves, and writes its positions as planes of bytes. A game needs an encoding to
/// be played in [`Environments`](crate::environment::Environments).
pub trait Encoding<G: Rules>: Sync {
    /// The sizes of the observations and of the set of action ids, in every game from `start`.
    fn spaces(&self, start: &G) -> Spaces;

    /// The id of a legal move. No other legal move of this position has it.
    fn action_id(&self, game: &G, legal: G::Move) -> usize;

    /// Writes what `seat` sees into `observation`, which arrives filled with zeros. If the starts
    /// differ in size, `spaces` is as high and as wide as the largest of them.
    fn observe(&self, game: &G, seat: Seat, spaces: &Spaces, observation: &mut [u8]);

    /// What the position is worth to `seat`. The reward of a step is the change in this. By default
    /// it is 1 after a win, -1 after a loss and otherwise 0.
    fn worth(&self, game: &G, seat: Seat) -> f64 {
        let score = game.ending().and_then(|ending| ending.outcome().score_for(seat));
        score.map_or(0.0, |score| 2.0 * score - 1.0)
    }

    /// What is taken off the reward of every step.
    fn step_cost(&self) -> f64 {
        0.0
    }
}
