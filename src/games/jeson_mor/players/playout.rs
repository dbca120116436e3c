//! The moves of the games that `mcts` simulates.

use super::behaviour::sample_square;
use crate::game::Rules;
use crate::games::jeson_mor::knight::JUMPS;
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{Move, Square};
use crate::support::rng::Rng;

/// After so many misses, the board is crowded, and listing the moves is quicker.
const TRIES: usize = 16;

/// A win by leaving the centre, or else any legal move, each as likely. It draws among the moves that the
/// pieces would have on an empty board, until one is legal.
#[inline(always)]
pub(in crate::games::jeson_mor) fn quick_move(game: &JesonMor, rng: &mut Rng) -> Option<Move> {
    let board = game.position();
    let side = game.to_move();
    if board.has_knight(side, game.centre())
        && !game.is_protected()
        && let Some(win) = jump(game, game.centre(), 0)
    {
        return Some(win);
    }
    let (archers, knights) = (board.archers(side), board.knights(side));
    let all_jumps = knights.len() * JUMPS.len();
    let all_slides = archers.len() * 2 * (game.size() - 1);
    for _ in 0..TRIES {
        let draw = rng.below(all_jumps + all_slides);
        let tried = match knights.get(draw / JUMPS.len()) {
            Some(knight) => jump(game, knight.square, draw % JUMPS.len()),
            None => slide(game, rng.pick(archers)?.square, rng),
        };
        if tried.is_some() {
            return tried;
        }
    }
    None
}

/// The jump of this `number`, if the knight on `from` has so many.
#[inline(always)]
fn jump(game: &JesonMor, from: Square, number: usize) -> Option<Move> {
    let jumps = game.jumps(game.to_move(), from);
    (number < jumps.count()).then(|| Move { from, to: jumps.target(from, number) })
}

#[inline(always)]
fn slide(game: &JesonMor, from: Square, rng: &mut Rng) -> Option<Move> {
    let sampled = sample_square(game, from, rng);
    sampled.is_legal(game, from).then_some(Move { from, to: sampled.to })
}
