//! The first field of a FEN. A book has millions, so tables take the place of branches.

use super::EXAMPLE;
use crate::games::chess::board::ChessBoard;
use crate::games::chess::square::{Bitboard, RANK_1, Squares};
use crate::games::chess::{ChessPiece, PieceType, TeamColor};
use crate::support::text::{InputError, Source, plural};

/// All pieces, with White's first.
const PIECES: [ChessPiece; 12] = {
    let (mut pieces, mut place) = ([ChessPiece::new(TeamColor::White, PieceType::Pawn); 12], 0);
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
    let (mut signs, mut place) = ([Sign { piece: PIECES.len() as u8, squares: 0 }; 256], 0);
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
    // With a wrong number of ranks, any other fault may only follow from that.
    let refuse = |error: Option<InputError>| match (field.split('/').count(), error) {
        (8, Some(error)) => error,
        (ranks, _) => {
            let cause = format!("the position has {}, not 8", plural(ranks, "rank"));
            source.error_at(field, cause).with_hint(EXAMPLE)
        }
    };
    let (bytes, mut offset, mut sets) = (field.as_bytes(), 0, [0; PIECES.len() + 1]);
    for rank in (0..8).rev() {
        let (row, mut file) = (field.get(offset..).ok_or_else(|| refuse(None))?, 0);
        while let Some(sign) = bytes.get(offset).map(|&byte| SIGNS[usize::from(byte)])
            && sign.squares > 0
        {
            sets[usize::from(sign.piece)] |= (1 as Bitboard).wrapping_shl(rank * 8 + file);
            (file, offset) = (file + u32::from(sign.squares), offset + 1);
        }
        if let Some(letter) = field[offset..].chars().next().filter(|&letter| letter != '/') {
            let cause = format!("`{letter}` is neither a piece nor a number from 1 to 8");
            return Err(refuse(Some(source.error_at(&field[offset..], cause))));
        } else if file != 8 {
            let cause = format!("rank {} has {}, not 8", rank + 1, plural(file, "square"));
            return Err(refuse(Some(source.error_at(row, cause))));
        }
        offset += 1;
    }
    if offset <= field.len() {
        return Err(refuse(None));
    }
    let mut board = ChessBoard::new();
    PIECES.into_iter().zip(sets).for_each(|(piece, squares)| board.fill(squares, piece));
    Ok(board)
}

pub(super) fn write(board: &ChessBoard, text: &mut String) {
    let (mut bytes, mut length) = ([0; 128], 0);
    // A gap of 0 is written too, and then replaced.
    let mut push = |gap: u8, letter: u8| {
        bytes[length % 128] = b'0' + gap;
        length += usize::from(gap > 0);
        bytes[length % 128] = letter;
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
