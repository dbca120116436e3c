//! The equations of a rating fit. Their matrix is the Laplacian of the players' graph, which is
//! singular, since only differences of strength count. The sums are taken in a fixed order, so
//! that a rating has the same digits on every machine.

/// A weighted edge between two players.
pub(super) struct Link {
    pub(super) ends: [usize; 2],
    pub(super) weight: f64,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, terms: &[f64]) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// A solution for `right`, whose entries add up to 0, by conjugate gradients.
pub(super) fn solve(links: &[Link], mut right: Vec<f64>) -> Vec<f64> {
    const PRECISION: f64 = 1e-16;
    let (size, mean) = (right.len(), right.iter().sum::<f64>() / right.len() as f64);
    right.iter_mut().for_each(|entry| *entry -= mean);
    let (mut solution, mut direction) = (vec![0.0; size], right.clone());
    let mut miss = dot(&right, &right);
    let enough = miss * PRECISION;
    for _ in 0..10 * size {
        let mut image = vec![0.0; size];
        for &Link { ends: [first, second], weight } in links {
            let flow = weight * (direction[first] - direction[second]);
            image[first] += flow;
            image[second] -= flow;
        }
        let bend = dot(&direction, &image);
        if miss <= enough || bend <= 0.0 {
            break;
        }
        add_scaled(&mut solution, miss / bend, &direction);
        add_scaled(&mut right, -miss / bend, &image);
        let earlier = std::mem::replace(&mut miss, dot(&right, &right));
        direction
            .iter_mut()
            .zip(&right)
            .for_each(|(own, rest)| *own = rest + miss / earlier * *own);
    }
    solution
}

/// The inverse of the matrix of a connected graph, up to a constant in all its entries.
pub(super) fn inverse(size: usize, links: &[Link]) -> Vec<Vec<f64>> {
    let constant = links.iter().map(|link| link.weight).sum::<f64>() / (size * size) as f64;
    let mut rows = vec![vec![constant; size]; size];
    for &Link { ends: [first, second], weight } in links {
        for (one, other) in [(first, second), (second, first)] {
            rows[one][one] += weight;
            rows[one][other] -= weight;
        }
    }
    // Gauss and Jordan's method needs no exchange of rows, since the matrix is positive definite.
    for place in 0..size {
        let mut pivot_row = std::mem::take(&mut rows[place]);
        let pivot = std::mem::replace(&mut pivot_row[place], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[place]);
            add_scaled(row, -factor, &pivot_row);
        }
        rows[place] = pivot_row;
    }
    rows
}
