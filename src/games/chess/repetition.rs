//! The positions that could still be repeated.

use super::piece::TeamColor;
use super::position::Position;
use super::square::Bitboard;

const FILTER_WORDS: usize = 16;

/// The positions before the present one, back to the last capture or pawn move.
#[derive(Debug, Default)]
pub(super) struct RepetitionHistory {
    positions: Vec<Position>,
    /// A bit for each of them, by hash. Most positions are new, and it says so without a search.
    filter: [u64; FILTER_WORDS],
}

impl RepetitionHistory {
    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position) {
        let (word, bit) = filter_place(position);
        self.filter[word] |= bit;
        self.positions.push(*position);
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.filter = [0; FILTER_WORDS];
    }

    /// How often `position` has stood before.
    #[inline(always)]
    pub(super) fn count(&self, position: &Position) -> usize {
        let (word, bit) = filter_place(position);
        if self.filter[word] & bit == 0 {
            return 0;
        }
        self.positions.iter().filter(|&earlier| earlier == position).count()
    }

    /// Leaves out the positions that cannot come back after `present` if every move to come
    /// ends on one of `ends`: those with a piece that would have to return to another square.
    pub(super) fn repeatable_from(
        &self,
        present: &Position,
        ends: Bitboard,
    ) -> impl Iterator<Item = &Position> {
        self.positions.iter().filter(move |earlier| {
            let left = earlier.board.occupied() & earlier.board.differences(&present.board);
            left & !ends == 0 && earlier.rights == present.rights
        })
    }
}

/// The word of the filter that stands for `position`, and its bit in that word.
#[inline(always)]
fn filter_place(position: &Position) -> (usize, u64) {
    let key = position.board.occupied().wrapping_add(position.board.side(TeamColor::Black) >> 1);
    let hash = (key ^ key >> 32 ^ position.turn as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54;
    (hash as usize / 64, 1 << (hash % 64))
}

impl Clone for RepetitionHistory {
    fn clone(&self) -> Self {
        Self { positions: self.positions.clone(), filter: self.filter }
    }

    fn clone_from(&mut self, source: &Self) {
        self.positions.clone_from(&source.positions);
        self.filter = source.filter;
    }
}
