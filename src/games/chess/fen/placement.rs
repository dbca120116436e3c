//! The first field of a FEN. A book has millions, so tables take the place of branches.

use super::EXAMPLE;
use crate::games::chess::board::ChessBoard;
use crate::games::chess::square::{Bitboard, RANK_1, Squares};
use crate::games::chess::{ChessPiece, PieceType, TeamColor};
use crate::support::text::{InputError, Source, plural};

/// All pieces, with White's first.
const PIECES: [ChessPiece; 12] = {
    let mut pieces = [ChessPiece::new(TeamColor::White, PieceType::Pawn); 12];
    let mut place = 0;
    while place < pieces.len() {
        let color = if place < 6 { TeamColor::White } else { TeamColor::Black };
        pieces[place] = ChessPiece::new(color, PieceType::ALL[place % 6]);
        place += 1;
    }
    pieces
};

/// What a character of a rank stands for.
#[derive(Clone, Copy)]
struct Sign {
    /// A place among the [`PIECES`], or the one after them for empty squares.
    piece: u8,
    /// It is 0 if the character means nothing.
    squares: u8,
}

static SIGNS: [Sign; 256] = {
    let mut signs = [Sign { piece: PIECES.len() as u8, squares: 0 }; 256];
    let mut place = 0;
    while place < PIECES.len() {
        signs[PIECES[place].letter() as usize] = Sign { piece: place as u8, squares: 1 };
        place += 1;
    }
    let mut squares = 1;
    while squares <= 8 {
        signs[(b'0' + squares) as usize].squares = squares;
        squares += 1;
    }
    signs
};

/// Reads `field`, a slice of `source`.
pub(super) fn read(source: &Source, field: &str) -> Result<ChessBoard, InputError> {
    let mut sets = [0; PIECES.len() + 1];
    let mut offset = 0;
    for rank in (0..8).rev() {
        let row = field.get(offset..).ok_or_else(|| wrong_rank_count(source, field))?;
        let mut file = 0;
        while let Some(sign) = field.as_bytes().get(offset).map(|&byte| SIGNS[usize::from(byte)])
            && sign.squares > 0
        {
            sets[usize::from(sign.piece)] |= (1 as Bitboard).wrapping_shl(rank * 8 + file);
            file += u32::from(sign.squares);
            offset += 1;
        }
        if let Some(letter) = field[offset..].chars().next()
            && letter != '/'
        {
            let cause = format!("`{letter}` is neither a piece nor a number from 1 to 8");
            return Err(refusal(source, field, &field[offset..], cause));
        }
        if file != 8 {
            let cause = format!("rank {} has {}, not 8", rank + 1, plural(file, "square"));
            return Err(refusal(source, field, row, cause));
        }
        offset += 1;
    }
    if offset <= field.len() {
        return Err(wrong_rank_count(source, field));
    }
    let mut board = ChessBoard::new();
    for (piece, squares) in PIECES.into_iter().zip(sets) {
        board.fill(squares, piece);
    }
    Ok(board)
}

/// The error for a fault in a `part` of `field`. A wrong number of ranks is reported in its place,
/// since the fault may only follow from that.
fn refusal(source: &Source, field: &str, part: &str, cause: String) -> InputError {
    if rank_count(field) == 8 {
        source.error_at(part, cause)
    } else {
        wrong_rank_count(source, field)
    }
}

fn wrong_rank_count(source: &Source, field: &str) -> InputError {
    let cause = format!("the position has {}, not 8", plural(rank_count(field), "rank"));
    source.error_at(field, cause).with_hint(EXAMPLE)
}

fn rank_count(field: &str) -> usize {
    field.split('/').count()
}

pub(super) fn write(board: &ChessBoard, text: &mut String) {
    // The field needs at most 72 bytes. A remainder by a power of two spares the bounds checks.
    const ROOM: usize = 128;
    let mut bytes = [0; ROOM];
    let mut length = 0;
    // A gap of 0 is written too, and then replaced.
    let mut push = |gap: u8, letter: u8| {
        bytes[length % ROOM] = b'0' + gap;
        length += usize::from(gap > 0);
        bytes[length % ROOM] = letter;
        length += 1;
    };
    for rank in (0..8).rev() {
        let mut next_file = 0;
        for square in Squares(board.occupied() & RANK_1 << (8 * rank)) {
            push(square.file() - next_file, board.letter_on(square));
            next_file = square.file() + 1;
        }
        push(8 - next_file, b'/');
    }
    text.push_str(str::from_utf8(&bytes[..length - 1]).expect("all letters are ASCII"));
}
