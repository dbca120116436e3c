//! Counting the schedules that lead to each ending.

use std::cmp::Ordering;
use std::{array, mem};

use num_bigint::BigUint;
use num_rational::Ratio;

use crate::replay::graph::{Graph, NodeId};
use crate::support::limits::ACTION_FILES;

/// How many schedules do something, and how likely they are together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Odds {
    pub(super) schedules: BigUint,
    pub(super) probability: Ratio<BigUint>,
}

impl Odds {
    pub(super) fn compare_probability(&self, other: &Self) -> Ordering {
        let own = &self.probability;
        let other = &other.probability;
        (own.numer() * other.denom()).cmp(&(other.numer() * own.denom()))
    }
}

/// For each position of `graph`, the odds that a schedule ends there.
pub(super) fn of_leaves(graph: &Graph) -> Vec<Odds> {
    let both = schedule_counts(graph).into_iter().zip(probabilities(graph));
    both.map(|(schedules, probability)| Odds { schedules, probability }).collect()
}

fn schedule_counts(graph: &Graph) -> Vec<BigUint> {
    let mut counts = vec![BigUint::ZERO; graph.positions.endings.len()];
    sum_over_paths(graph, &[1; ACTION_FILES + 1], &mut |leaf, _, count| {
        counts[graph.position(leaf)] += count;
    });
    counts
}

/// A probability as a whole `weight`, which is to be divided by a base to the power of `steps`.
#[derive(Clone, Default)]
struct ScaledProbability {
    weight: BigUint,
    steps: u32,
}

fn probabilities(graph: &Graph) -> Vec<Ratio<BigUint>> {
    let base = graph.common_multiple();
    let scale = |steps: u32| BigUint::from(base).pow(steps);
    let shares = array::from_fn(|candidates| base / candidates.max(1) as u64);
    let mut totals = vec![ScaledProbability::default(); graph.positions.endings.len()];
    sum_over_paths(graph, &shares, &mut |leaf, steps, weight| {
        let total = &mut totals[graph.position(leaf)];
        total.weight *= scale(steps - total.steps);
        total.weight += weight;
        total.steps = steps;
    });
    totals.into_iter().map(|total| Ratio::new(total.weight, scale(total.steps))).collect()
}

/// Gives `at_leaf` each leaf, its steps, and the sum over its paths of the product of their steps'
/// `factors`, which go by the number of candidates.
///
/// A layer's numbers share one list of 64-bit digits, since an allocation for each would take most
/// of the time. One more digit holds what a step adds: a factor is below 2³⁵, and the limit on
/// memory allows fewer than 2²⁹ edges.
fn sum_over_paths(
    graph: &Graph,
    factors: &[u64; ACTION_FILES + 1],
    at_leaf: &mut dyn FnMut(NodeId, u32, BigUint),
) {
    let mut numbers: Vec<u64> = vec![1];
    let mut next_numbers = Vec::new();
    let mut stride = 1;
    for (steps, (layer, next)) in (0..).zip(graph.layer_pairs()) {
        let is_full = numbers.chunks_exact(stride).any(|number| number[stride - 1] != 0);
        let digits = if is_full { stride } else { stride - 1 };
        let next_stride = digits + 1;
        next_numbers.clear();
        next_numbers.resize(next.len() * next_stride, 0);
        for (id, number) in layer.zip(numbers.chunks_exact(stride)) {
            let factor = factors[graph[id].candidates.len()];
            for (_, target) in graph.steps_from(id) {
                let start = (target - next.start) as usize * next_stride;
                add_multiple(&mut next_numbers[start..][..=digits], &number[..digits], factor);
            }
            if graph[id].is_leaf() {
                at_leaf(id, steps, big_number(number));
            }
        }
        mem::swap(&mut numbers, &mut next_numbers);
        stride = next_stride;
    }
}

/// Adds `number` times `factor` to `sum`, which has one digit more.
#[inline]
fn add_multiple(sum: &mut [u64], number: &[u64], factor: u64) {
    let mut carry = 0;
    for (sum, &digit) in sum.iter_mut().zip(number) {
        (*sum, carry) = digit.carrying_mul_add(factor, carry, *sum);
    }
    sum[number.len()] += carry;
}

fn big_number(digits: &[u64]) -> BigUint {
    let halves = digits.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]);
    BigUint::new(halves.collect())
}
