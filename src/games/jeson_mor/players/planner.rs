//! The planning behaviour and the smart strategy: a glance where it is calm, a search where there
//! is danger.
//!
//! The strategy has half of the nodes, and the pieces share the rest equally. No search learns
//! from another, so a piece proposes the same whether it plans alone on its thread or in turn.

use std::cmp::Reverse;

use super::behaviour;
use super::danger::Danger;
use super::evaluation::Evaluator;
use super::search::{Candidate, MoveSearch};
use crate::game::Rules;
use crate::game::player::Note;
use crate::games::jeson_mor::archer::LineSquares;
use crate::games::jeson_mor::board::{Kind, Piece};
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::Move;
use crate::support::rng::Rng;

/// A budget of nodes, and buffers that outlive a turn only to save allocations.
pub(super) struct Planner {
    nodes: u32,
    /// The danger in this turn, once somebody has asked.
    danger: Option<Danger>,
    /// The position of this turn, to make moves in, if there is danger.
    scratch: Option<Box<JesonMor>>,
    candidates: Vec<Candidate>,
    stack: Vec<Candidate>,
    /// What the latest search found.
    searched: Option<Note>,
}

impl Planner {
    pub(super) const fn new(nodes: u32) -> Self {
        Self {
            nodes,
            danger: None,
            scratch: None,
            candidates: Vec::new(),
            stack: Vec::new(),
            searched: None,
        }
    }

    pub(super) const fn nodes(&self) -> u32 {
        self.nodes
    }

    /// What the choice among the proposals found. The pieces' own searches are left out, since they
    /// may have run on other threads.
    pub(super) fn note(&self, game: &JesonMor) -> Note {
        let searched = self.searched.clone().unwrap_or(Note::of_nodes(0));
        if searched.depth.is_some() {
            return searched;
        }
        let at_a_glance = Evaluator::of(game).value(game);
        Note { score: Some(at_a_glance), depth: Some(0), ..searched }
    }

    /// Forgets the last position.
    pub(super) fn begin_turn(&mut self) {
        self.danger = None;
        self.scratch = None;
    }

    /// The best move of one piece.
    pub(super) fn propose(&mut self, game: &JesonMor, piece: Piece, rng: Rng) -> Option<Move> {
        let evaluator = Evaluator::of(game);
        let budget = self.budget(game);
        if piece.kind == Kind::Archer && budget == 0 && has_no_shot(game, piece) {
            return behaviour::random(game, piece, rng);
        }
        self.candidates.clear();
        game.moves_of(
            piece,
            #[inline(always)]
            |legal| {
                let gain = evaluator.gain(game, piece.kind, legal);
                self.candidates.push(Candidate { legal, gain });
            },
        );
        let pieces = game.position().pieces(game.to_move()).len() as u32;
        self.best(game, budget / 2 / pieces, rng)
    }

    /// The best of the pieces' proposals.
    pub(super) fn pick(&mut self, game: &JesonMor, proposals: &[Move], rng: Rng) -> Option<Move> {
        let evaluator = Evaluator::of(game);
        let budget = self.budget(game);
        self.candidates.clear();
        for &legal in proposals {
            let is_knight = game.position().has_knight(game.to_move(), legal.from);
            let kind = if is_knight { Kind::Knight } else { Kind::Archer };
            self.candidates.push(Candidate { legal, gain: evaluator.gain(game, kind, legal) });
        }
        self.searched = None;
        self.best(game, budget.div_ceil(2), rng)
    }

    /// The nodes for the whole of this turn.
    #[inline]
    fn budget(&mut self, game: &JesonMor) -> u32 {
        self.danger.get_or_insert_with(|| Danger::of(game)).share_of(self.nodes)
    }

    fn best(&mut self, game: &JesonMor, nodes: u32, mut rng: Rng) -> Option<Move> {
        // A random start breaks ties, so that two planners do not repeat themselves for ever.
        let start = rng.below(self.candidates.len());
        if nodes == 0 || self.candidates.len() < 2 {
            return first_highest(&self.candidates, start);
        }
        self.candidates.rotate_left(start);
        self.candidates.sort_by_key(|candidate| Reverse(candidate.gain));
        let scratch = self.scratch.get_or_insert_with(|| Box::new(game.clone()));
        let search = MoveSearch::new(scratch, &mut self.stack, nodes);
        self.searched = Some(search.promote_best(&mut self.candidates, &rng));
        Some(self.candidates[0].legal)
    }
}

/// The first move with the highest gain, going round from `start`.
#[inline]
fn first_highest(candidates: &[Candidate], start: usize) -> Option<Move> {
    let (earlier, later) = candidates.split_at(start);
    let mut best = *later.first()?;
    for part in [later, earlier] {
        for &candidate in part {
            if candidate.gain > best.gain {
                best = candidate;
            }
        }
    }
    Some(best.legal)
}

/// Whether an archer has nothing to shoot, so that one move is as good as another.
fn has_no_shot(game: &JesonMor, archer: Piece) -> bool {
    let enemy = game.to_move().opponent();
    game.is_protected() || LineSquares::shots(game.position(), enemy, archer.square).is_empty()
}
