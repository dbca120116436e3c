//! The `smart` player: how far it looks ahead, and how much time a life is worth to it.

use std::sync::Arc;

use super::compass::Compass;
use super::forecast::Forecast;
use super::search::{Outlook, Search};
use super::window::Window;
use crate::games::pacman::Action;
use crate::games::pacman::layout::Square;
use crate::games::pacman::rules::Scene;
use crate::games::pacman::wormholes::Network;

/// Ghost turns to look ahead, besides the way into a dead end and out again.
const SIGHT: usize = 12;
/// Ghosts that are slower than this lengthen the horizon no further.
const SLOWEST_PACE: u64 = 8;
/// The plies that he would give for a life, right after a meal and with no ghost about.
const PRICE_OF_A_LIFE: f32 = 3_000.0;
/// The plies without food that bring that price down to a quarter; twice as many with slow ghosts.
const PATIENCE: f32 = 150.0;
/// The length of game that he plans for: a tournament's default limit.
const PLIES: usize = 10_000;
/// With fewer plies than this left for each piece of food, he hurries.
const LEISURE: f32 = 8.0;
/// About how many turns the running mean of the risk covers.
const RISK_MEMORY: usize = 100;

#[derive(Default)]
pub(super) struct Smart {
    nodes: usize,
    memory: Option<Memory>,
    compass: Compass,
    window: Window,
    forecast: Forecast,
    search: Search,
}

/// What he remembers of the game so far.
struct Memory {
    network: Arc<Network>,
    food_left: u32,
    last_meal_ply: usize,
    /// The running mean of the risk that no plan could avoid.
    usual_risk: f32,
}

impl Memory {
    /// Whether `scene` can follow on from it, with no undo or rewiring in between.
    fn leads_to(&self, scene: &Scene, ply: usize) -> bool {
        self.last_meal_ply <= ply
            && self.food_left >= scene.food_left
            && Arc::ptr_eq(&self.network, &scene.network)
    }

    /// The price falls while he goes hungry, so that no ghost holds him up for ever, and where
    /// waiting is itself a risk.
    fn price_of_a_life(&self, scene: &Scene, ply: usize) -> f32 {
        let plies_for_each = PLIES.saturating_sub(ply) as f32 / scene.food_left as f32;
        let leisure = (plies_for_each / LEISURE).clamp(0.2, 1.0);
        let patience = PATIENCE * leisure * scene.ghosts_every.min(2) as f32;
        let haste = (1.0 + (ply - self.last_meal_ply) as f32 / patience) / leisure;
        1.0 / (haste * haste / PRICE_OF_A_LIFE + self.risk_of_waiting())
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

    pub(super) fn forget(&mut self) {
        self.memory = None;
    }

    /// The action for the `ply`-th turn, or `None` if no food can be reached.
    pub(super) fn plan(&mut self, scene: &Scene, ply: usize) -> Option<Action> {
        let mut memory = self.recall(scene, ply);
        let goal = self.compass.aim(scene)?;
        self.window.open(scene, self.plies_to_look_ahead(scene, goal), self.nodes);
        self.forecast.update(scene, &self.window, self.compass.dead_ends());
        let Self { window, forecast, compass, search, .. } = self;
        let life = memory.price_of_a_life(scene, ply);
        let verdict = search.run(&Outlook { scene, window, forecast, compass, life });
        memory.note_risk(verdict.least_risk, ply);
        self.memory = Some(memory);
        Some(verdict.action)
    }

    /// The memory brought up to date, or a fresh one along with a fresh look at the maze.
    fn recall(&mut self, scene: &Scene, ply: usize) -> Memory {
        let food_left = scene.food_left;
        match self.memory.take().filter(|memory| memory.leads_to(scene, ply)) {
            Some(memory) if memory.food_left == food_left => memory,
            Some(memory) => Memory { food_left, last_meal_ply: ply, ..memory },
            None => {
                self.compass.survey(scene);
                Memory {
                    network: Arc::clone(&scene.network),
                    food_left,
                    last_meal_ply: ply,
                    usual_risk: 0.0,
                }
            }
        }
    }

    /// Far enough to see him out of the dead end that he is in, or is about to go into.
    fn plies_to_look_ahead(&self, scene: &Scene, goal: Square) -> usize {
        let (distance, depth) =
            (self.compass.distance(scene.pacman) as usize, self.compass.dead_ends().depth(goal));
        let round_trip = if depth > 0 && distance <= depth + SIGHT { distance + depth } else { 0 };
        let pace = scene.ghosts_every.min(SLOWEST_PACE) as usize;
        SIGHT * pace + round_trip.max(self.compass.dead_ends().depth(scene.pacman))
    }
}
