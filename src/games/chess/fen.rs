//! Positions as text: FEN, and EPD, which trades the two counters for named operations.

mod castling_field;
mod placement;

use super::board::ChessBoard;
use super::castling::CastlingRights;
use super::piece::{PieceType, TeamColor};
use super::position::Position;
use super::rules::{Chess, MoveCounters};
use super::square::{BACK_RANKS, Square, Squares};
use crate::game::Start;
use crate::support::text::{InputError, Source, has_extension};

const EXAMPLE: &str = "a FEN reads like `rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1`";
/// UCI's word for the opening position.
const OPENING_WORD: &str = "startpos";

/// Whether a line of a file of positions is blank or a comment.
pub(super) fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().bytes().next().is_none_or(|first| b"#;%".contains(&first))
}

/// Whether `text` is meant as a position and not as PGN, by its file's name or its first word.
pub(super) fn is_position(file: &str, text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();

    word.matches('/').count() >= 3 && !word.contains([':', '[', '{', '.'])
        || word.eq_ignore_ascii_case(OPENING_WORD)
        || ["fen", "epd"].iter().any(|own| has_extension(file, own))
}

/// Reads a FEN or an EPD line, a slice of `source`, and refuses what an engine could not play.
pub(super) fn read(source: &Source, line: &str) -> Result<Start<Chess>, InputError> {
    let line = line.trim();
    if line.eq_ignore_ascii_case(OPENING_WORD) {
        return Ok(Start::new(Chess::new()));
    }
    let mut fields = FenFields { source, rest: line };
    let pieces = fields.expect("the pieces")?;
    let board = placement::read(source, pieces)?;
    check_pieces(&board).map_err(|cause| source.error_at(pieces, cause))?;
    let turn = read_turn(source, fields.expect("the side to move")?, &board)?;
    let rights = match fields.expect("the castling rights")? {
        field if is_dash(field) => CastlingRights::default(),
        field => {
            castling_field::read(field, &board).map_err(|error| source.locate(field, &error))?
        }
    };
    let mut position = Position { board, turn, rights, en_passant: None };
    let skipped = fields.expect("the en passant square")?;
    position.en_passant = read_en_passant(source, skipped, &position)?;
    let (counters, title) = fields.counters_and_title()?;
    Ok(Start::new(Chess::starting_from(position, counters)).titled(title))
}

/// The six fields, with an en passant square only if the capture is legal.
pub(super) fn write(game: &Chess) -> String {
    let Position { board, turn, rights, en_passant } = game.position;
    let mut text = String::with_capacity(90);
    placement::write(&board, &mut text);
    text.push_str(if turn == TeamColor::White { " w " } else { " b " });
    castling_field::write(rights, &mut text);
    text.push(' ');
    match en_passant {
        Some(skipped) => skipped.write(&mut text),
        None => text.push('-'),
    }
    for counter in [game.counters.quiet_plies, game.counters.move_number] {
        text.push(' ');
        text.push_str(itoa::Buffer::new().format(counter));
    }
    text
}

/// What is left of a line.
struct FenFields<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> FenFields<'a> {
    /// The next word, which is empty at a semicolon and at the end.
    fn word(&mut self) -> &'a str {
        // Bytes are quicker than characters, so those are read only where ASCII ends.
        let rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && *byte != b';';
        let rest =
            if rest.as_bytes().first().is_some_and(is_plain) { rest } else { rest.trim_start() };
        let chunks = rest.as_bytes().as_chunks::<16>().0.iter();
        let plain =
            16 * chunks.take_while(|it| it.iter().fold(true, |all, it| all & is_plain(it))).count();
        let plain = plain + rest.bytes().skip(plain).take_while(is_plain).count();
        let end = rest[plain..].find(|c: char| c.is_whitespace() || c == ';');
        let length = end.map_or(rest.len(), |end| plain + end);
        self.rest = &rest[length..];
        &rest[..length]
    }

    fn expect(&mut self, field: &str) -> Result<&'a str, InputError> {
        let word = self.word();
        if word.is_empty() {
            let cause = format!("the position ends before {field}");
            return Err(self.source.error_at(word, cause).with_hint(EXAMPLE));
        }
        Ok(word)
    }

    /// The text up to the semicolon that ends an operation, without its quotes.
    fn operands(&mut self) -> &'a str {
        let mut is_quoted = false;
        let end = self.rest.find(|letter| {
            is_quoted ^= letter == '"';
            letter == ';' && !is_quoted
        });
        let (operands, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(';').unwrap_or(rest);
        operands.trim().trim_matches('"')
    }

    fn counters_and_title(mut self) -> Result<(MoveCounters, Option<String>), InputError> {
        let source = self.source;
        let number = |word: &str, counter: &str| {
            word.parse::<u32>().map_err(|_| {
                let most = u32::MAX;
                let cause =
                    format!("{counter} must be a whole number from 0 to {most}, not `{word}`");
                source.error_at(word, cause)
            })
        };
        let (mut counters, mut title) = (MoveCounters::OPENING, None);
        let is_counter = |rest: &str| !is_blank_or_comment(rest) && !is_opcode(rest.trim_start());
        if is_counter(self.rest) {
            counters.quiet_plies = number(self.word(), "the halfmove clock")?;
            if is_counter(self.rest) {
                counters.move_number = number(self.word(), "the move number")?;
            }
        }
        // Only the first operation must look like one. After a semicolon, people write anything.
        let mut may_be_remark = false;
        while !self.rest.is_empty() {
            let opcode = self.word();
            let operands = self.operands();
            match opcode.to_ascii_lowercase().as_str() {
                "hmvc" => counters.quiet_plies = number(operands, "the halfmove clock")?,
                "fmvn" => counters.move_number = number(operands, "the move number")?,
                "id" => title = Some(operands.to_owned()),
                _ if opcode.starts_with('#') => break,
                _ if may_be_remark || opcode.is_empty() || is_opcode(opcode) => {}
                _ => {
                    let cause = format!("`{opcode}` is neither a counter nor an EPD operation");
                    let hint = format!("{EXAMPLE}; a remark may follow after a semicolon");
                    return Err(source.error_at(opcode, cause).with_hint(hint));
                }
            }
            may_be_remark = true;
        }
        counters.move_number = counters.move_number.max(1);
        Ok((counters, title))
    }
}

/// Whether `text` begins as the name of an EPD operation does: `bm`, `c0`, `D1`.
fn is_opcode(text: &str) -> bool {
    matches!(text.as_bytes(), [first, second, ..]
        if first.is_ascii_alphabetic() && second.is_ascii_alphanumeric())
}

/// Whether a field is empty. Word processors lengthen a hyphen between spaces.
fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—")
}

fn check_pieces(board: &ChessBoard) -> Result<(), String> {
    for color in [TeamColor::White, TeamColor::Black] {
        let kings = board.pieces(color, PieceType::King).count_ones();
        if kings != 1 {
            return Err(format!("{color} has {kings} kings, not 1"));
        }
    }
    match Squares(board.all(PieceType::Pawn) & BACK_RANKS).next() {
        Some(square) => Err(format!("the pawn on {square} stands on a back rank")),
        None => Ok(()),
    }
}

fn read_turn(source: &Source, field: &str, board: &ChessBoard) -> Result<TeamColor, InputError> {
    let turn = match field {
        "w" | "W" => TeamColor::White,
        "b" | "B" => TeamColor::Black,
        _ => {
            return Err(
                source.error_at(field, format!("the side to move is w or b, not `{field}`"))
            );
        }
    };
    if board.in_check(turn.opponent()) {
        let cause = format!("{turn} is to move, but {} is in check", turn.opponent());
        return Err(source.error_at(field, cause));
    }
    Ok(turn)
}

fn read_en_passant(
    source: &Source,
    field: &str,
    position: &Position,
) -> Result<Option<Square>, InputError> {
    if is_dash(field) {
        return Ok(None);
    }
    let skipped: Square = field.parse().map_err(|_| {
        source.error_at(field, format!("the en passant field is a square or else -, not `{field}`"))
    })?;
    let (board, last_mover) = (&position.board, position.turn.opponent());
    let has_just_passed = skipped.rank() == last_mover.rank(2)
        && last_mover.ahead(skipped.bit()) & board.pieces(last_mover, PieceType::Pawn) != 0
        && (skipped.bit() | position.turn.ahead(skipped.bit())) & board.occupied() == 0;
    if !has_just_passed {
        let cause = format!("no pawn of {last_mover}'s can just have skipped {skipped}");
        return Err(source.error_at(field, cause));
    }
    Ok(position.legal_en_passant(skipped))
}
