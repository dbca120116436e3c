//! Chess960: its 960 starts, and castling from wherever the king and the rooks begin.
//!
//! Such a castle is written as the king taking its own rook, since the king may not move at all.

use super::attacks;
use super::board::ChessBoard;
use super::castling::{Castle, CastlingRights, Wing};
use super::moves::ChessMove;
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::position::Position;
use super::square::{Bitboard, Square, Squares};
use crate::support::settings::{Settings, same_name};
use crate::support::text::InputError;

pub(super) const STARTS: usize = 960;
/// The key of the setting, and of PGN's tag.
pub(super) const VARIANT: &str = "variant";
/// What the setting and the tag may call it, spaces and hyphens aside. The first is our own name.
const NAMES: [&str; 5] = ["chess960", "960", "fischerandom", "fischerrandom", "frc"];

/// Whether `variant` is one of its names.
pub(super) fn is_named(variant: &str) -> bool {
    let word = variant.replace([' ', '-', '_'], "");
    NAMES.iter().any(|name| same_name(name, &word))
}

/// The settings that ask for it.
pub(super) fn settings() -> Settings {
    Settings::new().with(VARIANT, NAMES[0])
}

pub(super) fn is_asked_for(settings: &Settings) -> Result<bool, InputError> {
    if settings.get(VARIANT).is_some_and(is_named) {
        return Ok(true);
    }
    let is_chess960 = settings.choice(VARIANT, &[("standard", false), (NAMES[0], true)])?;
    Ok(is_chess960.unwrap_or(false))
}

/// The start with Scharnagl's `number`, in which the usual array is 518.
pub(super) fn start(number: usize) -> Position {
    let mut board = ChessBoard::OPENING;
    let mut rights = CastlingRights::default();
    let kinds = back_rank(number);
    for color in [TeamColor::White, TeamColor::Black] {
        for (file, kind) in (0..).zip(kinds) {
            board.add_piece(Square::at(file, color.rank(0)), ChessPiece::new(color, kind));
        }
        let king = Square::first_of(board.pieces(color, PieceType::King));
        for rook in Squares(board.pieces(color, PieceType::Rook)) {
            rights = rights.with(color, king, rook);
        }
    }
    Position { board, turn: TeamColor::White, rights, en_passant: None }
}

/// The pieces of the start with this `number`, by file.
fn back_rank(number: usize) -> [PieceType; 8] {
    use PieceType::{Bishop, King, Knight, Queen, Rook};
    const KNIGHTS: [[usize; 2]; 10] =
        [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

    let light_bishop = number % 4 * 2 + 1;
    let dark_bishop = number / 4 % 4 * 2;
    let queen = number / 16 % 6;
    let [left_knight, right_knight] = KNIGHTS[number / 96];

    // The rooks keep the two files that are left over.
    let mut kinds = [Rook; 8];
    let mut free_files = Vec::from_iter(0..8);
    // Each piece takes the nth free file, so the right one of a pair goes first.
    let mut place = |kind, nth| kinds[free_files.remove(nth)] = kind;
    place(Bishop, light_bishop.max(dark_bishop));
    place(Bishop, light_bishop.min(dark_bishop));
    place(Queen, queen);
    place(Knight, right_knight);
    place(Knight, left_knight);
    place(King, 1);
    kinds
}

// The cold calls take a copy, so that plain chess can keep its position in registers.
impl Position {
    /// The castle that a move would be, legal or not, in a game of Chess960.
    #[cold]
    pub(super) fn chess960_castle_by(self, candidate: ChessMove) -> Option<Castle> {
        let holds = |kind, square: Square| self.board.pieces(self.turn, kind) & square.bit() != 0;
        if holds(PieceType::King, candidate.start) && holds(PieceType::Rook, candidate.end) {
            Some(Castle::towards(self.turn, candidate))
        } else {
            None
        }
    }

    /// The board after the king has castled with the rook on the end of `king_move`.
    #[cold]
    pub(super) fn chess960_castled(self, king_move: ChessMove) -> ChessBoard {
        let mut board = self.board;
        let castle = Castle::towards(self.turn, king_move);
        board.clear(king_move.start.bit() | king_move.end.bit());
        board.add_piece(castle.king_move().end, ChessPiece::new(self.turn, PieceType::King));
        board.add_piece(castle.rook_move().end, ChessPiece::new(self.turn, PieceType::Rook));
        board
    }

    /// The rooks with which `king` may castle now. The other side attacks `danger`.
    #[cold]
    pub(super) fn chess960_castling_rooks(self, king: Square, danger: Bitboard) -> Bitboard {
        let mut rooks = 0;
        for wing in [Wing::King, Wing::Queen] {
            let castle = Castle { color: self.turn, wing };
            if self.rights.allow(castle) && self.chess960_may_castle(castle, king, danger) {
                rooks |= self.rights.rook(castle).bit();
            }
        }
        rooks
    }

    fn chess960_may_castle(&self, castle: Castle, king: Square, danger: Bitboard) -> bool {
        let way =
            |start: Square, end: Square| start.bit() | attacks::between(start, end) | end.bit();
        let rook = self.rights.rook(castle);
        let king_way = way(king, castle.king_move().end);
        let rook_way = way(rook, castle.rook_move().end);
        let others = self.board.occupied() & !(king.bit() | rook.bit());
        if (king_way | rook_way) & others != 0 || king_way & danger != 0 {
            return false;
        }
        // The rook may have stood between the king's new square and an attacker.
        !self.chess960_castled(ChessMove::new(king, rook, None)).in_check(self.turn)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_starts_are_numbered_as_scharnagl_numbers_them() {
        let first_row = |number| start(number).board.rows().last().unwrap();
        assert_eq!([0, 1, 959].map(first_row), ["BBQNNRKR", "BQNBNRKR", "RKRNNQBB"]);
        assert_eq!(start(518), Position::opening());
        assert_eq!(HashSet::<_>::from_iter((0..STARTS).map(first_row)).len(), STARTS);
    }
}
