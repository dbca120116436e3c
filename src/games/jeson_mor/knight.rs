//! Where a knight can jump.
//!
//! A set of jumps is a pattern of ten bits: five for the files around the knight in the two ranks
//! above it, and five for the two below. So a few shifts of the board's masks give all of them.

use std::array;

use super::board::JesonMorBoard;
use super::setup::BoardSetup;
use super::square::{FRAME, MARGIN, Square, step};
use crate::game::Seat;

/// The jumps as (files, ranks), in the order in which the course's players break ties.
pub(super) const JUMPS: [(i16, i16); 8] =
    [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

const PATTERNS: usize = 1 << 10;
const ONE_FILE_ASIDE: u64 = 0b01010 * (1 + (1 << FRAME));
const TWO_FILES_ASIDE: u64 = 0b10001 * (1 + (1 << FRAME));

/// A jump's bit in a pattern.
const fn bit((files, ranks): (i16, i16)) -> u16 {
    1 << (files + 2 + if ranks < 0 { 5 } else { 0 })
}

/// The step to the square that blocks a jump.
pub(super) const fn leg((files, ranks): (i16, i16)) -> i16 {
    step(files / 2, ranks / 2)
}

/// The jumps that a pattern leaves open.
#[derive(Clone, Copy)]
pub(super) struct Jumps {
    steps: [i8; 8],
    count: u8,
}

static OPEN: [Jumps; PATTERNS] = {
    let mut table = [Jumps { steps: [0; 8], count: 0 }; PATTERNS];
    let mut entry = 0;
    while entry < PATTERNS * JUMPS.len() {
        let barred = entry / JUMPS.len();
        let (files, ranks) = JUMPS[entry % JUMPS.len()];
        if barred as u16 & bit((files, ranks)) == 0 {
            let open = &mut table[barred];
            open.steps[open.count as usize] = step(files, ranks) as i8;
            open.count += 1;
        }
        entry += 1;
    }
    table
};

/// The jumps that neighbours block, indexed by the bits for west, south, east and north.
static BLOCKED: [u16; 16] = {
    let mut table = [0; 16];
    let mut neighbours = 0;
    while neighbours < table.len() {
        table[neighbours] = blocked_by(neighbours);
        neighbours += 1;
    }
    table
};

const fn blocked_by(neighbours: usize) -> u16 {
    let sides = [step(-1, 0), step(0, -1), step(1, 0), step(0, 1)];
    let mut blocked = 0;
    let mut pairing = 0;
    while pairing < sides.len() * JUMPS.len() {
        let side = pairing % sides.len();
        let jump = JUMPS[pairing / sides.len()];
        if neighbours >> side & 1 == 1 && leg(jump) == sides[side] {
            blocked |= bit(jump);
        }
        pairing += 1;
    }
    blocked
}

impl Jumps {
    /// The jumps of a knight of `side`, without those in the pattern `barred`.
    #[inline(always)]
    pub(super) fn of(
        board: &JesonMorBoard,
        side: Seat,
        from: Square,
        may_capture: bool,
        barred: u16,
    ) -> &'static Self {
        let (x, y) = (from.x(), from.y());
        let mut taken = landings(from, |y| board.row_of(side, y));
        if !may_capture {
            taken |= landings(from, |y| board.row_of(side.opponent(), y));
        }
        let beside = |line: u32, place: usize| line >> (place - 1) & 0b101;
        let neighbours = beside(board.row(y), x) | beside(board.column(x), y) << 1;
        &OPEN[usize::from(taken | BLOCKED[neighbours as usize] | barred) % PATTERNS]
    }

    #[inline]
    pub(super) const fn count(&self) -> usize {
        self.count as usize
    }

    /// Where jump `number` lands, counting from 0.
    #[inline]
    pub(super) const fn target(&self, from: Square, number: usize) -> Square {
        from.offset(self.steps[number % JUMPS.len()] as i16)
    }

    #[inline]
    pub(super) fn targets(&self, from: Square) -> impl Iterator<Item = Square> {
        (0..self.count()).map(move |number| self.target(from, number))
    }
}

/// The pattern of the jumps that land on a set bit of `row`.
#[inline(always)]
fn landings(from: Square, row: impl Fn(usize) -> u32) -> u16 {
    let y = from.y();
    let shift = from.x() - 2;
    // The rank above goes in the low half of a word and the rank below in the high half.
    let pair = |ranks| (u64::from(row(y + ranks)) | u64::from(row(y - ranks)) << FRAME) >> shift;
    let halves = pair(1) & TWO_FILES_ASIDE | pair(2) & ONE_FILE_ASIDE;
    (halves | halves >> (FRAME - 5)) as u16
}

/// For each row of the frame, the pattern of the jumps that enter the critical region from it.
pub(super) fn region_entries(setup: BoardSetup) -> [u16; FRAME] {
    let inside = |y: usize| setup.region_ranks().contains(&y.wrapping_sub(MARGIN));
    array::from_fn(|y| {
        let enters =
            |&(_, ranks): &(i16, i16)| !inside(y) && inside(y.wrapping_add_signed(ranks.into()));
        JUMPS.into_iter().filter(enters).map(bit).sum()
    })
}
