//! Warnings about text between games that is skipped although it may hold moves.

use super::tokens::leading_result;
use crate::games::chess::{ChessAction, ChessMove};
use crate::support::limits::PGN_WARNINGS;
use crate::support::text::{InputError, Source, plural};

/// The warnings of one file. They go to the `log` crate, since reading goes on after them.
#[derive(Default)]
pub(super) struct SkippedText {
    warnings: usize,
}

impl SkippedText {
    /// Warns if `line`, the `number`th of `file`, seems to hold moves from `start` on.
    pub(super) fn check_prose(&mut self, file: &str, number: usize, line: &str, start: usize) {
        if !looks_like_moves(&line[start..]) {
            return;
        }
        let source = Source::new(file, line).starting_at(number);
        let prose = source.text().rfind(&line[start..]).map_or("", |at| &source.text()[at..]);
        let warning = source.error_at(prose, "this text is skipped, but it looks like moves");
        self.warn(&warning.with_hint(
            "a game without tags must begin with its first move; put other text in {braces}",
        ));
    }

    /// Warns of a comment that begins between games, on line `number`, and is never closed.
    pub(super) fn unclosed_comment(&mut self, file: &str, number: usize) {
        let cause = "this comment is never closed, so all text up to the next tags is skipped";
        self.warn(&InputError::new(cause).in_file(file).on_line(number));
    }

    /// Says how many warnings were left out, once the whole file has been read.
    pub(super) fn finish(&self, file: &str) {
        if self.warnings > PGN_WARNINGS {
            let places = plural(self.warnings - PGN_WARNINGS, "more place");
            let cause = format!("text that may hold moves is skipped in {places}");
            log::warn!("{}", InputError::new(cause).in_file(file));
        }
    }

    fn warn(&mut self, warning: &InputError) {
        self.warnings += 1;
        if self.warnings <= PGN_WARNINGS {
            log::warn!("{warning}");
        }
    }
}

/// Whether `word` spells a move other than the null move, which looks like a dash.
pub(super) fn is_move(word: &str) -> bool {
    ChessAction::parse(word).is_ok_and(|action| action != ChessMove::NULL.into())
}

/// Whether `text` has a move after a number or another move, or before a result. One word that
/// happens to be a move, as in `see figure a1`, is not enough.
fn looks_like_moves(text: &str) -> bool {
    let is_separator = |c: char| c.is_whitespace() || ".…,:;\"'`()[]{}<>".contains(c);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    // `00` is a way to write castling, but in prose it is part of a time.
    let is_move = |word| !is_number(word) && is_move(word);
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    words.clone().zip(words.skip(1)).any(|(first, second)| {
        let follows_number = first.ends_with(|last: char| last.is_ascii_digit());
        if is_move(first) {
            is_move(second) || leading_result(second).is_some()
        } else {
            follows_number && is_move(second)
        }
    })
}
