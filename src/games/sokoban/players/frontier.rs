//! The moves that one end of the search has yet to try.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::floor_graph::{SIDES, StepIndex};

/// A move from a known position that is yet to be tried. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueuedMove {
    /// The sum of the boxes' distances after it.
    distance: u32,
    /// The node in which it is made.
    pub(super) parent: u32,
    /// Which of the parent's boxes, times four, plus the side.
    box_and_side: u32,
}

impl QueuedMove {
    #[inline]
    pub(super) fn new(distance: u32, parent: u32, box_index: usize, side: StepIndex) -> Self {
        Self { distance, parent, box_and_side: (box_index * SIDES.len() + side) as u32 }
    }

    /// Which of the parent's boxes moves.
    #[inline]
    pub(super) fn box_index(self) -> usize {
        self.box_and_side as usize / SIDES.len()
    }

    #[inline]
    pub(super) fn side(self) -> StepIndex {
        self.box_and_side as usize % SIDES.len()
    }
}

/// One end of the search.
pub(super) struct Frontier {
    /// From each cell to the nearest place where this end wants a box.
    pub(super) distances: Vec<u32>,
    /// A queue for each number of boxes in place. They take turns, so that a dead end with many
    /// boxes in place cannot use up the budget.
    queues: Vec<BinaryHeap<Reverse<QueuedMove>>>,
    /// The queues that are not empty, next first.
    turns: VecDeque<usize>,
    /// The number of moves in all queues.
    pub(super) waiting: usize,
}

impl Frontier {
    pub(super) fn new(distances: Vec<u32>, boxes: usize) -> Self {
        let queues = vec![BinaryHeap::new(); boxes + 1];
        Self { distances, queues, turns: VecDeque::new(), waiting: 0 }
    }

    /// Adds a move after which so many boxes are `placed`.
    #[inline]
    pub(super) fn push(&mut self, placed: usize, candidate: QueuedMove) {
        if self.queues[placed].is_empty() {
            self.turns.push_back(placed);
        }
        self.queues[placed].push(Reverse(candidate));
        self.waiting += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<QueuedMove> {
        let placed = self.turns.pop_front()?;
        let Reverse(candidate) = self.queues[placed].pop()?;
        if !self.queues[placed].is_empty() {
            self.turns.push_back(placed);
        }
        self.waiting -= 1;
        Some(candidate)
    }
}
