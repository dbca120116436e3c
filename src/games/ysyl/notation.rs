//! Moves as text, such as `F c3` and `M 4 a1 b2 c2 d2 S`, and the board's rows.

use std::fmt::{self, Display};

use serde_json::Map;

use super::moves::{Move, MovePath, Orientation};
use super::position::{self, stack_text};
use super::rules::Ysyl;
use super::square::{SIDE, Square, WHOLE_BOARD, squares};
use crate::game::{Figures, Notation, Seat};
use crate::support::text::{InputError, NotationError, Source};

const FORMS: &str = "a move such as `F c3`, `S c3`, `R c3` or `M 2 a1 b2 c2 F`";
const SQUARE: &str = "a square from a1 to e5";

impl Notation for Ysyl {
    fn parse(source: &Source) -> Result<Self, InputError> {
        position::parse(source)
    }

    fn start_text(&self) -> String {
        format!("ply = {}\nmax_plies = {}\n{}\n", self.ply, self.ply_limit, self.board().join("\n"))
    }

    fn parse_action(&self, text: &str) -> Result<Move, NotationError> {
        let mut words = WordReader { line: text, rest: text };
        let action = if let Some(orientation) = words.accept(orientation_named) {
            Move::place(words.require(SQUARE, Square::named)?, orientation)
        } else if words.accept_letter("R") {
            Move::rotate(words.require(SQUARE, Square::named)?)
        } else if words.accept_letter("M") {
            parse_carry(&mut words)?
        } else {
            return Err(words.unexpected(FORMS));
        };
        match words.peek() {
            "" => Ok(action),
            _ => Err(words.unexpected("the end of the move")),
        }
    }

    fn write_action(action: Move, text: &mut String) {
        let letter = match action.orientation() {
            Orientation::Flat => 'F',
            Orientation::Standing => 'S',
        };
        let write_square = |square: Square, text: &mut String| text.extend([" ", square.name()]);
        match action.source() {
            Some(source) if !action.is_rotation() => {
                text.extend(["M ", itoa::Buffer::new().format(action.pieces())]);
                write_square(source, text);
                for square in action.squares() {
                    write_square(square, text);
                }
                text.extend([' ', letter]);
            }
            source => {
                text.push(if source.is_some() { 'R' } else { letter });
                write_square(action.path().first(), text);
            }
        }
    }

    fn board(&self) -> Vec<String> {
        let cell = |square| stack_text(&self.board, square).unwrap_or_else(|| ".".into());
        let cells: Vec<String> = squares(WHOLE_BOARD).map(cell).collect();
        cells.chunks(SIDE).map(|row| row.join(" ")).collect()
    }

    fn figures(&self) -> Figures {
        let mut stacks = Map::new();
        for square in squares(WHOLE_BOARD) {
            if let Some(text) = stack_text(&self.board, square) {
                stacks.insert(square.name().into(), text.into());
            }
        }
        let piles = [Seat::WHITE, Seat::BLACK].map(|colour| self.board.pile(colour));
        Figures::new().with("stacks", stacks).with("ply", self.ply).with("piles", piles.to_vec())
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&Ysyl::action_text(*self))
    }
}

/// Reads what follows the `M`.
fn parse_carry(words: &mut WordReader) -> Result<Move, NotationError> {
    let pieces = words.require("a number of pieces", piece_count)?;
    let source = words.require(SQUARE, Square::named)?;
    let mut path = MovePath::new(words.require(SQUARE, Square::named)?);
    while let Some(next) = words.accept(Square::named) {
        path = path.then(next);
    }
    let orientation = words.require("`F`, `S` or a square from a1 to e5", orientation_named)?;
    Ok(Move::along(pieces, source, path, orientation))
}

fn orientation_named(word: &str) -> Option<Orientation> {
    match word {
        "F" | "f" => Some(Orientation::Flat),
        "S" | "s" => Some(Orientation::Standing),
        _ => None,
    }
}

/// Any number fits the notation; one that is too large makes an invalid move.
fn piece_count(word: &str) -> Option<u8> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { Some(word.parse().unwrap_or(u8::MAX)) } else { None }
}

/// The words of a line, read from left to right.
struct WordReader<'a> {
    line: &'a str,
    rest: &'a str,
}

impl<'a> WordReader<'a> {
    /// The next word; empty at the end of the line.
    fn peek(&self) -> &'a str {
        self.rest.split(char::is_whitespace).next().unwrap_or_default()
    }

    /// Takes the next word if `read` knows it.
    fn accept<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let word = self.peek();
        let value = read(word)?;
        self.skip(word);
        Some(value)
    }

    /// Takes the next word if it is `letter`, in either case.
    fn accept_letter(&mut self, letter: &str) -> bool {
        let word = self.peek();
        let is_letter = word.eq_ignore_ascii_case(letter);
        if is_letter {
            self.skip(word);
        }
        is_letter
    }

    fn skip(&mut self, word: &str) {
        self.rest = self.rest[word.len()..].trim_start();
    }

    fn require<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, NotationError> {
        self.accept(read).ok_or_else(|| self.unexpected(expected))
    }

    fn unexpected(&self, expected: &str) -> NotationError {
        let error = NotationError::new(match self.peek() {
            "" => format!("expected {expected}"),
            word => format!("expected {expected}, not `{word}`"),
        });
        error.at(self.line.len() - self.rest.len())
    }
}

#[cfg(test)]
mod tests;
