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
        rights = with_right(rights, letter, field, board)
            .map_err(|cause| NotationError::new(cause).at(offset))?;
    }
    Ok(rights)
}

/// Adds the right that one `letter` of the `field` gives.
fn with_right(
    rights: CastlingRights,
    letter: u8,
    field: &str,
    board: &ChessBoard,
) -> Result<CastlingRights, String> {
    let color = if letter.is_ascii_uppercase() { TeamColor::White } else { TeamColor::Black };
    let king = Square::first_of(board.pieces(color, PieceType::King));
    let mut rooks = Squares(board.pieces(color, PieceType::Rook) & RANK_1 << (8 * color.rank(0)));
    let (rook, place) = match letter.to_ascii_lowercase() {
        b'k' => (rooks.last().filter(|&rook| rook > king), "towards the h-file"),
        b'q' => (rooks.next().filter(|&rook| rook < king), "towards the a-file"),
        _ => {
            let file = file_named(letter).ok_or_else(|| misspelt(field))?;
            (rooks.find(|rook| rook.file() == file), "on that file")
        }
    };
    // No start has a king in a corner, since it stands between the rooks.
    let may_be_unmoved = king.rank() == color.rank(0) && (1..7).contains(&king.file());
    let rook = match rook {
        Some(rook) if may_be_unmoved => rook,
        _ => return Err(lacks_pieces(char::from(letter), color, place)),
    };
    if rights.allow(Castle::towards(color, ChessMove::new(king, rook, None))) {
        return Err(misspelt(field));
    }
    Ok(rights.with(color, king, rook))
}

fn misspelt(field: &str) -> String {
    format!(
        "the castling rights are some of KQkq, the files of the rooks, or else -, not `{field}`"
    )
}

fn lacks_pieces(letter: char, color: TeamColor, rook_place: &str) -> String {
    let rank = color.rank(0) + 1;
    format!(
        "the castling right `{letter}` needs {color}'s king on e{rank} (in Chess960, on b{rank} to \
         g{rank}) and a rook on the same rank, {rook_place}"
    )
}

pub(super) fn write(rights: CastlingRights, text: &mut String) {
    text.extend(rights.castles().map(|castle| letter_of(castle, rights)));
    if rights.castles().next().is_none() {
        text.push('-');
    }
}

/// Chess960 is written with the rooks' files, which is what UCI engines expect.
fn letter_of(castle: Castle, rights: CastlingRights) -> char {
    if !rights.is_chess960() {
        return castle.letter();
    }
    let letter = file_letter(rights.rook(castle).file());
    match castle.color {
        TeamColor::White => letter.to_ascii_uppercase(),
        TeamColor::Black => letter,
    }
}
