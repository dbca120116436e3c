//! The endings of a race, from what its independent groups do apart.
//!
//! An ending is one position of each group. Playing one group after another leads there with the
//! fewest switches, since mixing them can only cut their runs shorter.

use num_bigint::BigInt;
use num_rational::Ratio;

use super::FoundEnding;
use super::odds::{self, Odds};
use super::passage::{Passage, ReadyNodes};
use super::series::Factorials;
use super::simplest::{Path, SimplestPaths};
use crate::game::Ending;
use crate::replay::budget::Budget;
use crate::replay::groups::Group;
use crate::replay::stepper::Stepper;
use crate::replay::{FileId, TooManyStates};

/// So many products of two terms take about as long as a state does.
const PRODUCTS_PER_STATE: usize = 32;
/// With so many steps in the race, the numbers are long enough to take twice as long.
const STEPS_TO_DOUBLE: usize = 128;

/// A position that one group can have when the race is over.
struct Part {
    path: Path,
    /// A path that is not ready before its last step, if there is one.
    unready_path: Option<Path>,
    is_ready: bool,
    /// The odds that the group by itself finishes there.
    odds: Odds,
    passage: Passage,
}

/// `None` if a group can become ready twice, which the arithmetic does not cover. `last` took the
/// step before the search begins.
pub(super) fn endings(
    groups: &[Group],
    last: Option<FileId>,
    stepper: &mut dyn Stepper,
    budget: &mut Budget,
) -> Result<Option<Vec<FoundEnding>>, TooManyStates> {
    let can_end = can_end(groups, stepper);
    if can_end && groups.iter().any(|group| group.most_times_ready() > 1) {
        return Ok(None);
    }
    let steps: usize = groups.iter().map(Group::steps).sum();
    let area = steps.saturating_mul(steps);
    budget.spend((area / PRODUCTS_PER_STATE) as u64, area)?;
    let factorials = &Factorials::up_to(steps);
    // Only a group that is ready for a while can have ended the game on its way elsewhere.
    let may_pass_end = can_end && groups.iter().any(can_stop_being_ready);
    let (mut ready, mut finished) = (Vec::new(), Vec::new());
    for group in groups {
        let (graph, last) = (&group.graph, last.filter(|&file| group.files.contains(file)));
        let ready_nodes = can_end.then(|| ReadyNodes::new(group, factorials));
        let paths = [true, false].map(|may_pass_ready| {
            SimplestPaths::new(graph, last, |id| may_pass_ready || !group.is_ready(id))
        });
        let odds = odds::of_leaves(graph);
        let mut is_ready = vec![false; odds.len()];
        graph.ids().for_each(|id| is_ready[graph.position(id)] = group.is_ready(id));
        let parts = |is_wanted: &dyn Fn(_) -> bool| {
            let [paths, unready] = paths.each_ref().map(|paths| paths.to_positions(is_wanted));
            let part = |(position, (path, unready_path)): (usize, (Option<Path>, _))| {
                let (is_ready, odds) = (is_ready[position], odds[position].clone());
                let passage = Passage::default();
                Some((position, Part { path: path?, unready_path, is_ready, odds, passage }))
            };
            Vec::from_iter(paths.into_iter().zip(unready).enumerate().filter_map(part))
        };
        let passages = ready_nodes.as_ref().map(ReadyNodes::by_position).unwrap_or_default();
        let with_passage =
            |(position, part): (usize, Part)| Part { passage: passages[position].clone(), ..part };
        let ready_parts = parts(&|id| can_end && group.is_ready(id));
        ready.push(Vec::from_iter(ready_parts.into_iter().map(with_passage)));
        let mut finished_parts = Vec::new();
        for (position, mut part) in parts(&|id| graph[id].is_leaf()) {
            if let Some(nodes) = ready_nodes.as_ref().filter(|_| may_pass_end) {
                budget.spend(graph.ids().len() as u64, 0)?;
                part.passage = nodes.on_the_way_to(position);
            }
            finished_parts.push(part);
        }
        finished.push(finished_parts);
    }
    let mut combiner = Combiner { groups, factorials, can_end, steps, budget, found: Vec::new() };
    combiner.add_all(&ready, Combiner::ended)?;
    combiner.add_all(&finished, Combiner::unfinished)?;
    Ok(Some(combiner.found))
}

/// Whether the game ends when every group is ready.
fn can_end(groups: &[Group], stepper: &mut dyn Stepper) -> bool {
    let until_ready = |group: &Group| {
        let ready = group.graph.ids().find(|&id| group.is_ready(id))?;
        Some(SimplestPaths::new(&group.graph, None, |_| true).to(ready)?.steps)
    };
    stepper.follow(&Vec::from_iter(groups.iter().filter_map(until_ready).flatten()));
    stepper.ending() != Ending::UNFINISHED
}

fn can_stop_being_ready(group: &Group) -> bool {
    let ready = group.graph.ids().filter(|&id| group.is_ready(id));
    ready.flat_map(|id| group.graph.steps_from(id)).any(|(_, target)| !group.is_ready(target))
}

struct Combiner<'a> {
    groups: &'a [Group],
    factorials: &'a Factorials,
    can_end: bool,
    steps: usize,
    budget: &'a mut Budget,
    found: Vec<FoundEnding>,
}

/// Makes an ending of one part of each group, if a schedule leads there.
type MakeEnding<'a> = fn(&Combiner<'a>, &[&Part], &Passage) -> Option<FoundEnding>;

impl<'a> Combiner<'a> {
    fn add_all(&mut self, parts: &[Vec<Part>], make: MakeEnding<'a>) -> Result<(), TooManyStates> {
        // An ending is played a few times over, for its witness and its turning point.
        let cost = parts.iter().map(Vec::len).fold(self.steps, usize::saturating_mul);
        self.budget.spend(cost as u64, cost.saturating_mul(size_of::<u64>()))?;
        self.add_from(parts, &mut Vec::new(), &Passage::certain(), make)
    }

    fn add_from<'p>(
        &mut self,
        parts: &'p [Vec<Part>],
        chosen: &mut Vec<&'p Part>,
        passage: &Passage,
        make: MakeEnding<'a>,
    ) -> Result<(), TooManyStates> {
        let Some(choices) = parts.get(chosen.len()) else {
            let ending = make(self, chosen, passage);
            self.found.extend(ending);
            return Ok(());
        };
        for part in choices {
            let products = passage.terms() * part.passage.terms();
            let cost = products * (1 + self.steps / STEPS_TO_DOUBLE) / PRODUCTS_PER_STATE;
            self.budget.spend(cost as u64, 0)?;
            chosen.push(part);
            self.add_from(parts, chosen, &passage.with(&part.passage), make)?;
            chosen.pop();
        }
        Ok(())
    }

    /// One group must take the last step, and become ready by it.
    fn ended(&self, parts: &[&Part], passage: &Passage) -> Option<FoundEnding> {
        let finishers = parts.iter().enumerate().filter_map(|(place, part)| {
            let path = part.unready_path.as_ref().filter(|path| !path.steps.is_empty())?;
            Some((path.runs - part.path.runs, place, path))
        });
        let (_, finisher, path) = finishers.rev().min_by_key(|&(more_runs, ..)| more_runs)?;
        let steps = [steps_without(parts, finisher), path.steps.clone()].concat();
        let odds = passage.odds_until(self.groups, self.factorials);
        Some(FoundEnding { steps, odds, turning_point: None })
    }

    /// Every group finishes, and at no moment on the way are all of them ready.
    fn unfinished(&self, parts: &[&Part], passage: &Passage) -> Option<FoundEnding> {
        // A group that finishes unready goes first, while another has yet to become ready.
        let is_held_up = |first: usize| {
            let mut others = self.groups.iter().enumerate().filter(|&(place, _)| place != first);
            !self.can_end || others.any(|(_, group)| !group.is_ready(0))
        };
        let unready = || (0..parts.len()).filter(|&place| !self.can_end || !parts[place].is_ready);
        let (first, path) = match unready().find(|&place| is_held_up(place)) {
            Some(first) => (first, &parts[first].path),
            None => {
                unready().find_map(|first| Some((first, parts[first].unready_path.as_ref()?)))?
            }
        };
        let steps = [path.steps.clone(), steps_without(parts, first)].concat();

        let orders_within = self.groups.iter().map(|group| self.factorials.of(group.steps()));
        let mixings = self.factorials.of(self.steps) / orders_within.product::<BigInt>();
        let mut odds = Odds {
            schedules: mixings.into_parts().1,
            probability: Ratio::from_integer(1u8.into()),
        };
        for part in parts {
            odds.schedules *= &part.odds.schedules;
            odds.probability *= &part.odds.probability;
        }
        if passage.terms() > 0 {
            let ended_first = passage.odds_through(self.groups, self.factorials);
            odds.schedules -= ended_first.schedules;
            odds.probability -= ended_first.probability;
        }
        Some(FoundEnding { steps, odds, turning_point: None })
    }
}

/// The paths of all parts but one, one after another.
fn steps_without(parts: &[&Part], left_out: usize) -> Vec<FileId> {
    let others = parts.iter().enumerate().filter(|&(place, _)| place != left_out);
    others.flat_map(|(_, part)| part.path.steps.iter().copied()).collect()
}
