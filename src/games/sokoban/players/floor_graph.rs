//! A level as the search sees it: a graph of the cells that its one player can get to.

use std::collections::VecDeque;

use crate::game::Rules;
use crate::games::sokoban::board::CellIndex;
use crate::games::sokoban::tile::Tile;
use crate::games::sokoban::{Action, Sokoban};
use crate::support::limits::SOKOBAN_SEARCH_CELLS;

/// A floor cell, numbered from 1.
pub(super) type FloorCell = u32;
/// Stands for every wall. It is its own neighbour on all sides.
pub(super) const WALL: FloorCell = 0;

/// An index into [`Action::STEPS`].
pub(super) type StepIndex = usize;
pub(super) const SIDES: [StepIndex; 4] = [0, 1, 2, 3];

pub(super) const fn opposite(side: StepIndex) -> StepIndex {
    3 - side
}

/// A push of the box on `cell` towards `side`.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoxPush {
    pub(super) cell: FloorCell,
    pub(super) side: StepIndex,
}

pub(super) struct FloorGraph {
    spots: Vec<CellIndex>,
    neighbours: Vec<[FloorCell; 4]>,
    pub(super) player: FloorCell,
    pub(super) boxes: Vec<FloorCell>,
    pub(super) goals: Vec<FloorCell>,
}

impl FloorGraph {
    /// `None` if the game has several players, is too large, or cannot be won because a box or a
    /// goal is missing from the player's part of the board.
    pub(super) fn of(game: &Sokoban) -> Option<Self> {
        let &[seat] = game.seats().as_slice() else { return None };
        let board = &game.board;
        let player = game.spot_of(seat)?;
        let mut spots = board.region([player]);
        if spots.len() > SOKOBAN_SEARCH_CELLS {
            return None;
        }
        // The corner of the board is never in the region, and sorts first, as `WALL` does.
        spots.push(0);
        spots.sort_unstable();
        let cell = |spot| spots.binary_search(&spot).map_or(WALL, |cell| cell as FloorCell);
        let around = |&spot: &CellIndex| Action::STEPS.map(|step| cell(board.next(spot, step)));
        let neighbours = [[WALL; 4]].into_iter().chain(spots[1..].iter().map(around)).collect();
        let cells = |test: fn(Tile) -> bool| -> Vec<FloorCell> {
            (1..spots.len() as FloorCell)
                .filter(|&cell| test(board[spots[cell as usize]]))
                .collect()
        };
        let boxes = cells(Tile::has_box);
        let goals = cells(Tile::is_goal);
        let player = cell(player);
        let empty_goals = cells(|tile| tile.is_goal() && !tile.has_box()).len();
        if boxes.len() != goals.len() || empty_goals != game.empty_goals() as usize {
            return None;
        }
        Some(Self { spots, neighbours, player, boxes, goals })
    }

    /// The length of a table with an entry for each cell, and for [`WALL`].
    pub(super) fn size(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn spot(&self, cell: FloorCell) -> CellIndex {
        self.spots[cell as usize]
    }

    #[inline]
    pub(super) fn around(&self, cell: FloorCell) -> [FloorCell; 4] {
        self.neighbours[cell as usize]
    }

    #[inline]
    pub(super) fn next(&self, cell: FloorCell, side: StepIndex) -> FloorCell {
        self.neighbours[cell as usize][side]
    }

    /// A table that is true for `cells`.
    pub(super) fn flags(&self, cells: &[FloorCell]) -> Vec<bool> {
        let mut flags = vec![false; self.size()];
        for &cell in cells {
            flags[cell as usize] = true;
        }
        flags
    }

    /// The steps that make `pushes`, with a shortest walk before each.
    pub(super) fn steps(&self, pushes: &[BoxPush]) -> Option<Vec<Action>> {
        let mut blocked = self.flags(&self.boxes);
        blocked[WALL as usize] = true;
        let mut player = self.player;
        let mut steps = Vec::new();
        for &BoxPush { cell, side } in pushes {
            let behind = self.next(cell, opposite(side));
            let beyond = self.next(cell, side);
            if !blocked[cell as usize] || blocked[behind as usize] || blocked[beyond as usize] {
                return None;
            }
            self.walk(player, behind, &blocked, &mut steps)?;
            steps.push(Action::STEPS[side]);
            blocked.swap(cell as usize, beyond as usize);
            player = cell;
        }
        Some(steps)
    }

    /// Appends the steps of a shortest walk, if there is one.
    fn walk(
        &self,
        from: FloorCell,
        to: FloorCell,
        blocked: &[bool],
        steps: &mut Vec<Action>,
    ) -> Option<()> {
        // A breadth-first search from the far end leaves on each cell the step to take from it.
        let mut next_steps: Vec<Option<u8>> = vec![None; self.size()];
        let mut queue = VecDeque::from([to]);
        while from != to && next_steps[from as usize].is_none() {
            for (side, next) in self.around(queue.pop_front()?).into_iter().enumerate() {
                if !blocked[next as usize] && next_steps[next as usize].is_none() {
                    next_steps[next as usize] = Some(opposite(side) as u8);
                    queue.push_back(next);
                }
            }
        }
        let mut cell = from;
        while cell != to {
            let side = StepIndex::from(next_steps[cell as usize]?);
            steps.push(Action::STEPS[side]);
            cell = self.next(cell, side);
        }
        Some(())
    }
}
