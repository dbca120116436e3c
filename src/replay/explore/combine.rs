//! The endings of a race, from what its independent groups do apart.
//!
//! An ending is one position of each group. Playing one group after another leads there with the
//! fewest switches, since mixing them can only cut their runs shorter.

use num_bigint::BigInt;
use num_rational::Ratio;

use super::FoundEnding;
use super::odds::Odds;
use super::parts::{Part, PartFinder};
use super::passage::{Passage, ReadyNodes};
use super::series::Factorials;
use super::simplest::{Path, SimplestPaths};
use crate::game::Ending;
use crate::replay::budget::Budget;
use crate::replay::graph::Graph;
use crate::replay::groups::Group;
use crate::replay::stepper::Stepper;
use crate::replay::{FileId, TooManyStates};

/// So many products of two terms take about as long as a state does.
const PRODUCTS_PER_STATE: usize = 32;
/// With so many steps in the race, the numbers are long enough to take twice as long.
const STEPS_TO_DOUBLE: usize = 128;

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
    let mut ready = Vec::new();
    let mut finished = Vec::new();
    for group in groups {
        let finder = PartFinder::new(group, last);
        let ready_nodes = can_end.then(|| ReadyNodes::new(group, factorials));
        ready.push(ready_nodes.as_ref().map_or_else(Vec::new, |nodes| finder.ready(nodes)));
        let passed = if may_pass_end { ready_nodes.as_ref() } else { None };
        finished.push(finder.finished(passed, budget)?);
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
    let steps: Vec<FileId> = groups.iter().filter_map(until_ready).flatten().collect();
    stepper.follow(&steps);
    stepper.ending() != Ending::UNFINISHED
}

fn can_stop_being_ready(group: &Group) -> bool {
    let graph = &group.graph;
    let leads_to_unready = |id| graph.steps_from(id).any(|(_, target)| !group.is_ready(target));
    graph.ids().any(|id| group.is_ready(id) && leads_to_unready(id))
}

struct Combiner<'a> {
    groups: &'a [Group],
    factorials: &'a Factorials,
    can_end: bool,
    steps: usize,
    budget: &'a mut Budget,
    found: Vec<FoundEnding>,
}

/// The group that takes the last step of a game, and its way there.
struct Finisher<'p> {
    place: usize,
    path: &'p Path,
    /// How many runs that path has more than the group's simplest.
    more_runs: u32,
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
            if let Some(ending) = make(self, chosen, passage) {
                self.found.push(ending);
            }
            return Ok(());
        };
        let is_last = chosen.len() + 1 == parts.len();
        for part in choices {
            let products = if is_last {
                passage.products_to_end_with(&part.passage)
            } else {
                passage.terms() * part.passage.terms()
            };
            let cost = products * (1 + self.steps / STEPS_TO_DOUBLE) / PRODUCTS_PER_STATE;
            self.budget.spend(cost as u64, 0)?;
            chosen.push(part);
            let join = if is_last { Passage::ending_with } else { Passage::with };
            self.add_from(parts, chosen, &join(passage, &part.passage), make)?;
            chosen.pop();
        }
        Ok(())
    }

    /// One group must take the last step, and become ready by it.
    fn ended(&self, parts: &[&Part], passage: &Passage) -> Option<FoundEnding> {
        let finishers = parts.iter().enumerate().filter_map(|(place, part)| {
            let path = part.unready_path.as_ref().filter(|path| !path.steps.is_empty())?;
            Some(Finisher { place, path, more_runs: path.runs - part.path.runs })
        });
        let finisher = finishers.rev().min_by_key(|finisher| finisher.more_runs)?;
        let steps = [steps_without(parts, finisher.place), finisher.path.steps.clone()].concat();
        let odds = passage.odds_until(self.groups, self.factorials);
        Some(FoundEnding { steps, odds, turning_point: None })
    }

    /// Every group finishes, and at no moment on the way are all of them ready.
    fn unfinished(&self, parts: &[&Part], passage: &Passage) -> Option<FoundEnding> {
        let (first, path) = self.first_to_play(parts)?;
        let steps = [path.steps.clone(), steps_without(parts, first)].concat();
        Some(FoundEnding { steps, odds: self.unfinished_odds(parts, passage), turning_point: None })
    }

    /// The place and the path of a group that keeps the game from ending if it plays first.
    fn first_to_play<'p>(&self, parts: &[&'p Part]) -> Option<(usize, &'p Path)> {
        if !self.can_end {
            return Some((0, &parts[0].path));
        }
        // A group that finishes unready may take any path while another has yet to become ready.
        let is_held_up = |first: usize| {
            let mut groups = self.groups.iter().enumerate();
            groups.any(|(place, group)| place != first && !group.is_ready(Graph::ROOT))
        };
        let unready = || (0..parts.len()).filter(|&place| !parts[place].is_ready);
        if let Some(first) = unready().find(|&place| is_held_up(place)) {
            return Some((first, &parts[first].path));
        }
        unready().find_map(|first| Some((first, parts[first].unready_path.as_ref()?)))
    }

    fn unfinished_odds(&self, parts: &[&Part], passage: &Passage) -> Odds {
        let orders_within = self.groups.iter().map(|group| self.factorials.of(group.steps()));
        let mixings = self.factorials.of(self.steps) / orders_within.product::<BigInt>();
        let mut odds = Odds {
            schedules: mixings.magnitude().clone(),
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
        odds
    }
}

/// The paths of all parts but one, one after another.
fn steps_without(parts: &[&Part], left_out: usize) -> Vec<FileId> {
    let mut steps = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        if place != left_out {
            steps.extend_from_slice(&part.path.steps);
        }
    }
    steps
}
