//! Where the pieces stand, kept three ways: by square, by side, and as a mask for each line.

use std::{array, iter};

use super::square::{FRAME, MARGIN, Move, Square, bit};
use crate::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Archer,
    Knight,
}

impl Kind {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Archer => "archer",
            Self::Knight => "knight",
        }
    }
}

/// A piece as a file spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) side: Seat,
    pub(super) kind: Kind,
    pub(super) square: Square,
}

impl Placement {
    pub(super) fn letter(self) -> char {
        let letter = if self.kind == Kind::Knight { 'K' } else { 'A' };
        if self.side == Seat::WHITE { letter } else { letter.to_ascii_lowercase() }
    }
}

/// A piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Piece {
    pub(super) square: Square,
    /// Where it stood at the start, which names it for the whole game.
    pub(super) home: Square,
    pub(super) kind: Kind,
}

/// A piece that has been taken, and its place in its side's list.
#[derive(Clone, Copy, Debug)]
pub(super) struct CapturedPiece {
    pub(super) piece: Piece,
    slot: usize,
}

/// The pieces of one side.
#[derive(Clone, Debug)]
struct PieceList {
    /// Archers, then knights, each in the order of their homes.
    pieces: Vec<Piece>,
    archers: usize,
    /// For each row of the frame, a bit for each of these pieces and for each wall.
    rows: [u32; FRAME],
}

#[derive(Clone, Debug)]
pub(super) struct JesonMorBoard {
    piece_lists: [PieceList; 2],
    /// For each column of the frame, a bit for each piece of either side and for each wall.
    columns: [u32; FRAME],
    /// For each occupied square, the place of its piece in its side's list.
    slots: [u16; FRAME * FRAME],
    /// The bits of a line that lie on the board.
    floor: u32,
}

impl JesonMorBoard {
    pub(super) fn new(size: usize, placements: impl IntoIterator<Item = Placement>) -> Self {
        let floor = ((1 << size) - 1) << MARGIN;
        let walls = array::from_fn(|line| if floor >> line & 1 == 1 { !floor } else { !0 });
        let piece_list = || PieceList { pieces: Vec::new(), archers: 0, rows: walls };
        let mut board = Self {
            piece_lists: [piece_list(), piece_list()],
            columns: walls,
            slots: [0; FRAME * FRAME],
            floor,
        };
        let mut placements: Vec<Placement> = placements.into_iter().collect();
        placements.sort_by_key(|placement| (placement.kind, placement.square));
        for Placement { side, kind, square } in placements {
            let piece = Piece { square, home: square, kind };
            board.restore(side, CapturedPiece { piece, slot: board.pieces(side).len() });
        }
        board
    }

    #[inline]
    const fn piece_list(&self, side: Seat) -> &PieceList {
        &self.piece_lists[side.index() % 2]
    }

    #[inline]
    const fn piece_list_mut(&mut self, side: Seat) -> &mut PieceList {
        &mut self.piece_lists[side.index() % 2]
    }

    /// The pieces of `side`: its archers, then its knights.
    #[inline]
    pub(super) fn pieces(&self, side: Seat) -> &[Piece] {
        &self.piece_list(side).pieces
    }

    #[inline]
    pub(super) fn archers(&self, side: Seat) -> &[Piece] {
        &self.pieces(side)[..self.piece_list(side).archers]
    }

    #[inline]
    pub(super) fn knights(&self, side: Seat) -> &[Piece] {
        &self.pieces(side)[self.piece_list(side).archers..]
    }

    /// The piece at `slot` in the list of `side`. Its kind is told from the slot alone, so a
    /// branch on it need not wait for the list to be read.
    #[inline]
    pub(super) fn piece_at(&self, side: Seat, slot: usize) -> Option<Piece> {
        let kind = if slot < self.piece_list(side).archers { Kind::Archer } else { Kind::Knight };
        self.pieces(side).get(slot).map(|piece| Piece { kind, ..*piece })
    }

    #[inline]
    pub(super) fn first_archer(&self, side: Seat) -> Option<Square> {
        let first = self.piece_at(side, 0)?;
        if first.kind == Kind::Archer { Some(first.square) } else { None }
    }

    /// The pieces of `side` and the walls, in row `y` of the frame.
    #[inline]
    pub(super) const fn row_of(&self, side: Seat, y: usize) -> u32 {
        self.piece_list(side).rows[y % FRAME]
    }

    /// All pieces and walls in row `y` of the frame.
    #[inline]
    pub(super) const fn row(&self, y: usize) -> u32 {
        self.row_of(Seat::WHITE, y) | self.row_of(Seat::BLACK, y)
    }

    /// All pieces and walls in column `x` of the frame.
    #[inline]
    pub(super) const fn column(&self, x: usize) -> u32 {
        self.columns[x % FRAME]
    }

    /// The bits of a row or a column that lie on the board.
    #[inline]
    pub(super) const fn floor(&self) -> u32 {
        self.floor
    }

    /// Whether neither a piece nor a wall is on `square`.
    #[inline]
    pub(super) const fn is_empty(&self, square: Square) -> bool {
        self.column(square.x()) & bit(square.y()) == 0
    }

    /// Whether `side` has a piece on `square`, which is on the board.
    #[inline]
    pub(super) const fn holds(&self, side: Seat, square: Square) -> bool {
        self.row_of(side, square.y()) >> square.x() & 1 == 1
    }

    /// The piece of `side` on `square`, which may be off the board.
    #[inline]
    pub(super) fn piece(&self, side: Seat, square: Square) -> Option<Piece> {
        let slot = usize::from(self.slots[square.index()]);
        self.pieces(side).get(slot).copied().filter(|piece| piece.square == square)
    }

    #[inline]
    pub(super) fn has_knight(&self, side: Seat, square: Square) -> bool {
        self.piece(side, square).is_some_and(|piece| piece.kind == Kind::Knight)
    }

    #[inline]
    pub(super) fn placement(&self, square: Square) -> Option<Placement> {
        if self.is_empty(square) {
            return None;
        }
        let of = |side| Some(Placement { side, kind: self.piece(side, square)?.kind, square });
        of(Seat::WHITE).or_else(|| of(Seat::BLACK))
    }

    /// Gives `visit` every piece, rank by rank from `a1`.
    pub(super) fn for_each_placement(&self, mut visit: impl FnMut(Placement)) {
        for y in bits(self.floor) {
            for x in bits(self.row(y) & self.floor) {
                if let Some(placement) = self.placement(Square::in_frame(x, y)) {
                    visit(placement);
                }
            }
        }
    }

    /// Moves a piece of `side` to an empty square, and gives its kind.
    #[inline]
    pub(super) fn shift(&mut self, side: Seat, Move { from, to }: Move) -> Kind {
        self.flip(side, from);
        self.flip(side, to);
        let slot = self.slots[from.index()];
        self.slots[to.index()] = slot;
        let piece = &mut self.piece_list_mut(side).pieces[usize::from(slot)];
        piece.square = to;
        piece.kind
    }

    /// Takes the piece of `side` off `square`.
    pub(super) fn remove(&mut self, side: Seat, square: Square) -> CapturedPiece {
        let slot = usize::from(self.slots[square.index()]);
        let piece_list = self.piece_list_mut(side);
        let piece = piece_list.pieces.remove(slot);
        piece_list.archers -= usize::from(piece.kind == Kind::Archer);
        self.flip(side, square);
        self.renumber(side, slot);
        CapturedPiece { piece, slot }
    }

    /// Undoes [`remove`](Self::remove).
    pub(super) fn restore(&mut self, side: Seat, CapturedPiece { piece, slot }: CapturedPiece) {
        let piece_list = self.piece_list_mut(side);
        piece_list.pieces.insert(slot, piece);
        piece_list.archers += usize::from(piece.kind == Kind::Archer);
        self.flip(side, piece.square);
        self.renumber(side, slot);
    }

    #[inline]
    const fn flip(&mut self, side: Seat, square: Square) {
        self.piece_list_mut(side).rows[square.y()] ^= bit(square.x());
        self.columns[square.x()] ^= bit(square.y());
    }

    fn renumber(&mut self, side: Seat, first: usize) {
        for (slot, piece) in self.piece_lists[side.index()].pieces.iter().enumerate().skip(first) {
            self.slots[piece.square.index()] = slot as u16;
        }
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(lowest)
    })
}
