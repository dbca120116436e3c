//! Chess960: its 960 starts, and castling from wherever the king and the rooks begin.
//!
//! Such a castle is written as the king taking its own rook, since the king may not move at all.

use super::attacks;
use super::board::ChessBoard;
use super::castling::{Castle, CastlingRights};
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
    Ok(settings.choice(VARIANT, &[("standard", false), (NAMES[0], true)])?.unwrap_or(false))
}

/// The start with Scharnagl's `number`, in which the usual array is 518.
pub(super) fn start(number: usize) -> Position {
    use PieceType::{Bishop, King, Knight, Queen, Rook};
    const KNIGHTS: [[usize; 2]; 10] =
        [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

    let (mut board, mut free) = (ChessBoard::OPENING, Vec::from_iter(0..8));
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    let [left, right] = KNIGHTS[number / 96];
    // Each piece takes the nth free file, so the right one of a pair goes first.
    let bishops = [(Bishop, light.max(dark)), (Bishop, light.min(dark))];
    let others = [(Queen, number / 16 % 6), (Knight, right), (Knight, left)];
    for (kind, nth) in bishops.into_iter().chain(others).chain([(Rook, 0), (King, 0), (Rook, 0)]) {
        let file = free.remove(nth);
        for color in [TeamColor::White, TeamColor::Black] {
            board.add_piece(Square::at(file, color.rank(0)), ChessPiece::new(color, kind));
        }
    }
    let mut rights = CastlingRights::default();
    for color in [TeamColor::White, TeamColor::Black] {
        let king = Square::first_of(board.pieces(color, King));
        for rook in Squares(board.pieces(color, Rook)) {
            rights = rights.with(color, king, rook);
        }
    }
    Position { board, turn: TeamColor::White, rights, en_passant: None }
}

impl Position {
    /// The castle that a move would be, legal or not, in a game of Chess960.
    #[cold]
    pub(super) fn chess960_castle_by(&self, candidate: ChessMove) -> Option<Castle> {
        let holds = |kind, square: Square| self.board.pieces(self.turn, kind) & square.bit() != 0;
        (holds(PieceType::King, candidate.start) && holds(PieceType::Rook, candidate.end))
            .then(|| Castle::towards(self.turn, candidate))
    }

    /// The board after the king has castled with the rook on the end of `king_move`.
    #[cold]
    pub(super) fn chess960_castled(&self, king_move: ChessMove) -> ChessBoard {
        let (mut board, castle) = (self.board, Castle::towards(self.turn, king_move));
        board.clear(king_move.start.bit() | king_move.end.bit());
        board.add_piece(castle.king_move().end, ChessPiece::new(self.turn, PieceType::King));
        board.add_piece(castle.rook_move().end, ChessPiece::new(self.turn, PieceType::Rook));
        board
    }

    /// The rooks with which `king` may castle now. The other side attacks `danger`.
    #[cold]
    pub(super) fn chess960_castling_rooks(&self, king: Square, danger: Bitboard) -> Bitboard {
        let way =
            |start: Square, end: Square| start.bit() | attacks::between(start, end) | end.bit();
        let may_castle = |castle: &Castle| {
            let rook = self.rights.rook(*castle);
            let king_way = way(king, castle.king_move().end);
            let others = self.board.occupied() & !(king.bit() | rook.bit());
            (king_way | way(rook, castle.rook_move().end)) & others == 0
                && king_way & danger == 0
                // The rook may have stood between the king's new square and an attacker.
                && !self.chess960_castled(ChessMove::new(king, rook, None)).in_check(self.turn)
        };
        let own = self.rights.castles().filter(|castle| castle.color == self.turn);
        own.filter(may_castle).fold(0, |rooks, castle| rooks | self.rights.rook(castle).bit())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_starts_are_numbered_as_scharnagl_numbers_them() {
        let back_rank = |number| start(number).board.rows().last().unwrap();
        assert_eq!([0, 1, 959].map(back_rank), ["BBQNNRKR", "BQNBNRKR", "RKRNNQBB"]);
        assert_eq!(start(518), Position::opening());
        assert_eq!(HashSet::<_>::from_iter((0..STARTS).map(back_rank)).len(), STARTS);
    }
}
