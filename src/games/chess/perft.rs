//! Counting every line of play, the standard test of a move generator.

use super::moves::ChessMove;
use super::position::Position;
use crate::support::cpu_features::with_fast_bit_ops;

/// The number of legal sequences of exactly `depth` plies.
pub(super) fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.moves().count().into(),
        _ => count_lines(position, depth, &mut Vec::new()),
    }
}

/// `stack` holds the moves of every position on the way here.
fn count_lines(position: &Position, depth: u32, stack: &mut Vec<ChessMove>) -> u64 {
    let first = stack.len();
    position.moves().append_to(stack);
    let lines = if depth == 2 {
        count_replies(position, &stack[first..])
    } else {
        let own = first..stack.len();
        own.map(|index| count_lines(&position.after(stack[index]), depth - 1, stack)).sum()
    };
    stack.truncate(first);
    lines
}

fn count_replies(position: &Position, moves: &[ChessMove]) -> u64 {
    with_fast_bit_ops(
        #[inline(always)]
        || {
            let mut replies = 0;
            for &legal in moves {
                replies += u64::from(position.after(legal).moves().count());
            }
            replies
        },
    )
}
