//! How each player's strength would respond to one more point in each meeting.
//!
//! That takes a solution of the fit's equations for every player. They are found for a block of
//! players at a time, side by side in vector lanes. No lane sees another, so neither the processor nor
//! the number of threads changes a digit.

mod direct;
mod iterative;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use self::direct::Envelope;
use super::linear::Link;
use crate::support::cpu_features::with_wide_vectors;
use crate::support::parallel;

const LANES: usize = 16;

/// A number for each player of a block.
type Lanes = [f64; LANES];

/// The weighted graph of the players.
struct Graph {
    /// Player by player, in one list, which the processor reads ahead.
    neighbours: Vec<Neighbour>,
    /// Where those of each player begin, and where the last end.
    starts: Vec<usize>,
    /// The weight of all links of each player.
    degrees: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Neighbour {
    player: usize,
    weight: f64,
}

pub(super) struct Responses {
    players: usize,
    /// For each block, the solutions of its players. Only differences within one have a meaning.
    blocks: Vec<Vec<Lanes>>,
}

impl Responses {
    /// The `links` must join all `players`. Strengths are measured from the `anchor`, or else from the mean.
    pub(super) fn new(
        players: usize,
        links: &[Link],
        anchor: Option<usize>,
        jobs: NonZeroUsize,
    ) -> Self {
        let graph = Graph::new(players, links);
        let envelope = Envelope::of(&graph);
        let sides = |block: usize| right_sides(players, block, anchor);
        // Where players meet at random, a few rounds will do. On a ladder, hundreds would be needed, but
        // there the envelope is narrow.
        let affordable_rounds = envelope.products() / iterative::products_a_round(&graph);
        let blocks = if iterative::solve(&graph, sides(0), affordable_rounds).is_settled {
            for_each_block(players, jobs, |block| {
                iterative::solve(&graph, sides(block), players).solution
            })
        } else {
            let factor = envelope.factor(&graph);
            for_each_block(players, jobs, |block| factor.solve(&sides(block)))
        };
        Self { players, blocks }
    }

    /// What one more point for the first of a meeting's two players would do to the strength of `player`.
    pub(super) fn pull(&self, [first, second]: [usize; 2], player: usize) -> f64 {
        let block = &self.blocks[player / LANES];
        block[first][player % LANES] - block[second][player % LANES]
    }

    /// For each player, the sum over the `links` of the weight times the square of the [pull](Self::pull).
    pub(super) fn sums_of_squared_pulls(&self, links: &[Link], jobs: NonZeroUsize) -> Vec<f64> {
        let sums = |block: usize| {
            with_wide_vectors(
                #[inline(always)]
                || sums_of_squares(&self.blocks[block], links),
            )
        };
        for_each_block(self.players, jobs, sums).into_iter().flatten().take(self.players).collect()
    }
}

impl Graph {
    fn new(players: usize, links: &[Link]) -> Self {
        let mut lists = vec![Vec::new(); players];
        for &Link { ends: [first, second], weight } in links {
            lists[first].push(Neighbour { player: second, weight });
            lists[second].push(Neighbour { player: first, weight });
        }
        let mut starts = vec![0];
        for (player, list) in lists.iter().enumerate() {
            starts.push(starts[player] + list.len());
        }
        let degrees = lists.iter().map(|list| list.iter().map(|it| it.weight).sum()).collect();
        Self { neighbours: lists.concat(), starts, degrees }
    }

    #[inline(always)]
    fn neighbours(&self, player: usize) -> &[Neighbour] {
        &self.neighbours[self.starts[player]..self.starts[player + 1]]
    }
}

/// In each lane, a unit flows from the origin to that lane's player.
fn right_sides(players: usize, block: usize, anchor: Option<usize>) -> Vec<Lanes> {
    let mut sides = vec![[0.0; LANES]; players];
    for (lane, player) in (block * LANES..players).take(LANES).enumerate() {
        sides[player][lane] = 1.0;
        match anchor {
            Some(anchor) => sides[anchor][lane] -= 1.0,
            None => {
                for row in &mut sides {
                    row[lane] -= 1.0 / players as f64;
                }
            }
        }
    }
    sides
}

fn for_each_block<T: Send>(
    players: usize,
    jobs: NonZeroUsize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let blocks = players.div_ceil(LANES);
    let mut done = Vec::with_capacity(blocks);
    let keep = |result| {
        done.push(result);
        ControlFlow::<()>::Continue(())
    };
    // If no thread can be started, this one does the rest.
    let _ = parallel::ordered(jobs, 0..blocks, || (), |(), block| work(block), keep);
    done.extend((done.len()..blocks).map(&work));
    done
}

#[inline(always)]
fn sums_of_squares(solution: &[Lanes], links: &[Link]) -> Lanes {
    let mut sums = [0.0; LANES];
    for &Link { ends: [first, second], weight } in links {
        let (first, second) = (&solution[first], &solution[second]);
        for lane in 0..LANES {
            let pull = first[lane] - second[lane];
            sums[lane] += weight * pull * pull;
        }
    }
    sums
}

#[inline(always)]
fn subtract_scaled(sum: &mut Lanes, factor: f64, terms: &Lanes) {
    for lane in 0..LANES {
        sum[lane] -= factor * terms[lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    /// Each player meets its next neighbour, and `more` others within its `reach`.
    fn league(players: usize, more: usize, reach: usize) -> Vec<Link> {
        let mut rng = Rng::new(7);
        let mut links = Vec::new();
        for player in 1..players {
            for meeting in 0..=more {
                let distance = if meeting == 0 { 0 } else { rng.below(reach.min(player)) };
                let weight = 0.05 + rng.below(100) as f64 / 50.0;
                links.push(Link { ends: [player, player - 1 - distance], weight });
            }
        }
        links
    }

    #[test]
    fn both_ways_solve_the_equations() {
        let players = 150;
        for (reach, anchor) in [(3, None), (players, None), (players, Some(5))] {
            let graph = Graph::new(players, &league(players, 6, reach));
            let sides = right_sides(players, 0, anchor);
            let direct = Envelope::of(&graph).factor(&graph).solve(&sides);
            let iterated = iterative::solve(&graph, sides.clone(), players);
            assert!(iterated.is_settled);
            for (solution, tolerance) in [(direct, 1e-11), (iterated.solution, 1e-5)] {
                for (player, lane) in
                    (0..players).flat_map(|it| (0..LANES).map(move |lane| (it, lane)))
                {
                    let flow = |other: &Neighbour| {
                        other.weight * (solution[player][lane] - solution[other.player][lane])
                    };
                    let outflow: f64 = graph.neighbours(player).iter().map(flow).sum();
                    assert!((outflow - sides[player][lane]).abs() < tolerance);
                }
            }
        }
    }

    #[test]
    fn the_threads_change_no_digit() {
        let links = league(400, 10, 400);
        let sums = |jobs| {
            let jobs = NonZeroUsize::new(jobs).unwrap();
            Responses::new(400, &links, None, jobs).sums_of_squared_pulls(&links, jobs)
        };
        assert_eq!(sums(1), sums(3));
    }
}
