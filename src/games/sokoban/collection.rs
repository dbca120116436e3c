//! Files of levels in XSB, SOK, Boxoban and SLC form: boards among titles, notes and solutions.

mod blocks;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use self::blocks::RowKind;
use self::blocks::{BlockKind, SURELY_MOVES_BYTES, TextBlock, TextBlocks};
use super::detect::dialect_of;
use super::dialect::Dialect;
use super::slc::{self, SlcLevel};
use super::{Sokoban, lurd, xsb};
use crate::game::{Excerpts, Rules, Start};
use crate::support::limits::{SOKOBAN_COLLECTION_CELLS, SOKOBAN_COLLECTION_LEVELS};
use crate::support::text::{ErrorKind, InputError, Lines, Source};

/// What a line as short as a title can spell, with run lengths.
const SHORT_SOLUTION_MOVES: usize = 10_000;
/// Files that were joined keep their byte-order marks, and each begins anew there.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Cuts a collection into its levels, each with its title, notes and solutions.
pub(super) fn split(source: &Source) -> Result<Vec<Source>, InputError> {
    let declared = slc::in_declared_encoding(source);
    let source = declared.as_ref().unwrap_or(source);
    let text = source.text();
    let mut levels = Levels { source, spans: Vec::new(), cells: 0 };
    if slc::is_slc(source) {
        slc::read_levels(source, |level| levels.add(level.span, &level.board))?;
    } else {
        let mut offset = 0;
        for part in text.split(BYTE_ORDER_MARK) {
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
    let (mut line, mut counted) = (source.first_line(), 0);
    let excerpt = |span: Range<usize>| {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..span.start]).count();
        counted = span.start;
        Source::new(source.name(), &text[span]).starting_at(line)
    };
    Ok(levels.spans.into_iter().map(excerpt).collect())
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
        Err(error) => Box::new(std::iter::once(Err(error))),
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
                self.spans.last_mut().into_iter().for_each(|last| last.end = last.end.min(start));
                self.add(start..offset + text.len(), block.text)?;
            }
            before.follow(block);
        }
        Ok(())
    }
}

/// The start in one of the excerpts that [`split`] gives.
pub(super) fn start(excerpt: &Source) -> Result<Start<Sokoban>, InputError> {
    let level = CollectionLevel::read(excerpt);
    Ok(Start::new(level.game()?).titled(level.title.map(Cow::into_owned)))
}

/// Reads every level. A bad one takes its place in the list, so the others keep their numbers.
pub(super) fn parse_all(source: &Source) -> Vec<Result<Start<Sokoban>, InputError>> {
    split(source).map_or_else(|error| vec![Err(error)], |levels| levels.iter().map(start).collect())
}

/// The text just before a board, which may hold its title.
#[derive(Default)]
struct TextBeforeBoard<'a> {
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
    fn follow(&mut self, block: TextBlock<'a>) {
        let is_announced = self.last.is_some_and(|last| last.announces_moves());
        if block.after_gap || block.kind == BlockKind::Board {
            let board = (block.kind == BlockKind::Board).then_some(block.text);
            *self = Self { earlier_board: board.or(self.earlier_board), ..Self::default() };
        }
        self.follows_level |=
            block.kind == BlockKind::Board || block.kind == BlockKind::Moves && !block.after_gap;
        if title_property(block.text).is_some() {
            self.titled = Some(block);
        }
        // An underline such as `-----` is passed over, so that the title above it stays last.
        if block.kind == BlockKind::Board || block.text.contains(char::is_alphanumeric) {
            (self.last, self.is_announced) = (Some(block), is_announced);
        }
    }

    fn title_of(&self, board: TextBlock) -> Option<TextBlock<'a>> {
        let last = self.last?;
        let (touches, is_comment) = (!board.after_gap, last.text.trim_start().starts_with(';'));
        match last.kind {
            BlockKind::Board => None,
            BlockKind::Moves => (last.after_gap && self.may_be_title(last.text)).then_some(last),
            BlockKind::Text if self.follows_level => {
                (touches && property(last.text).is_none()).then_some(last)
            }
            BlockKind::Text if touches && self.titled.is_some() => self.titled,
            BlockKind::Text if property(last.text).is_some() => last.after_gap.then_some(last),
            BlockKind::Text => (touches || last.after_gap || is_comment).then_some(last),
        }
    }

    /// Whether a line that reads as moves, such as `Lulu`, is a title after all. It is unless it
    /// is called a solution, or solves the level before it.
    fn may_be_title(&self, line: &str) -> bool {
        let solves = |board: &str| {
            let board = Source::new("", board);
            let (mut game, steps) = (
                xsb::parse(&board, board.text()).ok()?,
                lurd::parse(line, SHORT_SOLUTION_MOVES).ok()?,
            );
            steps
                .into_iter()
                .try_for_each(|step| game.play(game.to_move(), step).map(drop))
                .ok()?;
            game.ending()
        };
        let word = line.trim();
        word.len() < SURELY_MOVES_BYTES
            && !word.contains(['\n', ':'])
            && !self.is_announced
            && self.earlier_board.and_then(solves).is_none()
    }
}

/// The key and the value of a line such as `Author: A. Person`.
fn property(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim_start_matches([';', ' ', '\t']).split_once(':')?;
    key.trim_end().chars().all(char::is_alphabetic).then(|| (key.trim_end(), value.trim()))
}

fn title_property(line: &str) -> Option<&str> {
    property(line).filter(|(key, _)| key.eq_ignore_ascii_case("title")).map(|(_, title)| title)
}

/// The first line of `text` without the marks of a comment, unless nothing is left.
fn as_title(text: &str) -> Option<&str> {
    let line = text.lines().next()?;
    let title = title_property(line).unwrap_or(line.trim_start_matches([';', ' ', '\t']).trim());
    (!title.is_empty()).then_some(title)
}

/// The parts of one level.
pub(super) struct CollectionLevel<'a> {
    source: &'a Source,
    pub(super) title: Option<Cow<'a, str>>,
    /// The level, if it is XML. It has no solutions.
    slc: Option<SlcLevel>,
    board: &'a str,
    after_board: TextBlocks<'a>,
}

/// A block of moves after a board.
pub(super) struct StoredSolution<'a> {
    pub(super) moves: &'a str,
    /// A saved game need not solve the level.
    pub(super) is_saved_game: bool,
}

impl<'a> CollectionLevel<'a> {
    /// The level in one of the excerpts that [`split`] gives.
    pub(super) fn read(source: &'a Source) -> Self {
        if let Some(mut level) = slc::only_level(source) {
            let title = level.title.take().map(Cow::Owned);
            return Self {
                source,
                title,
                slc: Some(level),
                board: "",
                after_board: TextBlocks::new(""),
            };
        }
        let mut blocks = TextBlocks::new(source.text());
        let board = blocks.find(|block| block.kind == BlockKind::Board);
        let heading = board.and_then(|board| as_title(&source.text()[..board.offset]));
        let stated = blocks.clone().find_map(|block| title_property(block.text)).and_then(as_title);
        let board = board.map_or(source.text(), |board| board.text);
        Self {
            source,
            title: stated.or(heading).map(Cow::Borrowed),
            slc: None,
            board,
            after_board: blocks,
        }
    }

    pub(super) fn game(&self) -> Result<Sokoban, InputError> {
        self.slc
            .as_ref()
            .map_or_else(|| xsb::parse(self.source, self.board), |level| level.game(self.source))
    }

    /// Its solutions and saved games, in order.
    pub(super) fn stored_moves(&self) -> impl Iterator<Item = StoredSolution<'a>> {
        let mut heading = "";
        self.after_board.clone().filter_map(move |block| {
            let above = std::mem::replace(&mut heading, block.text);
            if block.kind != BlockKind::Moves {
                return None;
            }
            heading = "";
            let first_line = block.text.lines().next()?;
            let (label, moves) = match lurd::after_label(first_line) {
                Some(moves) => block.text.split_at(first_line.len() - moves.len()),
                None => (above, block.text),
            };
            let is_saved_game = lurd::names_saved_game(label)
                || moves.contains(lurd::SAVE_MARK) && !lurd::names_solution(label);
            Some(StoredSolution { moves: moves.trim(), is_saved_game })
        })
    }
}

#[cfg(test)]
mod tests;
