//! How deep each square lies in a dead end. On a loop PacMan can dodge a ghost; off it he cannot.

use std::collections::VecDeque;

use crate::games::pacman::layout::{MazeTile, Square};
use crate::games::pacman::rules::VisibleState;

#[derive(Default)]
pub(super) struct DeadEnds {
    depths: Vec<u16>,
}

struct Peeled {
    square: Square,
    way_out: Option<Square>,
}

impl DeadEnds {
    /// Peels off the squares that have one way out, until only loops and portals are left. A maze with
    /// neither is peeled down to its middle. A square that is `forbidden` is no way out.
    pub(super) fn analyse(&mut self, scene: &VisibleState, forbidden: impl Fn(Square) -> bool) {
        self.depths.clear();
        self.depths.resize(scene.tiles.len(), 0);
        let is_tip = |&square: &Square| {
            scene.tile(square) != MazeTile::Wall
                && !forbidden(square)
                && scene.neighbours(square).filter(|&next| !forbidden(next)).count() == 1
        };
        let mut queue: VecDeque<Square> = (0..scene.tiles.len() as Square).filter(is_tip).collect();
        let mut peeled = Vec::new();
        while let Some(square) = queue.pop_front() {
            let ways_out = || {
                scene.neighbours(square).filter(|&next| self.depth(next) == 0 && !forbidden(next))
            };
            let way_out = ways_out().next();
            if ways_out().count() <= 1 && self.depth(square) == 0 && !scene.is_jump(square) {
                self.depths[square as usize] = 1;
                peeled.push(Peeled { square, way_out });
                if let Some(next) = way_out {
                    queue.push_back(next);
                }
            }
        }
        for Peeled { square, way_out } in peeled.into_iter().rev() {
            let depth_outside = way_out.map_or(0, |next| self.depths[next as usize]);
            self.depths[square as usize] = depth_outside.saturating_add(1);
        }
    }

    /// The steps from `square` to the nearest loop or portal.
    #[inline]
    pub(super) fn depth(&self, square: Square) -> usize {
        self.depths[square as usize].into()
    }
}
