//! The maze as a directed graph of squares, and breadth-first search over it.

use std::collections::VecDeque;

use crate::games::pacman::layout::{MazeTile, Square};
use crate::games::pacman::rules::VisibleState;

/// Whether to follow PacMan's moves or to trace them back.
#[derive(Clone, Copy)]
pub(super) enum EdgeDirection {
    Forward,
    Backward,
}

impl VisibleState {
    /// Whether PacMan is carried off when he enters `square`.
    #[inline]
    pub(super) fn is_jump(&self, square: Square) -> bool {
        self.tile(square) == MazeTile::Departure && self.has_wormholes(square)
    }

    #[cold]
    fn has_wormholes(&self, portal: Square) -> bool {
        self.arrivals_from(portal).len() > 0
    }

    /// Visits the squares on which PacMan can be right after `square`, or right before it.
    #[inline]
    pub(super) fn follow(&self, square: Square, way: EdgeDirection, mut visit: impl FnMut(Square)) {
        match way {
            EdgeDirection::Forward if self.is_jump(square) => {
                for arrival in self.arrivals_from(square) {
                    visit(arrival);
                }
            }
            EdgeDirection::Forward => {
                for next in self.neighbours(square) {
                    visit(next);
                }
            }
            EdgeDirection::Backward => {
                for from in self.neighbours(square) {
                    if !self.is_jump(from) {
                        visit(from);
                    }
                }
                if self.tile(square) == MazeTile::Arrival {
                    for origin in self.network.origins(self.layout.point(square)) {
                        visit(self.layout.square(origin));
                    }
                }
            }
        }
    }

    /// Marks `start` and every unmarked square that it leads to.
    pub(super) fn mark_from(&self, start: Square, way: EdgeDirection, marks: &mut [bool]) {
        let mut queue = VecDeque::from([start]);
        marks[start as usize] = true;
        while let Some(square) = queue.pop_front() {
            self.follow(square, way, |next| {
                if !marks[next as usize] {
                    marks[next as usize] = true;
                    queue.push_back(next);
                }
            });
        }
    }
}

/// A numbering of some squares, in the order met. Clearing it costs only as much as it holds.
#[derive(Default)]
pub(super) struct SquareNumbering {
    squares: Vec<Square>,
    /// For each square of the maze, its number plus one, or 0.
    numbers: Vec<u32>,
}

impl SquareNumbering {
    /// Empties it, for a maze of `area` squares.
    pub(super) fn reset(&mut self, area: usize) {
        for square in self.squares.drain(..) {
            self.numbers[square as usize] = 0;
        }
        if self.numbers.len() < area {
            self.numbers = vec![0; area];
        }
    }

    #[inline]
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[inline]
    pub(super) fn number(&self, square: Square) -> Option<usize> {
        (self.numbers[square as usize] as usize).checked_sub(1)
    }

    /// The number of `square`, which is the next one if it is new.
    #[inline]
    pub(super) fn number_or_add(&mut self, square: Square) -> usize {
        self.number(square).unwrap_or_else(|| {
            self.squares.push(square);
            self.numbers[square as usize] = self.squares.len() as u32;
            self.squares.len() - 1
        })
    }
}

/// A breadth-first search that grows a ring at a time.
#[derive(Default)]
pub(super) struct BreadthFirst {
    numbering: SquareNumbering,
    /// For each square that is numbered, the ring that it is in.
    distances: Vec<u32>,
    last_ring_start: usize,
    radius: u32,
}

impl BreadthFirst {
    pub(super) fn restart(
        &mut self,
        scene: &VisibleState,
        origins: impl IntoIterator<Item = Square>,
    ) {
        self.numbering.reset(scene.tiles.len());
        for origin in origins {
            self.numbering.number_or_add(origin);
        }
        self.distances.clear();
        self.distances.resize(self.numbering.squares().len(), 0);
        self.last_ring_start = 0;
        self.radius = 0;
    }

    /// The outermost ring. It is empty once there is nowhere left to go.
    pub(super) fn last_ring(&self) -> &[Square] {
        &self.numbering.squares()[self.last_ring_start..]
    }

    pub(super) fn radius(&self) -> u32 {
        self.radius
    }

    #[inline]
    pub(super) fn distance(&self, square: Square) -> Option<u32> {
        self.numbering.number(square).map(|number| self.distances[number])
    }

    /// Adds a ring of `allowed` squares.
    pub(super) fn grow(
        &mut self,
        scene: &VisibleState,
        way: EdgeDirection,
        allowed: impl Fn(Square) -> bool,
    ) {
        let last_ring = self.last_ring_start..self.distances.len();
        self.last_ring_start = last_ring.end;
        self.radius += 1;
        for number in last_ring {
            scene.follow(self.numbering.squares()[number], way, |next| {
                if allowed(next) {
                    self.numbering.number_or_add(next);
                }
            });
        }
        self.distances.resize(self.numbering.squares().len(), self.radius);
    }
}
