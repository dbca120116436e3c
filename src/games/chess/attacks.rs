//! The squares that each piece attacks.
//!
//! A slider's line is gathered into six bits by one multiplication and looked up ("kindergarten"
//! bitboards). Those tables take 8 KiB, so they stay in the first-level cache, and the compiler
//! builds them.

use super::square::{Bitboard, FILE_A, FILE_H, RANK_1, Square};

/// A step in files and ranks.
type Offset = (i8, i8);

const KING_STEPS: [Offset; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const KNIGHT_STEPS: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const DIAGONAL_C2_H7: Bitboard = 0x0080_4020_1008_0400;

/// A table whose entry at `$index` is `$entry`; `array::from_fn` is not `const`.
macro_rules! table {
    ($length:literal, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

static KING: [Bitboard; 64] = table!(64, 0, |square| leaps(square, KING_STEPS));
static KNIGHT: [Bitboard; 64] = table!(64, 0, |square| leaps(square, KNIGHT_STEPS));
static RISING: [Bitboard; 64] = table!(64, 0, |square| line(square, (1, 1), 0));
static FALLING: [Bitboard; 64] = table!(64, 0, |square| line(square, (1, -1), 0));
static STRAIGHTS: [Bitboard; 64] =
    table!(64, 0, |square| line(square, (1, 0), 0) | line(square, (0, 1), 0));
static BETWEEN: [[Bitboard; 64]; 64] = table!(64, [0; 64], |square| paths_from(square));

/// By a slider's file and the six inner files that are blocked: the whole files that it reaches.
static ACROSS_FILES: [[Bitboard; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |blocked| line(file, (1, 0), (blocked as Bitboard) << 1) * FILE_A)
});

/// By a slider's rank and the six inner ranks that are blocked, rank 2 in the highest bit: what
/// it reaches on the a-file.
static ALONG_FILE: [[Bitboard; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |blocked| line(rank * 8, (0, 1), spread_up_file(blocked)))
});

#[inline(always)]
pub(super) fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

#[inline(always)]
pub(super) fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

#[inline(always)]
pub(super) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let files = &ACROSS_FILES[square.file() as usize];
    let along = |line: Bitboard| {
        let blocked = (occupied & line).wrapping_mul(FILE_A << 1) >> 58;
        files[blocked as usize] & line
    };
    along(RISING[square.index()]) | along(FALLING[square.index()])
}

#[inline(always)]
pub(super) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let file = square.file() as usize;
    let rank = square.rank() as usize;
    let blocked_on_rank = occupied >> (rank * 8 + 1) & 63;
    let blocked_on_file = (occupied >> file & FILE_A).wrapping_mul(DIAGONAL_C2_H7) >> 58;
    let along_rank = ACROSS_FILES[file][blocked_on_rank as usize] & RANK_1 << (rank * 8);
    let along_file = ALONG_FILE[rank][blocked_on_file as usize] << file;
    along_rank | along_file
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(super) fn diagonals(square: Square) -> Bitboard {
    RISING[square.index()] | FALLING[square.index()]
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub(super) fn straights(square: Square) -> Bitboard {
    STRAIGHTS[square.index()]
}

/// The squares strictly between two that share a line.
#[inline(always)]
pub(super) fn between(one: Square, other: Square) -> Bitboard {
    BETWEEN[one.index()][other.index()]
}

/// What all of `knights` attack. A loop over them would mispredict its end.
#[inline(always)]
pub(super) fn of_knights(knights: Bitboard) -> Bitboard {
    let west = (knights & !FILE_A) >> 1;
    let east = (knights & !FILE_H) << 1;
    let one_file_away = west | east;
    let two_files_away = (west & !FILE_A) >> 1 | (east & !FILE_H) << 1;
    one_file_away << 16 | one_file_away >> 16 | two_files_away << 8 | two_files_away >> 8
}

const fn stepped(square: usize, (files, ranks): Offset) -> Option<usize> {
    let file = (square % 8) as i8 + files;
    let rank = (square / 8) as i8 + ranks;
    match (file, rank) {
        (0..8, 0..8) => Some((rank * 8 + file) as usize),
        _ => None,
    }
}

const fn leaps(square: usize, steps: [Offset; 8]) -> Bitboard {
    let mut reached = 0;
    let mut index = 0;
    while index < steps.len() {
        reached |= ray(square, steps[index], Bitboard::MAX);
        index += 1;
    }
    reached
}

/// The squares in one direction, up to and with the first that is occupied.
const fn ray(mut square: usize, step: Offset, occupied: Bitboard) -> Bitboard {
    let mut reached = 0;
    while reached & occupied == 0 {
        let Some(next) = stepped(square, step) else { break };
        reached |= 1 << next;
        square = next;
    }
    reached
}

const fn line(square: usize, (files, ranks): Offset, occupied: Bitboard) -> Bitboard {
    ray(square, (files, ranks), occupied) | ray(square, (-files, -ranks), occupied)
}

const fn paths_from(start: usize) -> [Bitboard; 64] {
    let mut paths = [0; 64];
    let mut direction = 0;
    while direction < KING_STEPS.len() {
        let mut square = start;
        let mut passed = 0;
        while let Some(next) = stepped(square, KING_STEPS[direction]) {
            paths[next] = passed;
            passed |= 1 << next;
            square = next;
        }
        direction += 1;
    }
    paths
}

const fn spread_up_file(blocked: usize) -> Bitboard {
    let mut occupied = 0;
    let mut rank = 1;
    while rank < 7 {
        occupied |= (blocked as Bitboard >> (6 - rank) & 1) << (rank * 8);
        rank += 1;
    }
    occupied
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::games::chess::square::Squares;

    #[test]
    fn the_tables_agree_with_walking_each_ray() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let occupied = rng.next_u64() & rng.next_u64();
            for square in Squares(Bitboard::MAX) {
                let walk = |step| line(square.index(), step, occupied);
                assert_eq!(bishop(square, occupied), walk((1, 1)) | walk((1, -1)));
                assert_eq!(rook(square, occupied), walk((1, 0)) | walk((0, 1)));
            }
        }
    }
}
