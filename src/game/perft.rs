//! Counting the legal sequences of moves from a position, on many threads.

use std::convert::Infallible;
use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::AnyState;
use crate::support::parallel;

/// A shallower count takes too little time to share out.
const LEAST_SHARED_DEPTH: u32 = 3;

pub(crate) struct PerftCounts {
    pub(crate) total: u64,
    /// The part of the total under each legal first move.
    pub(crate) by_first_move: Vec<MoveCount>,
}

pub(crate) struct MoveCount {
    pub(crate) text: String,
    pub(crate) count: u64,
}

/// A position two plies down.
struct Piece {
    /// The place of the first of those plies among the legal moves.
    first_move: usize,
    state: Box<dyn AnyState>,
}

impl PerftCounts {
    /// Counts the sequences of `depth` plies. It fails only if the threads cannot be started.
    pub(crate) fn of(start: &dyn AnyState, depth: u32, jobs: NonZeroUsize) -> io::Result<Self> {
        if depth == 0 {
            return Ok(Self { total: start.perft(0), by_first_move: Vec::new() });
        }
        let moves = start.rules().listed_moves();
        let states: Vec<_> = moves.iter().map(|text| after(start, text)).collect();
        let counts = if depth < LEAST_SHARED_DEPTH {
            states.iter().map(|state| state.perft(depth - 1)).collect()
        } else {
            count_in_parallel(&states, depth - 1, jobs)?
        };
        let total = counts.iter().sum();
        let by_first_move =
            moves.into_iter().zip(counts).map(|(text, count)| MoveCount { text, count });
        Ok(Self { total, by_first_move: by_first_move.collect() })
    }
}

/// The count from each of `states`. Work is handed out a ply further down, where there are enough
/// pieces of it to keep every core busy to the end.
fn count_in_parallel(
    states: &[Box<dyn AnyState>],
    depth: u32,
    jobs: NonZeroUsize,
) -> io::Result<Vec<u64>> {
    let mut counts = vec![0; states.len()];
    let pieces = states.iter().enumerate().flat_map(|(first_move, state)| {
        let replies = state.rules().listed_moves().into_iter();
        replies.map(move |text| Piece { first_move, state: after(&**state, &text) })
    });
    let work = |(): &mut (), piece: Piece| (piece.first_move, piece.state.perft(depth - 1));
    let add = |(first_move, count): (usize, u64)| {
        counts[first_move] += count;
        ControlFlow::<Infallible>::Continue(())
    };
    let ControlFlow::Continue(()) = parallel::ordered(jobs, pieces, || (), work, add)?;
    Ok(counts)
}

fn after(state: &dyn AnyState, listed_move: &str) -> Box<dyn AnyState> {
    let mut next = state.clone_box();
    next.history_mut().play_on(listed_move).expect("a listed move is legal");
    next
}
