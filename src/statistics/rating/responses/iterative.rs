//! Conjugate gradients for a block of players, with each player's equation scaled by its degree.

use std::array;

use super::{Graph, LANES, Lanes, subtract_scaled};
use crate::support::cpu_features::with_wide_vectors;

/// The share of the first squared miss at which a lane is good enough. A standard error is then right to
/// about eight digits.
const PRECISION: f64 = 1e-12;
/// Those that a round takes for each player, beside one for each of its neighbours.
const OWN_PRODUCTS: usize = 8;

pub(super) struct Iterated {
    pub(super) solution: Vec<Lanes>,
    /// Whether the rounds were enough.
    pub(super) is_settled: bool,
}

pub(super) fn products_a_round(graph: &Graph) -> usize {
    graph.neighbours.len() + OWN_PRODUCTS * graph.degrees.len()
}

pub(super) fn solve(graph: &Graph, right_sides: Vec<Lanes>, most_rounds: usize) -> Iterated {
    with_wide_vectors(
        #[inline(always)]
        || {
            let mut search = Search::new(graph, right_sides);
            for _ in 0..most_rounds {
                if search.is_settled() {
                    break;
                }
                search.improve();
            }
            Iterated { is_settled: search.is_settled(), solution: search.solution }
        },
    )
}

/// A direction need not be exact. At this size it is one line of the processor's cache, and those of all
/// players stay in that cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Direction([f32; LANES]);

impl Direction {
    #[inline(always)]
    fn lanes(&self) -> Lanes {
        let mut lanes = [0.0; LANES];
        for (wide, &narrow) in lanes.iter_mut().zip(&self.0) {
            *wide = narrow.into();
        }
        lanes
    }
}

struct Search<'a> {
    graph: &'a Graph,
    solution: Vec<Lanes>,
    residual: Vec<Lanes>,
    direction: Vec<Direction>,
    /// The matrix times the direction.
    image: Vec<Lanes>,
    miss: Lanes,
    enough: Lanes,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(graph: &'a Graph, residual: Vec<Lanes>) -> Self {
        let players = residual.len();
        let mut search = Self {
            graph,
            solution: vec![[0.0; LANES]; players],
            residual,
            direction: vec![Direction::default(); players],
            image: vec![[0.0; LANES]; players],
            miss: [0.0; LANES],
            enough: [0.0; LANES],
        };
        search.turn();
        search.enough = search.miss.map(|miss| miss * PRECISION);
        search
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        (0..LANES).all(|lane| self.miss[lane] <= self.enough[lane])
    }

    #[inline(always)]
    fn improve(&mut self) {
        let bend = self.multiply();
        let is_open = |lane: usize| self.miss[lane] > self.enough[lane] && bend[lane] > 0.0;
        let length: Lanes =
            array::from_fn(|lane| if is_open(lane) { self.miss[lane] / bend[lane] } else { 0.0 });
        for player in 0..self.solution.len() {
            let direction = self.direction[player].lanes();
            for lane in 0..LANES {
                self.solution[player][lane] += length[lane] * direction[lane];
                self.residual[player][lane] -= length[lane] * self.image[player][lane];
            }
        }
        self.turn();
    }

    /// Fills in the image, and gives its product with the direction.
    #[inline(always)]
    fn multiply(&mut self) -> Lanes {
        for (player, image) in self.image.iter_mut().enumerate() {
            let mut sum = [0.0; LANES];
            subtract_scaled(&mut sum, -self.graph.degrees[player], &self.direction[player].lanes());
            for neighbour in self.graph.neighbours(player) {
                subtract_scaled(
                    &mut sum,
                    neighbour.weight,
                    &self.direction[neighbour.player].lanes(),
                );
            }
            *image = sum;
        }
        let mut bend = [0.0; LANES];
        for (direction, image) in self.direction.iter().zip(&self.image) {
            let direction = direction.lanes();
            for lane in 0..LANES {
                bend[lane] += direction[lane] * image[lane];
            }
        }
        bend
    }

    /// Measures the miss, and takes the next direction.
    #[inline(always)]
    fn turn(&mut self) {
        let mut miss = [0.0; LANES];
        for (residual, degree) in self.residual.iter().zip(&self.graph.degrees) {
            let scale = degree.recip();
            for lane in 0..LANES {
                miss[lane] += residual[lane] * residual[lane] * scale;
            }
        }
        let kept: Lanes = array::from_fn(|lane| {
            if self.miss[lane] > self.enough[lane] { miss[lane] / self.miss[lane] } else { 0.0 }
        });
        let rows = self.direction.iter_mut().zip(&self.residual).zip(&self.graph.degrees);
        for ((direction, residual), degree) in rows {
            let scale = degree.recip();
            for lane in 0..LANES {
                let earlier = f64::from(direction.0[lane]);
                direction.0[lane] = (residual[lane] * scale + kept[lane] * earlier) as f32;
            }
        }
        self.miss = miss;
    }
}
