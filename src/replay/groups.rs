//! Dividing a race's files into groups that cannot affect one another.
//!
//! Each file is first played alone. Groups that touch the same place are joined and played again,
//! until none do. Then no step of one group can change what a step of another does.

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::file_id::FileSet;
use super::graph::{Graph, NodeId};
use super::stepper::{Scope, Stepper};
use super::{FileId, Replay};
use crate::game::{Rules, Seating};

/// Some files, and all that they can do by themselves.
pub(super) struct Group {
    pub(super) files: FileSet,
    pub(super) graph: Graph,
    /// For each node, whether the group has made all the progress that it ever makes. The game can
    /// end only while every group is ready.
    ready: Vec<bool>,
    places: FxHashSet<u64>,
}

/// An action, with the file that has it.
pub(super) struct FileAction<G: Rules> {
    pub(super) file: FileId,
    pub(super) action: G::Action,
}

impl<G: Rules> Replay<G> {
    /// The first action, if any, that may touch anything, in a game whose other actions do not.
    pub(super) fn unbounded_action(&self) -> Option<FileAction<G>> {
        if !self.file_actions().any(|action| self.is_bounded(&action)) {
            return None;
        }
        self.file_actions().find(|action| !self.is_bounded(action))
    }

    pub(super) fn may_have_groups(&self) -> bool {
        G::SEATING == Seating::Free
            && self.scripts.len() > 1
            && self.file_actions().all(|action| self.is_bounded(&action))
    }

    fn file_actions(&self) -> impl Iterator<Item = FileAction<G>> {
        self.scripts.iter().enumerate().flat_map(|(place, script)| {
            let file = FileId::new(place);
            script.actions().iter().map(move |&action| FileAction { file, action })
        })
    }

    /// Whether the game can tell which places the action touches.
    fn is_bounded(&self, &FileAction { file, action }: &FileAction<G>) -> bool {
        self.start().footprint(self.scripts[file.index()].seat(), action).is_some()
    }
}

/// The groups, in the order of their first files, if there are several and `budget` covers them.
pub(super) fn find(stepper: &mut dyn Stepper, budget: &mut Budget) -> Option<Vec<Group>> {
    stepper.restart(Scope::Whole);
    let all = stepper.candidates();
    let mut unplayed: Vec<FileSet> = all.iter().map(FileSet::only).collect();
    let mut groups: Vec<Group> = Vec::new();
    while let Some(files) = unplayed.pop() {
        if files == all {
            return None;
        }
        let group = Group::play(files, stepper, budget)?;
        let touching = groups.extract_if(.., |other| !other.places.is_disjoint(&group.places));
        let joined = touching.fold(files, |joined, other| joined.or(other.files));
        if joined == files {
            groups.push(group);
        } else {
            // It waits for the single files, which are cheap to play and may join it as well.
            unplayed.insert(0, joined);
        }
    }
    groups.sort_by_key(|group| group.files.first().map(FileId::index));
    (groups.len() > 1).then_some(groups)
}

impl Group {
    /// `None` if the budget runs out, or a step may touch anything.
    fn play(files: FileSet, stepper: &mut dyn Stepper, budget: &mut Budget) -> Option<Self> {
        let mut places = FxHashSet::default();
        let mut gains = Vec::new();
        let mut is_bounded = true;
        let built = Graph::of_group(stepper, files, budget, &mut |stepper, file| match stepper
            .footprint(file)
        {
            Some(footprint) => {
                places.extend(footprint.places);
                gains.push(i64::from(footprint.progress));
            }
            None => is_bounded = false,
        });
        let graph = built.ok()?;
        if !is_bounded {
            return None;
        }
        let progress = progress_at_nodes(&graph, &gains);
        let most = progress.iter().copied().max()?;
        let ready = progress.into_iter().map(|progress| progress == most).collect();
        Some(Self { files, graph, ready, places })
    }

    pub(super) fn is_ready(&self, id: NodeId) -> bool {
        self.ready[id as usize]
    }

    pub(super) fn becomes_ready(&self, from: NodeId, to: NodeId) -> bool {
        self.is_ready(to) && !self.is_ready(from)
    }

    /// How many steps it takes in all.
    pub(super) fn steps(&self) -> usize {
        self.graph.layers().len() - 1
    }

    /// The most times that it becomes ready on one schedule. Starting so counts as one.
    pub(super) fn most_times_ready(&self) -> u32 {
        let mut most = 0;
        self.graph.forward(u32::from(self.is_ready(Graph::ROOT)), |id, times, next| {
            most = most.max(times);
            for (_, target) in self.graph.steps_from(id) {
                let times_there = times + u32::from(self.becomes_ready(id, target));
                next[target] = next[target].max(times_there);
            }
        });
        most
    }
}

/// The progress that has been made at each node, given what each edge `gains`.
fn progress_at_nodes(graph: &Graph, gains: &[i64]) -> Vec<i64> {
    let mut progress = vec![0; graph.ids().len()];
    for id in graph.ids() {
        for ((_, target), edge) in graph.steps_from(id).zip(graph.edge_numbers(id)) {
            progress[target as usize] = progress[id as usize] + gains[edge];
        }
    }
    progress
}
