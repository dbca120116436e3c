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
    graph.neighbours.iter().map(|own| own.len() + OWN_PRODUCTS).sum()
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

struct Search<'a> {
    graph: &'a Graph,
    solution: Vec<Lanes>,
    residual: Vec<Lanes>,
    direction: Vec<Lanes>,
    /// The matrix times the direction.
    image: Vec<Lanes>,
    miss: Lanes,
    enough: Lanes,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(graph: &'a Graph, residual: Vec<Lanes>) -> Self {
        let zeros = || vec![[0.0; LANES]; residual.len()];
        let (solution, direction, image) = (zeros(), zeros(), zeros());
        let mut search = Self {
            graph,
            solution,
            residual,
            direction,
            image,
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
        add_multiples(&mut self.solution, length, &self.direction);
        add_multiples(&mut self.residual, length.map(|length| -length), &self.image);
        self.turn();
    }

    /// Fills in the image, and gives its product with the direction.
    #[inline(always)]
    fn multiply(&mut self) -> Lanes {
        let mut bend = [0.0; LANES];
        for (player, own) in self.direction.iter().enumerate() {
            let mut image = own.map(|entry| entry * self.graph.degrees[player]);
            for neighbour in &self.graph.neighbours[player] {
                subtract_scaled(&mut image, neighbour.weight, &self.direction[neighbour.player]);
            }
            for lane in 0..LANES {
                bend[lane] += own[lane] * image[lane];
            }
            self.image[player] = image;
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
                direction[lane] = residual[lane] * scale + kept[lane] * direction[lane];
            }
        }
        self.miss = miss;
    }
}

#[inline(always)]
fn add_multiples(sums: &mut [Lanes], factors: Lanes, terms: &[Lanes]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        for lane in 0..LANES {
            sum[lane] += factors[lane] * term[lane];
        }
    }
}
