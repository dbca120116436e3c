//! Two steps whose order decides between two endings.

use super::FoundEnding;
use crate::game::{Ending, Outcome};
use crate::replay::graph::PositionId;
use crate::replay::{FileId, Schedule};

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
    /// Where they end as they are, and swapped.
    pub(super) positions: [PositionId; 2],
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
        let mut likeliest_first = Vec::from_iter(0..found.len());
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
        let [own, other] = swap.positions;
        let is_better = |position: PositionId| {
            self.best[position].is_none()
                || self.changes_outcome(swap) && !self.is_settled(position)
        };
        let (is_better, is_better_swapped) = (is_better(own), is_better(other));
        let mut steps = self.completed(&swap.steps);
        if is_better {
            self.best[own] = Some(Swap { steps: steps.clone(), ..*swap });
        }
        if is_better_swapped {
            steps.swap(swap.at, swap.at + 1);
            self.best[other] = Some(Swap { steps, at: swap.at, positions: [other, own] });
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
            if let Some(target) = target.filter(|_| self.best[own].is_none()) {
                self.offer(&self.bisect(own, target, position_of, &|position| position == own));
            }
        }
    }

    pub(super) fn likeliest_first(&self) -> &[PositionId] {
        &self.likeliest_first
    }

    /// The endings with their turning points, the likeliest first.
    pub(super) fn attach(self, found: Vec<FoundEnding>, beginning: &[FileId]) -> Vec<FoundEnding> {
        let mut ranks = vec![0; found.len()];
        self.likeliest_first.iter().zip(0..).for_each(|(&position, rank)| ranks[position] = rank);
        let turning_point = |swap: Swap| TurningPoint {
            schedule: Schedule([beginning, &swap.steps].concat()),
            step: beginning.len() + swap.at + 1,
            other: ranks[swap.positions[1]],
            is_necessary: false,
        };
        let attached = found
            .into_iter()
            .zip(self.best)
            .map(|(ending, swap)| FoundEnding { turning_point: swap.map(turning_point), ..ending });
        let mut ranked: Vec<_> = ranks.iter().zip(attached).collect();
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, ending)| ending).collect()
    }

    fn changes_outcome(&self, swap: &Swap) -> bool {
        self.outcomes[swap.positions[0]] != self.outcomes[swap.positions[1]]
    }

    fn is_settled(&self, position: PositionId) -> bool {
        self.best[position].as_ref().is_some_and(|swap| self.changes_outcome(swap))
    }

    /// `steps`, and then every input that they leave out.
    fn completed(&self, steps: &[FileId]) -> Vec<FileId> {
        let (mut completed, mut left) = (steps.to_vec(), self.inputs.clone());
        steps.iter().for_each(|file| left[file.index()] -= 1);
        for file in steps.last().copied().into_iter().chain((0..left.len()).map(FileId::new)) {
            completed.resize(completed.len() + std::mem::take(&mut left[file.index()]), file);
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
        let [from, to] = [own, target].map(|position| self.completed(&self.witnesses[position]));
        let with_placed = |placed: usize| {
            let mut skipped = vec![0; self.inputs.len()];
            to[..placed].iter().for_each(|file| skipped[file.index()] += 1);
            let rest = from.iter().filter(|file| {
                skipped[file.index()] -= 1;
                skipped[file.index()] < 0
            });
            Vec::from_iter(to[..placed].iter().chain(rest).copied())
        };
        let placed = last_true(to.len(), |placed| is_same(position_of(&with_placed(placed))));
        let steps = with_placed(placed);
        let distance = steps[placed..].iter().take_while(|&&file| file != to[placed]).count();
        let with_moved = |moved: usize| {
            let mut steps = steps.clone();
            steps[placed + distance - moved..=placed + distance].rotate_right(1);
            steps
        };
        let moved = last_true(distance, |moved| is_same(position_of(&with_moved(moved))));
        let positions = [moved, moved + 1].map(|moved| position_of(&with_moved(moved)));
        Swap { steps: with_moved(moved), at: placed + distance - moved - 1, positions }
    }
}

/// A number that passes `test` while the next does not, given that 0 does and `end` does not.
fn last_true(end: usize, mut test: impl FnMut(usize) -> bool) -> usize {
    let (mut passing, mut failing) = (0, end);
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        *(if test(middle) { &mut passing } else { &mut failing }) = middle;
    }
    passing
}
