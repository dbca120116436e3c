//! Every state of a race, and the steps between them.
//!
//! The race is played one step at a time for all schedules at once. Schedules that have brought
//! every file equally far and left the same state have the same future, so they share a node.

mod arrival;
mod build;
mod key_set;
mod keyed_layer;
mod positions;

use std::ops::{Index, IndexMut, Range};

use num_rational::Ratio;
pub(super) use positions::{PositionId, Positions};

use super::FileId;
use super::file_id::FileSet;

/// A node's place in its graph. The limit on memory makes it fit.
pub(super) type NodeId = u32;

pub(super) struct Node {
    /// A node without any is a leaf.
    pub(super) candidates: FileSet,
    /// The number of its first edge, or for a leaf that of its place.
    link: u32,
}

impl Node {
    pub(super) fn is_leaf(&self) -> bool {
        self.candidates.is_empty()
    }
}

/// Where a leaf of a whole race stands, or any node of a group.
#[derive(Clone, Copy)]
struct Place {
    position: u32,
    /// Whether it is a leaf only because one file is left, whose steps were simply played.
    has_last_run: bool,
}

/// Every edge leads from one layer to the next.
#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// Where each candidate of each node leads.
    edges: Vec<NodeId>,
    layers: Vec<Range<NodeId>>,
    places: Vec<Place>,
    pub(super) positions: Positions,
}

impl Graph {
    /// Where the search begins.
    pub(super) const ROOT: NodeId = 0;

    /// Known for every node of a group, and for the leaves of a whole race.
    pub(super) fn position(&self, id: NodeId) -> PositionId {
        let place = if self[id].is_leaf() { self[id].link } else { id };
        self.places[place as usize].position as usize
    }

    pub(super) fn has_last_run(&self, id: NodeId) -> bool {
        self[id].is_leaf() && self.places[self[id].link as usize].has_last_run
    }

    /// How many steps lead to a node.
    pub(super) fn steps_to(&self, id: NodeId) -> usize {
        self.layers.partition_point(|layer| layer.end <= id)
    }

    pub(super) fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    /// The nodes, by the number of steps that lead to them.
    pub(super) fn layers(&self) -> &[Range<NodeId>] {
        &self.layers
    }

    #[inline]
    pub(super) fn edge_numbers(&self, id: NodeId) -> Range<usize> {
        let first = if self[id].is_leaf() { 0 } else { self[id].link as usize };
        first..first + self[id].candidates.len()
    }

    /// Each candidate of a node, with where its step leads.
    #[inline]
    pub(super) fn steps_from(&self, id: NodeId) -> impl Iterator<Item = (FileId, NodeId)> {
        self[id].candidates.iter().zip(self.edges[self.edge_numbers(id)].iter().copied())
    }

    /// Where a step of `file` leads, if it may act. A leaf ignores every step.
    pub(super) fn after(&self, id: NodeId, file: FileId) -> Option<NodeId> {
        if self[id].is_leaf() {
            return Some(id);
        }
        self.steps_from(id).find(|&(own, _)| own == file).map(|(_, target)| target)
    }

    /// A multiple of every number of candidates that a node has.
    pub(super) fn common_multiple(&self) -> u64 {
        let most = self.nodes.iter().map(|node| node.candidates.len()).max().unwrap_or(0);
        least_common_multiple(most)
    }

    /// Each layer, with the one after it, which for the last is empty.
    pub(super) fn layer_pairs(&self) -> impl Iterator<Item = (Range<NodeId>, Range<NodeId>)> {
        let next_layers = self.layers[1..].iter().cloned().chain([Range::default()]);
        self.layers.iter().cloned().zip(next_layers)
    }

    /// Passes values along the edges, from `root` at the root. `visit` gets each node with its value,
    /// and adds to the values of the next layer. Only two layers' values exist at a time.
    pub(super) fn forward<T: Default>(
        &self,
        root: T,
        mut visit: impl FnMut(NodeId, T, &mut LayerValues<T>),
    ) {
        let mut values = vec![root];
        for (layer, next) in self.layer_pairs() {
            let mut next =
                LayerValues { first: next.start, values: next.map(|_| T::default()).collect() };
            for (id, value) in layer.zip(values) {
                visit(id, value, &mut next);
            }
            values = next.values;
        }
    }
}

/// Of the numbers from 1 to `most`.
pub(super) fn least_common_multiple(most: usize) -> u64 {
    let mut multiple = 1;
    for number in 1..=most as u64 {
        // In lowest terms, the denominator holds the factors that `multiple` lacks.
        multiple *= Ratio::new(multiple, number).denom();
    }
    multiple
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

/// A value for each node of one layer.
pub(super) struct LayerValues<T> {
    first: NodeId,
    values: Vec<T>,
}

impl<T> Index<NodeId> for LayerValues<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.values[(id - self.first) as usize]
    }
}

impl<T> IndexMut<NodeId> for LayerValues<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.values[(id - self.first) as usize]
    }
}
