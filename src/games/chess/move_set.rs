//! Many moves in one bitboard: those of one piece, or one step of all the pawns.

use super::moves::ChessMove;
use super::piece::PieceType;
use super::square::{Bitboard, FILE_A, Square, Squares};

/// Moves in the order of their ends, and promotions to one square from queen to knight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveSet {
    ends: Bitboard,
    /// The piece's square, or for pawns the step back from a move's end to its start.
    origin: i8,
    /// No bits for a piece, and all for pawns. Any move then starts on `(end & follows_end) + origin`,
    /// which needs no branch on the kind of set.
    follows_end: u8,
    /// The logarithm of the number of moves to each end.
    promotion_bits: u8,
}

impl MoveSet {
    #[inline(always)]
    pub(super) const fn of_piece(start: Square, ends: Bitboard) -> Self {
        Self { ends, origin: start.index() as i8, follows_end: 0, promotion_bits: 0 }
    }

    /// The moves of the pawns that stand `step` before `ends`.
    #[inline(always)]
    pub(super) const fn of_pawns(step: i8, ends: Bitboard) -> Self {
        Self { ends, origin: -step, follows_end: u8::MAX, promotion_bits: 0 }
    }

    #[inline(always)]
    pub(super) const fn of_promotions(step: i8, ends: Bitboard) -> Self {
        Self { promotion_bits: 2, ..Self::of_pawns(step, ends) }
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.ends == 0
    }

    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.ends.count_ones() << self.promotion_bits
    }

    /// Where the move to `end` starts.
    #[inline(always)]
    const fn start_for(self, end: Square) -> Square {
        Square::from_index((end.index() as u8 & self.follows_end).wrapping_add_signed(self.origin))
    }

    /// Where its moves start.
    #[inline(always)]
    pub(super) fn starts(self) -> Bitboard {
        match self.follows_end {
            0 => Bitboard::from(!self.is_empty()) << self.origin,
            _ => self.ends.rotate_left(self.origin as u32),
        }
    }

    /// The move at `index`, which is below [`len`](Self::len).
    #[inline(always)]
    pub(super) fn get(self, index: u32) -> ChessMove {
        let end = nth_square(self.ends, index >> self.promotion_bits);
        let kind = PieceType::PROMOTIONS[index as usize % 4];
        let promotion = if self.promotion_bits == 0 { None } else { Some(kind) };
        ChessMove::new(self.start_for(end), end, promotion)
    }

    #[inline(always)]
    pub(super) fn append_to(self, moves: &mut Vec<ChessMove>) {
        for end in Squares(self.ends) {
            let start = self.start_for(end);
            if self.promotion_bits == 0 {
                moves.push(ChessMove::new(start, end, None));
            } else {
                moves.extend(
                    PieceType::PROMOTIONS.map(|kind| ChessMove::new(start, end, Some(kind))),
                );
            }
        }
    }
}

/// By a rank's squares: the file of each, in order.
static FILES_OF: [[u8; 8]; 256] = {
    let mut files = [[0; 8]; 256];
    let mut rank = 0;
    while rank < files.len() {
        let mut left = rank;
        let mut place = 0;
        while left != 0 {
            files[rank][place] = left.trailing_zeros() as u8;
            left &= left - 1;
            place += 1;
        }
        rank += 1;
    }
    files
};

/// The square at `index` among those of `set`. A loop here would mispredict on every random move.
#[inline(always)]
fn nth_square(set: Bitboard, index: u32) -> Square {
    const HIGH_BITS: u64 = FILE_A << 7;
    let pairs = set - (set >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    // Each byte counts the squares on its rank and all lower ones.
    let totals = ((nibbles + (nibbles >> 4)) & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(FILE_A);
    // A byte keeps its high bit if its total is at most `index`. The first without it has the square.
    let passed = ((u64::from(index) * FILE_A) | HIGH_BITS) - totals;
    let shift = (!passed & HIGH_BITS).trailing_zeros() & 56;
    let on_rank = index as usize - (totals << 8 >> shift & 0xFF) as usize;
    let file = FILES_OF[(set >> shift & 0xFF) as usize][on_rank % 8];
    Square::from_index(shift as u8 + file)
}
