//! Files of levels in XSB, SOK, Boxoban and SLC form: boards among titles, notes and solutions.

mod blocks;
mod level;
mod titles;

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

pub(super) use self::blocks::RowKind;
use self::blocks::{BlockKind, TextBlocks};
pub(super) use self::level::{CollectionLevel, StoredSolution};
use self::titles::TextBeforeBoard;
use super::detect::dialect_of;
use super::dialect::Dialect;
use super::{Sokoban, slc, xsb};
use crate::game::{Excerpts, Start};
use crate::support::limits::{SOKOBAN_COLLECTION_CELLS, SOKOBAN_COLLECTION_LEVELS};
use crate::support::text::{ErrorKind, InputError, Lines, Source};

/// Files that were joined keep their byte-order marks, and each begins anew there.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Cuts a collection into its levels, each with its title, notes and solutions.
pub(super) fn split(source: &Source) -> Result<Vec<Source>, InputError> {
    let declared = slc::in_declared_encoding(source);
    let source = declared.as_ref().unwrap_or(source);
    let mut levels = Levels { source, spans: Vec::new(), cells: 0 };
    if slc::is_slc(source) {
        slc::read_levels(source, |level| levels.add(level.span, &level.board))?;
    } else {
        let mut offset = 0;
        for part in source.text().split(BYTE_ORDER_MARK) {
            levels.add_all(part, offset)?;
            offset += part.len() + BYTE_ORDER_MARK.len_utf8();
        }
    }
    if levels.spans.is_empty() {
        let error =
            source.error("there is no Sokoban level in this file").of_kind(ErrorKind::WrongGame);
        return Err(error.with_hint(
            "a level is a board of `#`, `@`, `$` and `.`, or a map that begins with its undo limit; \
             for a file of another game, add --game",
        ));
    }
    Ok(levels.into_excerpts())
}

/// The levels of a file, or what `of_map` makes of it if it is a course map.
pub(super) fn excerpts(
    lines: Lines,
    of_map: fn(Source) -> Result<Vec<Source>, InputError>,
) -> Excerpts {
    let excerpts = lines.into_source().and_then(|source| match dialect_of(&source) {
        Dialect::Xsb => split(&source),
        Dialect::Course => of_map(source),
    });
    match excerpts {
        Ok(excerpts) => Box::new(excerpts.into_iter().map(Ok)),
        Err(error) => Box::new(iter::once(Err(error))),
    }
}

/// Where the levels of a file lie.
struct Levels<'a> {
    source: &'a Source,
    spans: Vec<Range<usize>>,
    cells: usize,
}

impl Levels<'_> {
    fn add(&mut self, span: Range<usize>, board: &str) -> Result<(), InputError> {
        // Run lengths let a few bytes ask for a huge board, so sizes are known beforehand.
        self.cells += xsb::area(board);
        if self.spans.len() == SOKOBAN_COLLECTION_LEVELS || self.cells > SOKOBAN_COLLECTION_CELLS {
            let cause = format!(
                "the file is past the limit of {SOKOBAN_COLLECTION_LEVELS} levels or \
                 {SOKOBAN_COLLECTION_CELLS} cells"
            );
            return Err(self.source.error_at(&self.source.text()[span.start..], cause));
        }
        self.spans.push(span);
        Ok(())
    }

    /// Adds the levels of `text`, which begins at `offset` of the file.
    fn add_all(&mut self, text: &str, offset: usize) -> Result<(), InputError> {
        let mut before = TextBeforeBoard::default();
        for block in TextBlocks::new(text) {
            if block.kind == BlockKind::Board {
                let start = offset + before.title_of(block).unwrap_or(block).offset;
                if let Some(last) = self.spans.last_mut() {
                    last.end = last.end.min(start);
                }
                self.add(start..offset + text.len(), block.text)?;
            }
            before.follow(block);
        }
        Ok(())
    }

    fn into_excerpts(self) -> Vec<Source> {
        let text = self.source.text();
        let mut excerpts = Vec::with_capacity(self.spans.len());
        let mut line = self.source.first_line();
        let mut counted = 0;
        for span in self.spans {
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..span.start]).count();
            counted = span.start;
            excerpts.push(Source::new(self.source.name(), &text[span]).starting_at(line));
        }
        excerpts
    }
}

/// The start in one of the excerpts that [`split`] gives.
pub(super) fn start(excerpt: &Source) -> Result<Start<Sokoban>, InputError> {
    let level = CollectionLevel::read(excerpt);
    Ok(Start::new(level.game()?).titled(level.title.map(Cow::into_owned)))
}

/// Reads every level. A bad one takes its place in the list, so the others keep their numbers.
pub(super) fn parse_all(source: &Source) -> Vec<Result<Start<Sokoban>, InputError>> {
    match split(source) {
        Ok(levels) => levels.iter().map(start).collect(),
        Err(error) => vec![Err(error)],
    }
}

#[cfg(test)]
mod tests;
