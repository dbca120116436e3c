//! The schedules with the fewest switches between files.

use std::mem;
use std::ops::Range;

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
struct LastRuns {
    files: Vec<FileSet>,
    /// Where each begins, by node and then by file.
    starts: Vec<NodeId>,
    /// How many of the `starts` each node has.
    slots: usize,
}

impl LastRuns {
    fn new(nodes: usize, slots: usize) -> Self {
        Self { files: vec![FileSet::NONE; nodes], starts: vec![Graph::ROOT; nodes * slots], slots }
    }

    /// Makes room for another layer. A node's old runs stay until it is first reached.
    fn resize(&mut self, nodes: usize) {
        self.files.resize(nodes, FileSet::NONE);
        self.starts.resize(nodes * self.slots, Graph::ROOT);
    }

    /// Where the last run of `file` to the node at `place` begins, if there is one.
    #[inline]
    fn start(&self, place: usize, file: FileId) -> Option<NodeId> {
        self.files[place].contains(file).then(|| self.starts[place * self.slots + file.index()])
    }

    /// Adds a last run of `file`, unless the node has one.
    #[inline]
    fn offer(&mut self, place: usize, file: FileId, start: NodeId) {
        if !self.files[place].contains(file) {
            self.files[place] = self.files[place].with(file);
            self.starts[place * self.slots + file.index()] = start;
        }
    }
}

/// Steps from the root.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) steps: Vec<FileId>,
    /// How many runs they begin.
    pub(super) runs: u32,
}

pub(super) struct SimplestPaths<'a> {
    graph: &'a Graph,
    ends: Vec<PathEnd>,
    /// The file of each end's last run. Within `PathEnd` it would take four bytes, not one.
    last_files: Vec<FileId>,
}

impl<'a> SimplestPaths<'a> {
    /// Paths that follow a step of `last`, and go on only from nodes that they `may_pass`.
    pub(super) fn new(
        graph: &'a Graph,
        last: Option<FileId>,
        may_pass: impl Fn(NodeId) -> bool,
    ) -> Self {
        let nodes = graph.ids().len();
        let mut paths = Self {
            graph,
            ends: vec![PathEnd { runs: UNREACHED, run_start: Graph::ROOT }; nodes],
            last_files: vec![FileId::new(0); nodes],
        };
        paths.ends[Graph::ROOT as usize].runs = 0;
        let files = graph.ids().fold(FileSet::NONE, |all, id| all.or(graph[id].candidates));
        let slots = files.iter().last().map_or(0, |file| file.index() + 1);
        let mut here = LastRuns::new(1, slots);
        here.files[0] = last.map_or(FileSet::NONE, FileSet::only);
        let mut there = LastRuns::new(0, slots);
        for (layer, next) in graph.layer_pairs() {
            there.resize(next.len());
            paths.extend(layer, &here, &mut there, &may_pass);
            mem::swap(&mut here, &mut there);
        }
        paths
    }

    /// Carries the paths to the nodes of `layer`, whose last runs are `here`, on to the next layer.
    #[inline]
    fn extend(
        &mut self,
        layer: Range<NodeId>,
        here: &LastRuns,
        there: &mut LastRuns,
        may_pass: impl Fn(NodeId) -> bool,
    ) {
        let first_there = layer.end;
        for (place, id) in layer.enumerate() {
            let runs = self.ends[id as usize].runs;
            if runs == UNREACHED || !may_pass(id) {
                continue;
            }
            for (file, target) in self.graph.steps_from(id) {
                let offered = match here.start(place, file) {
                    Some(run_start) => PathEnd { runs, run_start },
                    None => PathEnd { runs: runs + 1, run_start: id },
                };
                let best = &mut self.ends[target as usize];
                let place_there = (target - first_there) as usize;
                if offered.runs < best.runs {
                    *best = offered;
                    self.last_files[target as usize] = file;
                    there.files[place_there] = FileSet::NONE;
                }
                if offered.runs == best.runs {
                    there.offer(place_there, file, offered.run_start);
                }
            }
        }
    }

    /// How many runs the simplest path to a node has, if there is a path.
    pub(super) fn runs_to(&self, id: NodeId) -> Option<u32> {
        match self.ends[id as usize].runs {
            UNREACHED => None,
            runs => Some(runs + u32::from(self.graph.has_last_run(id))),
        }
    }

    pub(super) fn to(&self, id: NodeId) -> Option<Path> {
        let runs = self.runs_to(id)?;
        let length = self.graph.steps_to(id);
        let mut steps = Vec::with_capacity(length);
        let mut reached = id;
        while reached != Graph::ROOT {
            let start = self.ends[reached as usize].run_start;
            steps.resize(length - self.graph.steps_to(start), self.last_files[reached as usize]);
            reached = start;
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
