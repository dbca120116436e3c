//! How near a colour is to a road.

use super::options::AllowedMoves;
use crate::game::Seat;
use crate::games::ysyl::board::YsylBoard;
use crate::games::ysyl::moves::Orientation;
use crate::games::ysyl::road::{TOP_ROW, roads_avoiding};
use crate::games::ysyl::square::{SIDE, SquareSet, squares};

pub(super) type RoadScore = i32;

/// What a road is worth, by the moves that it still takes. Each move made about triples it, so
/// several roads that share squares outweigh one that is a move ahead.
const FLAT_WORTH: [RoadScore; 7] = [2_400, 2_400, 1_000, 320, 100, 32, 12];
/// A little more, since a standing road can be finished by rotating, which nothing blocks.
const STANDING_WORTH: [RoadScore; 7] = [3_000, 3_000, 1_250, 400, 125, 40, 15];

/// The worth of all the roads that are still free of the opponent's pieces.
pub(super) fn road_score(board: &YsylBoard, colour: Seat, allowed: AllowedMoves) -> RoadScore {
    let placing_only = allowed == AllowedMoves::Place;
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

/// About how many moves fill a road's `gaps`, if one of them can drop `spread` pieces along a row.
pub(super) fn moves_to_fill(gaps: SquareSet, spread: u8) -> usize {
    let saved_in = |part: SquareSet| {
        let span = part.checked_ilog2().map_or(0, |last| last - part.trailing_zeros() + 1);
        part.count_ones().saturating_sub(1 + span.saturating_sub(spread.into()))
    };
    let upper_row = TOP_ROW << (gaps.trailing_zeros() as usize / SIDE * SIDE);
    let saved = saved_in(gaps & upper_row).max(saved_in(gaps & !upper_row));
    (gaps.count_ones() - saved) as usize
}
