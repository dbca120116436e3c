//! Cholesky's method. The players are put in an order in which those who have met stand close, so that
//! only an envelope along the diagonal is worked on. The last player is held at 0.

use super::{Graph, LANES, Lanes, subtract_scaled};
use crate::support::cpu_features::with_wide_vectors;

/// So many partial sums make up a product of two rows.
const PARTIAL_SUMS: usize = 8;

pub(super) struct Envelope {
    /// The player of each row.
    order: Vec<usize>,
    /// The row of each player.
    rows: Vec<usize>,
    /// The column at which each row begins, but for the last.
    firsts: Vec<usize>,
}

/// The lower triangle whose product with its transpose is the matrix.
pub(super) struct Factor {
    envelope: Envelope,
    /// Each from its first column to the diagonal.
    rows: Vec<Vec<f64>>,
}

impl Envelope {
    /// The order is that of Cuthill and McKee, reversed.
    pub(super) fn of(graph: &Graph) -> Self {
        let far_end = *by_distance(graph, 0).last().expect("it has the start");
        let mut order = by_distance(graph, far_end);
        order.reverse();
        let mut rows = vec![0; order.len()];
        for (row, &player) in order.iter().enumerate() {
            rows[player] = row;
        }
        let first = |row: usize| {
            graph
                .neighbours(order[row])
                .iter()
                .map(|other| rows[other.player])
                .fold(row, usize::min)
        };
        let firsts = (0..order.len() - 1).map(first).collect();
        Self { order, rows, firsts }
    }

    /// Those that one solution takes.
    pub(super) fn products(&self) -> usize {
        self.firsts.iter().enumerate().map(|(row, first)| 2 * (row - first + 1)).sum()
    }

    pub(super) fn factor(self, graph: &Graph) -> Factor {
        let mut rows: Vec<Vec<f64>> = Vec::with_capacity(self.firsts.len());
        for (row, &first) in self.firsts.iter().enumerate() {
            let mut own = self.matrix_row(graph, row);
            for (column, other) in rows.iter().enumerate().skip(first) {
                let (&diagonal, before) = other.split_last().expect("a row has its diagonal");
                let place = column - first;
                own[place] = (own[place] - product_of_ends(&own[..place], before)) / diagonal;
            }
            let (diagonal, before) = own.split_last_mut().expect("a row has its diagonal");
            *diagonal = (*diagonal - product_of_ends(before, before)).sqrt();
            rows.push(own);
        }
        Factor { envelope: self, rows }
    }

    fn matrix_row(&self, graph: &Graph, row: usize) -> Vec<f64> {
        let player = self.order[row];
        let first = self.firsts[row];
        let mut entries = vec![0.0; row - first + 1];
        entries[row - first] = graph.degrees[player];
        for neighbour in graph.neighbours(player).iter().filter(|it| self.rows[it.player] < row) {
            entries[self.rows[neighbour.player] - first] -= neighbour.weight;
        }
        entries
    }
}

impl Factor {
    pub(super) fn solve(&self, right_sides: &[Lanes]) -> Vec<Lanes> {
        let Envelope { order, rows, .. } = &self.envelope;
        let mut values: Vec<Lanes> = order.iter().map(|&player| right_sides[player]).collect();
        values[self.rows.len()] = [0.0; LANES];
        with_wide_vectors(
            #[inline(always)]
            || {
                self.substitute_forwards(&mut values);
                self.substitute_backwards(&mut values);
            },
        );
        rows.iter().map(|&row| values[row]).collect()
    }

    #[inline(always)]
    fn substitute_forwards(&self, values: &mut [Lanes]) {
        for (row, entries) in self.rows.iter().enumerate() {
            let (diagonal, before) = entries.split_last().expect("a row has its diagonal");
            let mut value = values[row];
            for (&entry, known) in before.iter().zip(&values[row - before.len()..]) {
                subtract_scaled(&mut value, entry, known);
            }
            values[row] = value.map(|value| value / diagonal);
        }
    }

    #[inline(always)]
    fn substitute_backwards(&self, values: &mut [Lanes]) {
        for (row, entries) in self.rows.iter().enumerate().rev() {
            let (diagonal, before) = entries.split_last().expect("a row has its diagonal");
            let known = values[row].map(|value| value / diagonal);
            values[row] = known;
            for (&entry, value) in before.iter().zip(&mut values[row - before.len()..]) {
                subtract_scaled(value, entry, &known);
            }
        }
    }
}

/// All players, those nearest to `start` first.
fn by_distance(graph: &Graph, start: usize) -> Vec<usize> {
    let mut is_reached = vec![false; graph.degrees.len()];
    is_reached[start] = true;
    let mut order = vec![start];
    let mut visited = 0;
    while let Some(&player) = order.get(visited) {
        visited += 1;
        for neighbour in graph.neighbours(player) {
            if !is_reached[neighbour.player] {
                is_reached[neighbour.player] = true;
                order.push(neighbour.player);
            }
        }
    }
    order
}

/// The dot product of two rows that end in the same column.
fn product_of_ends(one: &[f64], other: &[f64]) -> f64 {
    let length = one.len().min(other.len());
    let (one_chunks, one_rest) = one[one.len() - length..].as_chunks::<PARTIAL_SUMS>();
    let (other_chunks, other_rest) = other[other.len() - length..].as_chunks::<PARTIAL_SUMS>();
    let mut sums = [0.0; PARTIAL_SUMS];
    for (one, other) in one_chunks.iter().zip(other_chunks) {
        for place in 0..PARTIAL_SUMS {
            sums[place] += one[place] * other[place];
        }
    }
    let rest = one_rest.iter().zip(other_rest).map(|(one, other)| one * other);
    sums.into_iter().chain(rest).sum()
}
