//! A greedy search from both ends: pushes from the start and pulls from the goals, until they meet.
//!
//! A position is its boxes and the area that the player can walk, so walking costs no nodes. Some
//! levels are hard only in one direction, and if either end runs out of positions there is no solution.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;
use std::{iter, mem};

use rustc_hash::FxHashMap;

use super::floor_graph::{BoxPush, FloorCell, FloorGraph, SIDES, StepIndex, WALL, opposite};
use crate::support::limits::SOKOBAN_SEARCH_BYTES;
use crate::support::rng::mix;

/// A position costs one more node for each this many cells, so the budget bounds time too.
const CELLS_PER_NODE: usize = 256;
/// The distance of a dead square: no box on it can be part of a solution.
const DEAD: u32 = u32::MAX;

/// The pushes that solve the level, if they are found within `nodes`.
pub(super) fn solve(floor: &FloorGraph, nodes: u64) -> Option<Vec<BoxPush>> {
    let mut search = TwoWaySearch::new(floor)?;
    let mut meeting = search.begin();
    let mut turns = 0..nodes / (1 + floor.size() / CELLS_PER_NODE) as u64;
    while meeting.is_none() && search.bytes() < SOKOBAN_SEARCH_BYTES {
        let end = if turns.next()? % 2 == 0 { SearchEnd::Forward } else { SearchEnd::Backward };
        let candidate = search.frontiers[end as usize].pop()?;
        meeting = search.try_candidate(end, candidate);
    }
    meeting
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SearchEnd {
    /// Pushing boxes from the start.
    Forward,
    /// Pulling boxes from the goals.
    Backward,
}

impl SearchEnd {
    /// Where the player stands before and after it moves the box on `cell` towards `side`.
    #[inline]
    fn player_cells(
        self,
        floor: &FloorGraph,
        cell: FloorCell,
        side: StepIndex,
    ) -> (FloorCell, FloorCell) {
        let beyond = floor.next(cell, side);
        match self {
            Self::Forward => (floor.next(cell, opposite(side)), cell),
            Self::Backward => (beyond, floor.next(beyond, side)),
        }
    }

    /// The fewest such moves that bring a lone box from one of `origins` to each cell.
    fn distances(self, floor: &FloorGraph, origins: &[FloorCell]) -> Vec<u32> {
        let mut distances = vec![DEAD; floor.size()];
        origins.iter().for_each(|&cell| distances[cell as usize] = 0);
        let mut queue = VecDeque::from(origins.to_vec());
        while let Some(cell) = queue.pop_front() {
            for side in SIDES {
                let (beyond, (before, after)) =
                    (floor.next(cell, side), self.player_cells(floor, cell, side));
                if ![beyond, before, after].contains(&WALL) && distances[beyond as usize] == DEAD {
                    distances[beyond as usize] = distances[cell as usize] + 1;
                    queue.push_back(beyond);
                }
            }
        }
        distances
    }
}

/// A move from a known position that is yet to be tried. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedMove {
    distance: u32,
    parent: u32,
    /// Which of the parent's boxes, times four, plus the side.
    box_and_side: u32,
}

/// One end of the search.
struct Frontier {
    /// From each cell to the nearest place where this end wants a box.
    distances: Vec<u32>,
    /// A queue for each number of boxes in place. They take turns, so that a dead end with many
    /// boxes in place cannot use up the budget.
    queues: Vec<BinaryHeap<Reverse<QueuedMove>>>,
    /// The queues that are not empty, next first.
    turns: VecDeque<usize>,
    waiting: usize,
}

impl Frontier {
    fn new(distances: Vec<u32>, boxes: usize) -> Self {
        let queues = vec![BinaryHeap::new(); boxes + 1];
        Self { distances, queues, turns: VecDeque::new(), waiting: 0 }
    }

    fn push(&mut self, placed: usize, candidate: QueuedMove) {
        if self.queues[placed].is_empty() {
            self.turns.push_back(placed);
        }
        self.queues[placed].push(Reverse(candidate));
        self.waiting += 1;
    }

    fn pop(&mut self) -> Option<QueuedMove> {
        let placed = self.turns.pop_front()?;
        let Reverse(candidate) = self.queues[placed].pop()?;
        if !self.queues[placed].is_empty() {
            self.turns.push_back(placed);
        }
        self.waiting -= 1;
        Some(candidate)
    }
}

/// How a position was first reached.
#[derive(Clone, Copy)]
struct VisitedPosition {
    end: SearchEnd,
    /// `None` at the start and at the goals.
    link: Option<QueuedMove>,
}

struct TwoWaySearch<'a> {
    floor: &'a FloorGraph,
    is_goal: Vec<bool>,
    frontiers: [Frontier; 2],
    nodes: Vec<VisitedPosition>,
    /// The boxes of each node in turn.
    stored_boxes: Vec<FloorCell>,
    /// The node of each position, by a hash. [`Floor::steps`] would catch a collision.
    known: FxHashMap<u64, u32>,
    /// The position being looked at: its boxes, and for each cell what is there.
    boxes: Vec<FloorCell>,
    cell_states: Vec<CellState>,
    walked: Vec<FloorCell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CellState {
    Free,
    Walkable,
    Blocked,
}

impl<'a> TwoWaySearch<'a> {
    /// `None` if a box or a goal is on a dead square.
    fn new(floor: &'a FloorGraph) -> Option<Self> {
        let mut to_goals = SearchEnd::Backward.distances(floor, &floor.goals);
        let mut to_starts = SearchEnd::Forward.distances(floor, &floor.boxes);
        for (to_goal, to_start) in to_goals.iter_mut().zip(&mut to_starts) {
            if *to_goal == DEAD || *to_start == DEAD {
                (*to_goal, *to_start) = (DEAD, DEAD);
            }
        }
        if floor.boxes.iter().chain(&floor.goals).any(|&cell| to_goals[cell as usize] == DEAD) {
            return None;
        }
        let mut cell_states = vec![CellState::Free; floor.size()];
        cell_states[WALL as usize] = CellState::Blocked;
        Some(Self {
            floor,
            is_goal: floor.flags(&floor.goals),
            frontiers: [to_goals, to_starts].map(|to| Frontier::new(to, floor.boxes.len())),
            nodes: Vec::new(),
            stored_boxes: Vec::new(),
            known: FxHashMap::default(),
            boxes: Vec::new(),
            cell_states,
            walked: Vec::new(),
        })
    }

    fn bytes(&self) -> usize {
        let waiting: usize = self.frontiers.iter().map(|frontier| frontier.waiting).sum();
        waiting * size_of::<QueuedMove>()
            + self.nodes.len() * (size_of::<VisitedPosition>() + size_of::<(u64, u32)>())
            + self.stored_boxes.len() * size_of::<FloorCell>()
    }

    /// Visits the start, and the solved position with the player in each area beside a box.
    fn begin(&mut self) -> Option<Vec<BoxPush>> {
        let floor = self.floor;
        self.boxes.clone_from(&floor.boxes);
        self.visit(VisitedPosition { end: SearchEnd::Forward, link: None }, floor.player);
        self.boxes.clone_from(&floor.goals);
        let mut covered = self.is_goal.clone();
        for player in floor.goals.iter().flat_map(|&goal| floor.around(goal)) {
            if player != WALL && !covered[player as usize] && self.bytes() < SOKOBAN_SEARCH_BYTES {
                if let Some(pushes) =
                    self.visit(VisitedPosition { end: SearchEnd::Backward, link: None }, player)
                {
                    return Some(pushes);
                }
                self.walked.iter().for_each(|&cell| covered[cell as usize] = true);
            }
        }
        None
    }

    /// The boxes of a candidate's parent, which of them moves, and to which side.
    fn unpack(&self, candidate: QueuedMove) -> (Range<usize>, usize, StepIndex) {
        let (count, box_and_side) = (self.floor.boxes.len(), candidate.box_and_side as usize);
        let first = candidate.parent as usize * count;
        (first..first + count, box_and_side / 4, box_and_side % 4)
    }

    fn try_candidate(&mut self, end: SearchEnd, candidate: QueuedMove) -> Option<Vec<BoxPush>> {
        let (stored, index, side) = self.unpack(candidate);
        self.boxes.copy_from_slice(&self.stored_boxes[stored]);
        let cell = self.boxes[index];
        self.boxes[index] = self.floor.next(cell, side);
        self.visit(
            VisitedPosition { end, link: Some(candidate) },
            end.player_cells(self.floor, cell, side).1,
        )
    }

    /// Looks at the current boxes with the player on `player`, and gives the whole solution if the
    /// other end has been here.
    fn visit(&mut self, node: VisitedPosition, player: FloorCell) -> Option<Vec<BoxPush>> {
        self.boxes.iter().for_each(|&cell| self.cell_states[cell as usize] = CellState::Blocked);
        let area = self.walk_from(player);
        let key =
            self.boxes.iter().fold(mix(!u64::from(area)), |key, &cell| key ^ mix(cell.into()));
        let mut other_end = None;
        match self.known.entry(key) {
            Entry::Occupied(entry) => {
                other_end = Some(self.nodes[*entry.get() as usize]).filter(|o| o.end != node.end);
            }
            Entry::Vacant(entry) => {
                let number = *entry.insert(self.nodes.len() as u32);
                self.nodes.push(node);
                self.stored_boxes.extend_from_slice(&self.boxes);
                self.queue_moves(node.end, number);
            }
        }
        for &cell in self.boxes.iter().chain(&self.walked) {
            self.cell_states[cell as usize] = CellState::Free;
        }
        other_end.map(|other| self.join(node, other))
    }

    /// Marks the area that the player can walk, and gives its lowest cell, which identifies it.
    fn walk_from(&mut self, player: FloorCell) -> FloorCell {
        self.walked.clear();
        self.walked.push(player);
        self.cell_states[player as usize] = CellState::Walkable;
        let (mut done, mut least) = (0, player);
        while let Some(&cell) = self.walked.get(done) {
            (done, least) = (done + 1, least.min(cell));
            for next in self.floor.around(cell) {
                if self.cell_states[next as usize] == CellState::Free {
                    self.cell_states[next as usize] = CellState::Walkable;
                    self.walked.push(next);
                }
            }
        }
        least
    }

    fn queue_moves(&mut self, end: SearchEnd, parent: u32) {
        let distances = mem::take(&mut self.frontiers[end as usize].distances);
        let of_boxes = self.boxes.iter().map(|&cell| distances[cell as usize]);
        let total = of_boxes.clone().fold(0, u32::saturating_add);
        let placed = of_boxes.filter(|&distance| distance == 0).count();
        for (index, &cell) in self.boxes.iter().enumerate() {
            for side in SIDES {
                let beyond = self.floor.next(cell, side);
                let (old, new) = (distances[cell as usize], distances[beyond as usize]);
                let (before, after) = end.player_cells(self.floor, cell, side);
                let is_possible = self.cell_states[before as usize] == CellState::Walkable
                    && new != DEAD
                    && match end {
                        SearchEnd::Forward => {
                            !self.is_blocked(beyond) && !self.freezes(cell, beyond)
                        }
                        SearchEnd::Backward => !self.is_blocked(after),
                    };
                if is_possible {
                    let distance = (total - old).saturating_add(new);
                    let box_and_side = (index * 4 + side) as u32;
                    let placed = placed + usize::from(new == 0) - usize::from(old == 0);
                    self.frontiers[end as usize]
                        .push(placed, QueuedMove { distance, parent, box_and_side });
                }
            }
        }
        self.frontiers[end as usize].distances = distances;
    }

    #[inline]
    fn is_blocked(&self, cell: FloorCell) -> bool {
        self.cell_states[cell as usize] == CellState::Blocked
    }

    /// Whether a box pushed `from` one cell `to` the next completes a square of four walls and
    /// boxes, which can never move again, with a box that is not on a goal.
    fn freezes(&self, from: FloorCell, to: FloorCell) -> bool {
        let [left, down, up, right] = SIDES;
        [(left, down), (left, up), (right, down), (right, up)].into_iter().any(|(across, along)| {
            let (beside, above) = (self.floor.next(to, across), self.floor.next(to, along));
            // A wall has no neighbours, so the far corner is sought both ways.
            let corner = self.floor.next(beside, along).max(self.floor.next(above, across));
            [beside, above, corner].iter().all(|&cell| cell != from && self.is_blocked(cell))
                && [to, beside, above, corner]
                    .iter()
                    .any(|&cell| cell != WALL && !self.is_goal[cell as usize])
        })
    }

    /// The pushes through a position that both ends have reached.
    fn join(&self, one: VisitedPosition, other: VisitedPosition) -> Vec<BoxPush> {
        let (pushed, pulled) =
            if one.end == SearchEnd::Forward { (one, other) } else { (other, one) };
        let mut pushes: Vec<BoxPush> = self.box_moves_to(pushed).collect();
        pushes.reverse();
        pushes.extend(self.box_moves_to(pulled).map(|BoxPush { cell, side }| BoxPush {
            cell: self.floor.next(cell, side),
            side: opposite(side),
        }));
        pushes
    }

    /// The moves of boxes that led to `node`, latest first.
    fn box_moves_to(&self, node: VisitedPosition) -> impl Iterator<Item = BoxPush> {
        iter::successors(node.link, |link| self.nodes[link.parent as usize].link).map(|link| {
            let (stored, index, side) = self.unpack(link);
            BoxPush { cell: self.stored_boxes[stored][index], side }
        })
    }
}
