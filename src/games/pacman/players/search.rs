//! The cheapest way to food, worked out backward from the horizon over every square and ply.
//!
//! Costs are in plies, and a life has a price in plies. Floats are only added, multiplied, divided
//! and compared, which gives the same bits on every machine.

use super::forecast::Forecast;
use super::reachable::ReachableArea;
use super::route::Route;
use crate::games::pacman::Action;
use crate::games::pacman::layout::MazeTile;
use crate::games::pacman::rules::VisibleState;

/// The price of leaving food behind for good: more than that of any ghosts.
const UNREACHABLE_FOOD_COST: f32 = 1e7;
/// The lives that it is taken to cost, for each ghost about, to end up a step into a dead end.
const DEAD_END_RISK: f32 = 1e-4;

/// All that a search goes by.
pub(super) struct SearchInputs<'a> {
    pub(super) scene: &'a VisibleState,
    pub(super) area: &'a ReachableArea,
    pub(super) forecast: &'a Forecast,
    pub(super) route: &'a Route,
    /// The price of a life.
    pub(super) life: f32,
}

/// What a search found.
pub(super) struct BestPlan {
    pub(super) action: Action,
    /// The lives that the safest plan of all is expected to cost.
    pub(super) least_risk: f32,
}

/// What the rest of a plan costs from some square at some ply.
#[derive(Clone, Copy)]
struct Cost {
    /// For one who only wants to live until the horizon.
    surviving: f32,
    /// For one who must reach food as well.
    reaching_food: f32,
}

impl Cost {
    #[inline]
    fn plus(self, price: f32) -> Self {
        Self { surviving: self.surviving + price, reaching_food: self.reaching_food + price }
    }

    #[inline]
    fn least(self, other: Self) -> Self {
        // Unlike `f32::min`, this need not look out for NaN, and is one instruction.
        let least = |a: f32, b: f32| if a < b { a } else { b };
        Self {
            surviving: least(self.surviving, other.surviving),
            reaching_food: least(self.reaching_food, other.reaching_food),
        }
    }
}

#[derive(Default)]
pub(super) struct CostSearch {
    /// For each reachable square, the cost of ending the ply under study on it.
    staying: Vec<Cost>,
    /// For each reachable square, the cost of stepping onto it in that ply.
    entering: Vec<Cost>,
    /// The reachable squares that hold food, by rising number.
    food: Vec<Food>,
}

#[derive(Clone, Copy)]
struct Food {
    /// The number of its square.
    number: usize,
    tile: MazeTile,
}

impl CostSearch {
    pub(super) fn run(&mut self, inputs: &SearchInputs) -> BestPlan {
        let SearchInputs { scene, area, .. } = inputs;
        self.start_at_horizon(inputs);
        for ply in (1..area.horizon()).rev() {
            self.price_ply(inputs, ply);
            self.choose_steps(area, ply);
        }
        self.price_ply(inputs, 0);
        let mut action = Action::Wait;
        let mut best = self.staying[0];
        for direction in scene.layout.exits(scene.pacman) {
            let next = area.neighbours[0][direction as usize];
            let cost = self.entering[next as usize];
            if cost.reaching_food < best.reaching_food {
                action = Action::Go(direction);
            }
            best = best.least(cost);
        }
        BestPlan { action, least_risk: best.surviving / inputs.life }
    }

    fn start_at_horizon(&mut self, inputs: &SearchInputs) {
        let SearchInputs { scene, area, forecast, route, life } = inputs;
        let per_depth = life * DEAD_END_RISK * forecast.ghosts_in_range() as f32;
        let squares = area.numbering.squares().iter();
        self.staying.clear();
        self.staying.extend(squares.clone().map(|&square| {
            let reaching_food = (area.horizon() as u32 + route.distance(square)) as f32;
            Cost { surviving: 0.0, reaching_food }
                .plus(per_depth * route.dead_ends().depth(square) as f32)
        }));
        self.food.clear();
        for (number, &square) in squares.enumerate() {
            let tile = scene.tile(square);
            if tile.is_food() {
                self.food.push(Food { number, tile });
            }
        }
    }

    /// Turns the costs of ending `ply` on each square into those of beginning it there.
    fn choose_steps(&mut self, area: &ReachableArea, ply: usize) {
        self.staying.truncate(area.sizes[ply]);
        for (cost, neighbours) in self.staying.iter_mut().zip(&area.neighbours) {
            let mut best = *cost;
            for &next in neighbours {
                best = best.least(self.entering[next as usize]);
            }
            *cost = best;
        }
    }

    /// Adds what happens during `ply` to the costs of what follows it, which are in `staying`.
    fn price_ply(&mut self, inputs: &SearchInputs, ply: usize) {
        let SearchInputs { scene, forecast, life, .. } = *inputs;
        let before = scene.ghost_turns_within(ply);
        let after = scene.ghost_turns_within(ply + 1);
        if after > before {
            for (cost, danger) in self.staying.iter_mut().zip(forecast.after(after)) {
                *cost = cost.plus(life * danger);
            }
        }
        let dangers = forecast.after(before);
        self.entering.clear();
        self.entering.extend(
            self.staying.iter().zip(dangers).map(|(cost, danger)| cost.plus(life * danger)),
        );
        let food_in_reach = self.food.iter().take_while(|food| food.number < self.staying.len());
        for &Food { number, tile } in food_in_reach {
            let surviving = match tile {
                MazeTile::Pellet => 0.0,
                _ if scene.food_left == 1 => life * dangers[number],
                _ => self.entering[number].surviving,
            };
            self.entering[number] = Cost { surviving, reaching_food: surviving + ply as f32 };
        }
        self.price_jumps(inputs, dangers);
    }

    /// A portal's risk is that of its average wormhole. Its way on is that of the best one, since
    /// he can try again after any other.
    fn price_jumps(&mut self, inputs: &SearchInputs, dangers: &[f32]) {
        let SearchInputs { area, route, life, .. } = inputs;
        for jump in area.jumps.iter().take_while(|jump| jump.portal < self.staying.len()) {
            let arrivals = area.arrivals(jump).iter().map(|&arrival| self.entering[arrival]);
            let risk =
                arrivals.clone().map(|cost| cost.surviving).sum::<f32>() / arrivals.len() as f32;
            let way_on = arrivals
                .map(|cost| cost.reaching_food - cost.surviving)
                .fold(f32::INFINITY, f32::min);
            let strands = route.forbids(area.numbering.squares()[jump.portal]);
            let extra_cost =
                if strands { UNREACHABLE_FOOD_COST } else { life * dangers[jump.portal] };
            self.entering[jump.portal] =
                Cost { surviving: risk, reaching_food: risk + way_on }.plus(extra_cost);
        }
    }
}
