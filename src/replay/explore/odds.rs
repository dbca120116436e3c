//! Counting the schedules that lead to each ending.

use std::cmp::Ordering;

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
        let (own, other) = (&self.probability, &other.probability);
        (own.numer() * other.denom()).cmp(&(other.numer() * own.denom()))
    }
}

/// For each position of `graph`, the odds that a schedule ends there.
pub(super) fn of_leaves(graph: &Graph) -> Vec<Odds> {
    let (base, positions) = (graph.common_multiple(), graph.positions.endings.len());
    let mut schedules = vec![BigUint::ZERO; positions];
    sum_over_paths(graph, &[1; ACTION_FILES + 1], &mut |leaf, _, count| {
        schedules[graph.position(leaf)] += count
    });

    // A probability is a whole weight, divided by `base` to the power of its steps.
    let mut weights = vec![(BigUint::ZERO, 0); positions];
    let shares = std::array::from_fn(|candidates| base / candidates.max(1) as u64);
    sum_over_paths(graph, &shares, &mut |leaf, steps, weight| {
        let (total, total_steps) = &mut weights[graph.position(leaf)];
        *total *= BigUint::from(base).pow(steps - *total_steps);
        *total += weight;
        *total_steps = steps;
    });
    let odds = |(schedules, (weight, steps))| Odds {
        schedules,
        probability: Ratio::new(weight, BigUint::from(base).pow(steps)),
    };
    schedules.into_iter().zip(weights).map(odds).collect()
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
    let (mut numbers, mut next_numbers, mut stride) = (vec![1], Vec::new(), 1);
    for (steps, (layer, next)) in (0..).zip(graph.layer_pairs()) {
        let is_full = numbers.chunks_exact(stride).any(|number: &[u64]| number[stride - 1] != 0);
        let digits = if is_full { stride } else { stride - 1 };
        next_numbers.clear();
        next_numbers.resize(next.len() * (digits + 1), 0);
        for (id, number) in layer.zip(numbers.chunks_exact(stride)) {
            let factor = factors[graph[id].candidates.len()];
            for (_, target) in graph.steps_from(id) {
                let sum =
                    &mut next_numbers[(target - next.start) as usize * (digits + 1)..][..=digits];
                let mut carry = 0;
                for (sum, &digit) in sum.iter_mut().zip(&number[..digits]) {
                    (*sum, carry) = digit.carrying_mul_add(factor, carry, *sum);
                }
                sum[digits] += carry;
            }
            if graph[id].is_leaf() {
                let halves = number.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]);
                at_leaf(id, steps, BigUint::new(halves.collect()));
            }
        }
        std::mem::swap(&mut numbers, &mut next_numbers);
        stride = digits + 1;
    }
}
