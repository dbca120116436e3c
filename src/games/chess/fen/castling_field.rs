//! The third field of a FEN. `K` and `Q` name the outermost rook on their side, as in X-FEN, and
//! a file's letter names the rook on that file, as in Shredder-FEN.

use crate::games::chess::board::ChessBoard;
use crate::games::chess::castling::{Castle, CastlingRights};
use crate::games::chess::moves::ChessMove;
use crate::games::chess::piece::{PieceType, TeamColor};
use crate::games::chess::square::{RANK_1, Square, Squares, file_letter, file_named};
use crate::support::text::NotationError;

/// Reads a field that is no dash, on a `board` with one king a side.
pub(super) fn read(field: &str, board: &ChessBoard) -> Result<CastlingRights, NotationError> {
    let mut rights = CastlingRights::default();
    for (offset, letter) in field.bytes().enumerate() {
        let refuse = |cause: String| NotationError::new(cause).at(offset);
        let color = if letter.is_ascii_uppercase() { TeamColor::White } else { TeamColor::Black };
        let king = Square::first_of(board.pieces(color, PieceType::King));
        let rooks = board.pieces(color, PieceType::Rook) & RANK_1 << (8 * color.rank(0));
        let misspelt = || {
            refuse(format!(
                "the castling rights are some of KQkq, the files of the rooks, or else -, not `{field}`"
            ))
        };
        let (rook, place) = match (letter.to_ascii_lowercase(), file_named(letter)) {
            (b'k', _) => (Squares(rooks).last().filter(|&rook| rook > king), "towards the h-file"),
            (b'q', _) => (Squares(rooks).next().filter(|&rook| rook < king), "towards the a-file"),
            (_, Some(file)) => (Squares(rooks).find(|rook| rook.file() == file), "on that file"),
            _ => return Err(misspelt()),
        };
        // No start has a king in a corner, since it stands between the rooks.
        let may_be_unmoved = king.rank() == color.rank(0) && (1..7).contains(&king.file());
        let rook = rook.filter(|_| may_be_unmoved).ok_or_else(|| {
            let (letter, rank) = (char::from(letter), color.rank(0) + 1);
            refuse(format!(
                "the castling right `{letter}` needs {color}'s king on e{rank} (in Chess960, on \
                 b{rank} to g{rank}) and a rook on the same rank, {place}"
            ))
        })?;
        if rights.allow(Castle::towards(color, ChessMove::new(king, rook, None))) {
            return Err(misspelt());
        }
        rights = rights.with(color, king, rook);
    }
    Ok(rights)
}

/// Chess960 is written with the rooks' files, which is what UCI engines expect.
pub(super) fn write(rights: CastlingRights, text: &mut String) {
    let letter = |castle: Castle| match castle.color {
        _ if !rights.is_chess960() => castle.letter(),
        TeamColor::White => file_letter(rights.rook(castle).file()).to_ascii_uppercase(),
        TeamColor::Black => file_letter(rights.rook(castle).file()),
    };
    text.extend(rights.castles().map(letter));
    if rights.castles().next().is_none() {
        text.push('-');
    }
}
