//! Which food to make for, and how far it is, with the ghosts left out.
//!
//! Wormholes run one way, so food must be eaten in an order that leaves none behind.

use super::dead_ends::DeadEnds;
use super::paths::{BreadthFirst, EdgeDirection};
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::VisibleState;

/// How far PacMan may be driven from his goal before he looks for a nearer one.
const DETOUR: u32 = 8;

#[derive(Default)]
pub(super) struct Route {
    /// For each square, whether entering it may leave food behind for good. Empty if none does.
    forbidden: Vec<bool>,
    dead_ends: DeadEnds,
    /// Distances to the goal.
    rings: BreadthFirst,
    goal: Option<Goal>,
}

#[derive(Clone, Copy)]
struct Goal {
    square: Square,
    /// The food that was left, and the steps to the goal, when it was chosen.
    food_left: u32,
    length: u32,
}

impl Route {
    /// Analyses a maze that is new, or newly wired.
    pub(super) fn analyse(&mut self, scene: &VisibleState) {
        self.goal = None;
        self.find_forbidden(scene);
        self.dead_ends.analyse(scene, |square| is_marked(&self.forbidden, square));
    }

    pub(super) fn dead_ends(&self) -> &DeadEnds {
        &self.dead_ends
    }

    fn find_forbidden(&mut self, scene: &VisibleState) {
        self.forbidden.clear();
        if scene.network.wormholes().is_empty() {
            return;
        }
        let Some(first) = first_food(scene) else { return };
        self.forbidden.resize(scene.tiles.len(), false);
        scene.mark_from(first, EdgeDirection::Backward, &mut self.forbidden);
        // Those marks are on the squares that lead to the first food. All others are forbidden.
        for mark in &mut self.forbidden {
            *mark = !*mark;
        }
        for portal in scene.network.departure_portals() {
            let square = scene.layout.square(portal.square());
            let is_risky = scene.arrivals_from(square).any(|arrival| self.forbids(arrival));
            self.forbidden[square as usize] |= is_risky;
        }
    }

    #[inline]
    pub(super) fn forbids(&self, square: Square) -> bool {
        is_marked(&self.forbidden, square)
    }

    /// The steps from `square` to the goal, or a lower bound if it is farther than PacMan.
    #[inline]
    pub(super) fn distance(&self, square: Square) -> u32 {
        self.rings.distance(square).unwrap_or(self.rings.radius() + 1)
    }

    /// Keeps the goal or chooses a new one. There is none if no food can be reached.
    pub(super) fn update_goal(&mut self, scene: &VisibleState) -> Option<Square> {
        if self.choose_goal(scene) { self.goal.map(|goal| goal.square) } else { None }
    }

    fn choose_goal(&mut self, scene: &VisibleState) -> bool {
        if self.keeps_goal(scene) || self.choose_nearest_food(scene) {
            return true;
        }
        self.analyse(scene);
        if self.choose_nearest_food(scene) {
            return true;
        }
        // The only way on is through a portal that may lead astray.
        for portal in scene.network.departure_portals() {
            let square = scene.layout.square(portal.square());
            if scene.arrivals_from(square).any(|arrival| !self.forbids(arrival))
                && let Some(forbidden) = self.forbidden.get_mut(square as usize)
            {
                *forbidden = false;
            }
        }
        self.choose_nearest_food(scene)
    }

    /// Whether the goal is still worth making for. If so, the search now covers PacMan.
    fn keeps_goal(&mut self, scene: &VisibleState) -> bool {
        let Some(goal) = self.goal else { return false };
        if goal.food_left != scene.food_left {
            return false;
        }
        let allowed = |square| !is_marked(&self.forbidden, square);
        while self.rings.distance(scene.pacman).is_none() {
            if self.rings.radius() >= goal.length + DETOUR {
                return false;
            }
            self.rings.grow(scene, EdgeDirection::Backward, allowed);
        }
        true
    }

    fn choose_nearest_food(&mut self, scene: &VisibleState) -> bool {
        let allowed = |square| !is_marked(&self.forbidden, square);
        self.rings.restart(scene, scene.neighbours(scene.pacman).filter(|&next| allowed(next)));
        while !self.rings.last_ring().is_empty() {
            let has_food = |&square: &Square| scene.tile(square).is_food();
            if let Some(square) = self.rings.last_ring().iter().copied().find(has_food) {
                let length = self.rings.radius() + 1;
                self.goal = Some(Goal { square, food_left: scene.food_left, length });
                self.rings.restart(scene, [square]);
                self.keeps_goal(scene);
                return true;
            }
            self.rings.grow(scene, EdgeDirection::Forward, allowed);
        }
        false
    }
}

#[inline]
fn is_marked(marks: &[bool], square: Square) -> bool {
    marks.get(square as usize) == Some(&true)
}

/// Food in the part of the maze that must be cleared first: PacMan can reach it, and it can reach
/// any other such food that leads to it.
fn first_food(scene: &VisibleState) -> Option<Square> {
    let mut within_reach = vec![false; scene.tiles.len()];
    for next in scene.neighbours(scene.pacman) {
        scene.mark_from(next, EdgeDirection::Forward, &mut within_reach);
    }
    // No earlier search came to the square from which the last one starts.
    let mut flooded = vec![false; scene.tiles.len()];
    let mut last_start = None;
    for (square, tile) in scene.tiles.iter().enumerate() {
        if tile.is_food() && within_reach[square] && !flooded[square] {
            scene.mark_from(square as Square, EdgeDirection::Forward, &mut flooded);
            last_start = Some(square as Square);
        }
    }
    last_start
}
