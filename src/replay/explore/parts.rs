//! What one independent group can add to an ending of the race.

use super::odds::{self, Odds};
use super::passage::{Passage, ReadyNodes};
use super::simplest::{Path, SimplestPaths};
use crate::replay::budget::Budget;
use crate::replay::graph::{NodeId, PositionId};
use crate::replay::groups::Group;
use crate::replay::{FileId, TooManyStates};

/// A position that one group can have when the race is over.
pub(super) struct Part {
    position: PositionId,
    pub(super) path: Path,
    /// A path that is not ready before its last step, if there is one.
    pub(super) unready_path: Option<Path>,
    pub(super) is_ready: bool,
    /// The odds that the group by itself finishes there.
    pub(super) odds: Odds,
    pub(super) passage: Passage,
}

/// Finds the parts of one group.
pub(super) struct PartFinder<'a> {
    group: &'a Group,
    paths: SimplestPaths<'a>,
    unready_paths: SimplestPaths<'a>,
    /// By position.
    odds: Vec<Odds>,
    /// By position.
    is_ready: Vec<bool>,
}

impl<'a> PartFinder<'a> {
    /// `last` took the step before the search begins.
    pub(super) fn new(group: &'a Group, last: Option<FileId>) -> Self {
        let graph = &group.graph;
        let last = last.filter(|&file| group.files.contains(file));
        let odds = odds::of_leaves(graph);
        let mut is_ready = vec![false; odds.len()];
        for id in graph.ids() {
            is_ready[graph.position(id)] = group.is_ready(id);
        }
        Self {
            group,
            paths: SimplestPaths::new(graph, last, |_| true),
            unready_paths: SimplestPaths::new(graph, last, |id| !group.is_ready(id)),
            odds,
            is_ready,
        }
    }

    /// The positions in which the group can stand as the game ends.
    pub(super) fn ready(&self, nodes: &ReadyNodes) -> Vec<Part> {
        let passages = nodes.by_position();
        let mut parts = self.at(&|id| self.group.is_ready(id));
        for part in &mut parts {
            part.passage = passages[part.position].clone();
        }
        parts
    }

    /// The positions in which its files can run out. `passed` has its ready nodes, if the game can
    /// have ended on the way there.
    pub(super) fn finished(
        &self,
        passed: Option<&ReadyNodes>,
        budget: &mut Budget,
    ) -> Result<Vec<Part>, TooManyStates> {
        let graph = &self.group.graph;
        let mut parts = self.at(&|id| graph[id].is_leaf());
        if let Some(nodes) = passed {
            for part in &mut parts {
                budget.spend(graph.ids().len() as u64, 0)?;
                part.passage = nodes.on_the_way_to(part.position);
            }
        }
        Ok(parts)
    }

    /// A part for each position that a wanted node has, as yet without its passage.
    fn at(&self, is_wanted: &dyn Fn(NodeId) -> bool) -> Vec<Part> {
        let paths = self.paths.to_positions(is_wanted);
        let mut unready_paths = self.unready_paths.to_positions(is_wanted);
        let mut parts = Vec::new();
        for (position, path) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            parts.push(Part {
                position,
                path,
                unready_path: unready_paths[position].take(),
                is_ready: self.is_ready[position],
                odds: self.odds[position].clone(),
                passage: Passage::default(),
            });
        }
        parts
    }
}
