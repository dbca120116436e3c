//! Listing a race's states, layer by layer.
//!
//! A layer's states are wanted until their steps have been taken. If the game can return to a state
//! from its key, nothing else is kept, and any thread can take those steps. The nodes are numbered
//! in one order either way.

use std::mem;
use std::ops::{ControlFlow, Range};

use super::arrival::{Arrival, Arrivals, LEAF_MARK};
use super::key_set::{KeyHash, KeyList, KeySet};
use super::{Graph, Node, NodeId, Place, PositionId, Positions};
use crate::replay::budget::Budget;
use crate::replay::file_id::FileSet;
use crate::replay::stepper::{SavedState, Scope, Stepper};
use crate::replay::{FileId, TooManyStates};
use crate::support::parallel;

/// The keys of one piece of work. Its arrivals then fit the second-level cache.
const CHUNK_WORDS: usize = 1 << 12;

/// A layer with fewer chunks is not worth starting threads for.
const CHUNKS_FOR_THREADS: usize = 4;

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
    /// What the open states of the layer before and of this one take.
    layer_bytes: [usize; 2],
    current: Arrivals,
}

impl<'a> Builder<'a> {
    fn new(stepper: &mut (impl Stepper + ?Sized), scope: Scope, budget: &'a mut Budget) -> Self {
        stepper.restart(scope);
        let (graph, keys, current) = Default::default();
        let state_bytes = stepper.state_bytes();
        Self {
            graph,
            scope,
            budget,
            state_bytes,
            saved_state_bytes: state_bytes,
            keys,
            layer_bytes: [0; 2],
            current,
        }
    }

    fn build_from_saved_states<S: Stepper + ?Sized>(
        mut self,
        stepper: &mut S,
        before_step: &mut dyn FnMut(&S, FileId),
    ) -> Result<Graph, TooManyStates> {
        let (mut keys, mut open) = (KeyList::default(), Vec::new());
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
        let (mut keys, mut jobs) = (KeyList::default(), None);
        self.add_current(stepper)?;
        while let Some(layer) = self.close_layer(&mut keys) {
            let size = CHUNK_WORDS.div_ceil(keys.mean_words());
            let chunks = |first| {
                (first..layer.len()).step_by(size).map(|start| start..layer.len().min(start + size))
            };
            let ids = |places: Range<usize>| {
                layer.start + places.start as NodeId..layer.start + places.end as NodeId
            };
            let mut done = 0;
            if layer.len() >= CHUNKS_FOR_THREADS * size {
                let work = |own: &mut Box<dyn Stepper>, places: Range<usize>| {
                    (Arrivals::from_keys(&mut **own, &keys, places.clone()), places)
                };
                let deliver = |(arrivals, places): (Arrivals, Range<usize>)| {
                    done = places.end;
                    self.add_edges(ids(places), &arrivals)
                        .err()
                        .map_or(ControlFlow::Continue(()), ControlFlow::Break)
                };
                let (jobs, original) = (*jobs.get_or_insert_with(parallel::cores), &*stepper);
                // If threads cannot be started, this one goes on where they have stopped.
                if let Ok(ControlFlow::Break(error)) =
                    parallel::ordered(jobs, chunks(0), || original.fork(), work, deliver)
                {
                    return Err(error);
                }
            }
            for places in chunks(done) {
                self.add_edges(ids(places.clone()), &Arrivals::from_keys(stepper, &keys, places))?;
            }
        }
        Ok(self.graph)
    }

    /// Ends the layer that is being filled, and gives its nodes and `keys` unless all are leaves.
    fn close_layer(&mut self, keys: &mut KeyList) -> Option<Range<NodeId>> {
        let layer = self.first_of_layer()..self.graph.nodes.len() as NodeId;
        self.graph.layers.push(layer.clone());
        self.keys.empty_into(keys);
        self.budget.free(self.layer_bytes[0]);
        self.layer_bytes = [self.layer_bytes[1], 0];
        layer.clone().any(|id| !self.graph[id].is_leaf()).then_some(layer)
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

    fn add_edges(
        &mut self,
        sources: Range<NodeId>,
        arrivals: &Arrivals,
    ) -> Result<(), TooManyStates> {
        let mut arrivals = arrivals.iter();
        for id in sources {
            for (_, (arrival, words)) in self.begin_edges(id).iter().zip(&mut arrivals) {
                let target = self.add(arrival, words)?;
                self.graph.edges.push(target);
            }
        }
        Ok(())
    }

    fn add_and_save(
        &mut self,
        stepper: &mut (impl Stepper + ?Sized),
        open: &mut Vec<(NodeId, SavedState)>,
    ) -> Result<NodeId, TooManyStates> {
        let (next, id) = (self.graph.ids().end, self.add_current(stepper)?);
        if id == next && self.scope != Scope::Whole {
            let position = self.number_position(|positions| positions.number(stepper))?;
            self.graph.places.push(Place { position: position as u32, has_last_run: false });
        }
        if id == next && !self.graph[id].is_leaf() {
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
        let id = current.iter().try_fold(0, |_, (arrival, words)| self.add(arrival, words));
        self.current = current;
        id
    }

    /// The node of an arrival, in the layer that is being filled.
    #[inline]
    fn add(&mut self, arrival: &Arrival, words: &[u64]) -> Result<NodeId, TooManyStates> {
        self.budget.spend(0, size_of::<NodeId>())?;
        let (first, next) = (self.first_of_layer(), self.graph.ids().end);
        let (id, candidates, place) = match *arrival {
            Arrival::Open { candidates, hash } => {
                (self.keys.place_of(words, hash), candidates, None)
            }
            Arrival::Finished { ending, has_last_run } => {
                let number = |positions: &mut Positions| {
                    positions.number_of(ending, |key| key.extend(words))
                };
                let position = self.number_position(number)? as u32;
                let key = [LEAF_MARK, position.into(), has_last_run.into()];
                (
                    self.keys.place_of(&key, KeyHash::of(&key)),
                    FileSet::NONE,
                    Some(Place { position, has_last_run }),
                )
            }
        };
        if first + id as NodeId == next {
            if !candidates.is_empty() {
                // The key also stands in for what a state owns, and the counts grow with the steps.
                let bytes =
                    self.saved_state_bytes + size_of_val(words) * 2 + self.graph.layers.len() / 4;
                self.layer_bytes[1] += bytes;
                self.budget.spend(1, bytes + NODE_BYTES)?;
            }
            self.graph.nodes.push(Node { candidates, link: self.graph.places.len() as u32 });
            self.graph.places.extend(place);
        }
        Ok(first + id as NodeId)
    }

    fn number_position(
        &mut self,
        number: impl FnOnce(&mut Positions) -> PositionId,
    ) -> Result<PositionId, TooManyStates> {
        let positions = &mut self.graph.positions;
        let (known, position) = (positions.endings.len(), number(positions));
        if position == known {
            // An ending will get a witness, which holds a whole game.
            let bytes = self.state_bytes + positions.key_bytes() * 2;
            self.budget.spend((self.scope == Scope::Whole).into(), bytes)?;
        }
        Ok(position)
    }
}
