//! The `.ysyl` position file: optional headers, then five rows of five stacks.

use super::board::{PILE_SIZE, YsylBoard};
use super::piece::StackPiece;
use super::rules::{DEFAULT_PLY_LIMIT, Ysyl};
use super::square::{SIDE, Square};
use crate::game::Seat;
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source, did_you_mean, plural};

const HEADERS: [&str; 2] = ["ply", "max_plies"];

pub(super) const fn colour_name(colour: Seat) -> &'static str {
    ["White", "Black"][colour.index()]
}

/// The letters of the pieces on `square`, bottom first, unless it is empty.
pub(super) fn stack_text(board: &YsylBoard, square: Square) -> Option<String> {
    let text: String = board.pieces(square).map(StackPiece::letter).collect();
    if text.is_empty() { None } else { Some(text) }
}

pub(super) fn parse(source: &Source) -> Result<Ysyl, InputError> {
    let mut position =
        UncheckedPosition { source, headers: [None; 2], board: YsylBoard::EMPTY, rows: 0 };
    for line in source.text().lines().map(str::trim).filter(|line| !line.is_empty()) {
        match line.split_once('=') {
            Some((key, value)) => position.read_header(key.trim_end(), value.trim_start())?,
            None => position.read_row(line)?,
        }
    }
    position.validate()
}

#[derive(Clone, Copy)]
struct HeaderValue<'a> {
    value: u32,
    text: &'a str,
}

/// What has been read so far. It may not be a playable position.
struct UncheckedPosition<'a> {
    source: &'a Source,
    /// In the order of [`HEADERS`].
    headers: [Option<HeaderValue<'a>>; 2],
    board: YsylBoard,
    rows: usize,
}

impl<'a> UncheckedPosition<'a> {
    fn read_header(&mut self, key: &str, text: &'a str) -> Result<(), InputError> {
        let Some(index) = HEADERS.iter().position(|name| same_name(name, key)) else {
            let cause = format!("unknown header `{key}`; expected ply or max_plies");
            let error = self.source.error_at(key, cause);
            return Err(match did_you_mean(key, HEADERS) {
                Some(name) => error.with_hint(format!("did you mean `{name}`?")),
                None => error,
            });
        };
        let name = HEADERS[index];
        if self.rows > 0 {
            return Err(self.source.error_at(key, format!("{name} must come before the rows")));
        }
        let value = text.parse().map_err(|_| {
            let cause = format!("{name} must be a whole number up to {}, not `{text}`", u32::MAX);
            self.source.error_at(text, cause)
        })?;
        match self.headers[index].replace(HeaderValue { value, text }) {
            Some(_) => Err(self.source.error_at(key, format!("{name} is given twice"))),
            None => Ok(()),
        }
    }

    fn read_row(&mut self, line: &str) -> Result<(), InputError> {
        if self.rows == SIDE {
            return Err(self.source.error_at(line, "the board has more than 5 rows"));
        }
        let cells = line.split_whitespace().count();
        if cells != SIDE {
            let place = line.split_whitespace().nth(SIDE).unwrap_or(line);
            let error = self.source.error_at(place, format!("a row has 5 cells, not {cells}"));
            return Err(error.with_hint("a row reads `. w bbW . .`, and a header `ply = 2`"));
        }
        let y = self.rows;
        self.rows += 1;
        let row = (0..SIDE).filter_map(|x| Square::new(x, y));
        for (square, cell) in row.zip(line.split_whitespace()) {
            self.read_cell(square, cell)?;
        }
        Ok(())
    }

    fn read_cell(&mut self, square: Square, cell: &str) -> Result<(), InputError> {
        if cell == "." {
            return Ok(());
        }
        for (offset, piece) in cell.char_indices() {
            let refuse = |cause: String| Err(self.source.error_at(&cell[offset..], cause));
            let colour = match piece {
                'w' | 'W' => Seat::WHITE,
                'b' | 'B' => Seat::BLACK,
                _ => return refuse(format!("expected w, b, W, B or a lone `.`, not `{piece}`")),
            };
            if square.is_in(self.board.standing()) {
                return refuse(format!("this piece covers a standing one on {square}"));
            }
            if self.board.pile(colour) == 0 {
                return refuse(format!("{} has only {PILE_SIZE} pieces", colour_name(colour)));
            }
            self.board.place(square, colour);
            if piece.is_ascii_uppercase() {
                self.board.stand_up(square);
            }
        }
        Ok(())
    }

    fn validate(&self) -> Result<Ysyl, InputError> {
        let Self { source, headers: [ply_header, limit_header], board, rows } = *self;
        if !matches!(rows, 0 | SIDE) {
            return Err(source.error(format!("the board has {}, not 5", plural(rows, "row"))));
        }
        let error_at = |header: Option<HeaderValue>, cause: String| match header {
            Some(header) => source.error_at(header.text, cause),
            None => source.error(cause),
        };
        let ply = ply_header.map_or(0, |header| header.value);
        let ply_limit = limit_header.map_or(DEFAULT_PLY_LIMIT, |header| header.value);
        if ply >= ply_limit {
            let cause = format!("ply ({ply}) must be below max_plies ({ply_limit})");
            return Err(error_at(limit_header.or(ply_header), cause));
        }
        let colours = [Seat::WHITE, Seat::BLACK];
        let placed = colours.map(|colour| PILE_SIZE - board.pile(colour));
        if ply == 0 && placed != [0, 0] {
            let error = error_at(ply_header, "at ply 0 the board must be empty".into());
            return Err(error.with_hint("say how many plies were played, as in `ply = 8`"));
        }
        if ply == 1 && placed != [0, 1] {
            let cause = "at ply 1 the board must hold one black piece and no other";
            return Err(error_at(ply_header, cause.into()));
        }
        if let Some(colour) = colours.into_iter().find(|&colour| board.has_road(colour)) {
            return Err(source.error(format!("{} has a road already", colour_name(colour))));
        }
        Ok(Ysyl { board, ply, ply_limit })
    }
}
