//! How near a colour is to a road.

use std::array;

use crate::game::Seat;
use crate::games::ysyl::board::Board;
use crate::games::ysyl::moves::Orientation;
use crate::games::ysyl::road::{TOP_ROW, roads_avoiding};
use crate::games::ysyl::square::{SIDE, SquareSet, squares};

pub(super) type Score = i32;

/// What a road is worth, by the moves that it still takes. Each move made about triples it, so
/// several roads that share squares outweigh one that is a move ahead.
const FLAT_WORTH: [Score; 7] = [2_400, 2_400, 1_000, 320, 100, 32, 12];
/// A little more, since a standing road can be finished by rotating, which nothing blocks.
const STANDING_WORTH: [Score; 7] = [3_000, 3_000, 1_250, 400, 125, 40, 15];

/// More than any attack that can still be blocked.
const LATE_MOVE_WORTH: Score = 20_000;

/// The worth of all the roads that are still free of the opponent's pieces.
pub(super) fn prospects(board: &Board, colour: Seat, placing_only: bool) -> Score {
    let flat = board.tops(colour, Orientation::Flat);
    let standing = board.tops(colour, Orientation::Standing);
    let stacks = squares(if placing_only { 0 } else { board.owned(colour) });
    let spread = stacks.map(|square| board.stack(square).movable()).max().unwrap_or(1);
    let worth = |road: SquareSet| {
        let as_standing = STANDING_WORTH[(road & !standing).count_ones() as usize];
        match road & standing {
            0 => as_standing + FLAT_WORTH[moves_to_fill(road & !flat, spread)],
            _ if placing_only => as_standing,
            _ => as_standing + FLAT_WORTH[moves_to_fill(road & !flat, spread).max(2)],
        }
    };
    roads_avoiding(board.owned(colour.opponent())).map(worth).sum()
}

/// About how many moves fill `gaps`, if one of them can drop `spread` pieces along a row.
fn moves_to_fill(gaps: SquareSet, spread: u8) -> usize {
    let row = |index: u32| index as usize / SIDE;
    let rows = if row(gaps.trailing_zeros()) == row(gaps.max(1).ilog2()) { 1 } else { 2 };
    (gaps.count_ones() as usize + 1).saturating_sub(spread.into()).max(rows)
}

/// The worth of a growing stack that the opponent is too slow to stop.
///
/// Nothing hinders a stack's growth, and once it is tall enough it threatens every free row at
/// once. So the opponent has to enter those rows, one a move, before any threat shows.
pub(super) fn stack_lead(board: &Board, colour: Seat, to_move: Seat) -> Score {
    let spare_on = |square| Score::from(board.stack(square).top_run() - 1);
    let spare: Score = squares(board.owned(colour)).map(spare_on).sum();
    if spare == 0 {
        return 0;
    }
    let mut moves_to_block: [Score; SIDE] = array::from_fn(|y| match TOP_ROW << (y * SIDE) {
        row if row & board.owned(colour.opponent()) != 0 => Score::MAX,
        row => {
            (row & board.vacant()).count_ones() as Score - spare + Score::from(to_move != colour)
        }
    });
    moves_to_block.sort_unstable();
    let late = (1..).zip(moves_to_block).map(|(needed, available)| needed - available.max(0));
    late.fold(0, Score::max) * LATE_MOVE_WORTH
}
