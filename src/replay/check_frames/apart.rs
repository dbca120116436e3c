//! Checking frames for each independent group by itself, in the cells that it can change.

use rustc_hash::FxHashMap;

use super::search::{Attempt, Search, credit};
use super::{Picture, PictureStepper};
use crate::game::Point;
use crate::replay::budget::Budget;
use crate::replay::file_id::FileSet;
use crate::replay::graph::Graph;
use crate::replay::stepper::Scope;
use crate::replay::{FileId, TooManyStates, groups};

pub(super) struct GroupCells {
    start: Picture,
    groups: Vec<FileSet>,
    /// The group that changes each cell. The first group answers for the other cells as well.
    owners: FxHashMap<Point, usize>,
}

impl GroupCells {
    /// `None` unless the race has several groups, and no two of them change the same cell.
    pub(super) fn find(
        stepper: &mut dyn PictureStepper,
        start: Picture,
        max_states: u64,
    ) -> Option<Self> {
        let found = groups::find(stepper, &mut Budget::new(max_states))?;
        let groups: Vec<FileSet> = found.into_iter().map(|group| group.files).collect();
        let mut owners = FxHashMap::default();
        let mut is_shared = false;
        for (group, &files) in groups.iter().enumerate() {
            let budget = &mut Budget::new(max_states);
            let built = Graph::of_group(stepper, files, budget, &mut |stepper, _| {
                for cell in stepper.picture().differences(&start) {
                    let owner = *owners.entry(cell).or_insert(group);
                    is_shared |= owner != group;
                }
            });
            built.ok()?;
        }
        if is_shared { None } else { Some(Self { start, groups, owners }) }
    }

    /// `None` if the groups' schedules cannot simply be joined, because the game would end midway.
    pub(super) fn attempt(
        &self,
        stepper: &mut dyn PictureStepper,
        frames: &[Picture],
        search: Search,
    ) -> Result<Option<Attempt>, TooManyStates> {
        let mut matched = frames.len();
        let mut all_finish = true;
        let mut stretches = Vec::new();
        for (group, &files) in self.groups.iter().enumerate() {
            let own_frames = self.frames_of(group, frames);
            let attempt = search.run(stepper, Scope::Group(files), &own_frames)?;
            matched = matched.min(attempt.matched);
            all_finish &= attempt.is_finished;
            stretches.push(stretches_between_frames(stepper, files, &attempt.steps, &own_frames));
        }
        let should_finish = all_finish && search.needs_end;
        // The step that ends the game must come last, and any group may be the one to take it.
        let mut joined = None;
        for _ in 0..stretches.len() {
            let steps =
                (0..=matched).flat_map(|frame| stretches.iter().flat_map(move |own| &own[frame]));
            let attempt = follow(stepper, steps.copied(), frames);
            if attempt.is_finished {
                return Ok(Some(attempt));
            }
            let is_best_possible = attempt.matched == matched && !should_finish;
            if is_best_possible && joined.is_none() {
                joined = Some(attempt);
            }
            stretches.rotate_left(1);
        }
        Ok(joined)
    }

    /// The `frames` as they would be if only `group` had acted.
    fn frames_of(&self, group: usize, frames: &[Picture]) -> Vec<Picture> {
        let is_foreign = |cell| self.owners.get(&cell).copied().unwrap_or(0) != group;
        frames.iter().map(|frame| frame.with_cells_of(&self.start, is_foreign)).collect()
    }
}

/// The steps that lead to each frame from the one before, and then those after the last.
fn stretches_between_frames(
    stepper: &mut dyn PictureStepper,
    files: FileSet,
    steps: &[FileId],
    frames: &[Picture],
) -> Vec<Vec<FileId>> {
    stepper.restart(Scope::Group(files));
    let mut stretches = vec![Vec::new(); frames.len() + 1];
    let mut matched = 0;
    for &file in steps {
        matched = credit(&stepper.picture(), frames, matched);
        stretches[matched].push(file);
        stepper.step(file);
    }
    stretches
}

/// What the whole game shows when it takes `steps`, until they or it end.
fn follow(
    stepper: &mut dyn PictureStepper,
    steps: impl Iterator<Item = FileId>,
    frames: &[Picture],
) -> Attempt {
    stepper.restart(Scope::Whole);
    let mut attempt = Attempt::none(stepper.picture());
    attempt.matched = credit(&attempt.nearest, frames, 0);
    for file in steps {
        if !stepper.candidates().contains(file) {
            break;
        }
        stepper.step(file);
        attempt.steps.push(file);
        attempt.nearest = stepper.picture();
        attempt.matched = credit(&attempt.nearest, frames, attempt.matched);
    }
    let shows_last = frames.last().is_some_and(|last| attempt.nearest.distance(last) == 0);
    attempt.is_finished =
        attempt.matched == frames.len() && shows_last && stepper.candidates().is_empty();
    attempt
}
