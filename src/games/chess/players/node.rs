//! One position in the search, and the rules by which its moves are skipped or searched less deeply.

use super::evaluation::Score;
use super::move_order::{CheckingSquares, loses_piece, material_gain};
use crate::games::chess::position::Position;
use crate::games::chess::square::{BACK_RANKS, Bitboard};
use crate::games::chess::{ChessMove, PieceType};

/// From this depth on, quiet moves after the early ones are first searched one ply less deep.
const REDUCTION_DEPTH: i32 = 3;
const EARLY_MOVES: usize = 4;
/// With so few pieces, a win takes long and quiet plans, and is worth the whole budget.
const FEW_PIECES: u32 = 6;
/// More than a move is likely to gain in placement.
pub(super) const PLACEMENT_MARGIN: Score = 90;

#[inline(always)]
pub(super) fn has_few_pieces(position: &Position) -> bool {
    position.board.occupied().count_ones() <= FEW_PIECES
}

/// A position to search, with its fifty-move clock and the depth that is left.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) quiet_plies: u32,
    /// At 0 and below, only gaining moves and the answers to a check are searched.
    pub(super) depth: i32,
}

impl Node {
    #[inline(always)]
    pub(super) fn after(&self, legal: ChessMove) -> Self {
        let is_progress = self.position.is_progress(legal);
        Self {
            position: self.position.after(legal),
            quiet_plies: if is_progress { 0 } else { self.quiet_plies.saturating_add(1) },
            depth: self.depth - 1,
        }
    }
}

/// Many nodes are cut off by a capture, so the quiet moves are listed only afterwards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Captures and promotions.
    Gaining,
    Quiet,
}

/// A move that is worth searching.
pub(super) struct Child {
    pub(super) node: Node,
    /// Whether it is first searched one ply less deep.
    pub(super) is_reduced: bool,
}

/// Picks the moves of one node that may score above `alpha`.
pub(super) struct MoveFilter {
    node: Node,
    /// What the position is worth as it stands.
    standing: Score,
    /// Whether no quiet move follows, so that a move is worth little more than what it takes.
    is_last_ply: bool,
    /// Where the gaining moves end.
    gaining: Bitboard,
    checks: CheckingSquares,
}

impl MoveFilter {
    #[inline(always)]
    pub(super) fn new(node: Node, standing: Score, in_check: bool) -> Self {
        let Position { board, turn, .. } = node.position;
        let promotions = turn.ahead(board.pieces(turn, PieceType::Pawn)) & BACK_RANKS;
        Self {
            node,
            standing,
            is_last_ply: node.depth <= 1 && !in_check,
            gaining: board.side(turn.opponent()) | promotions,
            checks: CheckingSquares::of(&node.position),
        }
    }

    /// The squares on which the moves of a `stage` end, unless the whole stage is skipped.
    #[inline(always)]
    pub(super) fn ends(&self, stage: Stage, alpha: Score) -> Option<Bitboard> {
        match stage {
            Stage::Gaining => Some(self.gaining),
            Stage::Quiet if self.follows_only_captures() => None,
            Stage::Quiet if self.is_futile(0, alpha) => Some(!self.gaining & self.checks.any()),
            Stage::Quiet => Some(!self.gaining),
        }
    }

    /// Where `next` leads, unless it is skipped. So many moves were `tried` before it.
    #[inline(always)]
    pub(super) fn child(
        &self,
        next: ChessMove,
        stage: Stage,
        tried: usize,
        alpha: Score,
    ) -> Option<Child> {
        let position = &self.node.position;
        let gain = material_gain(position, next);
        // A check may be mate, however little it takes.
        let is_check = self.checks.has(position, next);
        if self.is_futile(gain, alpha) && !is_check {
            return None;
        }
        let node = self.node.after(next);
        if self.follows_only_captures()
            && !is_check
            && loses_piece(position, &node.position, next, gain)
        {
            return None;
        }
        let is_reduced = stage == Stage::Quiet
            && !is_check
            && self.node.depth >= REDUCTION_DEPTH
            && tried >= EARLY_MOVES
            && !has_few_pieces(position);
        Some(Child { node, is_reduced })
    }

    #[inline(always)]
    fn follows_only_captures(&self) -> bool {
        self.is_last_ply && self.node.depth <= 0
    }

    /// Whether a move that wins only `gain` is unlikely to score above `alpha`.
    #[inline(always)]
    fn is_futile(&self, gain: Score, alpha: Score) -> bool {
        self.is_last_ply && self.standing + gain + PLACEMENT_MARGIN <= alpha
    }
}
