//! How dangerous each square near PacMan will be. Ghosts pay him no heed, so one forecast serves
//! for all his plans.

use super::dead_ends::DeadEnds;
use super::ghost_odds::GhostOddsCache;
use super::reachable::ReachableArea;
use crate::games::pacman::ghost::Ghost;
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::VisibleState;

/// What is left of a danger for each ghost turn that it lies ahead, on a loop and in a dead end.
/// He will see it coming and plan again, which helps most where there is a second way out.
const DANGER_DECAY: [f32; 2] = [0.8, 0.92];

#[derive(Default)]
pub(super) struct Forecast {
    /// For each ghost turn from now, the lives that he should expect each reachable square to cost.
    dangers: Vec<f32>,
    area_size: usize,
    ghosts_in_range: usize,
    odds_cache: GhostOddsCache,
}

impl Forecast {
    pub(super) fn update(
        &mut self,
        scene: &VisibleState,
        area: &ReachableArea,
        dead_ends: &DeadEnds,
    ) {
        let turns = scene.ghost_turns_within(area.horizon());
        self.area_size = area.size();
        self.ghosts_in_range = 0;
        self.dangers.clear();
        self.dangers.resize((turns + 1) * area.size(), 0.0);
        for &ghost in &scene.ghosts {
            if can_meet(scene, area, ghost.square, turns) {
                self.ghosts_in_range += 1;
                self.add(scene, area, dead_ends, ghost);
            }
        }
    }

    /// The danger on each reachable square after so many ghost `turns`.
    #[inline]
    pub(super) fn after(&self, turns: usize) -> &[f32] {
        &self.dangers[turns * self.area_size..][..self.area_size]
    }

    pub(super) fn ghosts_in_range(&self) -> usize {
        self.ghosts_in_range
    }

    fn add(
        &mut self,
        scene: &VisibleState,
        area: &ReachableArea,
        dead_ends: &DeadEnds,
        mut ghost: Ghost,
    ) {
        let turns = scene.ghost_turns_within(area.horizon());
        let ghost_odds = self.odds_cache.of(&scene.layout, ghost, turns);
        // Eaten there, it is normal again and can strike back at once.
        let home = ghost.home;
        let near_home =
            |square| square == home || scene.neighbours(home).any(|next| next == square);
        let mut steps = 0;
        let mut weights = [1.0; 2];
        for dangers in self.dangers.chunks_mut(area.size()) {
            for entry in ghost_odds.after(steps) {
                if let Some(number) = area.numbering.number(entry.square)
                    && (!ghost.is_vulnerable() || near_home(entry.square))
                {
                    let is_dead_end = dead_ends.depth(entry.square) > 0;
                    dangers[number] += entry.odds * weights[usize::from(is_dead_end)];
                }
            }
            steps += usize::from(ghost.begin_turn());
            weights = [weights[0] * DANGER_DECAY[0], weights[1] * DANGER_DECAY[1]];
        }
    }
}

impl VisibleState {
    /// How many turns the ghosts take in the next `plies`.
    #[inline]
    pub(super) fn ghost_turns_within(&self, plies: usize) -> usize {
        (self.clock.saturating_add(plies as u64) / self.ghosts_every) as usize
    }
}

/// Whether a ghost on `square` could meet PacMan within the horizon, if there were no walls.
fn can_meet(scene: &VisibleState, area: &ReachableArea, square: Square, turns: usize) -> bool {
    let layout = &scene.layout;
    let ghost = scene.layout.point(square);
    let around = |a: usize, b: usize, size: usize| a.abs_diff(b).min(size - a.abs_diff(b));
    let arrivals = area.jumps.iter().flat_map(|jump| area.arrivals(jump));
    // He can set out from his own square, which is number 0, or from any arrival within reach.
    [&0].into_iter().chain(arrivals).any(|&number| {
        let from = layout.point(area.numbering.squares()[number]);
        let steps = around(from.row, ghost.row, layout.height())
            + around(from.column, ghost.column, layout.width());
        let plies_used = area.sizes.partition_point(|&size| size <= number);
        steps + plies_used <= area.horizon() + turns
    })
}
