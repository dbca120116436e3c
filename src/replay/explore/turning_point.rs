//! Two steps whose order decides between two endings.

use std::mem;

use super::FoundEnding;
use crate::game::{Ending, Outcome};
use crate::replay::graph::PositionId;
use crate::replay::{FileId, Schedule};
use crate::support::limits::ACTION_FILES;

/// Towards how many endings of another outcome a schedule is changed, in search of a swap.
const TARGETS: usize = 4;

/// A schedule that gives one ending, and gives another if two steps next to each other are swapped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    schedule: Schedule,
    step: usize,
    other: usize,
    /// Whether every schedule that gives its ending is known to have the two actions in this order.
    pub(crate) is_necessary: bool,
}

impl TurningPoint {
    /// It has a letter for every input of every file, so the game may end before it does.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The first of the two steps, counted from 1.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The schedule with those two steps swapped.
    pub fn swapped(&self) -> Schedule {
        let mut swapped = self.schedule.clone();
        swapped.0.swap(self.step - 1, self.step);
        swapped
    }

    /// The ending that the swapped schedule gives, as an index into the list of endings.
    pub fn other_ending(&self) -> usize {
        self.other
    }
}

/// Steps that follow the beginning, of which those at `at` and `at + 1` matter.
#[derive(Clone)]
pub(super) struct Swap {
    pub(super) steps: Vec<FileId>,
    pub(super) at: usize,
    /// Where they end as they are.
    pub(super) own: PositionId,
    /// Where they end with the two swapped.
    pub(super) other: PositionId,
}

/// Gives the ending of steps that hold every input.
type PositionOf<'a> = dyn FnMut(&[FileId]) -> PositionId + 'a;

/// The best swap that has been found for each ending.
pub(super) struct Swaps {
    best: Vec<Option<Swap>>,
    outcomes: Vec<Outcome>,
    witnesses: Vec<Vec<FileId>>,
    likeliest_first: Vec<PositionId>,
    /// How many inputs each file has left after the beginning.
    inputs: Vec<usize>,
}

impl Swaps {
    pub(super) fn new(found: &[FoundEnding], endings: &[Ending], inputs: Vec<usize>) -> Self {
        let mut likeliest_first: Vec<PositionId> = (0..found.len()).collect();
        likeliest_first.sort_by(|&a, &b| found[b].odds.compare_probability(&found[a].odds));
        Self {
            best: vec![None; found.len()],
            outcomes: endings.iter().map(|ending| ending.outcome()).collect(),
            witnesses: found.iter().map(|ending| ending.steps.clone()).collect(),
            likeliest_first,
            inputs,
        }
    }

    /// Keeps it for each of its two endings that has none, or none that changes the outcome.
    pub(super) fn offer(&mut self, swap: &Swap) {
        let &Swap { at, own, other, .. } = swap;
        let is_better_for = |position: PositionId| {
            self.best[position].is_none()
                || (self.changes_outcome(swap) && !self.is_settled(position))
        };
        let is_better = is_better_for(own);
        let is_better_swapped = is_better_for(other);
        let mut steps = self.completed(&swap.steps);
        if is_better {
            self.best[own] = Some(Swap { steps: steps.clone(), at, own, other });
        }
        if is_better_swapped {
            steps.swap(at, at + 1);
            self.best[other] = Some(Swap { steps, at, own: other, other: own });
        }
    }

    /// Looks for swaps that change the outcome, for the endings that lack one. It may miss some.
    pub(super) fn bisect_outcomes(&mut self, position_of: &mut PositionOf) {
        let mut outcomes = self.outcomes.clone();
        outcomes.sort_unstable();
        outcomes.dedup();
        for outcome in outcomes {
            let (same, others): (Vec<_>, Vec<_>) =
                self.likeliest_first.iter().partition(|&&own| self.outcomes[own] == outcome);
            for &target in others.iter().take(TARGETS) {
                for &own in &same {
                    if !self.is_settled(own) {
                        let is_same = |position: PositionId| self.outcomes[position] == outcome;
                        self.offer(&self.bisect(own, target, position_of, &is_same));
                    }
                }
            }
        }
    }

    /// Finds a swap for every ending that lacks one, in a game without turns.
    pub(super) fn bisect_endings(&mut self, position_of: &mut PositionOf) {
        for own in self.likeliest_first.clone() {
            let target = self.likeliest_first.iter().copied().find(|&other| other != own);
            if let Some(target) = target
                && self.best[own].is_none()
            {
                self.offer(&self.bisect(own, target, position_of, &|position| position == own));
            }
        }
    }

    pub(super) fn likeliest_first(&self) -> &[PositionId] {
        &self.likeliest_first
    }

    /// The endings with their turning points, the likeliest first.
    pub(super) fn attach(
        self,
        mut found: Vec<FoundEnding>,
        beginning: &[FileId],
    ) -> Vec<FoundEnding> {
        let mut ranks = vec![0; found.len()];
        for (rank, &position) in self.likeliest_first.iter().enumerate() {
            ranks[position] = rank;
        }
        for (ending, swap) in found.iter_mut().zip(self.best) {
            ending.turning_point = swap.map(|swap| TurningPoint {
                schedule: Schedule([beginning, &swap.steps].concat()),
                step: beginning.len() + swap.at + 1,
                other: ranks[swap.other],
                is_necessary: false,
            });
        }
        let mut unranked: Vec<Option<FoundEnding>> = found.into_iter().map(Some).collect();
        self.likeliest_first.iter().filter_map(|&position| unranked[position].take()).collect()
    }

    fn changes_outcome(&self, swap: &Swap) -> bool {
        self.outcomes[swap.own] != self.outcomes[swap.other]
    }

    /// Whether the ending has a swap that changes its outcome, which no other can better.
    fn is_settled(&self, position: PositionId) -> bool {
        self.best[position].as_ref().is_some_and(|swap| self.changes_outcome(swap))
    }

    /// `steps`, and then every input that they leave out.
    fn completed(&self, steps: &[FileId]) -> Vec<FileId> {
        let mut left = self.inputs.clone();
        for file in steps {
            left[file.index()] -= 1;
        }
        let mut completed = steps.to_vec();
        // The last file goes on first, which saves a switch.
        let last = steps.last().copied();
        for file in last.into_iter().chain((0..left.len()).map(FileId::new)) {
            let run = mem::take(&mut left[file.index()]);
            completed.resize(completed.len() + run, file);
        }
        completed
    }

    /// One witness becomes another by a chain of swaps: each step of the second in turn is brought
    /// forward to its place. Somewhere on that chain the ending stops being the same.
    fn bisect(
        &self,
        own: PositionId,
        target: PositionId,
        position_of: &mut PositionOf,
        is_same: &dyn Fn(PositionId) -> bool,
    ) -> Swap {
        let from = self.completed(&self.witnesses[own]);
        let to = self.completed(&self.witnesses[target]);
        let with_placed = |placed: usize| brought_forward(&to[..placed], &from);
        let placed = last_true(to.len(), |placed| is_same(position_of(&with_placed(placed))));
        // The ending changes while the next step is on its way forward, from `origin` to `placed`.
        let steps = with_placed(placed);
        let distance = steps[placed..].iter().take_while(|&&file| file != to[placed]).count();
        let origin = placed + distance;
        let with_moved = |moved: usize| {
            let mut steps = steps.clone();
            steps[origin - moved..=origin].rotate_right(1);
            steps
        };
        let moved = last_true(distance, |moved| is_same(position_of(&with_moved(moved))));
        let before_swap = with_moved(moved);
        Swap {
            own: position_of(&before_swap),
            other: position_of(&with_moved(moved + 1)),
            at: origin - moved - 1,
            steps: before_swap,
        }
    }
}

/// `steps` in another order: first `front`, which takes the earliest steps of its files, and then
/// the rest as they were.
fn brought_forward(front: &[FileId], steps: &[FileId]) -> Vec<FileId> {
    let mut to_skip = [0usize; ACTION_FILES];
    for file in front {
        to_skip[file.index()] += 1;
    }
    let mut reordered = Vec::with_capacity(steps.len());
    reordered.extend_from_slice(front);
    for &file in steps {
        if to_skip[file.index()] > 0 {
            to_skip[file.index()] -= 1;
        } else {
            reordered.push(file);
        }
    }
    reordered
}

/// A number that passes `test` while the next does not, given that 0 does and `end` does not.
fn last_true(end: usize, mut test: impl FnMut(usize) -> bool) -> usize {
    let mut passing = 0;
    let mut failing = end;
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        if test(middle) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    passing
}
