//! The search itself: UCT over sequences of moves.
//!
//! A node stands for the moves that lead to it and stores no state. Every simulated game draws
//! its own chance, so a node's mean score is an average over what chance may bring.

use std::iter;

use crate::support::rng::Rng;

/// The weight of trying a seldom tried move, as a share of the range of the scores seen.
const EXPLORATION: f64 = 1.0;
/// Keeps the search exploring while every score has been the same.
const LEAST_RANGE: f64 = 1e-9;
/// Each ply draws a score this much closer to even, so that it wins soon and loses late.
const DISCOUNT: f64 = 0.998;
/// The score of a game that favours neither side.
pub(super) const EVEN: f64 = 0.5;

/// A copy of a game for the search to play in. A move is an index into the last list of moves.
pub(super) trait Simulation {
    /// Goes back to the state to be decided, with future chance that comes from `seed`.
    fn restart(&mut self, seed: u64);
    /// Lists the legal moves and gives their number, which is 0 where the simulated game stops.
    fn list_moves(&mut self) -> usize;
    /// Whether the side to move is the searching player's.
    fn is_own_turn(&self) -> bool;
    fn play(&mut self, index: usize);
    /// Plays random moves until the simulated game stops, and gives how many they were.
    fn play_at_random(&mut self, rng: &mut Rng) -> u64;
    /// Whether the search is to end before its nodes are spent.
    fn is_stopped(&self) -> bool;
    /// The searching player's score where the simulated game has stopped, from 0 to 1.
    fn score(&self) -> f64;
}

/// What a search has found.
pub(super) struct BestMove {
    pub(super) index: usize,
    pub(super) mean_score: f64,
    /// The length of the most tried line.
    pub(super) depth: u32,
    pub(super) nodes: u64,
}

/// The move to play, after simulating about `nodes` moves.
pub(super) fn best_move(simulation: &mut dyn Simulation, nodes: u64, rng: Rng) -> BestMove {
    let mut search = TreeSearch { simulation, rng, plies: 0, lowest: 1.0, highest: 0.0 };
    let mut root = Node::new(0);
    let mut simulated = 0;
    while simulated < nodes && (simulated == 0 || !search.simulation.is_stopped()) {
        search.simulation.restart(search.rng.next_u64());
        search.plies = 0;
        search.descend(&mut root);
        simulated += search.plies.max(1);
    }
    let best = root.most_tried_child();
    let line = iter::successors(best, |node| node.most_tried_child());
    BestMove {
        index: best.map_or(0, |best| best.index),
        mean_score: best.map_or(EVEN, |best| best.sum / f64::from(best.visits)),
        depth: line.count() as u32,
        nodes: simulated,
    }
}

struct Node {
    /// The move that leads here.
    index: usize,
    visits: u32,
    /// The sum of the scores of the side that played that move.
    sum: f64,
    children: Vec<Node>,
}

impl Node {
    fn new(index: usize) -> Self {
        Self { index, visits: 0, sum: 0.0, children: Vec::new() }
    }

    /// Among children that were tried as often, it is the one with the higher score.
    fn most_tried_child(&self) -> Option<&Self> {
        self.children.iter().max_by(|a, b| a.visits.cmp(&b.visits).then(a.sum.total_cmp(&b.sum)))
    }
}

struct TreeSearch<'a> {
    simulation: &'a mut dyn Simulation,
    rng: Rng,
    /// The length of the simulated game so far.
    plies: u64,
    /// The extremes of the scores seen.
    lowest: f64,
    highest: f64,
}

impl TreeSearch<'_> {
    /// Simulates one game on from `node`, adds at most one node, and gives the score.
    fn descend(&mut self, node: &mut Node) -> f64 {
        node.visits += 1;
        let count = self.simulation.list_moves();
        if count == 0 {
            return self.final_score();
        }
        let is_own_turn = self.simulation.is_own_turn();
        let child = self.select(node, count);
        // With chance, the same moves can lead to states with different numbers of moves.
        self.play(child.index % count);
        let score = if child.visits == 0 {
            child.visits = 1;
            self.play_at_random()
        } else {
            self.descend(child)
        };
        child.sum += if is_own_turn { score } else { 1.0 - score };
        score
    }

    /// A new child while one of the `count` moves is untried, and then the one with the highest
    /// upper confidence bound.
    fn select<'n>(&mut self, node: &'n mut Node, count: usize) -> &'n mut Node {
        if node.children.len() < count {
            let index = match node.children.last() {
                Some(last) => (last.index + 1) % count,
                None => self.rng.below(count),
            };
            node.children.push(Node::new(index));
            return node.children.last_mut().expect("one was just added");
        }
        // The logarithm of the standard library differs between platforms; a square root does not.
        let log_visits = libm::log(node.visits.into());
        let weight = EXPLORATION * (self.highest - self.lowest).max(LEAST_RANGE);
        let bound = |child: &Node| {
            let visits = f64::from(child.visits);
            child.sum / visits + weight * (log_visits / visits).sqrt()
        };
        let bounds = node.children.iter_mut().map(|child| (bound(child), child));
        let (_, best) = bounds.max_by(|(a, _), (b, _)| a.total_cmp(b)).expect("there is a move");
        best
    }

    fn play(&mut self, index: usize) {
        self.simulation.play(index);
        self.plies += 1;
    }

    fn play_at_random(&mut self) -> f64 {
        self.plies += self.simulation.play_at_random(&mut self.rng);
        self.final_score()
    }

    fn final_score(&mut self) -> f64 {
        let lead = self.simulation.score() - EVEN;
        let score = EVEN + lead * libm::pow(DISCOUNT, self.plies as f64);
        self.lowest = self.lowest.min(score);
        self.highest = self.highest.max(score);
        score
    }
}
