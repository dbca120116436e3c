//! A player that picks uniformly among the legal moves.

use std::hint::select_unpredictable;

use crate::game::Rules;
use crate::game::player::{Decision, Player, Turn};
use crate::games::ysyl::road::LEFT_COLUMN;
use crate::games::ysyl::square::{AREA, SIDE, SquareSet, WHOLE_BOARD, squares};
use crate::games::ysyl::{Move, Orientation, Square, Ysyl};
use crate::support::cpu_features::with_fast_bit_ops;
use crate::support::rng::Rng;

const RIGHT_COLUMN: SquareSet = LEFT_COLUMN << (SIDE - 1);

/// Picks the move that the generic `random` would pick from the list, by counting the moves and
/// building only that one.
pub(super) struct RandomMover;

impl Player<Ysyl> for RandomMover {
    fn choose(&mut self, turn: &Turn<Ysyl>) -> Decision<Move> {
        with_fast_bit_ops(
            #[inline(always)]
            || pick(turn.game, turn.rng()).into(),
        )
    }
}

#[inline(always)]
fn pick(game: &Ysyl, mut rng: Rng) -> Option<Move> {
    let board = &game.board;
    let targets = game.targets();
    let placeable = game.placement_targets();
    let sources = if game.in_opening() { 0 } else { board.owned(game.to_move()) };
    let carries_from = |source: Square| Carries {
        targets: targets & !source.bit(),
        movable: board.stack(source).movable().into(),
    };
    let rotations_of = |source: Square| u32::from(!source.is_in(board.standing()));

    let mut listed = [ListedSource { source: Square::from_index(0), before: 0 }; AREA];
    let mut count = 0;
    let mut total = 2 * placeable.count_ones();
    for source in squares(sources) {
        listed[count] = ListedSource { source, before: total };
        total += rotations_of(source) + carries_from(source).all();
        count += 1;
    }
    if total == 0 {
        return None;
    }

    let index = rng.below(total as usize) as u32;
    let begun = listed[..count].partition_point(|listed| listed.before <= index);
    let Some(&ListedSource { source, before }) = listed[..begun].last() else {
        return Some(nth_placement(placeable, index));
    };
    match (index - before).checked_sub(rotations_of(source)) {
        None => Some(Move::rotate(source)),
        Some(index) => nth_carry(game, source, carries_from(source), index),
    }
}

#[derive(Clone, Copy)]
struct ListedSource {
    source: Square,
    /// The number of moves that are listed before its own.
    before: u32,
}

#[inline(always)]
fn nth_placement(placeable: SquareSet, index: u32) -> Move {
    let (square, index) = find_square(index, |firsts| 2 * (placeable & firsts).count_ones());
    Move::place(square, Orientation::BOTH[index as usize % 2])
}

#[inline(always)]
fn nth_carry(game: &Ysyl, source: Square, carries: Carries, index: u32) -> Option<Move> {
    let (first, index) = carries.find_first(index);
    // The moves to that one square come before those along a path from it.
    if index < 2 * carries.movable {
        let orientation = Orientation::BOTH[index as usize % 2];
        return Some(Move::carry(index as u8 / 2 + 1, source, first, orientation));
    }
    let mut place = 0;
    let mut found = None;
    game.for_each_carry(source, first.bit(), |legal| {
        found = select_unpredictable(place == index, Some(legal), found);
        place += 1;
    });
    found
}

/// The moves that take pieces off one square.
#[derive(Clone, Copy)]
struct Carries {
    targets: SquareSet,
    movable: u32,
}

impl Carries {
    #[inline(always)]
    fn all(self) -> u32 {
        let mut count = 2 * self.movable * self.targets.count_ones();
        self.for_each_length(|moves, starts| count += moves * starts.count_ones());
        count
    }

    /// Where the move at `index` drops its first piece, and its place among the moves that do.
    #[inline(always)]
    fn find_first(self, index: u32) -> (Square, u32) {
        find_square(
            index,
            #[inline(always)]
            |firsts| {
                let mut count = 2 * self.movable * (self.targets & firsts).count_ones();
                let firsts = side_by_side([firsts; 4]);
                self.for_each_length(|moves, starts| {
                    count += moves * (starts & firsts).count_ones()
                });
                count
            },
        )
    }

    /// For each length from 2 on, gives `visit` the number of moves along one such path, and for
    /// each direction the squares on which one starts.
    #[inline(always)]
    fn for_each_length(self, mut visit: impl FnMut(u32, u128)) {
        let [mut left, mut right, mut up, mut down] = [self.targets; 4];
        for length in 2..=self.movable.min(SIDE as u32) {
            left = self.targets & left << 1 & !LEFT_COLUMN;
            right = self.targets & right >> 1 & !RIGHT_COLUMN;
            up = self.targets & up << SIDE;
            down = self.targets & down >> SIDE;
            visit(2 * (self.movable - length + 1), side_by_side([left, right, up, down]));
        }
    }
}

#[inline(always)]
fn side_by_side([a, b, c, d]: [SquareSet; 4]) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}

/// The square of the move at `index` in a list that goes square by square, and its place among that
/// square's moves. `count` gives the number of moves of some squares.
#[inline(always)]
fn find_square(index: u32, count: impl Fn(SquareSet) -> u32) -> (Square, u32) {
    let mut square = 0;
    let mut before = 0;
    for stride in [16, 8, 4, 2, 1] {
        let earlier = count(((1 << (square + stride)) - 1) & WHOLE_BOARD);
        let is_past = earlier <= index;
        square = select_unpredictable(is_past, square + stride, square);
        before = select_unpredictable(is_past, earlier, before);
    }
    (Square::from_index(square), index - before)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;
    use crate::game::Notation;

    const TALL_STACKS: &str = "ply = 30
        wwwwwwwwww . . . .
        . . . . .
        . . . . .
        . . . . .
        . . . . bbbbbbbbbb";

    #[test]
    fn it_picks_the_move_that_the_list_has_at_the_drawn_place() {
        let mut moves = Vec::new();
        let mut longest = 0;
        for seed in 0..150 {
            let start = ["", TALL_STACKS][seed as usize / 2 % 2];
            let mut game = Ysyl::parse(&Source::new("start", start)).unwrap();
            let mut rng = Rng::new(seed);
            while game.ending().is_none() {
                moves.clear();
                game.legal_moves(game.to_move(), &mut moves);
                for draws in (0..4).map(|key| rng.keyed(key)) {
                    let picked = pick(&game, draws.clone());
                    assert_eq!(picked.as_ref(), draws.clone().pick(&moves), "{game:?}");
                    longest = longest.max(picked.unwrap().squares().count());
                }
                // Tall stacks give the long paths, and they arise only where few pieces stand.
                moves.retain(|legal| seed % 2 == 0 || legal.orientation() == Orientation::Flat);
                let Some(&next) = rng.pick(&moves) else { break };
                game.play_unchecked(game.to_move(), next);
            }
        }
        assert_eq!(longest, SIDE);
    }
}
