//! Positions as text: FEN, and EPD, which trades the two counters for named operations.

mod castling_field;
mod fields;
mod placement;

use self::fields::FenFields;
use super::board::ChessBoard;
use super::castling::CastlingRights;
use super::piece::{PieceType, TeamColor};
use super::position::Position;
use super::rules::Chess;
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
    let is_placement = word.matches('/').count() >= 3 && !word.contains([':', '[', '{', '.']);
    is_placement
        || word.eq_ignore_ascii_case(OPENING_WORD)
        || ["fen", "epd"].iter().any(|own| has_extension(file, own))
}

/// Reads a FEN or an EPD line, a slice of `source`, and refuses what an engine could not play.
pub(super) fn read(source: &Source, line: &str) -> Result<Start<Chess>, InputError> {
    let line = line.trim();
    if line.eq_ignore_ascii_case(OPENING_WORD) {
        return Ok(Start::new(Chess::new()));
    }
    let mut fields = FenFields::new(source, line);
    let pieces = fields.expect("the pieces")?;
    let board = placement::read(source, pieces)?;
    check_pieces(&board).map_err(|cause| source.error_at(pieces, cause))?;
    let turn = read_turn(source, fields.expect("the side to move")?, &board)?;
    let rights = read_rights(source, fields.expect("the castling rights")?, &board)?;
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
            let cause = format!("the side to move is w or b, not `{field}`");
            return Err(source.error_at(field, cause));
        }
    };
    if board.in_check(turn.opponent()) {
        let cause = format!("{turn} is to move, but {} is in check", turn.opponent());
        return Err(source.error_at(field, cause));
    }
    Ok(turn)
}

fn read_rights(
    source: &Source,
    field: &str,
    board: &ChessBoard,
) -> Result<CastlingRights, InputError> {
    if is_dash(field) {
        return Ok(CastlingRights::default());
    }
    castling_field::read(field, board).map_err(|error| source.locate(field, &error))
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
    let board = &position.board;
    let last_mover = position.turn.opponent();
    let has_just_passed = skipped.rank() == last_mover.rank(2)
        && last_mover.ahead(skipped.bit()) & board.pieces(last_mover, PieceType::Pawn) != 0
        && (skipped.bit() | position.turn.ahead(skipped.bit())) & board.occupied() == 0;
    if !has_just_passed {
        let cause = format!("no pawn of {last_mover}'s can just have skipped {skipped}");
        return Err(source.error_at(field, cause));
    }
    Ok(position.legal_en_passant(skipped))
}
