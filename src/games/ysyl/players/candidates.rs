//! The moves that are worth searching: some sixty of the several hundred that are legal.

use super::options::AllowedMoves;
use crate::game::Rules;
use crate::games::ysyl::board::YsylBoard;
use crate::games::ysyl::moves::{Move, Orientation};
use crate::games::ysyl::rules::Ysyl;
use crate::games::ysyl::square::{Square, squares};

/// Gives `visit` at least one move of a game that goes on. If any move stops a threat, so does
/// one of these.
#[inline]
pub(super) fn for_each_candidate(game: &Ysyl, allowed: AllowedMoves, mut visit: impl FnMut(Move)) {
    game.for_each_placement(&mut visit);
    if allowed == AllowedMoves::Place || game.in_opening() {
        return;
    }
    let board = &game.board;
    let mover = game.to_move();
    let has_pile = board.pile(mover) > 0;
    for source in squares(board.owned(mover)) {
        // A piece from the pile does all that one from the board does, and leaves no hole. Only
        // a standing piece may be in its owner's way.
        let moves_alone = !has_pile || source.is_in(board.standing());
        if moves_alone || board.stack(source).movable() > 1 {
            game.for_each_move_from(source, |legal| {
                let lands_flat = legal.orientation() == Orientation::Flat;
                let is_candidate = match legal.pieces() {
                    1 => !has_pile || (moves_alone && lands_flat),
                    _ => lands_flat && is_useful_spread(board, legal),
                };
                if is_candidate {
                    visit(legal);
                }
            });
        }
    }
}

/// Whether a move drops one piece a square, gains both ends of its path, and runs right or down,
/// since the reverse gives the same board.
fn is_useful_spread(board: &YsylBoard, legal: Move) -> bool {
    let path = legal.path();
    let is_vacant = |square: Square| square.is_in(board.vacant());
    path.length() == usize::from(legal.pieces())
        && path.first().index() < path.last().index()
        && is_vacant(path.first())
        && is_vacant(path.last())
}
