//! An alpha-beta search for small budgets, in which most of the gain lies in the moves that it skips.

use std::cmp::Reverse;

use super::evaluation::{Score, evaluate};
use super::move_order::{
    CheckingSquares, capture_order, loses_piece, material_gain, move_to_front,
};
use crate::games::chess::position::Position;
use crate::games::chess::rules::FIFTY_MOVES;
use crate::games::chess::square::BACK_RANKS;
use crate::games::chess::{Chess, ChessMove, PieceType};
use crate::support::cancel::CancelToken;
use crate::support::cpu_features::with_fast_bit_ops;

/// Checks lengthen a line, but never past this.
const MAX_PLIES: usize = 64;
/// How far past the nominal depth captures are followed.
const CAPTURE_PLIES: i32 = 6;
/// From this depth on, quiet moves after the early ones are first searched one ply less deep.
const REDUCTION_DEPTH: i32 = 3;
const EARLY_MOVES: usize = 4;
/// With so few pieces, a win takes long and quiet plans, and is worth the whole budget.
const FEW_PIECES: u32 = 6;
/// More than a move is likely to gain in placement.
const PLACEMENT_MARGIN: Score = 90;
/// A request to stop is looked for once in so many nodes, so a short search is never cut.
const NODES_BETWEEN_LOOKS: u64 = 1 << 14;

pub(super) const MATE: Score = 1_000_000;
/// What each ply of delay takes from a mate: more than any bonus of a first move.
pub(super) const MATE_DELAY: Score = 32;
pub(super) const SURE_MATE: Score = MATE - MATE_DELAY * (MAX_PLIES as Score + 1);

#[inline(always)]
pub(super) fn has_few_pieces(position: &Position) -> bool {
    position.board.occupied().count_ones() <= FEW_PIECES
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

/// A position to search, with its fifty-move clock and the depth that is left.
#[derive(Clone, Copy)]
struct SearchPosition {
    position: Position,
    quiet_plies: u32,
    depth: i32,
}

impl SearchPosition {
    #[inline(always)]
    fn after(&self, legal: ChessMove) -> Self {
        let is_progress = self.position.is_progress(legal);
        Self {
            position: self.position.after(legal),
            quiet_plies: if is_progress { 0 } else { self.quiet_plies.saturating_add(1) },
            depth: self.depth - 1,
        }
    }
}

impl<'a> AlphaBetaSearch<'a> {
    pub(super) fn new(
        game: &'a Chess,
        budget: u64,
        stop: Option<&'a CancelToken>,
        SearchBuffers { moves, line }: &'a mut SearchBuffers,
    ) -> Self {
        let nodes_left = budget.min(NODES_BETWEEN_LOOKS);
        let (reserve, killer_moves) = (budget - nodes_left, [ChessMove::NULL; MAX_PLIES]);
        Self { game, nodes_left, reserve, stop, moves, line, killer_moves }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }

    pub(super) fn unspent(&self) -> u64 {
        self.nodes_left + self.reserve
    }

    /// Moves the best of `choices` to the front, and gives its score. Depth 1 is always finished;
    /// a deeper pass stops with the budget, and keeps what it has proved.
    pub(super) fn search_root(&mut self, choices: &mut [(ChessMove, Score)], depth: i32) -> Score {
        let (position, quiet_plies) = (self.game.position, self.game.counters.quiet_plies);
        let root = SearchPosition { position, quiet_plies, depth };
        self.line.clear();
        self.line.push(position);
        let mut best = -2 * MATE;
        for place in 0..choices.len() {
            let (legal, bonus) = choices[place];
            let score =
                bonus + self.score_move(&root.after(legal), place, best - bonus, 2 * MATE, false);
            if self.is_spent() && depth > 1 {
                break;
            }
            if score > best {
                best = score;
                choices[..=place].rotate_right(1);
            }
        }
        best
    }

    /// The value of the move that leads to `next`. Any but the first is expected to be no better than
    /// `alpha`, which a narrow search shows more cheaply.
    #[inline(always)]
    fn score_move(
        &mut self,
        next: &SearchPosition,
        place: usize,
        alpha: Score,
        beta: Score,
        is_reduced: bool,
    ) -> Score {
        if is_reduced || place > 0 && next.depth > 0 && beta > alpha + 1 {
            let trial = SearchPosition { depth: next.depth - i32::from(is_reduced), ..*next };
            let score = -self.score(&trial, -alpha - 1, -alpha);
            if score <= alpha {
                return score;
            }
        }
        -self.score(next, -beta, -alpha)
    }

    /// The value of `node` to its side to move, exact between `alpha` and `beta`.
    fn score(&mut self, node: &SearchPosition, alpha: Score, beta: Score) -> Score {
        with_fast_bit_ops(
            #[inline(always)]
            || self.score_inline(*node, alpha, beta),
        )
    }

    #[inline(always)]
    fn score_inline(&mut self, mut node: SearchPosition, mut alpha: Score, beta: Score) -> Score {
        self.count_node();
        let (position, ply) = (node.position, self.line.len());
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
        } else if node.depth <= 2
            && beta.abs() < SURE_MATE
            && standing - PLACEMENT_MARGIN * node.depth >= beta
        {
            return beta;
        }

        // Many nodes are cut off by a capture, so the quiet moves are listed only afterwards.
        let pawns = position.board.pieces(position.turn, PieceType::Pawn);
        let gaining =
            position.board.side(position.turn.opponent()) | position.turn.ahead(pawns) & BACK_RANKS;
        let (is_last_ply, checks) = (node.depth <= 1 && !in_check, CheckingSquares::of(&position));
        let (first, mut tried) = (self.moves.len(), 0);
        self.line.push(position);
        for is_quiet in [false, true] {
            if alpha >= beta || self.is_spent() || is_quiet && is_last_ply && node.depth <= 0 {
                break;
            }
            let ends = match is_quiet {
                false => gaining,
                true if is_last_ply && standing + PLACEMENT_MARGIN <= alpha => {
                    !gaining & checks.any()
                }
                true => !gaining,
            };
            self.moves.truncate(first);
            legal.ending_on(ends).for_each_set(
                #[inline(always)]
                |set| set.append_to(self.moves),
            );
            match is_quiet {
                false => {
                    self.moves[first..].sort_by_key(|&next| Reverse(capture_order(&position, next)))
                }
                true => move_to_front(&mut self.moves[first..], self.killer_moves[ply]),
            }
            for index in first..self.moves.len() {
                let next = self.moves[index];
                // A check may be mate, however little it takes.
                let (gain, is_check) =
                    (material_gain(&position, next), checks.has(&position, next));
                if is_last_ply && !is_check && standing + gain + PLACEMENT_MARGIN <= alpha {
                    continue;
                }
                let after = node.after(next);
                if is_last_ply
                    && node.depth <= 0
                    && !is_check
                    && loses_piece(&position, &after.position, next, gain)
                {
                    continue;
                }
                let is_late = is_quiet
                    && !is_check
                    && node.depth >= REDUCTION_DEPTH
                    && tried >= EARLY_MOVES
                    && !has_few_pieces(&position);
                alpha = alpha.max(self.score_move(&after, tried, alpha, beta, is_late));
                tried += 1;
                if alpha >= beta && is_quiet {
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
    fn is_drawn(&self, node: &SearchPosition) -> bool {
        let mut recent = self.line.iter().rev().take(node.quiet_plies as usize);
        node.quiet_plies >= FIFTY_MOVES
            || node.position.board.lacks_mating_material()
            || recent.any(|earlier| *earlier == node.position)
            || self.game.history.count(&node.position) > 0
    }
}
