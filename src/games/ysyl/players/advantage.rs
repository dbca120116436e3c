//! How `hard` weighs a position.
//!
//! One piece in each row can block every road for good, so an obvious attack mostly draws. Two
//! kinds are seen late: a stack that fills a row in one move, and a *claimed* road, whose squares
//! are all one colour's, some flat and some standing. Nothing stops its owner from standing up
//! the rest.

use std::array;

use super::options::AllowedMoves;
use super::road_score::{RoadScore, moves_to_fill};
use crate::game::Seat;
use crate::games::ysyl::board::YsylBoard;
use crate::games::ysyl::road::{TOP_ROW, roads_avoiding};
use crate::games::ysyl::square::{SIDE, SquareSet, squares};

/// What an own road is worth, by the moves that it takes to claim it.
const OWN_WORTH: [RoadScore; 7] = [400_000, 2_460, 670, 180, 49, 13, 4];
/// Steeper, so that the opponent's roads are blocked only once they are near.
const OTHER_WORTH: [RoadScore; 7] = [800_000, 3_600, 780, 220, 36, 6, 1];
/// What a claimed road loses for each piece that has yet to stand up.
const ROTATION_COST: RoadScore = 20_000;
/// Each piece that the tallest stack can spare, up to a row's length.
const SPARE_WORTH: RoadScore = 820;
/// For each move by which the opponent is too late to stop the player's stack.
const OWN_LEAD_WORTH: RoadScore = 200;
/// The same for the opponent's stack. It outweighs any attack that can still be blocked.
const OTHER_LEAD_WORTH: RoadScore = 20_000;

/// How far `own` is ahead. If it is `allowed` only placements, its stacks are of no use.
pub(super) fn advantage(
    board: &YsylBoard,
    own: Seat,
    to_move: Seat,
    allowed: AllowedMoves,
) -> RoadScore {
    let spare = match allowed {
        AllowedMoves::All => spare_pieces(board, own),
        AllowedMoves::Place => 0,
    };
    let attack = roads_worth(board, own, spare, |road, moves| {
        // A road of standing pieces alone shows as early as a flat one, and no stack fills it.
        let pieces = road & board.owned(own);
        let is_all_standing = pieces != 0 && pieces & !board.standing() == 0;
        if is_all_standing && moves > 0 { OWN_WORTH[moves] / 2 } else { OWN_WORTH[moves] }
    });
    let stack = if attack > 0 && spare > 0 {
        SPARE_WORTH * RoadScore::from(spare) + OWN_LEAD_WORTH * stack_lead(board, own, to_move)
    } else {
        0
    };
    let other = own.opponent();
    let danger =
        roads_worth(board, other, spare_pieces(board, other), |_, moves| OTHER_WORTH[moves]);
    attack + stack - danger - OTHER_LEAD_WORTH * stack_lead(board, other, to_move)
}

/// How well `own` has placed the opponent's first piece: lying at the left or right edge, where
/// it is on few roads, and in a row far from its own piece, or else in the middle one.
pub(super) fn opening_advantage(board: &YsylBoard, own: Seat) -> RoadScore {
    let Some(placed) = squares(board.owned(own.opponent())).next() else { return 0 };
    let ours = squares(board.owned(own)).next().unwrap_or(placed);
    let apart = |one: usize, another: usize| one.abs_diff(another) as RoadScore;
    let towards_edge = apart(placed.x(), SIDE / 2);
    let rows_from_ours = apart(placed.y(), ours.y());
    let rows_from_middle = apart(placed.y(), SIDE / 2);
    let columns_from_ours = apart(placed.x(), ours.x());
    let stands = RoadScore::from(placed.is_in(board.standing()));
    100 * towards_edge + 20 * rows_from_ours - 5 * rows_from_middle - columns_from_ours - stands
}

/// The `worth` of all the roads that are free of the opponent's pieces. Of the claimed ones, only
/// the nearest to being finished counts.
fn roads_worth(
    board: &YsylBoard,
    colour: Seat,
    spare: u8,
    worth: impl Fn(SquareSet, usize) -> RoadScore,
) -> RoadScore {
    let mut open = 0;
    let mut claimed = 0;
    for road in roads_avoiding(board.owned(colour.opponent())) {
        match road & board.vacant() {
            0 => {
                let rotations = (road & !board.standing()).count_ones() as RoadScore;
                claimed = claimed.max(worth(road, 0) - ROTATION_COST * rotations);
            }
            gaps => open += worth(road, moves_to_fill(gaps, spare)),
        }
    }
    open + claimed
}

/// How many pieces one stack can drop along a row and still keep its square.
fn spare_pieces(board: &YsylBoard, colour: Seat) -> u8 {
    let spare = squares(board.owned(colour)).map(|square| board.stack(square).top_run() - 1);
    spare.max().unwrap_or(0).min(SIDE as u8)
}

/// By how many moves the opponent is too slow to stop a growing stack.
///
/// Nothing hinders a stack's growth, and once it is tall enough it threatens every free row at
/// once. So the opponent has to enter those rows, one a move, before any threat shows.
fn stack_lead(board: &YsylBoard, colour: Seat, to_move: Seat) -> RoadScore {
    let spare_on = |square| RoadScore::from(board.stack(square).top_run() - 1);
    let spare: RoadScore = squares(board.owned(colour)).map(spare_on).sum();
    if spare == 0 {
        return 0;
    }
    let mut moves_to_block: [RoadScore; SIDE] = array::from_fn(|y| {
        let row = TOP_ROW << (y * SIDE);
        if row & board.owned(colour.opponent()) != 0 {
            return RoadScore::MAX;
        }
        let gaps = (row & board.vacant()).count_ones() as RoadScore;
        gaps - spare + RoadScore::from(to_move != colour)
    });
    moves_to_block.sort_unstable();
    let late = (1..).zip(moves_to_block).map(|(needed, available)| needed - available.max(0));
    late.fold(0, RoadScore::max)
}
