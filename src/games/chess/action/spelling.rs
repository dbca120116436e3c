//! The many ways in which people and programs spell a move.

use super::{SanPattern, WrittenMove};
use crate::games::chess::castling::Wing;
use crate::games::chess::square::{Square, file_named, rank_named};
use crate::games::chess::{ChessMove, PieceType};

#[inline(always)]
pub(super) fn read(text: &str) -> Option<WrittenMove> {
    read_ascii(text.as_bytes()).or_else(|| read_typeset(text))
}

/// Reads a move from its end, since the destination is the one part that is always there.
#[inline(always)]
fn read_ascii(mut text: &[u8]) -> Option<WrittenMove> {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
        text = rest;
    }
    let (text, promotion) = match *text {
        [.., b'1'..=b'8'] => (text, None),
        [b'O' | b'o' | b'0' | b'-' | b'Z', ..] => return without_squares(text),
        [ref rest @ .., b'=' | b'/', letter]
        | [ref rest @ .., b'(', letter, b')']
        | [ref rest @ .., letter] => (rest, Some(PieceType::from_letter(letter)?)),
        [] => return None,
    };
    let [ref text @ .., end_letter, end_digit] = *text else { return None };
    let end = Square::from_name(end_letter, end_digit)?;
    let text = match text {
        [rest @ .., b'x' | b'X' | b'-' | b':'] if !rest.is_empty() => rest,
        _ => text,
    };
    // `B1c3` is a bishop's move, but `B1C3` is UCI in capitals.
    if let [letter, digit] = *text
        && (letter != b'B' || end_letter.is_ascii_uppercase())
        && let Some(start) = Square::from_name(letter, digit)
    {
        if start == end {
            return None;
        }
        return Some(WrittenMove::Squares(ChessMove::new(start, end, promotion)));
    }
    san_pattern(text, end, promotion).map(WrittenMove::San)
}

/// Reads the `text` before the end square of a move in SAN: the piece, and where it starts.
#[inline(always)]
fn san_pattern(text: &[u8], end: Square, promotion: Option<PieceType>) -> Option<SanPattern> {
    let (kind, origin) = mover(text, end);
    let (file, rank) = match *origin {
        [] => (None, None),
        [digit @ b'1'..=b'8'] => (None, rank_named(digit)),
        [letter] => (Some(file_named(letter)?), None),
        [letter, digit] => (Some(file_named(letter)?), Some(rank_named(digit)?)),
        _ => return None,
    };
    if kind != PieceType::Pawn {
        return Some(SanPattern { kind, file, rank, end, promotion });
    }
    let pawn_file = match file {
        Some(file) if file.abs_diff(end.file()) <= 1 => file,
        // A pawn that names no square stays on its own file.
        None if rank.is_none() => end.file(),
        _ => return None,
    };
    Some(SanPattern { kind, file: Some(pawn_file), rank, end, promotion })
}

/// Splits off the piece's letter. A small `b` is the b-pawn wherever that could capture.
#[inline(always)]
fn mover(text: &[u8], end: Square) -> (PieceType, &[u8]) {
    match *text {
        [b'b'] if matches!(end.file(), 0 | 2) => (PieceType::Pawn, text),
        [letter, ref origin @ ..] => match PieceType::from_letter(letter) {
            Some(kind) => (kind, origin),
            None => (PieceType::Pawn, text),
        },
        [] => (PieceType::Pawn, text),
    }
}

fn without_squares(text: &[u8]) -> Option<WrittenMove> {
    let is_letter_o = |letter: &u8| matches!(letter, b'O' | b'o' | b'0');
    match text {
        b"--" | b"0000" | b"Z0" => Some(WrittenMove::Squares(ChessMove::NULL)),
        [a, b'-', b] | [a, b] if [a, b].into_iter().all(is_letter_o) => {
            Some(WrittenMove::Castle(Wing::King))
        }
        [a, b'-', b, b'-', c] | [a, b, c] if [a, b, c].into_iter().all(is_letter_o) => {
            Some(WrittenMove::Castle(Wing::Queen))
        }
        _ => None,
    }
}

/// Reads what books and word processors make of a move: figurines, long dashes, `e.p.`.
#[cold]
fn read_typeset(text: &str) -> Option<WrittenMove> {
    let plain = text.chars().filter_map(|letter| match letter {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '–' | '—' | '‑' => Some('-'),
        '×' => Some('x'),
        '♙' | '♟' | '†' | '‡' => None,
        _ => Some(letter),
    });
    let plain: String = plain.collect();
    let bare = plain.trim_end_matches(['+', '#', '!', '?']);
    let bare = ["e.p.", "ep"].iter().find_map(|mark| bare.strip_suffix(mark)).unwrap_or(bare);
    read_ascii(bare.trim_end().as_bytes())
}
