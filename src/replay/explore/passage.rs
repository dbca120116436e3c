//! The odds that independent groups are all ready at one moment, which ends the game.
//!
//! A uniform pick among the unfinished files is the same as an exponential clock for each file. So
//! groups are independent in time, and their probabilities multiply. Their counts multiply too, as
//! exponential generating functions. The game ends when one group becomes ready while the others
//! are. No group may become ready twice, so that this cannot happen twice either.

use num_bigint::{BigInt, BigUint};

use super::odds::Odds;
use super::series::{Factorials, Series, Term};
use crate::replay::graph::{Graph, NodeId, PositionId};
use crate::replay::groups::Group;

/// How some groups are all ready, and how the last of them becomes so.
#[derive(Clone, Default)]
struct Readiness {
    being: Series,
    becoming: Series,
}

impl Readiness {
    fn with(&self, other: &Self) -> Self {
        let mut both = self.ending_with(other);
        both.being.add_product(&self.being, &other.being);
        both
    }

    /// Without `being`, which no group after the last one needs, and which would take nearly all the time.
    fn ending_with(&self, last: &Self) -> Self {
        let mut both = Self::default();
        both.becoming.add_product(&self.being, &last.becoming);
        both.becoming.add_product(&self.becoming, &last.being);
        both
    }

    fn add_multiple(&mut self, other: &Self, factor: &BigInt) {
        let factor = Series::constant(factor.clone());
        self.being.add_product(&other.being, &factor);
        self.becoming.add_product(&other.becoming, &factor);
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
        let always = Readiness { being: Series::constant(BigInt::from(1)), ..Readiness::default() };
        Self { probability: always.clone(), count: always }
    }

    pub(super) fn with(&self, other: &Self) -> Self {
        Self {
            probability: self.probability.with(&other.probability),
            count: self.count.with(&other.count),
        }
    }

    /// As [`with`](Self::with), if no further group is to be joined.
    pub(super) fn ending_with(&self, last: &Self) -> Self {
        Self {
            probability: self.probability.ending_with(&last.probability),
            count: self.count.ending_with(&last.count),
        }
    }

    /// The products of two terms that [`ending_with`](Self::ending_with) takes.
    pub(super) fn products_to_end_with(&self, last: &Self) -> usize {
        let [own, other] = [&self.probability, &last.probability];
        own.being.terms() * other.becoming.terms() + own.becoming.terms() * other.being.terms()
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
        let certainties: BigInt = groups.iter().map(certainty).product();
        let scale = scale * &within * certainties;
        Odds {
            schedules: (orders / within).magnitude().clone(),
            probability: self.probability.becoming.integral(&scale, factorials),
        }
    }
}

/// What stands for the probability 1 in a group. Each of its steps can divide it by a number of
/// files, and leave it whole.
fn certainty(group: &Group) -> BigInt {
    BigInt::from(group.graph.common_multiple()).pow(group.steps() as u32 + 1)
}

/// What flows into a node along some of its edges.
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

#[derive(Default)]
struct Inflows {
    all: Inflow,
    /// Only a ready node keeps this.
    from_unready: Inflow,
}

/// How a group goes on from a node to finish in one position.
#[derive(Clone, Default)]
struct Onward {
    /// The probability, multiplied by the group's [`certainty`].
    chance: BigInt,
    paths: BigInt,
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
        let graph = &group.graph;
        let scale = factorials.of(group.steps());
        let count = |paths: &BigUint, steps: usize| {
            let coefficient = BigInt::from(paths.clone()) * scale / factorials.of(steps);
            Series::term(coefficient, Term { rate: 0, power: steps })
        };
        let mut root = Inflows::default();
        root.all.paths = 1u8.into();
        let mut nodes = Vec::new();
        graph.forward(root, |id, Inflows { all, from_unready }, next| {
            let rate = graph[id].candidates.len();
            let probability = match id {
                Graph::ROOT => Series::term(certainty(group) * scale, Term { rate, power: 0 }),
                _ => all.density.held_until(rate),
            };
            for (_, target) in graph.steps_from(id) {
                next[target].all.add(&probability, &all.paths);
                if group.becomes_ready(id, target) {
                    next[target].from_unready.add(&probability, &all.paths);
                }
            }
            if group.is_ready(id) {
                let steps = graph.steps_to(id);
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
        let once = BigInt::from(1);
        for (id, passage) in &self.nodes {
            let sum = &mut passages[graph.position(*id)];
            sum.probability.add_multiple(&passage.probability, &once);
            sum.count.add_multiple(&passage.count, &once);
        }
        passages
    }

    /// The passage after which the group, if it played on, would finish in `position`.
    pub(super) fn on_the_way_to(&self, position: PositionId) -> Passage {
        let onward = self.onward_to(position);
        let mut sum = Passage::default();
        for (id, passage) in &self.nodes {
            let Onward { chance, paths } = &onward[*id as usize];
            sum.probability.add_multiple(&passage.probability, chance);
            let mut count = Readiness::default();
            count.add_multiple(&passage.count, paths);
            let steps_left = self.group.steps() - self.group.graph.steps_to(*id);
            let orders_left = self.factorials.of(steps_left);
            sum.count.being.add(&count.being.divided(orders_left));
            sum.count.becoming.add(&count.becoming.divided(orders_left));
        }
        sum
    }

    /// For each node, how the group goes on from it to finish in `position`.
    fn onward_to(&self, position: PositionId) -> Vec<Onward> {
        let graph = &self.group.graph;
        let mut onward = vec![Onward::default(); graph.ids().len()];
        for id in graph.ids().rev() {
            let mut own = Onward::default();
            if !graph[id].is_leaf() {
                for (_, target) in graph.steps_from(id) {
                    own.chance += &onward[target as usize].chance;
                    own.paths += &onward[target as usize].paths;
                }
                own.chance /= graph[id].candidates.len();
            } else if graph.position(id) == position {
                own = Onward { chance: certainty(self.group), paths: 1.into() };
            }
            onward[id as usize] = own;
        }
        onward
    }
}
