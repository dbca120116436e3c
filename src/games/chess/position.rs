//! All that decides which moves are legal, and how a move changes it.

use super::board::ChessBoard;
use super::castling::{Castle, CastlingRights};
use super::moves::ChessMove;
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::square::{Bitboard, Square, Squares};

/// Two positions are equal exactly when the rule of repetition counts them as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) board: ChessBoard,
    pub(super) turn: TeamColor,
    pub(super) rights: CastlingRights,
    /// The square that a pawn has just skipped, only if taking it there is legal.
    pub(super) en_passant: Option<Square>,
}

impl Position {
    /// A position without a history, in which kings and rooks at home may castle.
    pub(super) fn set_up(board: ChessBoard, turn: TeamColor) -> Self {
        Self { board, turn, rights: CastlingRights::of_placement(&board), en_passant: None }
    }

    pub(super) fn opening() -> Self {
        Self::set_up(ChessBoard::OPENING, TeamColor::White)
    }

    #[inline]
    pub(super) fn in_check(&self) -> bool {
        self.board.in_check(self.turn)
    }

    /// The position as numbers. They make up the state's hash, so they are frozen.
    #[inline]
    pub(super) fn words(&self) -> [u64; 10] {
        let [pawns, knights, bishops, rooks, queens, kings] =
            PieceType::ALL.map(|kind| self.board.all(kind));
        let white = self.board.side(TeamColor::White);
        let turn = self.turn as u64;
        let rights = self.rights.word();
        let en_passant = self.en_passant.map_or(0, Square::bit);
        [white, pawns, knights, bishops, rooks, queens, kings, turn, rights, en_passant]
    }

    /// Whether a legal move takes a piece.
    #[inline]
    pub(super) fn is_capture(&self, legal: ChessMove) -> bool {
        self.board.side(self.turn.opponent()) & legal.end.bit() != 0
            || (self.is_pawn_move(legal) && legal.start.file() != legal.end.file())
    }

    /// Whether a legal move is a capture or a pawn's, after which no earlier position returns.
    #[inline(always)]
    pub(super) fn is_progress(&self, legal: ChessMove) -> bool {
        let victim = self.board.side(self.turn.opponent()) & legal.end.bit();
        let pawn = self.board.all(PieceType::Pawn) & legal.start.bit();
        victim | pawn != 0
    }

    #[inline(always)]
    fn is_pawn_move(&self, legal: ChessMove) -> bool {
        self.board.all(PieceType::Pawn) & legal.start.bit() != 0
    }

    /// The castle that a move would be, legal or not.
    #[inline(always)]
    pub(super) fn castle_by(&self, candidate: ChessMove) -> Option<Castle> {
        if self.rights.is_chess960() {
            return self.chess960_castle_by(candidate);
        }
        let king = self.board.all(PieceType::King) & candidate.start.bit();
        // One test for both conditions, since either alone is common and hard to predict.
        if (king << 2 | king >> 2) & candidate.end.bit() == 0 {
            return None;
        }
        let castle = Castle::towards(self.turn, candidate);
        if castle.king_move() == candidate { Some(castle) } else { None }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(super) fn after(&self, legal: ChessMove) -> Self {
        let mut next =
            Self { rights: self.rights.after(legal, &self.board), ..self.after_passing() };
        next.board.shift(legal.start, legal.end);
        if let Some(castle) = self.castle_by(legal) {
            if self.rights.is_chess960() {
                return Self { board: self.chess960_castled(legal), ..next };
            }
            next.board.shift(castle.rook_move().start, castle.rook_move().end);
        }
        if let Some(kind) = legal.promotion {
            next.board.add_piece(legal.end, ChessPiece::new(self.turn, kind));
        }
        if self.en_passant == Some(legal.end) && self.is_pawn_move(legal) {
            next.board.clear(next.turn.ahead(legal.end.bit()));
        }
        let pawn = self.board.all(PieceType::Pawn) & legal.start.bit();
        let skipped = self.turn.ahead(pawn) & next.turn.ahead(legal.end.bit());
        if self.turn.pawn_attacks(skipped) & self.board.pieces(next.turn, PieceType::Pawn) != 0 {
            next.en_passant = next.legal_en_passant(Square::first_of(skipped));
        }
        next
    }

    #[inline(always)]
    pub(super) fn after_passing(&self) -> Self {
        Self { turn: self.turn.opponent(), en_passant: None, ..*self }
    }

    /// `skipped`, if the pawn that has just skipped it can be taken there.
    #[inline(always)]
    pub(super) fn legal_en_passant(&self, skipped: Square) -> Option<Square> {
        if self.en_passant_takers(skipped) == 0 { None } else { Some(skipped) }
    }

    /// The pawns that may take on `skipped`. Two pawns leave a rank at once, which no pin
    /// foresees, so each capture is tried.
    #[cold]
    pub(super) fn en_passant_takers(self, skipped: Square) -> Bitboard {
        let enemy = self.turn.opponent();
        let beside =
            enemy.pawn_attacks(skipped.bit()) & self.board.pieces(self.turn, PieceType::Pawn);
        let mut takers = 0;
        for taker in Squares(beside) {
            let mut board = self.board;
            board.shift(taker, skipped);
            board.clear(enemy.ahead(skipped.bit()));
            if !board.in_check(self.turn) {
                takers |= taker.bit();
            }
        }
        takers
    }
}
