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

impl<G: Rules> Replay<G> {
    /// The first action, if any, that may touch anything, in a game whose other actions do not.
    pub(crate) fn unbounded_action(&self) -> Option<(FileId, G::Action)> {
        self.actions_by_footprint(true).next().and(self.actions_by_footprint(false).next())
    }

    pub(super) fn may_have_groups(&self) -> bool {
        G::SEATING == Seating::Free
            && self.scripts.len() > 1
            && self.actions_by_footprint(false).next().is_none()
    }

    fn actions_by_footprint(&self, has_one: bool) -> impl Iterator<Item = (FileId, G::Action)> {
        self.scripts.iter().enumerate().flat_map(move |(place, script)| {
            let is_wanted = move |action: &&G::Action| {
                self.start().footprint(script.seat(), **action).is_some() == has_one
            };
            script
                .actions()
                .iter()
                .filter(is_wanted)
                .map(move |&action| (FileId::new(place), action))
        })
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
        match touching.fold(files, |joined, other| joined.or(other.files)) {
            joined if joined == files => groups.push(group),
            // It waits for the single files, which are cheap to play and may join it as well.
            joined => unplayed.insert(0, joined),
        }
    }
    groups.sort_by_key(|group| group.files.first().map(FileId::index));
    Some(groups).filter(|groups| groups.len() > 1)
}

impl Group {
    fn play(files: FileSet, stepper: &mut dyn Stepper, budget: &mut Budget) -> Option<Self> {
        let (mut places, mut gains, mut is_bounded) = (FxHashSet::default(), Vec::new(), true);
        let graph = Graph::of_group(stepper, files, budget, &mut |stepper, file| {
            let footprint = stepper.footprint(file);
            is_bounded &= footprint.is_some();
            let footprint = footprint.unwrap_or_default();
            places.extend(footprint.places);
            gains.push(footprint.progress);
        });
        let graph = graph.ok().filter(|_| is_bounded)?;
        let mut progress = vec![0; graph.ids().len()];
        for id in graph.ids() {
            for ((_, target), edge) in graph.steps_from(id).zip(graph.edge_numbers(id)) {
                progress[target as usize] = progress[id as usize] + i64::from(gains[edge]);
            }
        }
        let most = progress.iter().copied().max()?;
        let ready = progress.into_iter().map(|progress| progress == most).collect();
        Some(Self { files, graph, ready, places })
    }

    pub(super) fn is_ready(&self, id: NodeId) -> bool {
        self.ready[id as usize]
    }

    /// How many steps it takes in all.
    pub(super) fn steps(&self) -> usize {
        self.graph.layers().len() - 1
    }

    /// The most times that it becomes ready on one schedule. Starting so counts as one.
    pub(super) fn most_times_ready(&self) -> u32 {
        let mut most = 0;
        self.graph.forward(u32::from(self.is_ready(0)), |id, times, next| {
            most = most.max(times);
            for (_, target) in self.graph.steps_from(id) {
                let becomes_ready = self.is_ready(target) && !self.is_ready(id);
                next[target] = next[target].max(times + u32::from(becomes_ready));
            }
        });
        most
    }
}
