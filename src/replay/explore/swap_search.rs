//! Trying every swap of two steps.
//!
//! Two steps in either order lead to a pair of nodes. The pair then takes the same steps on both
//! sides, until the sides meet or both have ended.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::simplest::SimplestPaths;
use super::turning_point::{Swap, Swaps};
use crate::replay::FileId;
use crate::replay::graph::{Graph, NodeId};

/// The search gives up after so many pairs.
const MAX_PAIRS: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Pair {
    sides: [NodeId; 2],
    /// How many runs its steps have, which keeps turning points short to tell.
    runs: u32,
    last: FileId,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// `first` and then the pair's `last` acted at this node, or the other way round.
    Swap { node: NodeId, first: FileId },
    /// The pair before its `last` step, as a place in the list of all pairs.
    Pair(usize),
}

/// Every pair that has been found, layer by layer.
#[derive(Default)]
struct Pairs {
    all: Vec<Pair>,
    /// The places of those in the layer that is being filled, by their sides.
    places: FxHashMap<[NodeId; 2], usize>,
}

impl Pairs {
    /// Of a layer's pairs that have the same sides, it keeps the first with the fewest runs.
    fn add(&mut self, pair: Pair) {
        match self.places.entry(pair.sides) {
            Entry::Vacant(place) => {
                place.insert(self.all.len());
                self.all.push(pair);
            }
            Entry::Occupied(place) => {
                let known = &mut self.all[*place.get()];
                if pair.runs < known.runs {
                    *known = pair;
                }
            }
        }
    }
}

/// Offers the swaps that change the outcome, and in a game with turns all that change the ending.
/// False if there were too many to try.
pub(super) fn run(
    graph: &Graph,
    paths: &SimplestPaths,
    has_turns: bool,
    swaps: &mut Swaps,
) -> bool {
    let outcomes = reachable_outcomes(graph);
    let is_undecided = |outcomes: u8| has_turns || outcomes.count_ones() > 1;
    let may_differ = |pair: &Pair| {
        let [a, b] = pair.sides;
        a != b && is_undecided(outcomes[a as usize] | outcomes[b as usize])
    };
    let mut pairs = Pairs::default();
    let mut expanded = 0;
    for layer in graph.layers().iter().cloned() {
        let earlier = expanded..pairs.all.len();
        expanded = earlier.end;
        pairs.places.clear();
        for place in earlier {
            for pair in steps_of_pair(graph, pairs.all[place], place).filter(may_differ) {
                pairs.add(pair);
            }
        }
        for node in layer.filter(|&node| is_undecided(outcomes[node as usize])) {
            let runs = paths.runs_to(node).unwrap_or(0);
            for pair in swaps_at(graph, node, runs).filter(may_differ) {
                pairs.add(pair);
            }
        }
        if pairs.all.len() > MAX_PAIRS {
            break;
        }
    }
    offer_simplest(graph, paths, &pairs.all, swaps);
    pairs.all.len() <= MAX_PAIRS
}

/// For each node, a bit for every outcome that can follow.
fn reachable_outcomes(graph: &Graph) -> Vec<u8> {
    let mut outcomes = vec![0; graph.ids().len()];
    for id in graph.ids().rev() {
        outcomes[id as usize] = if graph[id].is_leaf() {
            let ending = graph.positions.endings[graph.position(id)];
            1 << ending.outcome() as u8
        } else {
            graph.steps_from(id).fold(0, |all, (_, next)| all | outcomes[next as usize])
        };
    }
    outcomes
}

/// The pair that each two candidates of `node` lead to.
fn swaps_at(graph: &Graph, node: NodeId, runs: u32) -> impl Iterator<Item = Pair> {
    graph.steps_from(node).enumerate().flat_map(move |(place, (first, after_first))| {
        graph.steps_from(node).skip(place + 1).filter_map(move |(last, after_last)| {
            let sides = [graph.after(after_first, last)?, graph.after(after_last, first)?];
            Some(Pair { sides, runs, last, origin: Origin::Swap { node, first } })
        })
    })
}

/// The pairs that follow the one at `place`, when both its sides take the same step.
fn steps_of_pair(graph: &Graph, pair: Pair, place: usize) -> impl Iterator<Item = Pair> {
    let [a, b] = pair.sides;
    graph[a].candidates.or(graph[b].candidates).iter().filter_map(move |last| {
        let sides = [graph.after(a, last)?, graph.after(b, last)?];
        let runs = pair.runs + u32::from(last != pair.last);
        Some(Pair { sides, runs, last, origin: Origin::Pair(place) })
    })
}

/// Offers the pairs whose sides have ended differently, those with the fewest runs first.
fn offer_simplest(graph: &Graph, paths: &SimplestPaths, pairs: &[Pair], swaps: &mut Swaps) {
    let has_ended_differently = |pair: &&Pair| {
        let [a, b] = pair.sides;
        graph[a].is_leaf() && graph[b].is_leaf() && graph.position(a) != graph.position(b)
    };
    let mut ended: Vec<&Pair> = pairs.iter().filter(has_ended_differently).collect();
    ended.sort_by_key(|pair| pair.runs);
    for pair in ended {
        swaps.offer(&swap_behind(pair, pairs, graph, paths));
    }
}

/// The swap that has led to the `ended` pair.
fn swap_behind(ended: &Pair, pairs: &[Pair], graph: &Graph, paths: &SimplestPaths) -> Swap {
    let mut backwards = Vec::new();
    let mut pair = ended;
    let swap_node = loop {
        backwards.push(pair.last);
        match pair.origin {
            Origin::Pair(place) => pair = &pairs[place],
            Origin::Swap { node, first } => {
                backwards.push(first);
                break node;
            }
        }
    };
    let mut steps = paths.to(swap_node).expect("every node has a path").steps;
    let at = steps.len();
    steps.extend(backwards.into_iter().rev());
    let [own, other] = ended.sides.map(|id| graph.position(id));
    Swap { steps, at, own, other }
}
