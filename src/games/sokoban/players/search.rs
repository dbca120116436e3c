//! A greedy search from both ends: pushes from the start and pulls from the goals, until they meet.
//!
//! A position is its boxes and the area that the player can walk, so walking costs no nodes. Some
//! levels are hard only in one direction, and if either end runs out of positions there is no solution.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::{iter, mem};

use rustc_hash::FxHashMap;

use super::floor_graph::{BoxPush, FloorCell, FloorGraph, SIDES, StepIndex, WALL, opposite};
use super::frontier::{Frontier, QueuedMove};
use super::search_end::{DEAD, PlayerCells, SearchEnd};
use crate::support::cancel::CancelToken;
use crate::support::limits::SOKOBAN_SEARCH_BYTES;
use crate::support::rng::mix;

/// A position costs one more node for each this many cells, so the budget bounds time too.
const CELLS_PER_NODE: usize = 256;

/// The pushes that solve the level, if they are found within `nodes` and before a `stop`.
pub(super) fn solve(
    floor: &FloorGraph,
    nodes: u64,
    stop: Option<&CancelToken>,
) -> Option<Vec<BoxPush>> {
    let mut search = TwoWaySearch::new(floor)?;
    let mut meeting = search.begin();
    let mut turns = 0..nodes / (1 + floor.size() / CELLS_PER_NODE) as u64;
    while meeting.is_none() && search.bytes() < SOKOBAN_SEARCH_BYTES {
        if stop.is_some_and(CancelToken::is_cancelled) {
            return None;
        }
        let end = if turns.next()? % 2 == 0 { SearchEnd::Forward } else { SearchEnd::Backward };
        let candidate = search.frontiers[end as usize].pop()?;
        meeting = search.try_candidate(end, candidate);
    }
    meeting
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
    /// The node of each position, by a hash. [`FloorGraph::steps`] would catch a collision.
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
                *to_goal = DEAD;
                *to_start = DEAD;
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
        let solved = VisitedPosition { end: SearchEnd::Backward, link: None };
        let mut covered = self.is_goal.clone();
        for player in floor.goals.iter().flat_map(|&goal| floor.around(goal)) {
            if player == WALL || covered[player as usize] || self.bytes() >= SOKOBAN_SEARCH_BYTES {
                continue;
            }
            if let Some(pushes) = self.visit(solved, player) {
                return Some(pushes);
            }
            for &cell in &self.walked {
                covered[cell as usize] = true;
            }
        }
        None
    }

    /// Where the boxes of a node lie in `stored_boxes`.
    fn boxes_of(&self, node: u32) -> Range<usize> {
        let count = self.floor.boxes.len();
        let first = node as usize * count;
        first..first + count
    }

    fn try_candidate(&mut self, end: SearchEnd, candidate: QueuedMove) -> Option<Vec<BoxPush>> {
        let stored = self.boxes_of(candidate.parent);
        self.boxes.copy_from_slice(&self.stored_boxes[stored]);
        let moved = &mut self.boxes[candidate.box_index()];
        let player = end.player_cells(self.floor, *moved, candidate.side()).after;
        *moved = self.floor.next(*moved, candidate.side());
        self.visit(VisitedPosition { end, link: Some(candidate) }, player)
    }

    /// Looks at the current boxes with the player on `player`, and gives the whole solution if the
    /// other end has been here.
    fn visit(&mut self, node: VisitedPosition, player: FloorCell) -> Option<Vec<BoxPush>> {
        for &cell in &self.boxes {
            self.cell_states[cell as usize] = CellState::Blocked;
        }
        let area = self.walk_from(player);
        let mut key = mix(!u64::from(area));
        for &cell in &self.boxes {
            key ^= mix(cell.into());
        }
        let mut other_end = None;
        match self.known.entry(key) {
            Entry::Occupied(entry) => {
                let earlier = self.nodes[*entry.get() as usize];
                if earlier.end != node.end {
                    other_end = Some(earlier);
                }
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
        let mut done = 0;
        let mut least = player;
        while let Some(&cell) = self.walked.get(done) {
            done += 1;
            least = least.min(cell);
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
                let old = distances[cell as usize];
                let new = distances[beyond as usize];
                if new != DEAD && self.can_move(end, cell, side) {
                    let distance = (total - old).saturating_add(new);
                    let placed = placed + usize::from(new == 0) - usize::from(old == 0);
                    let candidate = QueuedMove::new(distance, parent, index, side);
                    self.frontiers[end as usize].push(placed, candidate);
                }
            }
        }
        self.frontiers[end as usize].distances = distances;
    }

    /// Whether the player can move the box on `cell` towards `side`.
    #[inline]
    fn can_move(&self, end: SearchEnd, cell: FloorCell, side: StepIndex) -> bool {
        let PlayerCells { before, after } = end.player_cells(self.floor, cell, side);
        if self.cell_states[before as usize] != CellState::Walkable {
            return false;
        }
        let beyond = self.floor.next(cell, side);
        match end {
            SearchEnd::Forward => !self.is_blocked(beyond) && !self.freezes(cell, beyond),
            SearchEnd::Backward => !self.is_blocked(after),
        }
    }

    #[inline]
    fn is_blocked(&self, cell: FloorCell) -> bool {
        self.cell_states[cell as usize] == CellState::Blocked
    }

    /// Whether a box pushed `from` one cell `to` the next completes a square of four walls and boxes,
    /// of which one is a box off its goal. Nothing in such a square can ever move again.
    fn freezes(&self, from: FloorCell, to: FloorCell) -> bool {
        let is_filled = |&cell: &FloorCell| cell != from && self.is_blocked(cell);
        let is_off_goal = |&cell: &FloorCell| cell != WALL && !self.is_goal[cell as usize];
        let [left, down, up, right] = SIDES;
        for (across, along) in [(left, down), (left, up), (right, down), (right, up)] {
            let beside = self.floor.next(to, across);
            let above = self.floor.next(to, along);
            // A wall has no neighbours, so the far corner is sought both ways.
            let corner = self.floor.next(beside, along).max(self.floor.next(above, across));
            if [beside, above, corner].iter().all(is_filled)
                && [to, beside, above, corner].iter().any(is_off_goal)
            {
                return true;
            }
        }
        false
    }

    /// The pushes through a position that both ends have reached.
    fn join(&self, one: VisitedPosition, other: VisitedPosition) -> Vec<BoxPush> {
        let (pushed, pulled) = match one.end {
            SearchEnd::Forward => (one, other),
            SearchEnd::Backward => (other, one),
        };
        let mut pushes: Vec<BoxPush> = self.box_moves_to(pushed).collect();
        pushes.reverse();
        for BoxPush { cell, side } in self.box_moves_to(pulled) {
            pushes.push(BoxPush { cell: self.floor.next(cell, side), side: opposite(side) });
        }
        pushes
    }

    /// The moves of boxes that led to `node`, latest first.
    fn box_moves_to(&self, node: VisitedPosition) -> impl Iterator<Item = BoxPush> {
        let links = iter::successors(node.link, |link| self.nodes[link.parent as usize].link);
        links.map(|link| {
            let boxes = &self.stored_boxes[self.boxes_of(link.parent)];
            BoxPush { cell: boxes[link.box_index()], side: link.side() }
        })
    }
}
