//! The cheapest way to food, worked out backward from the horizon over every square and ply.
//!
//! Costs are in plies, and a life has a price in plies. Floats are only added, multiplied, divided
//! and compared, which gives the same bits on every machine.

use super::compass::Compass;
use super::forecast::Forecast;
use super::window::Window;
use crate::games::pacman::Action;
use crate::games::pacman::layout::Tile;
use crate::games::pacman::rules::Scene;

/// The price of leaving food behind for good: more than that of any ghosts.
const STRANDED: f32 = 1e7;
/// The lives that it is taken to cost, for each ghost about, to end up a step into a dead end.
const DEAD_END_RISK: f32 = 1e-4;

/// All that a search goes by.
pub(super) struct Outlook<'a> {
    pub(super) scene: &'a Scene,
    pub(super) window: &'a Window,
    pub(super) forecast: &'a Forecast,
    pub(super) compass: &'a Compass,
    /// The price of a life.
    pub(super) life: f32,
}

/// What a search found.
pub(super) struct Verdict {
    pub(super) action: Action,
    /// The lives that the safest plan of all is expected to cost.
    pub(super) least_risk: f32,
}

/// What the rest of a plan costs from some square at some ply.
#[derive(Clone, Copy)]
struct Cost {
    /// For one who only wants to live until the horizon.
    fed: f32,
    /// For one who must reach food as well.
    hungry: f32,
}

impl Cost {
    #[inline]
    fn plus(self, price: f32) -> Self {
        Self { fed: self.fed + price, hungry: self.hungry + price }
    }

    #[inline]
    fn least(self, other: Self) -> Self {
        // Unlike `f32::min`, this need not look out for NaN, and is one instruction.
        let least = |a: f32, b: f32| if a < b { a } else { b };
        Self { fed: least(self.fed, other.fed), hungry: least(self.hungry, other.hungry) }
    }
}

#[derive(Default)]
pub(super) struct Search {
    /// For each window square, the cost of ending the ply under study on it.
    staying: Vec<Cost>,
    /// For each window square, the cost of stepping onto it in that ply.
    entering: Vec<Cost>,
    /// The window squares that hold food, by rising number.
    food: Vec<(usize, Tile)>,
}

impl Search {
    pub(super) fn run(&mut self, outlook: &Outlook) -> Verdict {
        let Outlook { scene, window, .. } = outlook;
        self.start_at_horizon(outlook);
        for ply in (1..window.horizon()).rev() {
            self.price_ply(outlook, ply);
            self.choose_steps(window, ply);
        }
        self.price_ply(outlook, 0);
        let exits = scene.layout.exits(scene.pacman);
        let steps = exits.map(|direction| {
            (
                Action::Go(direction),
                self.entering[window.neighbours[0][direction as usize] as usize],
            )
        });
        let (mut action, mut best) = (Action::Wait, self.staying[0]);
        for (step, cost) in steps {
            if cost.hungry < best.hungry {
                action = step;
            }
            best = best.least(cost);
        }
        Verdict { action, least_risk: best.fed / outlook.life }
    }

    fn start_at_horizon(&mut self, outlook: &Outlook) {
        let Outlook { scene, window, forecast, compass, life } = outlook;
        let per_depth = life * DEAD_END_RISK * forecast.ghosts_in_range() as f32;
        let squares = window.roll.squares().iter();
        self.staying.clear();
        self.staying.extend(squares.clone().map(|&square| {
            let hungry = (window.horizon() as u32 + compass.distance(square)) as f32;
            Cost { fed: 0.0, hungry }.plus(per_depth * compass.dead_ends().depth(square) as f32)
        }));
        self.food.clear();
        self.food.extend(
            squares
                .map(|&square| scene.tile(square))
                .enumerate()
                .filter(|(_, tile)| tile.is_food()),
        );
    }

    /// Turns the costs of ending `ply` on each square into those of beginning it there.
    fn choose_steps(&mut self, window: &Window, ply: usize) {
        self.staying.truncate(window.sizes[ply]);
        for (cost, neighbours) in self.staying.iter_mut().zip(&window.neighbours) {
            *cost = neighbours
                .iter()
                .fold(*cost, |best, &next| best.least(self.entering[next as usize]));
        }
    }

    /// Adds what happens during `ply` to the costs of what follows it, which are in `staying`.
    fn price_ply(&mut self, outlook: &Outlook, ply: usize) {
        let Outlook { scene, forecast, life, .. } = *outlook;
        let (before, after) = (scene.ghost_turns_within(ply), scene.ghost_turns_within(ply + 1));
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
        for &(number, tile) in
            self.food.iter().take_while(|(number, _)| *number < self.staying.len())
        {
            let fed = match tile {
                Tile::Pellet => 0.0,
                _ if scene.food_left == 1 => life * dangers[number],
                _ => self.entering[number].fed,
            };
            self.entering[number] = Cost { fed, hungry: fed + ply as f32 };
        }
        self.price_jumps(outlook, dangers);
    }

    /// A portal's risk is that of its average wormhole. Its way on is that of the best one, since
    /// he can try again after any other.
    fn price_jumps(&mut self, outlook: &Outlook, dangers: &[f32]) {
        let Outlook { window, compass, life, .. } = outlook;
        for jump in window.jumps.iter().take_while(|jump| jump.portal < self.staying.len()) {
            let arrivals = window.arrivals(jump).iter().map(|&arrival| self.entering[arrival]);
            let risk = arrivals.clone().map(|cost| cost.fed).sum::<f32>() / arrivals.len() as f32;
            let way_on = arrivals.map(|cost| cost.hungry - cost.fed).fold(f32::INFINITY, f32::min);
            let strands = compass.forbids(window.roll.squares()[jump.portal]);
            let toll = if strands { STRANDED } else { life * dangers[jump.portal] };
            self.entering[jump.portal] = Cost { fed: risk, hungry: risk + way_on }.plus(toll);
        }
    }
}
