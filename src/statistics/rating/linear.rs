//! The equations of a rating fit. Their matrix is the Laplacian of the players' graph, which is
//! singular, since only differences of strength count. The sums are taken in a fixed order, so
//! that a rating has the same digits on every machine.

/// The share of the first squared miss at which a solution is good enough.
const PRECISION: f64 = 1e-16;
/// Without rounding, one round for each player would do.
const ROUNDS_PER_PLAYER: usize = 10;

/// A weighted edge between two players.
pub(super) struct Link {
    pub(super) ends: [usize; 2],
    pub(super) weight: f64,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The matrix of `links` times `vector`.
fn multiply(links: &[Link], vector: &[f64]) -> Vec<f64> {
    let mut image = vec![0.0; vector.len()];
    for &Link { ends: [first, second], weight } in links {
        let flow = weight * (vector[first] - vector[second]);
        image[first] += flow;
        image[second] -= flow;
    }
    image
}

/// A solution for `right`, whose entries add up to 0, by conjugate gradients.
pub(super) fn solve(links: &[Link], right: Vec<f64>) -> Vec<f64> {
    let size = right.len();
    let mean = right.iter().sum::<f64>() / size as f64;
    let mut residual: Vec<f64> = right.into_iter().map(|entry| entry - mean).collect();
    let mut solution = vec![0.0; size];
    let mut direction = residual.clone();
    let mut miss = dot(&residual, &residual);
    let enough = miss * PRECISION;
    for _ in 0..ROUNDS_PER_PLAYER * size {
        let image = multiply(links, &direction);
        let bend = dot(&direction, &image);
        if miss <= enough || bend <= 0.0 {
            break;
        }
        add_scaled(&mut solution, miss / bend, &direction);
        add_scaled(&mut residual, -miss / bend, &image);
        let earlier_miss = miss;
        miss = dot(&residual, &residual);
        for (own, rest) in direction.iter_mut().zip(&residual) {
            *own = rest + miss / earlier_miss * *own;
        }
    }
    solution
}
