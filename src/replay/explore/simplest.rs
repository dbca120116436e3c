//! The schedules with the fewest switches between files.

use crate::replay::FileId;
use crate::replay::file_id::FileSet;
use crate::replay::graph::{Graph, NodeId};

/// A run is some steps of one file in a row. A node without a path has this many.
const UNREACHED: u32 = u32::MAX;

/// How the simplest path to a node ends. Before its last run comes the simplest path to where that
/// begins.
#[derive(Clone, Copy)]
struct PathEnd {
    runs: u32,
    run_start: NodeId,
}

/// The last runs of the simplest paths to the nodes of one layer: one for each file. A path with a
/// run more is never better, since any of these can switch to its file for the same price.
#[derive(Default)]
struct LastRuns {
    files: Vec<FileSet>,
    /// Where each begins, by node and then by file.
    starts: Vec<NodeId>,
}

/// Steps from node 0.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) steps: Vec<FileId>,
    /// How many runs they begin.
    pub(super) runs: u32,
}

pub(super) struct SimplestPaths<'a> {
    graph: &'a Graph,
    ends: Vec<PathEnd>,
    /// Whose the last run is. Apart from the ends, it takes one byte and not four.
    last_files: Vec<FileId>,
}

impl<'a> SimplestPaths<'a> {
    /// Paths that follow a step of `last`, and go on only from nodes that they `may_pass`.
    pub(super) fn new(
        graph: &'a Graph,
        last: Option<FileId>,
        may_pass: impl Fn(NodeId) -> bool,
    ) -> Self {
        let mut ends = vec![PathEnd { runs: UNREACHED, run_start: 0 }; graph.ids().len()];
        let mut last_files = vec![FileId::new(0); graph.ids().len()];
        let all = graph.ids().fold(FileSet::NONE, |all, id| all.or(graph[id].candidates));
        let slots = all.iter().last().map_or(0, |file| file.index() + 1);
        let mut here = LastRuns {
            files: vec![last.map_or(FileSet::NONE, FileSet::only)],
            starts: vec![0; slots],
        };
        let mut there = LastRuns::default();
        ends[0].runs = 0;
        for (layer, next) in graph.layer_pairs() {
            there.files.resize(next.len(), FileSet::NONE);
            there.starts.resize(next.len() * slots, 0);
            for (place, id) in layer.enumerate() {
                let runs = ends[id as usize].runs;
                if runs == UNREACHED || !may_pass(id) {
                    continue;
                }
                for (file, target) in graph.steps_from(id) {
                    let (runs, run_start) = match here.files[place].contains(file) {
                        true => (runs, here.starts[place * slots + file.index()]),
                        false => (runs + 1, id),
                    };
                    let (end, place) = (&mut ends[target as usize], (target - next.start) as usize);
                    if runs < end.runs {
                        (*end, last_files[target as usize]) = (PathEnd { runs, run_start }, file);
                        there.files[place] = FileSet::NONE;
                    }
                    if runs == end.runs && !there.files[place].contains(file) {
                        there.files[place] = there.files[place].with(file);
                        there.starts[place * slots + file.index()] = run_start;
                    }
                }
            }
            std::mem::swap(&mut here, &mut there);
        }
        Self { graph, ends, last_files }
    }

    /// How many runs the simplest path to a node has, if there is a path.
    pub(super) fn runs_to(&self, id: NodeId) -> Option<u32> {
        let runs = Some(self.ends[id as usize].runs).filter(|&runs| runs != UNREACHED)?;
        Some(runs + u32::from(self.graph.has_last_run(id)))
    }

    pub(super) fn to(&self, id: NodeId) -> Option<Path> {
        let (runs, length) = (self.runs_to(id)?, self.graph.steps_to(id));
        let (mut steps, mut reached) = (Vec::with_capacity(length), id as usize);
        while reached != 0 {
            let start = self.ends[reached].run_start;
            steps.resize(length - self.graph.steps_to(start), self.last_files[reached]);
            reached = start as usize;
        }
        steps.reverse();
        Some(Path { steps, runs })
    }

    /// For each position of the graph, the simplest path to a wanted node that has it.
    pub(super) fn to_positions(&self, is_wanted: impl Fn(NodeId) -> bool) -> Vec<Option<Path>> {
        let mut best = vec![None; self.graph.positions.endings.len()];
        for id in self.graph.ids().filter(|&id| is_wanted(id) && self.runs_to(id).is_some()) {
            let best = &mut best[self.graph.position(id)];
            if best.is_none_or(|best| self.runs_to(id) < self.runs_to(best)) {
                *best = Some(id);
            }
        }
        best.into_iter().map(|id| self.to(id?)).collect()
    }
}

/// `steps` with the first run of `file` moved to the front, if there is one.
pub(super) fn beginning_with(file: FileId, steps: &[FileId]) -> Option<Vec<FileId>> {
    let start = steps.iter().position(|&own| own == file)?;
    let length = steps[start..].iter().take_while(|&&own| own == file).count();
    let mut moved = steps.to_vec();
    moved[..start + length].rotate_right(length);
    Some(moved)
}
