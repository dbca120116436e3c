//! The part of the maze that PacMan can reach within the plies that a search looks ahead.

use std::ops::Range;

use super::paths::SquareNumbering;
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::VisibleState;

/// Its squares are numbered by the ply at which PacMan can first be on them. His own is 0.
#[derive(Default)]
pub(super) struct ReachableArea {
    pub(super) numbering: SquareNumbering,
    /// For each ply up to the horizon, how many squares he can be on by then.
    pub(super) sizes: Vec<usize>,
    /// For each square short of the horizon, its neighbour in each direction; itself for a wall.
    pub(super) neighbours: Vec<[u32; 4]>,
    /// The portals that carry him off, by rising number.
    pub(super) jumps: Vec<Jump>,
    arrivals: Vec<usize>,
}

pub(super) struct Jump {
    pub(super) portal: usize,
    arrivals: Range<usize>,
}

impl ReachableArea {
    /// Looks `plies` ahead, as far as `nodes` pairs of a square and a ply allow, and at least one ply.
    pub(super) fn open(&mut self, scene: &VisibleState, plies: usize, nodes: usize) {
        self.numbering.reset(scene.tiles.len());
        self.sizes.clear();
        self.neighbours.clear();
        self.jumps.clear();
        self.arrivals.clear();
        self.add_square(scene, scene.pacman);
        self.sizes.push(self.size());
        let mut spent = 0;
        while spent < nodes && self.horizon() < plies {
            for number in self.neighbours.len()..self.size() {
                self.add_neighbours(scene, number);
            }
            self.sizes.push(self.size());
            spent += self.size();
        }
    }

    /// A portal that carries him off has none, unless he is on it already.
    #[inline]
    fn add_neighbours(&mut self, scene: &VisibleState, number: usize) {
        let square = self.numbering.squares()[number];
        let mut neighbours = [number as u32; 4];
        if number == 0 || !scene.is_jump(square) {
            for direction in scene.layout.exits(square) {
                let next = scene.layout.step(square, direction);
                neighbours[direction as usize] = self.add_square(scene, next) as u32;
            }
        }
        self.neighbours.push(neighbours);
    }

    pub(super) fn horizon(&self) -> usize {
        self.sizes.len() - 1
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        self.numbering.squares().len()
    }

    /// Where each of the wormholes of `jump` leads.
    pub(super) fn arrivals(&self, jump: &Jump) -> &[usize] {
        &self.arrivals[jump.arrivals.clone()]
    }

    #[inline]
    fn add_square(&mut self, scene: &VisibleState, square: Square) -> usize {
        let size = self.size();
        let number = self.numbering.number_or_add(square);
        if number == size && scene.is_jump(square) {
            self.add_jump(scene, number);
        }
        number
    }

    #[cold]
    fn add_jump(&mut self, scene: &VisibleState, portal: usize) {
        let first = self.arrivals.len();
        let arrivals = scene.arrivals_from(self.numbering.squares()[portal]);
        self.arrivals.extend(arrivals.map(|arrival| self.numbering.number_or_add(arrival)));
        self.jumps.push(Jump { portal, arrivals: first..self.arrivals.len() });
    }
}
