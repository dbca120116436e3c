//! Tells boards and moves from the prose around them.

use std::ops::Range;

use crate::games::sokoban::dialect::xsb_tile;
use crate::games::sokoban::lurd;
use crate::games::sokoban::tile::Tile;

/// No word of prose is this long and mostly made of `l`, `u`, `r` and `d`.
pub(super) const SURELY_MOVES_BYTES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockKind {
    Board,
    Moves,
    Text,
}

/// Lines that belong together.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextBlock<'a> {
    pub(super) kind: BlockKind,
    /// The lines, the last with its ending.
    pub(super) text: &'a str,
    /// Where they begin, in bytes.
    pub(super) offset: usize,
    /// Whether a blank line, or the start of the file, comes just before.
    pub(super) after_gap: bool,
}

impl TextBlock<'_> {
    /// Whether it is a heading such as `Solution`.
    pub(super) fn announces_moves(&self) -> bool {
        self.kind == BlockKind::Text
            && (lurd::names_solution(self.text) || lurd::names_saved_game(self.text))
    }
}

/// What part a line can play in a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::sokoban) enum RowKind {
    /// A row with a wall.
    Walled,
    /// Boxes or goals without a wall. It is a row only next to a row with a wall.
    Scenery,
    /// Only floor, which could also be a title's underline. It is a row only between two rows.
    Bare,
    /// A row with an unknown character. Unless it lies between two rows, it is a comment.
    Damaged,
}

impl RowKind {
    pub(in crate::games::sokoban) fn of(line: &str) -> Option<Self> {
        let line = line.trim();
        let is_run_length_char = |c: char| matches!(c, '0'..='9' | '(' | ')' | '|' | '\t');
        let core = line.trim_matches(|c| xsb_tile(c) == Some(Tile::FLOOR) || is_run_length_char(c));
        if !line.chars().all(|c| xsb_tile(c).is_some() || is_run_length_char(c)) {
            let is_row = core.starts_with('#') && (core.ends_with('#') || core.contains('$'));
            return is_row.then_some(Self::Damaged);
        }
        // A title such as `1.` is spelt like a run length, but no row ends in a goal.
        let is_numbered = line.contains(|c: char| c.is_ascii_digit()) && !line.contains('|');
        let is_title = ends_in_count(line)
            || (is_numbered && !core.is_empty() && !core.ends_with(['#', '*', 'B']));
        if line.is_empty() || is_title {
            None
        } else if line.contains('#') {
            Some(Self::Walled)
        } else if line.contains(['$', '*', '.']) {
            Some(Self::Scenery)
        } else {
            Some(Self::Bare)
        }
    }

    /// Whether such a `line` has more than walls, which tells a level from a frame around a comment.
    fn shows_a_level(self, line: &str) -> bool {
        match self {
            Self::Walled => line.contains(['@', '+', '$', '*', '.', 'p', 'P', 'b', 'B']),
            Self::Damaged => line.contains('$'),
            Self::Scenery | Self::Bare => false,
        }
    }
}

/// The blocks of a text, in order. Blank lines are in none.
#[derive(Clone)]
pub(super) struct TextBlocks<'a> {
    text: &'a str,
    offset: usize,
    previous: Option<TextBlock<'a>>,
}

impl<'a> TextBlocks<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, previous: None }
    }

    /// The length of the moves at the start of `text`, or 0.
    fn moves_length(&self, text: &str) -> usize {
        let announced = || self.previous.is_some_and(|block| block.announces_moves());
        let mut lines = text.split_inclusive('\n');
        let first = lines.next().unwrap_or(text);
        let word = first.trim();
        let is_damaged =
            || lurd::resembles_moves(word) && (word.len() >= SURELY_MOVES_BYTES || announced());
        if !(lurd::is_moves(word) || lurd::after_label(word).is_some() || is_damaged()) {
            return 0;
        }
        let goes_on = |line: &&str| lurd::is_moves(line) || lurd::resembles_moves(line.trim());
        let length = first.len() + lines.take_while(goes_on).map(str::len).sum::<usize>();
        let is_title = length == first.len()
            && word.len() < SURELY_MOVES_BYTES
            && ends_in_count(word)
            && !announced();
        if is_title { 0 } else { length }
    }
}

/// Whether `line` ends in a number, as titles such as `L2` or `#5 (2)` do. A row or a line of
/// moves cannot, since the number would be a run length with nothing to repeat.
fn ends_in_count(line: &str) -> bool {
    line.trim_end_matches(')').ends_with(|c: char| c.is_ascii_digit())
}

/// The kind and the length of the first block among the lines that begin `text` and could be rows.
fn rows(text: &str) -> Option<(BlockKind, usize)> {
    let mut length = 0;
    let mut board: Option<Range<usize>> = None;
    let mut is_level = false;
    for line in text.split_inclusive('\n') {
        let Some(row) = RowKind::of(line) else { break };
        if matches!(row, RowKind::Walled | RowKind::Scenery) {
            let start = board.map_or(length, |board| board.start);
            board = Some(start..length + line.len());
        }
        is_level |= row.shows_a_level(line);
        length += line.len();
    }
    match board {
        Some(board) if is_level && board.start == 0 => Some((BlockKind::Board, board.end)),
        Some(board) if is_level => Some((BlockKind::Text, board.start)),
        _ if length > 0 => Some((BlockKind::Text, length)),
        _ => None,
    }
}

impl<'a> Iterator for TextBlocks<'a> {
    type Item = TextBlock<'a>;

    fn next(&mut self) -> Option<TextBlock<'a>> {
        let lines = self.text[self.offset..].split_inclusive('\n');
        let gap: usize = lines.take_while(|line| line.trim().is_empty()).map(str::len).sum();
        let offset = self.offset + gap;
        let rest = &self.text[offset..];
        let line = rest.split_inclusive('\n').next()?;
        let (kind, length) = rows(rest).unwrap_or_else(|| match self.moves_length(rest) {
            0 => (BlockKind::Text, line.len()),
            length => (BlockKind::Moves, length),
        });
        self.offset = offset + length;
        let after_gap = gap > 0 || offset == 0;
        self.previous = Some(TextBlock { kind, text: &rest[..length], offset, after_gap });
        self.previous
    }
}
