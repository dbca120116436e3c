//! The two ends of the search, and how a box moves at each.

use std::collections::VecDeque;

use super::floor_graph::{FloorCell, FloorGraph, SIDES, StepIndex, WALL, opposite};

/// The distance of a dead square: no box on it can be part of a solution.
pub(super) const DEAD: u32 = u32::MAX;

/// Where the player stands before and after it moves a box.
pub(super) struct PlayerCells {
    pub(super) before: FloorCell,
    pub(super) after: FloorCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchEnd {
    /// Pushing boxes from the start.
    Forward,
    /// Pulling boxes from the goals.
    Backward,
}

impl SearchEnd {
    /// Where the player stands as it moves the box on `cell` towards `side`.
    #[inline]
    pub(super) fn player_cells(
        self,
        floor: &FloorGraph,
        cell: FloorCell,
        side: StepIndex,
    ) -> PlayerCells {
        let beyond = floor.next(cell, side);
        match self {
            Self::Forward => PlayerCells { before: floor.next(cell, opposite(side)), after: cell },
            Self::Backward => PlayerCells { before: beyond, after: floor.next(beyond, side) },
        }
    }

    /// The fewest such moves that bring a lone box from one of `origins` to each cell.
    pub(super) fn distances(self, floor: &FloorGraph, origins: &[FloorCell]) -> Vec<u32> {
        let mut distances = vec![DEAD; floor.size()];
        for &cell in origins {
            distances[cell as usize] = 0;
        }
        let mut queue = VecDeque::from(origins.to_vec());
        while let Some(cell) = queue.pop_front() {
            for side in SIDES {
                let beyond = floor.next(cell, side);
                let PlayerCells { before, after } = self.player_cells(floor, cell, side);
                if ![beyond, before, after].contains(&WALL) && distances[beyond as usize] == DEAD {
                    distances[beyond as usize] = distances[cell as usize] + 1;
                    queue.push_back(beyond);
                }
            }
        }
        distances
    }
}
