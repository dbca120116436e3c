//! Finding the move that completes or claims a road, without trying every move.

use super::options::AllowedMoves;
use crate::game::Seat;
use crate::games::ysyl::board::YsylBoard;
use crate::games::ysyl::moves::{Move, MovePath, Orientation};
use crate::games::ysyl::road::roads_avoiding;
use crate::games::ysyl::square::{SIDE, Square, SquareSet, squares};

/// A move with which `colour` would win if it were to move, after the opening.
pub(super) fn winning_move(board: &YsylBoard, colour: Seat, allowed: AllowedMoves) -> Option<Move> {
    // No move takes the top of a square from the opponent.
    roads_avoiding(board.owned(colour.opponent())).find_map(|road| {
        let placement = finish_from_pile(board, colour, road);
        if placement.is_some() || allowed == AllowedMoves::Place {
            return placement;
        }
        finish_standing(board, colour, road).or_else(|| finish_flat(board, colour, road))
    })
}

/// A move with which `colour` would take the last vacant squares of a road, after the opening. It
/// could then stand up the road's pieces at leisure.
pub(super) fn claiming_move(board: &YsylBoard, colour: Seat) -> Option<Move> {
    roads_avoiding(board.owned(colour.opponent())).find_map(|road| {
        let gaps = road & board.vacant();
        if gaps == 0 {
            return None;
        }
        let path = path_over(gaps)?;
        if path.length() == 1 && board.pile(colour) > 0 {
            return Some(Move::place(path.first(), Orientation::Flat));
        }
        if path.set() & board.standing() != 0 {
            return None;
        }
        carry_over(board, road, path, board.owned(colour) & !path.set())
    })
}

fn only_square(set: SquareSet) -> Option<Square> {
    squares(set).next().filter(|square| square.bit() == set)
}

fn finish_from_pile(board: &YsylBoard, colour: Seat, road: SquareSet) -> Option<Move> {
    for orientation in Orientation::BOTH {
        if let Some(gap) = only_square(road & !board.tops(colour, orientation))
            && board.pile(colour) > 0
            && !gap.is_in(board.standing())
        {
            return Some(Move::place(gap, orientation));
        }
    }
    None
}

/// A move stands up one piece at most, and leaves none standing on its source.
fn finish_standing(board: &YsylBoard, colour: Seat, road: SquareSet) -> Option<Move> {
    let gap = only_square(road & !board.standing())?;
    let source = squares(board.owned(colour) & (gap.bit() | !road)).next()?;
    Some(Move::carry(1, source, gap, Orientation::Standing))
}

/// One path must cover the road's vacant squares, and a standing piece on it must be the source.
fn finish_flat(board: &YsylBoard, colour: Seat, road: SquareSet) -> Option<Move> {
    let path = match road & board.vacant() {
        0 => MovePath::new(squares(board.open(colour)).next()?),
        gaps => path_over(gaps)?,
    };
    let sources = match road & board.standing() {
        0 => board.owned(colour) & !path.set(),
        standing if standing & path.set() == 0 => only_square(standing)?.bit(),
        _ => return None,
    };
    carry_over(board, road, path, sources)
}

/// Drops a piece on each square of `path`, from one of `sources` that leaves no hole in `road`.
fn carry_over(
    board: &YsylBoard,
    road: SquareSet,
    path: MovePath,
    sources: SquareSet,
) -> Option<Move> {
    let pieces = path.length() as u8;
    let can_spare = |source: &Square| {
        let stack = board.stack(*source);
        pieces <= stack.movable() && (pieces < stack.top_run() || !source.is_in(road))
    };
    Some(Move::along(pieces, squares(sources).find(can_spare)?, path, Orientation::Flat))
}

/// The shortest path over some squares of a road, if they lie in one line.
fn path_over(gaps: SquareSet) -> Option<MovePath> {
    let first = gaps.trailing_zeros() as usize;
    let last = gaps.ilog2() as usize;
    if first / SIDE == last / SIDE {
        MovePath::through((first..=last).map(Square::from_index))
    } else if last - first == SIDE && gaps.count_ones() == 2 {
        MovePath::through(squares(gaps))
    } else {
        None
    }
}
