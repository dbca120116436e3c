//! The right to castle, and the squares that castling involves.

use super::board::ChessBoard;
use super::moves::ChessMove;
use super::piece::{PieceType, TeamColor};
use super::square::Square;

/// Where the kings begin in plain chess.
pub(super) const KING_FILE: u8 = 4;

/// The side of the board to which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wing {
    King,
    Queen,
}

/// One of the four ways to castle. Its moves are those of plain chess. In Chess960 the king and
/// the rook end on the same squares, from wherever they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Castle {
    pub(super) color: TeamColor,
    pub(super) wing: Wing,
}

impl Castle {
    /// In the order of FEN's `KQkq`.
    pub(super) const ALL: [Self; 4] = [
        Self { color: TeamColor::White, wing: Wing::King },
        Self { color: TeamColor::White, wing: Wing::Queen },
        Self { color: TeamColor::Black, wing: Wing::King },
        Self { color: TeamColor::Black, wing: Wing::Queen },
    ];

    /// The castle on the side to which a king of `color` moves.
    #[inline(always)]
    pub(super) fn towards(color: TeamColor, king_move: ChessMove) -> Self {
        let wing = if king_move.end > king_move.start { Wing::King } else { Wing::Queen };
        Self { color, wing }
    }

    #[inline(always)]
    pub(super) const fn king_move(self) -> ChessMove {
        match self.wing {
            Wing::King => self.along_back_rank(KING_FILE, 6),
            Wing::Queen => self.along_back_rank(KING_FILE, 2),
        }
    }

    #[inline(always)]
    pub(super) const fn rook_move(self) -> ChessMove {
        match self.wing {
            Wing::King => self.along_back_rank(7, 5),
            Wing::Queen => self.along_back_rank(0, 3),
        }
    }

    fn pieces_are_home(self, board: &ChessBoard) -> bool {
        board.pieces(self.color, PieceType::King) & self.king_move().start.bit() != 0
            && board.pieces(self.color, PieceType::Rook) & self.rook_move().start.bit() != 0
    }

    /// Its letter in the FEN of plain chess.
    pub(super) const fn letter(self) -> char {
        b"KQkq"[self.index()] as char
    }

    #[inline(always)]
    const fn index(self) -> usize {
        self.color as usize * 2 + self.wing as usize
    }

    #[inline(always)]
    const fn along_back_rank(self, start_file: u8, end_file: u8) -> ChessMove {
        let rank = self.color.rank(0);
        ChessMove::new(Square::at(start_file, rank), Square::at(end_file, rank), None)
    }
}

/// The castles whose king and rook have never moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CastlingRights {
    /// A bit for each of [`Castle::ALL`], the first lowest.
    allowed: u8,
    /// Whether the game began with rights that plain chess cannot have.
    is_chess960: bool,
    /// Three bits for each castle: how its rook's file differs from that of plain chess.
    rook_shifts: u16,
}

/// By square: the rights that are lost when a move of plain chess starts or ends there.
static LOST_AT: [u8; 64] = {
    let mut lost = [0; 64];
    let mut index = 0;
    while index < Castle::ALL.len() {
        lost[Castle::ALL[index].king_move().start.index()] |= 1 << index;
        lost[Castle::ALL[index].rook_move().start.index()] |= 1 << index;
        index += 1;
    }
    lost
};

impl CastlingRights {
    /// The rights on a board without a history: a piece at home counts as unmoved.
    pub(super) fn of_placement(board: &ChessBoard) -> Self {
        let mut rights = Self::default();
        for castle in Castle::ALL {
            if castle.pieces_are_home(board) {
                rights =
                    rights.with(castle.color, castle.king_move().start, castle.rook_move().start);
            }
        }
        rights
    }

    /// Adds the right of a king and a rook, both on the back rank of `color`.
    pub(super) fn with(self, color: TeamColor, king: Square, rook: Square) -> Self {
        let castle = Castle::towards(color, ChessMove::new(king, rook, None));
        let shift = rook.file() ^ castle.rook_move().start.file();
        Self {
            allowed: self.allowed | 1 << castle.index(),
            is_chess960: self.is_chess960 || shift != 0 || king.file() != KING_FILE,
            rook_shifts: self.rook_shifts | u16::from(shift) << (3 * castle.index()),
        }
    }

    #[inline(always)]
    pub(super) const fn allow(self, castle: Castle) -> bool {
        self.allowed >> castle.index() & 1 != 0
    }

    pub(super) fn castles(self) -> impl Iterator<Item = Castle> {
        Castle::ALL.into_iter().filter(move |&castle| self.allow(castle))
    }

    #[inline(always)]
    pub(super) const fn is_chess960(self) -> bool {
        self.is_chess960
    }

    /// Where the rook of `castle` began.
    pub(super) fn rook(self, castle: Castle) -> Square {
        let shift = (self.rook_shifts >> (3 * castle.index()) & 7) as u8;
        Square::at(castle.rook_move().start.file() ^ shift, castle.color.rank(0))
    }

    /// The rights after a move on `board`.
    #[inline(always)]
    pub(super) fn after(self, played: ChessMove, board: &ChessBoard) -> Self {
        if self.is_chess960 {
            return self.after_in_chess960(played, board);
        }
        let lost = LOST_AT[played.start.index()] | LOST_AT[played.end.index()];
        Self { allowed: self.allowed & !lost, ..self }
    }

    #[cold]
    fn after_in_chess960(mut self, played: ChessMove, board: &ChessBoard) -> Self {
        for castle in self.castles() {
            let pieces = board.pieces(castle.color, PieceType::King) | self.rook(castle).bit();
            if pieces & (played.start.bit() | played.end.bit()) != 0 {
                self.allowed &= !(1 << castle.index());
                self.rook_shifts &= !(7 << (3 * castle.index()));
            }
        }
        self
    }

    /// The rights as a number, which goes into the state's hash.
    pub(super) const fn word(self) -> u64 {
        self.allowed as u64 | (self.rook_shifts as u64) << 4
    }
}
