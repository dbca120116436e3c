//! Moves as they are written, before a position says which one is meant.

mod spelling;

use super::castling::Wing;
use super::moves::ChessMove;
use super::piece::PieceType;
use super::square::{Square, file_letter, rank_digit};
use crate::support::text::NotationError;

/// A move in UCI (`g1f3`) or SAN (`Nf3`), as [`parse_action`](crate::game::Notation::parse_action)
/// reads it. Playing it finds the one legal move that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChessAction(pub(super) WrittenMove);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum WrittenMove {
    Squares(ChessMove),
    San(SanPattern),
    Castle(Wing),
}

/// What SAN says about a move. The file and the rank are those of its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SanPattern {
    pub(super) kind: PieceType,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
    pub(super) end: Square,
    pub(super) promotion: Option<PieceType>,
}

impl From<ChessMove> for ChessAction {
    #[inline]
    fn from(exact: ChessMove) -> Self {
        Self(WrittenMove::Squares(exact))
    }
}

impl ChessAction {
    /// Reads UCI, SAN or long algebraic notation. Marks of capture, check and quality are ignored.
    #[inline(always)]
    pub(super) fn parse(text: &str) -> Result<Self, NotationError> {
        match spelling::read(text) {
            Some(written) => Ok(Self(written)),
            None => Err(not_a_move(text)),
        }
    }

    /// The square that it names as its end. `O-O` and `O-O-O` name none.
    pub(super) fn end(self) -> Option<Square> {
        match self.0 {
            WrittenMove::Squares(ChessMove { end, .. })
            | WrittenMove::San(SanPattern { end, .. }) => Some(end),
            WrittenMove::Castle(_) => None,
        }
    }

    #[inline]
    pub(super) fn write(self, text: &mut String) {
        match self.0 {
            WrittenMove::Squares(exact) => exact.write_uci(text),
            WrittenMove::Castle(wing) => text.push_str(castle_text(wing)),
            WrittenMove::San(pattern) => {
                let is_pawn = pattern.kind == PieceType::Pawn;
                let is_capture = is_pawn && pattern.file != Some(pattern.end.file());
                pattern.write(is_capture, text);
            }
        }
    }
}

#[cold]
fn not_a_move(text: &str) -> NotationError {
    NotationError::new(format!(
        "`{text}` is not a chess move; expected one like e2e4, e7e8q, Nf3, exd5 or O-O"
    ))
}

pub(super) const fn castle_text(wing: Wing) -> &'static str {
    match wing {
        Wing::King => "O-O",
        Wing::Queen => "O-O-O",
    }
}

impl SanPattern {
    #[inline]
    pub(super) fn write(self, is_capture: bool, text: &mut String) {
        let is_plain_pawn = self.kind == PieceType::Pawn && self.rank.is_none();
        if !is_plain_pawn {
            text.push(self.kind.letter());
        }
        if let Some(file) = self.file
            && (is_capture || !is_plain_pawn)
        {
            text.push(file_letter(file));
        }
        if let Some(rank) = self.rank {
            text.push(rank_digit(rank));
        }
        if is_capture {
            text.push('x');
        }
        self.end.write(text);
        if let Some(kind) = self.promotion {
            text.push('=');
            text.push(kind.letter());
        }
    }
}
