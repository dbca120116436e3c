//! The `smart` player: how far it looks ahead, and how much time a life is worth to it.

use std::sync::Arc;

use super::forecast::Forecast;
use super::reachable::ReachableArea;
use super::route::Route;
use super::search::{CostSearch, SearchInputs};
use crate::games::pacman::Action;
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::VisibleState;
use crate::games::pacman::wormholes::Network;

/// Ghost turns to look ahead, besides the way into a dead end and out again.
const LOOKAHEAD_TURNS: usize = 12;
/// Ghosts that are slower than this lengthen the horizon no further.
const SLOWEST_PACE: u64 = 8;
/// The plies that he would give for a life, right after a meal and with no ghost about.
const PRICE_OF_A_LIFE: f32 = 3_000.0;
/// The plies without food that bring that price down to a quarter; twice as many with slow ghosts.
const PLIES_TO_QUARTER_PRICE: f32 = 150.0;
/// The length of game that he plans for: a tournament's default limit.
const PLIES: usize = 10_000;
/// With fewer plies than this left for each piece of food, he hurries.
const RELAXED_PLIES_PER_FOOD: f32 = 8.0;
/// However late he is, he counts on this share of those plies.
const LEAST_SLACK: f32 = 0.2;
/// About how many turns the running mean of the risk covers.
const RISK_MEMORY: usize = 100;

#[derive(Default)]
pub(super) struct Smart {
    nodes: usize,
    memory: Option<GameMemory>,
    route: Route,
    area: ReachableArea,
    forecast: Forecast,
    search: CostSearch,
}

/// What he remembers of the game so far.
struct GameMemory {
    network: Arc<Network>,
    food_left: u32,
    last_food_ply: usize,
    /// The running mean of the risk that no plan could avoid.
    usual_risk: f32,
}

impl GameMemory {
    /// Whether `scene` can follow on from it, with no undo or rewiring in between.
    fn leads_to(&self, scene: &VisibleState, ply: usize) -> bool {
        self.last_food_ply <= ply
            && self.food_left >= scene.food_left
            && Arc::ptr_eq(&self.network, &scene.network)
    }

    /// The price falls while he goes hungry, so that no ghost holds him up for ever. It also falls
    /// where waiting is itself a risk.
    fn price_of_a_life(&self, scene: &VisibleState, ply: usize) -> f32 {
        let plies_for_each = PLIES.saturating_sub(ply) as f32 / scene.food_left as f32;
        let slack = (plies_for_each / RELAXED_PLIES_PER_FOOD).clamp(LEAST_SLACK, 1.0);
        let tolerated_plies = PLIES_TO_QUARTER_PRICE * slack * scene.ghosts_every.min(2) as f32;
        let urgency = (1.0 + (ply - self.last_food_ply) as f32 / tolerated_plies) / slack;
        1.0 / (urgency * urgency / PRICE_OF_A_LIFE + self.risk_of_waiting())
    }

    /// The lives that a ply of waiting costs, by a curve fitted to games. It is steep because
    /// where even the safest plan often fails, as in a corridor, only finishing helps.
    fn risk_of_waiting(&self) -> f32 {
        self.usual_risk * (0.15 + 0.5 * self.usual_risk)
    }

    fn note_risk(&mut self, risk: f32, ply: usize) {
        self.usual_risk += (risk.min(1.0) - self.usual_risk) / (ply + 2).min(RISK_MEMORY) as f32;
    }
}

impl Smart {
    pub(super) fn new(nodes: usize) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// How far he looked ahead for his latest action, if he found one.
    pub(super) fn horizon(&self) -> Option<usize> {
        // He keeps a memory only from a turn in which he had a plan.
        if self.memory.is_some() { Some(self.area.horizon()) } else { None }
    }

    pub(super) fn forget(&mut self) {
        self.memory = None;
    }

    /// The action for the `ply`-th turn, or `None` if no food can be reached.
    pub(super) fn plan(&mut self, scene: &VisibleState, ply: usize) -> Option<Action> {
        let mut memory = self.updated_memory(scene, ply);
        let goal = self.route.update_goal(scene)?;
        self.area.open(scene, self.plies_to_look_ahead(scene, goal), self.nodes);
        self.forecast.update(scene, &self.area, self.route.dead_ends());
        let Self { area, forecast, route, search, .. } = self;
        let life = memory.price_of_a_life(scene, ply);
        let best = search.run(&SearchInputs { scene, area, forecast, route, life });
        memory.note_risk(best.least_risk, ply);
        self.memory = Some(memory);
        Some(best.action)
    }

    /// The memory brought up to date, or a fresh one along with a fresh look at the maze.
    fn updated_memory(&mut self, scene: &VisibleState, ply: usize) -> GameMemory {
        let food_left = scene.food_left;
        match self.memory.take().filter(|memory| memory.leads_to(scene, ply)) {
            Some(memory) if memory.food_left == food_left => memory,
            Some(memory) => GameMemory { food_left, last_food_ply: ply, ..memory },
            None => {
                self.route.analyse(scene);
                GameMemory {
                    network: Arc::clone(&scene.network),
                    food_left,
                    last_food_ply: ply,
                    usual_risk: 0.0,
                }
            }
        }
    }

    /// Far enough to see him out of the dead end that he is in, or is about to go into.
    fn plies_to_look_ahead(&self, scene: &VisibleState, goal: Square) -> usize {
        let distance = self.route.distance(scene.pacman) as usize;
        let depth = self.route.dead_ends().depth(goal);
        let round_trip =
            if depth > 0 && distance <= depth + LOOKAHEAD_TURNS { distance + depth } else { 0 };
        let pace = scene.ghosts_every.min(SLOWEST_PACE) as usize;
        LOOKAHEAD_TURNS * pace + round_trip.max(self.route.dead_ends().depth(scene.pacman))
    }
}
