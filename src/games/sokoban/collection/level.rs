//! One level of a collection: its title, its board and the moves that are stored with it.

use std::borrow::Cow;
use std::mem;

use super::blocks::{BlockKind, TextBlocks};
use super::titles::{as_title, title_property};
use crate::games::sokoban::slc::{self, SlcLevel};
use crate::games::sokoban::{Sokoban, lurd, xsb};
use crate::support::text::{InputError, Source};

/// The parts of one level.
pub(in crate::games::sokoban) struct CollectionLevel<'a> {
    source: &'a Source,
    pub(in crate::games::sokoban) title: Option<Cow<'a, str>>,
    /// The level, if it is XML. It has no solutions.
    slc: Option<SlcLevel>,
    board: &'a str,
    after_board: TextBlocks<'a>,
}

/// A block of moves after a board.
pub(in crate::games::sokoban) struct StoredSolution<'a> {
    pub(in crate::games::sokoban) moves: &'a str,
    /// A saved game need not solve the level.
    pub(in crate::games::sokoban) is_saved_game: bool,
}

impl<'a> CollectionLevel<'a> {
    /// The level in one of the excerpts that [`split`](super::split) gives.
    pub(in crate::games::sokoban) fn read(source: &'a Source) -> Self {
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

    pub(in crate::games::sokoban) fn game(&self) -> Result<Sokoban, InputError> {
        match &self.slc {
            Some(level) => level.game(self.source),
            None => xsb::parse(self.source, self.board),
        }
    }

    /// Its solutions and saved games, in order.
    pub(in crate::games::sokoban) fn stored_moves(
        &self,
    ) -> impl Iterator<Item = StoredSolution<'a>> {
        let mut heading = "";
        self.after_board.clone().filter_map(move |block| {
            let above = mem::replace(&mut heading, block.text);
            if block.kind != BlockKind::Moves {
                return None;
            }
            heading = "";
            StoredSolution::read(block.text, above)
        })
    }
}

impl<'a> StoredSolution<'a> {
    /// Reads a block of moves, whose label is on its first line or else in the text `above` it.
    fn read(block: &'a str, above: &'a str) -> Option<Self> {
        let first_line = block.lines().next()?;
        let (label, moves) = match lurd::after_label(first_line) {
            Some(moves) => block.split_at(first_line.len() - moves.len()),
            None => (above, block),
        };
        let is_saved_game = lurd::names_saved_game(label)
            || (moves.contains(lurd::SAVE_MARK) && !lurd::names_solution(label));
        Some(Self { moves: moves.trim(), is_saved_game })
    }
}
