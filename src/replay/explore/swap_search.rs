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

/// Offers the swaps that change the outcome, and in a game with turns all that change the ending.
/// False if there were too many to try.
pub(super) fn run(
    graph: &Graph,
    paths: &SimplestPaths,
    has_turns: bool,
    swaps: &mut Swaps,
) -> bool {
    let outcomes = reachable_outcomes(graph);
    let may_differ = |[a, b]: [NodeId; 2]| {
        a != b && (has_turns || (outcomes[a as usize] | outcomes[b as usize]).count_ones() > 1)
    };
    let (mut pairs, mut expanded) = (Vec::<Pair>::new(), 0);
    for layer in graph.layers().iter().cloned() {
        let (earlier, mut places) = (expanded..pairs.len(), FxHashMap::default());
        expanded = pairs.len();
        let mut add = |pairs: &mut Vec<Pair>, pair: Pair| match places.entry(pair.sides) {
            Entry::Vacant(place) => {
                place.insert(pairs.len());
                pairs.push(pair);
            }
            Entry::Occupied(place) if pair.runs < pairs[*place.get()].runs => {
                pairs[*place.get()] = pair;
            }
            Entry::Occupied(_) => {}
        };
        for place in earlier {
            let next = steps_of_pair(graph, pairs[place], place);
            next.filter(|pair| may_differ(pair.sides)).for_each(|pair| add(&mut pairs, pair));
        }
        for node in layer.filter(|&node| has_turns || outcomes[node as usize].count_ones() > 1) {
            let next = swaps_at(graph, node, paths.runs_to(node).unwrap_or(0));
            next.filter(|pair| may_differ(pair.sides)).for_each(|pair| add(&mut pairs, pair));
        }
        if pairs.len() > MAX_PAIRS {
            break;
        }
    }
    offer_simplest(graph, paths, &pairs, swaps);
    pairs.len() <= MAX_PAIRS
}

/// For each node, a bit for every outcome that can follow.
fn reachable_outcomes(graph: &Graph) -> Vec<u8> {
    let mut outcomes = vec![0; graph.ids().len()];
    for id in graph.ids().rev() {
        outcomes[id as usize] = match graph[id].is_leaf() {
            true => 1 << graph.positions.endings[graph.position(id)].outcome() as u8,
            false => graph.steps_from(id).fold(0, |all, (_, next)| all | outcomes[next as usize]),
        };
    }
    outcomes
}

fn swaps_at(graph: &Graph, node: NodeId, runs: u32) -> impl Iterator<Item = Pair> {
    graph.steps_from(node).enumerate().flat_map(move |(place, (first, after_first))| {
        graph.steps_from(node).skip(place + 1).filter_map(move |(last, after_last)| {
            let sides = [graph.after(after_first, last)?, graph.after(after_last, first)?];
            Some(Pair { sides, runs, last, origin: Origin::Swap { node, first } })
        })
    })
}

fn steps_of_pair(graph: &Graph, pair: Pair, place: usize) -> impl Iterator<Item = Pair> {
    let [a, b] = pair.sides;
    graph[a].candidates.or(graph[b].candidates).iter().filter_map(move |last| {
        let sides = [graph.after(a, last)?, graph.after(b, last)?];
        let runs = pair.runs + u32::from(last != pair.last);
        Some(Pair { sides, runs, last, origin: Origin::Pair(place) })
    })
}

fn offer_simplest(graph: &Graph, paths: &SimplestPaths, pairs: &[Pair], swaps: &mut Swaps) {
    let positions = |pair: &Pair| pair.sides.map(|id| graph.position(id));
    let has_ended = |pair: &&Pair| pair.sides.iter().all(|&id| graph[id].is_leaf());
    let mut ended: Vec<&Pair> = pairs.iter().filter(has_ended).collect();
    ended.retain(|pair| matches!(positions(pair), [a, b] if a != b));
    ended.sort_by_key(|pair| pair.runs);
    for last_pair in ended {
        let (mut pair, mut backwards) = (last_pair, vec![last_pair.last]);
        let (node, first) = loop {
            match pair.origin {
                Origin::Swap { node, first } => break (node, first),
                Origin::Pair(place) => pair = &pairs[place],
            }
            backwards.push(pair.last);
        };
        let mut steps = paths.to(node).expect("every node has a path").steps;
        let at = steps.len();
        steps.extend([first].into_iter().chain(backwards.into_iter().rev()));
        swaps.offer(&Swap { steps, at, positions: positions(last_pair) });
    }
}
