//! Where the pieces stand.

use std::fmt::{self, Debug, Display};

use super::attacks;
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::square::{Bitboard, ChessPosition, DARK_SQUARES, Square, Squares, several};

/// Any pieces on any squares. Boards compare by placement alone.
///
/// It displays as eight rows of FEN's letters, row 8 first, with `.` for an empty square.
///
/// ```
/// use replay::games::chess::{ChessBoard, ChessPiece, PieceType, TeamColor};
///
/// let mut board = ChessBoard::new();
/// let knight = ChessPiece::new(TeamColor::White, PieceType::Knight);
/// board.add_piece("a1".parse()?, knight);
/// assert_eq!(knight.piece_moves(&board, "a1".parse()?).len(), 2);
/// # Ok::<(), replay::NotationError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ChessBoard {
    // Each square has one bit in each of four planes, so a move needs no branch on the piece.
    /// Bishops, queens and knights.
    diagonal: Bitboard,
    /// Rooks, queens and kings.
    straight: Bitboard,
    /// Pawns, knights and kings: the pieces that do not slide.
    stepping: Bitboard,
    black: Bitboard,
}

impl ChessBoard {
    pub(super) const OPENING: Self = Self {
        diagonal: 0x6E00_0000_0000_006E,
        straight: 0x9900_0000_0000_0099,
        stepping: 0x52FF_0000_0000_FF52,
        black: 0xFFFF_0000_0000_0000,
    };

    /// An empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays out the opening array, and nothing else.
    pub fn reset_board(&mut self) {
        *self = Self::OPENING;
    }

    /// Puts `piece` on a square, in place of whatever stood there. `None` clears the square.
    #[inline]
    pub fn add_piece(&mut self, position: ChessPosition, piece: impl Into<Option<ChessPiece>>) {
        self.clear(position.bit());
        if let Some(piece) = piece.into() {
            self.fill(position.bit(), piece);
        }
    }

    /// Puts `piece` on each of some empty `squares`.
    #[inline]
    pub(super) fn fill(&mut self, squares: Bitboard, piece: ChessPiece) {
        use PieceType::{Bishop, King, Knight, Pawn, Queen, Rook};
        let kind = piece.piece_type();
        let bit = |is_set| Bitboard::from(is_set) * squares;
        self.diagonal |= bit(matches!(kind, Bishop | Queen | Knight));
        self.straight |= bit(matches!(kind, Rook | Queen | King));
        self.stepping |= bit(matches!(kind, Pawn | Knight | King));
        self.black |= bit(piece.team_color() == TeamColor::Black);
    }

    /// The piece on a square.
    #[inline]
    pub fn piece(&self, position: ChessPosition) -> Option<ChessPiece> {
        let is_black = self.black & position.bit() != 0;
        let color = if is_black { TeamColor::Black } else { TeamColor::White };
        Some(ChessPiece::new(color, self.kind_on(position)?))
    }

    #[inline(always)]
    pub(super) fn kind_on(&self, square: Square) -> Option<PieceType> {
        use PieceType::{Bishop, King, Knight, Pawn, Queen, Rook};
        const BY_PLANES: [Option<PieceType>; 8] = [
            None,
            Some(Bishop),
            Some(Rook),
            Some(Queen),
            Some(Pawn),
            Some(Knight),
            Some(King),
            None,
        ];
        BY_PLANES[self.kind_bits(square)]
    }

    /// The letter of FEN for a square, or `.` if it is empty.
    #[inline(always)]
    pub(super) fn letter_on(&self, square: Square) -> u8 {
        let is_black = (self.black >> square.index() & 1) as usize;
        b".BRQPNK..brqpnk."[self.kind_bits(square) | is_black << 3]
    }

    /// A square's bits in the three planes that tell a piece's type.
    #[inline(always)]
    fn kind_bits(&self, square: Square) -> usize {
        let bit = |plane: Bitboard| (plane >> square.index() & 1) as usize;
        bit(self.diagonal) | bit(self.straight) << 1 | bit(self.stepping) << 2
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.diagonal | self.straight | self.stepping
    }

    #[inline(always)]
    pub(super) fn side(&self, color: TeamColor) -> Bitboard {
        // All ones for White, so that the side to move costs no branch.
        let flip = (color as Bitboard).wrapping_sub(1);
        self.occupied() & (self.black ^ flip)
    }

    /// The pieces of one type, of both sides.
    #[inline(always)]
    pub(super) fn all(&self, kind: PieceType) -> Bitboard {
        match kind {
            PieceType::Pawn => self.stepping & !(self.diagonal | self.straight),
            PieceType::Knight => self.stepping & self.diagonal,
            PieceType::Bishop => self.diagonal_sliders() & !self.straight,
            PieceType::Rook => self.straight_sliders() & !self.diagonal,
            PieceType::Queen => self.diagonal & self.straight,
            PieceType::King => self.stepping & self.straight,
        }
    }

    #[inline(always)]
    pub(super) fn pieces(&self, color: TeamColor, kind: PieceType) -> Bitboard {
        self.side(color) & self.all(kind)
    }

    /// The squares on which the two boards differ.
    pub(super) fn differences(&self, other: &Self) -> Bitboard {
        (self.diagonal ^ other.diagonal)
            | (self.straight ^ other.straight)
            | (self.stepping ^ other.stepping)
            | (self.black ^ other.black)
    }

    /// Bishops and queens.
    #[inline(always)]
    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.diagonal & !self.stepping
    }

    /// Rooks and queens.
    #[inline(always)]
    pub(super) fn straight_sliders(&self) -> Bitboard {
        self.straight & !self.stepping
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, squares: Bitboard) {
        self.change_planes(|plane| plane & !squares);
    }

    /// Moves whatever stands on `start` to `end`, in place of whatever stood there.
    #[inline(always)]
    pub(super) fn shift(&mut self, start: Square, end: Square) {
        let kept = !(start.bit() | end.bit());
        self.change_planes(|plane| plane & kept | (plane >> start.index() & 1) << end.index());
    }

    #[inline(always)]
    fn change_planes(&mut self, change: impl Fn(Bitboard) -> Bitboard) {
        self.diagonal = change(self.diagonal);
        self.straight = change(self.straight);
        self.stepping = change(self.stepping);
        self.black = change(self.black);
    }

    /// The pawns, knights and kings, of the side opposed to `color`, that attack `square`.
    #[inline(always)]
    pub(super) fn stepping_attackers(&self, square: Square, color: TeamColor) -> Bitboard {
        let of_both_sides = color.pawn_attacks(square.bit()) & self.all(PieceType::Pawn)
            | attacks::knight(square) & self.all(PieceType::Knight)
            | attacks::king(square) & self.all(PieceType::King);
        of_both_sides & self.side(color.opponent())
    }

    /// Whether any king of `color` is attacked.
    #[inline]
    pub(super) fn in_check(&self, color: TeamColor) -> bool {
        Squares(self.pieces(color, PieceType::King)).any(|king| self.is_attacked(king, color))
    }

    /// Whether the side opposed to `color` attacks `square`.
    #[inline(always)]
    pub(super) fn is_attacked(&self, square: Square, color: TeamColor) -> bool {
        let sliders = attacks::bishop(square, self.occupied()) & self.diagonal_sliders()
            | attacks::rook(square, self.occupied()) & self.straight_sliders();
        let attackers =
            sliders & self.side(color.opponent()) | self.stepping_attackers(square, color);
        attackers != 0
    }

    /// Whether the material is one of the kinds with which no series of moves gives mate.
    #[inline(always)]
    pub(super) fn lacks_mating_material(&self) -> bool {
        if self.all(PieceType::Pawn) | self.straight_sliders() != 0 {
            return false;
        }
        let minors = self.diagonal;
        let on_one_colour = minors & DARK_SQUARES == 0 || minors & !DARK_SQUARES == 0;
        !several(minors) || (self.all(PieceType::Knight) == 0 && on_one_colour)
    }

    /// The rows as text, row 8 first.
    pub(super) fn rows(&self) -> impl Iterator<Item = String> {
        let letter = |square| char::from(self.letter_on(square));
        (0..8).rev().map(move |rank| (0..8).map(|file| letter(Square::at(file, rank))).collect())
    }
}

impl Display for ChessBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.rows().collect::<Vec<_>>().join("\n"))
    }
}

impl Debug for ChessBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.rows()).finish()
    }
}
