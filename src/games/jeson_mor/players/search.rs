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
    pub(super) legal: Move,
    pub(super) gain: Evaluation,
}

/// The values between which a line still matters.
#[derive(Clone, Copy)]
struct Window {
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
    pub(super) fn new(game: &'a mut JesonMor, stack: &'a mut Vec<Candidate>, nodes: u32) -> Self {
        stack.clear();
        Self { evaluator: Evaluator::of(game), game, stack, nodes_left: nodes, ply: 0 }
    }

    /// Brings the best of `candidates` to the front. Of equal ones the earliest stays ahead.
    pub(super) fn promote_best(mut self, candidates: &mut [Candidate], rng: &Rng) -> Note {
        let budget = self.nodes_left;
        let mut note = Note::default();
        for depth in 1..=MAX_DEPTH {
            let Some(value) = self.deepen(candidates, depth, rng) else { break };
            note.score = Some(value);
            note.depth = Some(depth as u32);
            if is_decided(value) {
                let plies = WIN - value.abs();
                note = if value > 0 { note.with_win_in(plies) } else { note.with_loss_in(plies) };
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
        let late_plies = self.game.unprotected_plies().saturating_sub(PLIES_WITHOUT_JITTER);
        let widest_jitter = (late_plies * JITTER_PER_PLY).min(MAX_JITTER) as usize;
        let mut best = -2 * WIN;
        for place in 0..candidates.len() {
            let legal = candidates[place].legal;
            let key = (legal.from.index() << u16::BITS | legal.to.index()) as u64;
            let jitter = rng.keyed(key).below(widest_jitter) as Evaluation;
            let lift = |value: Evaluation| if is_decided(value) { value } else { value + jitter };
            let alpha = if is_decided(best) { best } else { best - jitter };
            let value = lift(self.value_of(legal, depth, Window { alpha, beta: WIN })?);
            if value > best {
                best = value;
                candidates[..=place].rotate_right(1);
            }
        }
        Some(best)
    }

    fn value_of(&mut self, legal: Move, depth: i32, window: Window) -> Option<Evaluation> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let captured = self.game.make(legal);
        self.ply += 1;
        let reply = self.node(depth - 1, Window { alpha: -window.beta, beta: -window.alpha });
        self.ply -= 1;
        self.game.unmake(legal, captured);
        reply.map(|value| -value)
    }

    fn node(&mut self, depth: i32, window: Window) -> Option<Evaluation> {
        let side = self.game.to_move();
        if let Some(ending) = self.game.ending() {
            let won = ending.outcome() == Outcome::win_for(side);
            return Some(if won { WIN - self.ply } else { self.ply - WIN });
        }
        let centre = self.game.centre();
        let can_leave = |side| {
            self.game.position().has_knight(side, centre)
                && self.game.jumps(side, centre).count() > 0
        };
        if !self.game.is_protected() && can_leave(side) {
            return Some(WIN - self.ply - 1);
        }
        let first = self.stack.len();
        // Unless a move does better, the other side wins with its reply.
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
        self.best_of_listed(first, best, depth, window)
    }

    /// Takes the moves from `first` on off the stack, and gives the best of their values and `best`.
    #[inline(always)]
    fn best_of_listed(
        &mut self,
        first: usize,
        mut best: Evaluation,
        depth: i32,
        mut window: Window,
    ) -> Option<Evaluation> {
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
        let game = &*self.game;
        let evaluator = self.evaluator;
        let board = game.position();
        let side = game.to_move();
        let mut push = |piece: &Piece, to| {
            if wanted(to) {
                let legal = Move::new(piece.square, to);
                self.stack.push(Candidate { legal, gain: evaluator.gain(game, piece.kind, legal) });
            }
        };
        for knight in board.knights(side) {
            if !game.is_protected() || evaluator.jumps_from(knight.square) == 1 {
                for to in game.jumps(side, knight.square).targets(knight.square) {
                    if to == game.centre() || !board.is_empty(to) {
                        push(knight, to);
                    }
                }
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
        let game = &*self.game;
        let evaluator = self.evaluator;
        let board = game.position();
        let centre = game.centre();
        let mut idle: Option<Candidate> = None;
        for &piece in board.pieces(game.to_move()) {
            game.moves_of(piece, |legal| {
                let candidate = Candidate { legal, gain: evaluator.gain(game, piece.kind, legal) };
                let files = legal.to.x().abs_diff(centre.x());
                let ranks = legal.to.y().abs_diff(centre.y());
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
        if let Some(idle) = idle {
            self.stack.push(idle);
        }
    }
}
