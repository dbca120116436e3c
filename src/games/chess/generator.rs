//! The move generator. It starts from the checks and pins, so every move that it gives is legal.
//!
//! It keeps one king safe, or none, and moves no other king. Any pieces may stand anywhere.
//! Moves come in sets, so counting them or picking one never lists them. The order of the sets is
//! frozen, because the games of `random` depend on it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::attacks;
use super::castling::{Castle, Wing};
use super::king_safety::KingSafety;
use super::move_set::MoveSet;
use super::moves::ChessMove;
use super::piece::PieceType;
use super::position::Position;
use super::square::{BACK_RANKS, Bitboard, EVERYWHERE, FILE_A, FILE_H, RANK_1, Square, Squares};

/// The legal moves of the side to move, not yet worked out.
#[derive(Clone, Copy)]
pub(super) struct MoveGenerator<'a> {
    position: &'a Position,
    starts: Bitboard,
    ends: Bitboard,
    ours: Bitboard,
    theirs: Bitboard,
    safety: KingSafety,
}

impl Position {
    /// The legal moves, if the side to move has at most one king.
    #[inline(always)]
    pub(super) fn moves(&self) -> MoveGenerator<'_> {
        self.moves_under(KingSafety::of(self))
    }

    /// The moves that `safety`, which was found in this position, allows.
    #[inline(always)]
    pub(super) fn moves_under(&self, safety: KingSafety) -> MoveGenerator<'_> {
        MoveGenerator {
            position: self,
            starts: EVERYWHERE,
            ends: EVERYWHERE,
            ours: self.board.side(self.turn),
            theirs: self.board.side(self.turn.opponent()),
            safety,
        }
    }

    /// The moves of the piece on `start` by geometry alone: no king's safety counts, and there
    /// is no castling and no en passant.
    pub(super) fn piece_moves(&self, start: Square) -> Vec<ChessMove> {
        if self.board.kind_on(start) == Some(PieceType::King) {
            let ends = attacks::king(start) & !self.board.side(self.turn);
            return Squares(ends).map(|end| ChessMove::new(start, end, None)).collect();
        }
        let position = Self { en_passant: None, ..*self };
        position.moves_under(KingSafety::NONE).starting_on(start.bit()).to_vec()
    }
}

impl MoveGenerator<'_> {
    /// Keeps the moves that start on one of `starts`.
    #[inline(always)]
    pub(super) fn starting_on(self, starts: Bitboard) -> Self {
        Self { starts, ..self }
    }

    /// Keeps the moves that end on one of `ends`.
    #[inline(always)]
    pub(super) fn ending_on(self, ends: Bitboard) -> Self {
        Self { ends, ..self }
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        self.safety.in_check()
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.visit(
            #[inline(always)]
            |set| if set.is_empty() { Continue(()) } else { Break(()) },
        )
        .is_continue()
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        let mut count = 0;
        self.for_each_set(
            #[inline(always)]
            |set| count += set.len(),
        );
        count
    }

    /// The squares on which a move starts.
    #[inline(always)]
    pub(super) fn starts(&self) -> Bitboard {
        let mut starts = 0;
        self.for_each_set(
            #[inline(always)]
            |set| starts |= set.starts(),
        );
        starts
    }

    pub(super) fn append_to(&self, moves: &mut Vec<ChessMove>) {
        self.for_each_set(
            #[inline(always)]
            |set| set.append_to(moves),
        );
    }

    pub(super) fn to_vec(self) -> Vec<ChessMove> {
        let mut moves = Vec::new();
        self.append_to(&mut moves);
        moves
    }

    /// Gives `take` every move once, in sets of which some may be empty.
    #[inline(always)]
    pub(super) fn for_each_set(&self, mut take: impl FnMut(MoveSet)) {
        let _ = self.visit(
            #[inline(always)]
            |set| {
                take(set);
                Continue(())
            },
        );
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.position.board.occupied()
    }

    #[inline(always)]
    fn visit(&self, mut visit: impl FnMut(MoveSet) -> ControlFlow<()>) -> ControlFlow<()> {
        let open = self.ends & self.safety.check_evasions & !self.ours;
        self.visit_pawns(open, &mut visit)?;
        self.visit_pieces(open, &mut visit)?;
        self.visit_king(&mut visit)
    }

    #[inline(always)]
    fn visit_pawns(
        &self,
        open: Bitboard,
        visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let position = self.position;
        let KingSafety { diagonal_pins, straight_pins, .. } = self.safety;
        let pawns = position.board.all(PieceType::Pawn) & self.ours & self.starts;
        if pawns == 0 {
            return Continue(());
        }
        let color = position.turn;
        let empty = !self.occupied();
        let free = color.ahead(pawns & !(diagonal_pins | straight_pins));
        let stepped = (free | color.ahead(pawns & straight_pins) & straight_pins) & empty;
        let double_stepped = color.ahead(stepped) & RANK_1 << (color.rank(3) * 8) & empty & open;
        let pinned = color.ahead(pawns & diagonal_pins);
        let capturable = self.theirs & open;
        let west = (free >> 1 | pinned >> 1 & diagonal_pins) & !FILE_H & capturable;
        let east = (free << 1 | pinned << 1 & diagonal_pins) & !FILE_A & capturable;
        let stepped = stepped & open;
        let forward = color.forward();

        visit(MoveSet::of_pawns(forward, stepped & !BACK_RANKS))?;
        visit(MoveSet::of_pawns(2 * forward, double_stepped))?;
        visit(MoveSet::of_pawns(forward - 1, west & !BACK_RANKS))?;
        visit(MoveSet::of_pawns(forward + 1, east & !BACK_RANKS))?;
        if (stepped | west | east) & BACK_RANKS != 0 {
            for (step, ends) in [(forward, stepped), (forward - 1, west), (forward + 1, east)] {
                visit(MoveSet::of_promotions(step, ends & BACK_RANKS))?;
            }
        }
        if let Some(skipped) = position.en_passant {
            for taker in Squares(position.en_passant_takers(skipped) & pawns) {
                visit(MoveSet::of_piece(taker, skipped.bit() & self.ends))?;
            }
        }
        Continue(())
    }

    /// A queen is visited twice: as a bishop and as a rook.
    #[inline(always)]
    fn visit_pieces(
        &self,
        open: Bitboard,
        visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let KingSafety { diagonal_pins, straight_pins, .. } = self.safety;
        let board = &self.position.board;
        let movers = self.ours & self.starts;
        // A pinned slider cannot reach another pin of its own kind, so one mask serves them all.
        let within = |pins, start: Square| if pins & start.bit() == 0 { open } else { open & pins };

        let knights = board.all(PieceType::Knight) & !(diagonal_pins | straight_pins);
        for start in Squares(knights & movers) {
            visit(MoveSet::of_piece(start, attacks::knight(start) & open))?;
        }
        for start in Squares(board.diagonal_sliders() & movers & !straight_pins) {
            let ends = attacks::bishop(start, self.occupied()) & within(diagonal_pins, start);
            visit(MoveSet::of_piece(start, ends))?;
        }
        for start in Squares(board.straight_sliders() & movers & !diagonal_pins) {
            let ends = attacks::rook(start, self.occupied()) & within(straight_pins, start);
            visit(MoveSet::of_piece(start, ends))?;
        }
        Continue(())
    }

    #[inline(always)]
    fn visit_king(&self, visit: &mut impl FnMut(MoveSet) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.safety.king & self.starts == 0 {
            return Continue(());
        }
        let king = Square::first_of(self.safety.king);
        let steps = attacks::king(king) & !self.ours;
        let is_chess960 = self.position.rights.is_chess960();
        // In Chess960 even a king that is hemmed in may castle.
        if steps == 0 && !is_chess960 {
            return Continue(());
        }
        let danger = self.attacked_squares();
        let castles = if is_chess960 {
            self.position.chess960_castling_rooks(king, danger)
        } else {
            self.castle_end(Wing::King, danger) | self.castle_end(Wing::Queen, danger)
        };
        visit(MoveSet::of_piece(king, (steps & !danger | castles) & self.ends))
    }

    /// Where the king lands if it may castle on `wing`.
    #[inline(always)]
    fn castle_end(&self, wing: Wing, danger: Bitboard) -> Bitboard {
        let castle = Castle { color: self.position.turn, wing };
        if !self.position.rights.allow(castle) {
            return 0;
        }
        let king = castle.king_move();
        let rook = castle.rook_move();
        let blockers = attacks::between(king.start, rook.start) & self.occupied();
        let attacked = (king.start.bit() | rook.end.bit() | king.end.bit()) & danger;
        let is_home = self.safety.king == king.start.bit();
        if blockers | attacked == 0 && is_home { king.end.bit() } else { 0 }
    }

    /// What the other side attacks, seeing through the king, which cannot hide behind itself.
    #[inline(always)]
    fn attacked_squares(&self) -> Bitboard {
        let board = &self.position.board;
        let theirs = self.theirs;
        let occupied = self.occupied() & !self.safety.king;
        let enemy = self.position.turn.opponent();
        let mut attacked = enemy.pawn_attacks(board.all(PieceType::Pawn) & theirs)
            | attacks::of_knights(board.all(PieceType::Knight) & theirs);
        for king in Squares(board.all(PieceType::King) & theirs) {
            attacked |= attacks::king(king);
        }
        for slider in Squares(board.diagonal_sliders() & theirs) {
            attacked |= attacks::bishop(slider, occupied);
        }
        for slider in Squares(board.straight_sliders() & theirs) {
            attacked |= attacks::rook(slider, occupied);
        }
        attacked
    }
}
