//! Moves, and why one may be refused.

use std::fmt::{self, Debug, Display};

use super::piece::{PieceType, TeamColor};
use super::square::{ChessPosition, Square};

/// A start, an end and perhaps a promotion. It displays as in UCI: `e2e4`, `e7e8q`.
///
/// Castling is the king's move of two squares, or in Chess960 its move onto the rook. En passant is
/// the pawn's diagonal move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub struct ChessMove {
    pub(super) start: Square,
    pub(super) end: Square,
    pub(super) promotion: Option<PieceType>,
}

impl ChessMove {
    /// Passing the turn. It is never legal, but annotated games and games at odds hold it.
    pub(super) const NULL: Self = Self::new(Square::at(0, 0), Square::at(0, 0), None);

    /// A move, which need not be valid anywhere.
    #[inline(always)]
    pub const fn new(
        start: ChessPosition,
        end: ChessPosition,
        promotion: Option<PieceType>,
    ) -> Self {
        Self { start, end, promotion }
    }

    /// Where the piece stands.
    pub const fn start_position(self) -> ChessPosition {
        self.start
    }

    /// Where it lands.
    pub const fn end_position(self) -> ChessPosition {
        self.end
    }

    /// What a pawn becomes.
    pub const fn promotion_piece(self) -> Option<PieceType> {
        self.promotion
    }

    #[inline(always)]
    pub(super) fn is_null(self) -> bool {
        self.start == self.end
    }

    #[inline]
    pub(super) fn write_uci(self, text: &mut String) {
        if self == Self::NULL {
            return text.push_str("0000");
        }
        self.start.write(text);
        self.end.write(text);
        if let Some(kind) = self.promotion {
            text.push(kind.letter().to_ascii_lowercase());
        }
    }
}

impl Display for ChessMove {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write_uci(&mut text);
        out.pad(&text)
    }
}

impl Debug for ChessMove {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidMove {
    /// The start is empty.
    #[error("there is no piece on {0}")]
    NoPiece(ChessPosition),
    /// The piece on this square belongs to the side that is not on turn.
    #[error("the piece on {0} belongs to the other side")]
    WrongTurn(ChessPosition),
    /// The piece does not move that way, or is blocked.
    #[error("the {0} on {1} cannot move to {2}")]
    Unreachable(PieceType, ChessPosition, ChessPosition),
    /// No piece that fits a move in SAN can reach its square.
    #[error("{0} has no {1} that can make this move to {2}")]
    NoSuchMove(TeamColor, PieceType, ChessPosition),
    /// A move in SAN fits both of these.
    #[error("the move is ambiguous: it could be {0} or {1}")]
    Ambiguous(ChessMove, ChessMove),
    /// The mover's king would be attacked afterwards.
    #[error("{0} would leave the king in check")]
    KingInCheck(ChessMove),
    /// The right is lost, a piece is in the way, or the king's path is attacked.
    #[error("{0} cannot castle on that side now")]
    CannotCastle(TeamColor),
    /// A pawn reaches the last row without becoming a queen, a rook, a bishop or a knight.
    #[error("a pawn that reaches {0} must become a queen, a rook, a bishop or a knight")]
    MustPromote(ChessPosition),
    /// The move names a promotion, but takes no pawn to the last row.
    #[error("only a pawn that reaches the last rank is promoted")]
    CannotPromote,
    /// The null move.
    #[error("a player cannot pass")]
    Pass,
}
