//! Alpha-beta search, deepened until its nodes run out.

use std::cmp::Reverse;

use super::evaluation::{Evaluation, Evaluator};
use crate::game::player::Note;
use crate::game::{Outcome, Rules};
use crate::games::jeson_mor::archer::LineSquares;
use crate::games::jeson_mor::board::{Kind, Piece};
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{Move, Square};
use crate::support::rng::Rng;

/// The value of a game that is won now. One that is won later is worth one less for each ply.
const WIN: Evaluation = 1_000_000;
const MAX_DEPTH: i32 = 32;
/// How far past its depth a line may go on with captures and the fight for the centre.
const QUIESCENCE_PLIES: i32 = 4;
/// In a game that drags on for longer than this, each first move gets a growing random bonus, its
/// jitter. That ends a stand-off in which every step forward looks slightly worse than waiting.
const PLIES_WITHOUT_JITTER: u64 = 60;
const JITTER_PER_PLY: u64 = 2;
const MAX_JITTER: u64 = 1_000;

const fn is_decided(value: Evaluation) -> bool {
    value.abs() > WIN / 2
}

/// A legal move, and what it gains at a glance.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub legal: Move,
    pub gain: Evaluation,
}

/// The values between which a line still matters.
#[derive(Clone, Copy)]
struct SearchBounds {
    alpha: Evaluation,
    beta: Evaluation,
}

/// One search. It leaves its game as it found it.
pub(super) struct MoveSearch<'a> {
    game: &'a mut JesonMor,
    evaluator: Evaluator,
    /// The moves of every node on the current line.
    stack: &'a mut Vec<Candidate>,
    nodes_left: u32,
    ply: Evaluation,
}

impl<'a> MoveSearch<'a> {
    pub fn new(game: &'a mut JesonMor, stack: &'a mut Vec<Candidate>, nodes: u32) -> Self {
        stack.clear();
        Self { evaluator: Evaluator::of(game), game, stack, nodes_left: nodes, ply: 0 }
    }

    /// Brings the best of `candidates` to the front. Of equal ones the earliest stays ahead.
    pub fn promote_best(mut self, candidates: &mut [Candidate], rng: &Rng) -> Note {
        let (budget, mut note) = (self.nodes_left, Note::default());
        for depth in 1..=MAX_DEPTH {
            let Some(value) = self.deepen(candidates, depth, rng) else { break };
            (note.score, note.depth) = (Some(value), Some(depth as u32));
            if is_decided(value) {
                note = note.with_end_in(WIN - value.abs(), value > 0);
                break;
            }
        }
        Note { nodes: Some((budget - self.nodes_left).into()), ..note }
    }

    /// The best value at `depth`, or `None` if the nodes ran out.
    fn deepen(
        &mut self,
        candidates: &mut [Candidate],
        depth: i32,
        rng: &Rng,
    ) -> Option<Evaluation> {
        let impatience = self.game.unprotected_plies().saturating_sub(PLIES_WITHOUT_JITTER);
        let widest_whim = (impatience * JITTER_PER_PLY).min(MAX_JITTER) as usize;
        let mut best = -2 * WIN;
        for place in 0..candidates.len() {
            let legal = candidates[place].legal;
            let key = (legal.from.index() << u16::BITS | legal.to.index()) as u64;
            let jitter = rng.keyed(key).below(widest_whim) as Evaluation;
            let lift = |value: Evaluation| if is_decided(value) { value } else { value + jitter };
            let alpha = if is_decided(best) { best } else { best - jitter };
            let value = lift(self.value_of(legal, depth, SearchBounds { alpha, beta: WIN })?);
            if value > best {
                best = value;
                candidates[..=place].rotate_right(1);
            }
        }
        Some(best)
    }

    fn value_of(&mut self, legal: Move, depth: i32, window: SearchBounds) -> Option<Evaluation> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let captured = self.game.make(legal);
        self.ply += 1;
        let reply = self.node(depth - 1, SearchBounds { alpha: -window.beta, beta: -window.alpha });
        self.ply -= 1;
        self.game.unmake(legal, captured);
        reply.map(|value| -value)
    }

    fn node(&mut self, depth: i32, mut window: SearchBounds) -> Option<Evaluation> {
        let side = self.game.to_move();
        if let Some(ending) = self.game.ending() {
            let won = ending.outcome() == Outcome::win_for(side);
            return Some(if won { WIN - self.ply } else { self.ply - WIN });
        }
        let (centre, first) = (self.game.centre(), self.stack.len());
        let can_leave = |side| {
            self.game.position().has_knight(side, centre)
                && self.game.jumps(side, centre).count() > 0
        };
        if !self.game.is_protected() && can_leave(side) {
            return Some(WIN - self.ply - 1);
        }
        let mut best = self.ply + 2 - WIN;
        if self.game.protection_left() <= 1 && can_leave(side.opponent()) {
            self.push_forcing(|to| to == centre);
        } else if depth > 0 {
            self.push_relevant();
        } else {
            best = self.evaluator.value(self.game);
            if best < window.beta && depth > -QUIESCENCE_PLIES {
                let evaluator = self.evaluator;
                self.push_forcing(|to| depth == 0 || evaluator.jumps_from(to) <= 1);
            }
        }
        self.stack[first..].sort_by_key(|candidate| Reverse(candidate.gain));
        for place in first..self.stack.len() {
            window.alpha = window.alpha.max(best);
            if window.alpha >= window.beta {
                break;
            }
            best = best.max(self.value_of(self.stack[place].legal, depth, window)?);
        }
        self.stack.truncate(first);
        Some(best)
    }

    /// Lists the captures, and the jumps to the centre, that land on a `wanted` square.
    fn push_forcing(&mut self, wanted: impl Fn(Square) -> bool) {
        let (game, evaluator) = (&*self.game, self.evaluator);
        let (board, side) = (game.position(), game.to_move());
        let mut push = |piece: &Piece, to| {
            if wanted(to) {
                let legal = Move::new(piece.square, to);
                self.stack.push(Candidate { legal, gain: evaluator.gain(game, piece.kind, legal) });
            }
        };
        for knight in board.knights(side) {
            if !game.is_protected() || evaluator.jumps_from(knight.square) == 1 {
                let targets = game.jumps(side, knight.square).targets(knight.square);
                let is_forcing = |&to: &Square| to == game.centre() || !board.is_empty(to);
                targets.filter(is_forcing).for_each(|to| push(knight, to));
            }
        }
        if !game.is_protected() {
            for archer in board.archers(side) {
                let shots = LineSquares::shots(board, side.opponent(), archer.square);
                shots.for_each(|to| push(archer, to));
            }
        }
    }

    /// Lists the moves that bear on the centre, and one to stand for all the others.
    fn push_relevant(&mut self) {
        let (game, evaluator) = (&*self.game, self.evaluator);
        let (board, centre) = (game.position(), game.centre());
        let mut idle: Option<Candidate> = None;
        for &piece in board.pieces(game.to_move()) {
            game.moves_of(piece, |legal| {
                let candidate = Candidate { legal, gain: evaluator.gain(game, piece.kind, legal) };
                let (files, ranks) =
                    (legal.to.x().abs_diff(centre.x()), legal.to.y().abs_diff(centre.y()));
                let bears_on_centre = match piece.kind {
                    Kind::Knight => evaluator.jumps_from(legal.to) <= 2,
                    Kind::Archer => files * ranks <= 1,
                };
                if bears_on_centre || !board.is_empty(legal.to) {
                    self.stack.push(candidate);
                } else if idle.is_none_or(|idle| candidate.gain > idle.gain) {
                    idle = Some(candidate);
                }
            });
        }
        self.stack.extend(idle);
    }
}
