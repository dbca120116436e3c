//! Which of the lines around a board is its title.

use super::blocks::{BlockKind, SURELY_MOVES_BYTES, TextBlock};
use crate::game::Rules;
use crate::games::sokoban::{lurd, xsb};
use crate::support::text::Source;

/// What a line as short as a title can spell, with run lengths.
const SHORT_SOLUTION_MOVES: usize = 10_000;
/// What may stand before the text of a comment.
const COMMENT_MARKS: [char; 3] = [';', ' ', '\t'];

/// The text just before a board, which may hold its title.
#[derive(Default)]
pub(super) struct TextBeforeBoard<'a> {
    last: Option<TextBlock<'a>>,
    /// The `Title:` line of the last paragraph.
    titled: Option<TextBlock<'a>>,
    /// Whether that paragraph directly follows a board or moves, and so belongs to them.
    follows_level: bool,
    /// Whether the block before the last announces moves.
    is_announced: bool,
    earlier_board: Option<&'a str>,
}

impl<'a> TextBeforeBoard<'a> {
    /// Takes in the next block of the file.
    pub(super) fn follow(&mut self, block: TextBlock<'a>) {
        let is_announced = self.last.is_some_and(|last| last.announces_moves());
        let is_board = block.kind == BlockKind::Board;
        if is_board {
            *self =
                Self { earlier_board: Some(block.text), follows_level: true, ..Self::default() };
        } else if block.after_gap {
            *self = Self { earlier_board: self.earlier_board, ..Self::default() };
        } else if block.kind == BlockKind::Moves {
            self.follows_level = true;
        }
        if title_property(block.text).is_some() {
            self.titled = Some(block);
        }
        // An underline such as `-----` is passed over, so that the title above it stays last.
        if is_board || block.text.contains(char::is_alphanumeric) {
            self.last = Some(block);
            self.is_announced = is_announced;
        }
    }

    /// The block that is the title of `board`, which comes next.
    pub(super) fn title_of(&self, board: TextBlock) -> Option<TextBlock<'a>> {
        let last = self.last?;
        let touches_board = !board.after_gap;
        let is_property = || property(last.text).is_some();
        let is_comment = last.text.trim_start().starts_with(';');
        let is_title = match last.kind {
            BlockKind::Board => false,
            BlockKind::Moves => last.after_gap && self.may_be_title(last.text),
            BlockKind::Text if self.follows_level => touches_board && !is_property(),
            BlockKind::Text if touches_board && self.titled.is_some() => return self.titled,
            BlockKind::Text if is_property() => last.after_gap,
            BlockKind::Text => touches_board || last.after_gap || is_comment,
        };
        is_title.then_some(last)
    }

    /// Whether a line that reads as moves, such as `Lulu`, is a title after all. A short one is, unless
    /// it is called a solution or solves the level before it.
    fn may_be_title(&self, line: &str) -> bool {
        let word = line.trim();
        word.len() < SURELY_MOVES_BYTES
            && !word.contains(['\n', ':'])
            && !self.is_announced
            && !self.earlier_board.is_some_and(|board| solves(line, board))
    }
}

fn solves(moves: &str, board: &str) -> bool {
    let board = Source::new("", board);
    let Ok(mut game) = xsb::parse(&board, board.text()) else { return false };
    let Ok(steps) = lurd::parse(moves, SHORT_SOLUTION_MOVES) else { return false };
    for step in steps {
        if game.play(game.to_move(), step).is_err() {
            return false;
        }
    }
    game.ending().is_some()
}

/// The key and the value of a line such as `Author: A. Person`.
fn property(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim_start_matches(COMMENT_MARKS).split_once(':')?;
    let key = key.trim_end();
    if key.chars().all(char::is_alphabetic) { Some((key, value.trim())) } else { None }
}

/// The value of a `Title:` line.
pub(super) fn title_property(line: &str) -> Option<&str> {
    let (key, value) = property(line)?;
    key.eq_ignore_ascii_case("title").then_some(value)
}

/// The first line of `text` without the marks of a comment, unless nothing is left.
pub(super) fn as_title(text: &str) -> Option<&str> {
    let line = text.lines().next()?;
    let title = title_property(line).unwrap_or(line.trim_start_matches(COMMENT_MARKS).trim());
    if title.is_empty() { None } else { Some(title) }
}
