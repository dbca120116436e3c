//! Moves as they are written, before a position says which one is meant.

use super::castling::Wing;
use super::moves::ChessMove;
use super::piece::PieceType;
use super::square::{Square, file_letter, file_named, rank_digit, rank_named};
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
        spelling(text.as_bytes()).or_else(|| unusual_spelling(text)).map(Self).ok_or_else(|| {
            NotationError::new(format!(
                "`{text}` is not a chess move; expected one like e2e4, e7e8q, Nf3, exd5 or O-O"
            ))
        })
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
                pattern.write(is_pawn && pattern.file != Some(pattern.end.file()), text);
            }
        }
    }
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
        if let Some(file) = self.file.filter(|_| is_capture || !is_plain_pawn) {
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

/// Reads a move from its end, since the destination is the one part that is always there.
#[inline(always)]
fn spelling(mut text: &[u8]) -> Option<WrittenMove> {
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
        return (start != end)
            .then_some(WrittenMove::Squares(ChessMove::new(start, end, promotion)));
    }
    let (kind, origin) = mover(text, end);
    let (file, rank) = match *origin {
        [] => (None, None),
        [digit @ b'1'..=b'8'] => (None, rank_named(digit)),
        [letter] => (Some(file_named(letter)?), None),
        [letter, digit] => (Some(file_named(letter)?), Some(rank_named(digit)?)),
        _ => return None,
    };
    if kind != PieceType::Pawn {
        return Some(WrittenMove::San(SanPattern { kind, file, rank, end, promotion }));
    }
    // A pawn that names no file stays on its own.
    let pattern = SanPattern { kind, file: file.or(Some(end.file())), rank, end, promotion };
    let is_plausible = file.map_or(rank.is_none(), |file| file.abs_diff(end.file()) <= 1);
    is_plausible.then_some(WrittenMove::San(pattern))
}

/// Splits off the piece's letter. A small `b` is the b-pawn wherever that could capture.
#[inline(always)]
fn mover(text: &[u8], end: Square) -> (PieceType, &[u8]) {
    match *text {
        [b'b'] if matches!(end.file(), 0 | 2) => (PieceType::Pawn, text),
        [letter, ref origin @ ..] => {
            PieceType::from_letter(letter).map_or((PieceType::Pawn, text), |kind| (kind, origin))
        }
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
fn unusual_spelling(text: &str) -> Option<WrittenMove> {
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
    spelling(bare.trim_end().as_bytes())
}
