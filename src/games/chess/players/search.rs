//! An alpha-beta search for small budgets, in which most of the gain lies in the moves that it skips.

use std::cmp::Reverse;

use super::evaluation::{Score, evaluate};
use super::move_order::{capture_order, move_to_front};
use super::node::{Child, MoveFilter, Node, PLACEMENT_MARGIN, Stage};
use crate::games::chess::generator::MoveGenerator;
use crate::games::chess::position::Position;
use crate::games::chess::rules::FIFTY_MOVES;
use crate::games::chess::{Chess, ChessMove};
use crate::support::cancel::CancelToken;
use crate::support::cpu_features::with_fast_bit_ops;

/// Checks lengthen a line, but never past this.
const MAX_PLIES: usize = 64;
/// How far past the nominal depth captures are followed.
const CAPTURE_PLIES: i32 = 6;
/// Up to this depth, a node that stands far above `beta` is cut off without a search.
const SHALLOW_DEPTH: i32 = 2;
/// A request to stop is looked for once in so many nodes, so a short search is never cut.
const NODES_BETWEEN_LOOKS: u64 = 1 << 14;

pub(super) const MATE: Score = 1_000_000;
/// What each ply of delay takes from a mate: more than any bonus of a first move.
pub(super) const MATE_DELAY: Score = 32;
pub(super) const SURE_MATE: Score = MATE - MATE_DELAY * (MAX_PLIES as Score + 1);
/// Beyond every score.
const UNREACHABLE: Score = 2 * MATE;

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) legal: ChessMove,
    /// What is added to its score, to vary the games.
    pub(super) bonus: Score,
}

/// Kept from move to move, for their capacity.
#[derive(Default)]
pub(super) struct SearchBuffers {
    /// The moves of every position on the line, as one stack.
    moves: Vec<ChessMove>,
    /// The positions from the root to the parent of the one being searched.
    line: Vec<Position>,
}

/// The search for one move.
pub(super) struct AlphaBetaSearch<'a> {
    game: &'a Chess,
    nodes_left: u64,
    /// The rest of the budget, which goes into `nodes_left` a part at a time.
    reserve: u64,
    stop: Option<&'a CancelToken>,
    moves: &'a mut Vec<ChessMove>,
    line: &'a mut Vec<Position>,
    /// By ply: the quiet move that last caused a cut-off, which is tried early.
    killer_moves: [ChessMove; MAX_PLIES],
}

impl<'a> AlphaBetaSearch<'a> {
    pub(super) fn new(
        game: &'a Chess,
        budget: u64,
        stop: Option<&'a CancelToken>,
        SearchBuffers { moves, line }: &'a mut SearchBuffers,
    ) -> Self {
        let nodes_left = budget.min(NODES_BETWEEN_LOOKS);
        let reserve = budget - nodes_left;
        let killer_moves = [ChessMove::NULL; MAX_PLIES];
        Self { game, nodes_left, reserve, stop, moves, line, killer_moves }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }

    pub(super) fn unspent(&self) -> u64 {
        self.nodes_left + self.reserve
    }

    /// Moves the best of `choices` to the front, and gives its score with its bonus. Depth 1 is always
    /// finished. A deeper pass stops when the budget is spent, and keeps what it has proved, which is
    /// nothing if it stops within its first move.
    pub(super) fn search_root(&mut self, choices: &mut [Choice], depth: i32) -> Option<Score> {
        let position = self.game.position;
        let root = Node { position, quiet_plies: self.game.counters.quiet_plies, depth };
        self.line.clear();
        self.line.push(position);
        let mut best = -UNREACHABLE;
        for place in 0..choices.len() {
            let Choice { legal, bonus } = choices[place];
            let child = Child { node: root.after(legal), is_reduced: false };
            let score = bonus + self.score_child(&child, place, best - bonus, UNREACHABLE);
            if self.is_spent() && depth > 1 {
                break;
            }
            if score > best {
                best = score;
                choices[..=place].rotate_right(1);
            }
        }
        if best > -UNREACHABLE { Some(best) } else { None }
    }

    /// The value of the move that leads to `child`, after so many others were `tried`. Any but the
    /// first is expected to be no better than `alpha`, which a narrow search shows more cheaply.
    #[inline(always)]
    fn score_child(&mut self, child: &Child, tried: usize, alpha: Score, beta: Score) -> Score {
        let Child { ref node, is_reduced } = *child;
        let is_narrowed = tried > 0 && node.depth > 0 && beta > alpha + 1;
        if is_reduced || is_narrowed {
            let trial = Node { depth: node.depth - i32::from(is_reduced), ..*node };
            let score = -self.score(&trial, -alpha - 1, -alpha);
            if score <= alpha {
                return score;
            }
        }
        -self.score(node, -beta, -alpha)
    }

    /// The value of `node` to its side to move, exact between `alpha` and `beta`.
    fn score(&mut self, node: &Node, alpha: Score, beta: Score) -> Score {
        with_fast_bit_ops(
            #[inline(always)]
            || self.score_inline(*node, alpha, beta),
        )
    }

    #[inline(always)]
    fn score_inline(&mut self, mut node: Node, mut alpha: Score, beta: Score) -> Score {
        self.count_node();
        let position = node.position;
        let ply = self.line.len();
        let legal = position.moves();
        if legal.is_empty() {
            return if legal.in_check() { MATE_DELAY * ply as Score - MATE } else { 0 };
        }
        if self.is_drawn(&node) {
            return 0;
        }
        let standing = evaluate(&position);
        if self.is_spent() || ply >= MAX_PLIES || node.depth <= -CAPTURE_PLIES {
            return standing;
        }

        let in_check = legal.in_check();
        if in_check {
            node.depth += i32::from(node.depth > 0);
        } else if node.depth <= 0 {
            alpha = alpha.max(standing);
            if alpha >= beta {
                return alpha;
            }
        } else if node.depth <= SHALLOW_DEPTH
            && beta.abs() < SURE_MATE
            && standing - PLACEMENT_MARGIN * node.depth >= beta
        {
            return beta;
        }

        let filter = MoveFilter::new(node, standing, in_check);
        self.score_moves(&position, legal, &filter, alpha, beta)
    }

    /// Raises `alpha` to the score of the best of the `legal` moves, and stops on reaching `beta`.
    #[inline(always)]
    fn score_moves(
        &mut self,
        position: &Position,
        legal: MoveGenerator,
        filter: &MoveFilter,
        mut alpha: Score,
        beta: Score,
    ) -> Score {
        let ply = self.line.len();
        let first = self.moves.len();
        let mut tried = 0;
        self.line.push(*position);
        for stage in [Stage::Gaining, Stage::Quiet] {
            if alpha >= beta || self.is_spent() {
                break;
            }
            let Some(ends) = filter.ends(stage, alpha) else { break };
            self.moves.truncate(first);
            self.list_moves(position, legal.ending_on(ends), stage, ply);
            for index in first..self.moves.len() {
                let next = self.moves[index];
                let Some(child) = filter.child(next, stage, tried, alpha) else { continue };
                alpha = alpha.max(self.score_child(&child, tried, alpha, beta));
                tried += 1;
                if alpha >= beta && stage == Stage::Quiet {
                    self.killer_moves[ply] = next;
                }
                if alpha >= beta || self.is_spent() {
                    break;
                }
            }
        }
        self.line.pop();
        self.moves.truncate(first);
        alpha
    }

    /// Puts the moves of one `stage` on the stack, the most promising first.
    #[inline(always)]
    fn list_moves(&mut self, position: &Position, legal: MoveGenerator, stage: Stage, ply: usize) {
        let first = self.moves.len();
        legal.for_each_set(
            #[inline(always)]
            |set| set.append_to(self.moves),
        );
        let listed = &mut self.moves[first..];
        match stage {
            Stage::Gaining => listed.sort_by_key(
                #[inline(always)]
                |&next| Reverse(capture_order(position, next)),
            ),
            Stage::Quiet => move_to_front(listed, self.killer_moves[ply]),
        }
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.nodes_left == 0 && !self.stop.is_some_and(CancelToken::is_cancelled) {
            self.nodes_left = self.reserve.min(NODES_BETWEEN_LOOKS);
            self.reserve -= self.nodes_left;
        }
    }

    /// A first repetition counts as a draw: the side that wants one could repeat again.
    #[inline(always)]
    fn is_drawn(&self, node: &Node) -> bool {
        if node.quiet_plies >= FIFTY_MOVES || node.position.board.lacks_mating_material() {
            return true;
        }
        let since_progress = self.line.len().saturating_sub(node.quiet_plies as usize);
        for earlier in &self.line[since_progress..] {
            if *earlier == node.position {
                return true;
            }
        }
        self.game.history.count(&node.position) > 0
    }
}
