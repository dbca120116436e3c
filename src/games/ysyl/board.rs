//! The stacks on the board and the two piles.

use super::moves::Orientation;
use super::piece::StackPiece;
use super::road::holds_road;
use super::square::{AREA, Square, SquareSet, WHOLE_BOARD};
use crate::game::Seat;

/// The pieces of each colour.
pub(super) const PILE_SIZE: u8 = 21;

/// The colours on one square: a leading 1, then a bit for each piece from the bottom up, set
/// for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stack(u64);

impl Stack {
    const EMPTY: Self = Self(1);

    pub(super) const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) const fn height(self) -> u8 {
        self.0.ilog2() as u8
    }

    /// How many pieces at the top have the top one's colour.
    #[inline]
    pub(super) fn top_run(self) -> u8 {
        let run = self.0.trailing_ones().max(self.0.trailing_zeros());
        self.height().min(run as u8)
    }

    /// How many pieces its owner may move: a lone piece, or own ones above the bottom one.
    #[inline]
    pub(super) fn movable(self) -> u8 {
        self.top_run().min(self.height().max(2) - 1)
    }

    #[inline]
    const fn colour_at(self, depth: u8) -> Seat {
        Seat::new((self.0 >> depth & 1) as u8)
    }

    #[inline]
    const fn push(&mut self, colour: Seat, pieces: u8) {
        let colours = ((1 << pieces) - 1) * colour.index() as u64;
        self.0 = self.0 << pieces | colours;
    }

    #[inline]
    const fn pop(&mut self, pieces: u8) {
        self.0 >>= pieces;
    }
}

/// Where all 42 pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct YsylBoard {
    stacks: [Stack; AREA],
    /// For each colour, the squares on which it is on top.
    owned: [SquareSet; 2],
    standing: SquareSet,
    piles: [u8; 2],
}

impl YsylBoard {
    pub(super) const EMPTY: Self =
        Self { stacks: [Stack::EMPTY; AREA], owned: [0; 2], standing: 0, piles: [PILE_SIZE; 2] };

    #[inline]
    pub(super) const fn stack(&self, square: Square) -> Stack {
        self.stacks[square.index()]
    }

    /// The pieces on `square`, bottom first.
    pub(super) fn pieces(&self, square: Square) -> impl Iterator<Item = StackPiece> {
        let stack = self.stack(square);
        let top_stands = square.is_in(self.standing);
        (0..stack.height()).rev().map(move |depth| {
            let stands = top_stands && depth == 0;
            let orientation = if stands { Orientation::Standing } else { Orientation::Flat };
            StackPiece { colour: stack.colour_at(depth), orientation }
        })
    }

    #[inline]
    pub(super) const fn pile(&self, colour: Seat) -> u8 {
        self.piles[colour.index()]
    }

    #[inline]
    pub(super) const fn owned(&self, colour: Seat) -> SquareSet {
        self.owned[colour.index()]
    }

    #[inline]
    pub(super) const fn standing(&self) -> SquareSet {
        self.standing
    }

    #[inline]
    pub(super) const fn vacant(&self) -> SquareSet {
        WHOLE_BOARD & !(self.owned[0] | self.owned[1])
    }

    /// The squares whose top piece has this colour and orientation.
    #[inline]
    pub(super) const fn tops(&self, colour: Seat, orientation: Orientation) -> SquareSet {
        match orientation {
            Orientation::Flat => self.owned(colour) & !self.standing,
            Orientation::Standing => self.owned(colour) & self.standing,
        }
    }

    /// The squares that `colour` may drop pieces on, after the opening.
    #[inline]
    pub(super) const fn open(&self, colour: Seat) -> SquareSet {
        self.vacant() | self.tops(colour, Orientation::Flat)
    }

    #[inline]
    pub(super) const fn has_road(&self, colour: Seat) -> bool {
        holds_road(self.tops(colour, Orientation::Flat))
            || holds_road(self.tops(colour, Orientation::Standing))
    }

    /// Takes a piece from the pile of `colour` and puts it flat on `square`.
    #[inline]
    pub(super) fn place(&mut self, square: Square, colour: Seat) {
        self.piles[colour.index()] -= 1;
        self.put(square, colour, 1);
    }

    /// Puts flat pieces on a square whose top does not stand.
    #[inline]
    pub(super) fn put(&mut self, square: Square, colour: Seat, pieces: u8) {
        self.stacks[square.index()].push(colour, pieces);
        self.owned[colour.index()] |= square.bit();
        self.owned[colour.opponent().index()] &= !square.bit();
    }

    /// Takes the top pieces off a square.
    #[inline]
    pub(super) fn lift(&mut self, square: Square, pieces: u8) {
        let stack = &mut self.stacks[square.index()];
        stack.pop(pieces);
        self.standing &= !square.bit();
        self.owned = self.owned.map(|owned| owned & !square.bit());
        if *stack != Stack::EMPTY {
            self.owned[stack.colour_at(0).index()] |= square.bit();
        }
    }

    #[inline]
    pub(super) const fn stand_up(&mut self, square: Square) {
        self.standing |= square.bit();
    }
}
