//! The two sides and their pieces.

use std::fmt::{self, Display};

use super::square::{Bitboard, FILE_A, FILE_H};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TeamColor {
    /// The side that starts on rows 1 and 2, and moves first.
    White,
    /// The side that starts on rows 7 and 8.
    Black,
}

impl TeamColor {
    /// The other side.
    #[inline(always)]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The rank, from 0, that lies `steps` ahead of this side's back rank.
    #[inline(always)]
    pub(super) const fn rank(self, steps: u8) -> u8 {
        steps ^ (self as u8 * 7)
    }

    /// What a pawn's step adds to the index of its square.
    #[inline(always)]
    pub(super) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    /// The squares one step ahead of `set`.
    #[inline(always)]
    pub(super) const fn ahead(self, set: Bitboard) -> Bitboard {
        let down = self as u32 * 8;
        set << (8 - down) >> down
    }

    /// The squares that this side's `pawns` attack.
    #[inline(always)]
    pub(super) const fn pawn_attacks(self, pawns: Bitboard) -> Bitboard {
        let ahead = self.ahead(pawns);
        (ahead & !FILE_A) >> 1 | (ahead & !FILE_H) << 1
    }
}

impl Display for TeamColor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PieceType {
    /// `P`.
    Pawn,
    /// `N`.
    Knight,
    /// `B`.
    Bishop,
    /// `R`.
    Rook,
    /// `Q`.
    Queen,
    /// `K`.
    King,
}

impl PieceType {
    pub(super) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub(super) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The type that a letter in either case stands for.
    #[inline]
    pub(super) const fn from_letter(letter: u8) -> Option<Self> {
        const BY_LETTER: [Option<PieceType>; 256] = {
            let mut kinds = [None; 256];
            let mut index = 0;
            while index < PieceType::ALL.len() {
                let kind = PieceType::ALL[index];
                kinds[kind.letter() as usize] = Some(kind);
                kinds[kind.letter().to_ascii_lowercase() as usize] = Some(kind);
                index += 1;
            }
            kinds
        };
        BY_LETTER[letter as usize]
    }

    /// Its capital letter.
    #[inline]
    pub(super) const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }
}

impl Display for PieceType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A colour and a type. It does not know whether it has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChessPiece {
    color: TeamColor,
    kind: PieceType,
}

impl ChessPiece {
    /// A piece.
    #[inline]
    pub const fn new(team_color: TeamColor, piece_type: PieceType) -> Self {
        Self { color: team_color, kind: piece_type }
    }

    /// Whose it is.
    #[inline]
    pub const fn team_color(self) -> TeamColor {
        self.color
    }

    /// What it is.
    #[inline]
    pub const fn piece_type(self) -> PieceType {
        self.kind
    }

    /// Its letter in FEN: a capital for White.
    pub(super) const fn letter(self) -> char {
        match self.color {
            TeamColor::White => self.kind.letter(),
            TeamColor::Black => self.kind.letter().to_ascii_lowercase(),
        }
    }
}
