//! Listing a race's states, layer by layer.
//!
//! A layer's states are wanted until their steps have been taken. If the game can return to a state
//! from its key, nothing else is kept, and any thread can take those steps. The nodes are numbered
//! in one order either way.

use std::mem;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use super::arrival::{Arrival, Arrivals, LEAF_MARK};
use super::key_set::{KeyHash, KeyList, KeySet};
use super::keyed_layer::{KeyedLayer, SteppedChunk};
use super::{Graph, Node, NodeId, Place, PositionId, Positions};
use crate::game::Ending;
use crate::replay::budget::Budget;
use crate::replay::file_id::FileSet;
use crate::replay::stepper::{SavedState, Scope, Stepper};
use crate::replay::{FileId, TooManyStates};
use crate::support::parallel;

/// What a node takes, in the graph and in the passes over it.
const NODE_BYTES: usize = 24;

impl Graph {
    pub(in crate::replay) fn of_race(
        stepper: &mut dyn Stepper,
        budget: &mut Budget,
    ) -> Result<Self, TooManyStates> {
        let mut builder = Builder::new(stepper, Scope::Whole, budget);
        let mut key = Vec::new();
        stepper.write_key(&mut key);
        if stepper.may_race() && stepper.return_to(&key) {
            builder.saved_state_bytes = 0;
            builder.build_from_keys(stepper)
        } else {
            builder.build_from_saved_states(stepper, &mut |_, _| ())
        }
    }

    /// `before_step` sees each edge, in the order of [`edge_numbers`](Self::edge_numbers).
    pub(in crate::replay) fn of_group<S: Stepper + ?Sized>(
        stepper: &mut S,
        files: FileSet,
        budget: &mut Budget,
        before_step: &mut dyn FnMut(&S, FileId),
    ) -> Result<Self, TooManyStates> {
        Builder::new(stepper, Scope::Group(files), budget)
            .build_from_saved_states(stepper, before_step)
    }
}

struct Builder<'a> {
    graph: Graph,
    scope: Scope,
    budget: &'a mut Budget,
    state_bytes: usize,
    /// What is kept of an open state beside its key.
    saved_state_bytes: usize,
    /// Those of the layer that is being filled, in the order of its nodes.
    keys: KeySet,
    /// What the open states of the layer before take.
    closed_layer_bytes: usize,
    /// What those of the layer that is being filled take.
    layer_bytes: usize,
    /// Room for the arrival at the stepper's own state.
    current: Arrivals,
}

impl<'a> Builder<'a> {
    fn new(stepper: &mut (impl Stepper + ?Sized), scope: Scope, budget: &'a mut Budget) -> Self {
        stepper.restart(scope);
        let state_bytes = stepper.state_bytes();
        Self {
            graph: Graph::default(),
            scope,
            budget,
            state_bytes,
            saved_state_bytes: state_bytes,
            keys: KeySet::default(),
            closed_layer_bytes: 0,
            layer_bytes: 0,
            current: Arrivals::default(),
        }
    }

    fn build_from_saved_states<S: Stepper + ?Sized>(
        mut self,
        stepper: &mut S,
        before_step: &mut dyn FnMut(&S, FileId),
    ) -> Result<Graph, TooManyStates> {
        let mut keys = KeyList::default();
        let mut open = Vec::new();
        self.add_and_save(stepper, &mut open)?;
        while self.close_layer(&mut keys).is_some() {
            for (id, saved) in mem::take(&mut open) {
                for file in self.begin_edges(id).iter() {
                    stepper.load(&saved);
                    before_step(stepper, file);
                    stepper.step(file);
                    let target = self.add_and_save(stepper, &mut open)?;
                    self.graph.edges.push(target);
                }
                stepper.discard(saved);
            }
        }
        Ok(self.graph)
    }

    fn build_from_keys(mut self, stepper: &mut dyn Stepper) -> Result<Graph, TooManyStates> {
        let mut keys = KeyList::default();
        self.add_current(stepper)?;
        while let Some(nodes) = self.close_layer(&mut keys) {
            let layer = KeyedLayer::new(nodes, &keys);
            let mut done = 0;
            if layer.is_worth_threads() {
                let jobs = self.budget.jobs();
                done = self.add_edges_on_threads(&layer, stepper, jobs)?;
            }
            for places in layer.chunks_from(done) {
                self.add_edges(&layer.take_steps(stepper, places))?;
            }
        }
        Ok(self.graph)
    }

    /// Gives how many of the layer's nodes have their edges then. That is all of them, unless
    /// threads cannot be started.
    fn add_edges_on_threads(
        &mut self,
        layer: &KeyedLayer,
        stepper: &dyn Stepper,
        jobs: NonZeroUsize,
    ) -> Result<usize, TooManyStates> {
        let mut done = 0;
        let work = |own: &mut Box<dyn Stepper>, places| layer.take_steps(&mut **own, places);
        let deliver = |chunk: SteppedChunk| {
            done += chunk.sources.len();
            match self.add_edges(&chunk) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            }
        };
        match parallel::ordered(jobs, layer.chunks_from(0), || stepper.fork(), work, deliver) {
            Ok(ControlFlow::Break(error)) => Err(error),
            Ok(ControlFlow::Continue(())) | Err(_) => Ok(done),
        }
    }

    /// Ends the layer that is being filled, and gives its nodes and `keys` unless all are leaves.
    fn close_layer(&mut self, keys: &mut KeyList) -> Option<Range<NodeId>> {
        let layer = self.first_of_layer()..self.graph.nodes.len() as NodeId;
        self.graph.layers.push(layer.clone());
        self.keys.empty_into(keys);
        self.budget.free(self.closed_layer_bytes);
        self.closed_layer_bytes = mem::take(&mut self.layer_bytes);
        let has_steps = layer.clone().any(|id| !self.graph[id].is_leaf());
        has_steps.then_some(layer)
    }

    fn first_of_layer(&self) -> NodeId {
        self.graph.layers.last().map_or(0, |last| last.end)
    }

    /// Gives the candidates of a node, whose edges are to be added next.
    fn begin_edges(&mut self, id: NodeId) -> FileSet {
        let node = &mut self.graph.nodes[id as usize];
        if !node.is_leaf() {
            node.link = self.graph.edges.len() as u32;
        }
        node.candidates
    }

    fn add_edges(&mut self, chunk: &SteppedChunk) -> Result<(), TooManyStates> {
        let mut arrivals = chunk.arrivals.iter();
        for id in chunk.sources.clone() {
            for (_, (arrival, words)) in self.begin_edges(id).iter().zip(&mut arrivals) {
                let target = self.add(arrival, words)?;
                self.graph.edges.push(target);
            }
        }
        Ok(())
    }

    /// The node of the stepper's state. A new one that has steps to take is saved among the `open`.
    fn add_and_save(
        &mut self,
        stepper: &mut (impl Stepper + ?Sized),
        open: &mut Vec<(NodeId, SavedState)>,
    ) -> Result<NodeId, TooManyStates> {
        let next = self.graph.ids().end;
        let id = self.add_current(stepper)?;
        if id != next {
            return Ok(id);
        }
        if self.scope != Scope::Whole {
            let position = self.number_position(|positions| positions.number(stepper))?;
            self.graph.places.push(Place { position: position as u32, has_last_run: false });
        }
        if !self.graph[id].is_leaf() {
            open.push((id, stepper.save()));
        }
        Ok(id)
    }

    fn add_current(
        &mut self,
        stepper: &mut (impl Stepper + ?Sized),
    ) -> Result<NodeId, TooManyStates> {
        let mut current = mem::take(&mut self.current);
        current.clear();
        current.add(stepper, self.scope);
        let (arrival, words) = current.iter().next().expect("one was added");
        let id = self.add(arrival, words);
        self.current = current;
        id
    }

    /// The node of an arrival, in the layer that is being filled.
    #[inline]
    fn add(&mut self, arrival: &Arrival, words: &[u64]) -> Result<NodeId, TooManyStates> {
        self.budget.spend(0, size_of::<NodeId>())?;
        match *arrival {
            Arrival::Open { candidates, hash } => self.add_open(words, hash, candidates),
            Arrival::Finished { ending, has_last_run } => {
                self.add_leaf(words, ending, has_last_run)
            }
        }
    }

    #[inline]
    fn add_open(
        &mut self,
        key: &[u64],
        hash: KeyHash,
        candidates: FileSet,
    ) -> Result<NodeId, TooManyStates> {
        let id = self.first_of_layer() + self.keys.place_of(key, hash) as NodeId;
        if id == self.graph.ids().end {
            if !candidates.is_empty() {
                // The key also stands in for what a state owns, and the counts grow with the steps.
                let bytes =
                    self.saved_state_bytes + size_of_val(key) * 2 + self.graph.layers.len() / 4;
                self.layer_bytes += bytes;
                self.budget.spend(1, bytes + NODE_BYTES)?;
            }
            self.push_node(candidates);
        }
        Ok(id)
    }

    fn add_leaf(
        &mut self,
        identity: &[u64],
        ending: Ending,
        has_last_run: bool,
    ) -> Result<NodeId, TooManyStates> {
        let number =
            |positions: &mut Positions| positions.number_of(ending, |key| key.extend(identity));
        let position = self.number_position(number)? as u32;
        let key = [LEAF_MARK, position.into(), has_last_run.into()];
        let id = self.first_of_layer() + self.keys.place_of(&key, KeyHash::of(&key)) as NodeId;
        if id == self.graph.ids().end {
            self.push_node(FileSet::NONE);
            self.graph.places.push(Place { position, has_last_run });
        }
        Ok(id)
    }

    /// Adds a node that links to the next place, until it gets edges.
    #[inline]
    fn push_node(&mut self, candidates: FileSet) {
        self.graph.nodes.push(Node { candidates, link: self.graph.places.len() as u32 });
    }

    /// The position that `number` gives. A new one is charged to the budget.
    fn number_position(
        &mut self,
        number: impl FnOnce(&mut Positions) -> PositionId,
    ) -> Result<PositionId, TooManyStates> {
        let positions = &mut self.graph.positions;
        let known = positions.endings.len();
        let position = number(positions);
        if position == known {
            // An ending will get a witness, which holds a whole game.
            let bytes = self.state_bytes + positions.key_bytes() * 2;
            let states = u64::from(self.scope == Scope::Whole);
            self.budget.spend(states, bytes)?;
        }
        Ok(position)
    }
}
