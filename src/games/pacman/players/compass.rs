//! Which food to make for, and how far it is: the long view, in which there are no ghosts.
//!
//! Wormholes run one way, so food must be eaten in an order that leaves none behind.

use super::dead_ends::DeadEnds;
use super::paths::{Flood, Way};
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::Scene;

/// How far PacMan may be driven from his goal before he looks for a nearer one.
const DETOUR: u32 = 8;

#[derive(Default)]
pub(super) struct Compass {
    /// For each square, whether entering it may leave food behind for good. Empty if none does.
    forbidden: Vec<bool>,
    dead_ends: DeadEnds,
    /// Distances to the goal.
    flood: Flood,
    course: Option<Course>,
}

#[derive(Clone, Copy)]
struct Course {
    goal: Square,
    food_left: u32,
    length: u32,
}

impl Compass {
    /// Takes the lie of a maze that is new, or newly wired.
    pub(super) fn survey(&mut self, scene: &Scene) {
        self.course = None;
        self.find_forbidden(scene);
        self.dead_ends.survey(scene, |square| is_marked(&self.forbidden, square));
    }

    pub(super) fn dead_ends(&self) -> &DeadEnds {
        &self.dead_ends
    }

    fn find_forbidden(&mut self, scene: &Scene) {
        self.forbidden.clear();
        if scene.network.wormholes().is_empty() {
            return;
        }
        let Some(first) = first_food(scene) else { return };
        self.forbidden.resize(scene.tiles.len(), false);
        scene.mark_from(first, Way::Backward, &mut self.forbidden);
        self.forbidden.iter_mut().for_each(|leads_there| *leads_there = !*leads_there);
        for portal in scene.network.departure_portals() {
            let square = scene.layout.square(portal.square());
            let is_gamble = scene.arrivals_from(square).any(|arrival| self.forbids(arrival));
            self.forbidden[square as usize] |= is_gamble;
        }
    }

    #[inline]
    pub(super) fn forbids(&self, square: Square) -> bool {
        is_marked(&self.forbidden, square)
    }

    /// The steps from `square` to the goal, or a lower bound if it is farther than PacMan.
    #[inline]
    pub(super) fn distance(&self, square: Square) -> u32 {
        self.flood.distance(square).unwrap_or(self.flood.radius() + 1)
    }

    /// Keeps the goal or chooses a new one. There is none if no food can be reached.
    pub(super) fn aim(&mut self, scene: &Scene) -> Option<Square> {
        self.set_course(scene).then_some(self.course?.goal)
    }

    fn set_course(&mut self, scene: &Scene) -> bool {
        if self.holds_course(scene) || self.aim_at_nearest(scene) {
            return true;
        }
        self.survey(scene);
        if self.aim_at_nearest(scene) {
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
        self.aim_at_nearest(scene)
    }

    /// Whether the goal is still worth making for. If so, the flood now covers PacMan.
    fn holds_course(&mut self, scene: &Scene) -> bool {
        let Some(course) = self.course.filter(|course| course.food_left == scene.food_left) else {
            return false;
        };
        while self.flood.distance(scene.pacman).is_none() {
            if self.flood.radius() >= course.length + DETOUR {
                return false;
            }
            self.flood.grow(scene, Way::Backward, |square| !is_marked(&self.forbidden, square));
        }
        true
    }

    fn aim_at_nearest(&mut self, scene: &Scene) -> bool {
        let allowed = |square| !is_marked(&self.forbidden, square);
        self.flood.restart(scene, scene.neighbours(scene.pacman).filter(|&next| allowed(next)));
        while !self.flood.rim().is_empty() {
            if let Some(&goal) =
                self.flood.rim().iter().find(|&&square| scene.tile(square).is_food())
            {
                self.course = Some(Course {
                    goal,
                    food_left: scene.food_left,
                    length: self.flood.radius() + 1,
                });
                self.flood.restart(scene, [goal]);
                self.holds_course(scene);
                return true;
            }
            self.flood.grow(scene, Way::Forward, allowed);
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
fn first_food(scene: &Scene) -> Option<Square> {
    let mut within_reach = vec![false; scene.tiles.len()];
    for next in scene.neighbours(scene.pacman) {
        scene.mark_from(next, Way::Forward, &mut within_reach);
    }
    // No earlier flood came to the square from which the last one starts.
    let (mut flooded, mut last_start) = (vec![false; scene.tiles.len()], None);
    for (square, tile) in scene.tiles.iter().enumerate() {
        if tile.is_food() && within_reach[square] && !flooded[square] {
            scene.mark_from(square as Square, Way::Forward, &mut flooded);
            last_start = Some(square as Square);
        }
    }
    last_start
}
