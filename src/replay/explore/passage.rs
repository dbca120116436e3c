//! The odds that independent groups are all ready at one moment, which ends the game.
//!
//! A uniform pick among the unfinished files is the same as an exponential clock for each file. So
//! groups are independent in time, and their probabilities multiply. Their counts multiply too, as
//! exponential generating functions. The game ends when one group becomes ready while the others
//! are. No group may become ready twice, so that this cannot happen twice either.

use num_bigint::{BigInt, BigUint};

use super::odds::Odds;
use super::series::{Factorials, Series};
use crate::replay::graph::{NodeId, PositionId};
use crate::replay::groups::Group;

/// How some groups are all ready, and how the last of them becomes so.
#[derive(Clone, Default)]
struct Readiness {
    being: Series,
    becoming: Series,
}

impl Readiness {
    fn with(&self, other: &Self) -> Self {
        let mut both = Self::default();
        both.being.add_product(&self.being, &other.being);
        both.becoming.add_product(&self.being, &other.becoming);
        both.becoming.add_product(&self.becoming, &other.being);
        both
    }

    fn add_multiple(&mut self, other: &Self, being: BigInt, becoming: BigInt) {
        self.being.add_product(&other.being, &Series::term(being, 0, 0));
        self.becoming.add_product(&other.becoming, &Series::term(becoming, 0, 0));
    }
}

/// The [`Readiness`] of some groups, in time and in steps.
#[derive(Clone, Default)]
pub(super) struct Passage {
    probability: Readiness,
    /// A term's power is a number of steps, without the one that ends the game.
    count: Readiness,
}

impl Passage {
    /// That of no groups, which are always ready.
    pub(super) fn certain() -> Self {
        let always = Readiness { being: Series::term(1.into(), 0, 0), ..Readiness::default() };
        Self { probability: always.clone(), count: always }
    }

    pub(super) fn with(&self, other: &Self) -> Self {
        Self {
            probability: self.probability.with(&other.probability),
            count: self.count.with(&other.count),
        }
    }

    pub(super) fn terms(&self) -> usize {
        self.probability.being.terms() + self.probability.becoming.terms()
    }

    /// The odds that these groups, which are all there are, end the game. The schedules go up to
    /// that step.
    pub(super) fn odds_until(&self, groups: &[Group], factorials: &Factorials) -> Odds {
        let orders = self.count.becoming.weighted_sum(|steps| factorials.of(steps).clone());
        self.odds(orders, 1.into(), groups, factorials)
    }

    /// The same, for schedules that go on as if the game had not ended.
    pub(super) fn odds_through(&self, groups: &[Group], factorials: &Factorials) -> Odds {
        let all: usize = groups.iter().map(Group::steps).sum();
        let orders = |steps: usize| factorials.of(steps) * factorials.of(all - 1 - steps);
        let scale = groups.iter().map(certainty).product();
        self.odds(self.count.becoming.weighted_sum(orders), scale, groups, factorials)
    }

    fn odds(
        &self,
        orders: BigInt,
        scale: BigInt,
        groups: &[Group],
        factorials: &Factorials,
    ) -> Odds {
        let within: BigInt = groups.iter().map(|group| factorials.of(group.steps())).product();
        let scale = scale * &within * groups.iter().map(certainty).product::<BigInt>();
        Odds {
            schedules: (orders / within).into_parts().1,
            probability: self.probability.becoming.integral(&scale, factorials),
        }
    }
}

/// What stands for the probability 1 in a group. Each of its steps can divide it by a number of
/// files, and leave it whole.
fn certainty(group: &Group) -> BigInt {
    BigInt::from(group.graph.common_multiple()).pow(group.steps() as u32 + 1)
}

/// What flows into a node: from anywhere, or from nodes that are not ready.
#[derive(Default)]
struct Inflow {
    density: Series,
    paths: BigUint,
}

impl Inflow {
    fn add(&mut self, probability: &Series, paths: &BigUint) {
        self.density.add(probability);
        self.paths += paths;
    }
}

/// The passage of one group through each of its ready nodes. Every coefficient is multiplied by the
/// factorial of the group's steps, and every probability by its [`certainty`] as well.
pub(super) struct ReadyNodes<'a> {
    group: &'a Group,
    factorials: &'a Factorials,
    nodes: Vec<(NodeId, Passage)>,
}

impl<'a> ReadyNodes<'a> {
    pub(super) fn new(group: &'a Group, factorials: &'a Factorials) -> Self {
        let (graph, mut nodes) = (&group.graph, Vec::new());
        let scale = factorials.of(group.steps());
        let count = |paths: &BigUint, steps: usize| {
            Series::term(BigInt::from(paths.clone()) * scale / factorials.of(steps), steps, 0)
        };
        let root = Inflow { density: Series::default(), paths: 1u8.into() };
        graph.forward([root, Inflow::default()], |id, [all, from_unready], next| {
            let (rate, steps) = (graph[id].candidates.len(), graph.steps_to(id));
            let probability = match id {
                0 => Series::term(certainty(group) * scale, 0, rate),
                _ => all.density.held_until(rate),
            };
            for (_, target) in graph.steps_from(id) {
                let kinds = if group.is_ready(target) && !group.is_ready(id) { 2 } else { 1 };
                next[target][..kinds].iter_mut().for_each(|it| it.add(&probability, &all.paths));
            }
            if group.is_ready(id) {
                let becoming = count(&from_unready.paths, steps.saturating_sub(1));
                let passage = Passage {
                    probability: Readiness { being: probability, becoming: from_unready.density },
                    count: Readiness { being: count(&all.paths, steps), becoming },
                };
                nodes.push((id, passage));
            }
        });
        Self { group, factorials, nodes }
    }

    /// For each position of the group, the passage in which it stands there as the game ends.
    pub(super) fn by_position(&self) -> Vec<Passage> {
        let graph = &self.group.graph;
        let mut passages = vec![Passage::default(); graph.positions.endings.len()];
        for (id, passage) in &self.nodes {
            let sum = &mut passages[graph.position(*id)];
            sum.probability.add_multiple(&passage.probability, 1.into(), 1.into());
            sum.count.add_multiple(&passage.count, 1.into(), 1.into());
        }
        passages
    }

    /// The passage after which the group, if it played on, would finish in `position`.
    pub(super) fn on_the_way_to(&self, position: PositionId) -> Passage {
        let graph = &self.group.graph;
        let mut onward = vec![(BigInt::ZERO, BigInt::ZERO); graph.ids().len()];
        for id in graph.ids().rev() {
            let next = || graph.steps_from(id).map(|(_, target)| &onward[target as usize]);
            onward[id as usize] = match graph[id].candidates.len() {
                0 if graph.position(id) == position => (certainty(self.group), 1.into()),
                files => (
                    next().map(|(chance, _)| chance).sum::<BigInt>() / files.max(1),
                    next().map(|(_, paths)| paths).sum(),
                ),
            };
        }
        let mut sum = Passage::default();
        for (id, passage) in &self.nodes {
            let (chance, paths) = &onward[*id as usize];
            sum.probability.add_multiple(&passage.probability, chance.clone(), chance.clone());
            let mut count = Readiness::default();
            count.add_multiple(&passage.count, paths.clone(), paths.clone());
            let left = self.factorials.of(self.group.steps() - graph.steps_to(*id));
            sum.count.being.add(&count.being.divided(left));
            sum.count.becoming.add(&count.becoming.divided(left));
        }
        sum
    }
}
