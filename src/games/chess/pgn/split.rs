//! Cutting a stream into games. Blank lines mean nothing: real files lack them and misplace them.

use std::collections::VecDeque;
use std::ops::Range;

use super::skipped::{SkippedText, is_move};
use super::tokens::{PgnToken, PgnTokens};
use crate::games::chess::fen;
use crate::support::limits::PGN_GAME_BYTES;
use crate::support::text::{InputError, Lines, Source};

/// How much of a book's positions goes into one part: enough that handing it on costs little.
const BOOK_PART_BYTES: usize = 1 << 15;

/// The games of a PGN file, or the lines of a file of positions.
pub(super) struct PgnSplitter {
    /// `None` once the file has ended or failed.
    lines: Option<Lines>,
    state: SplitState,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum SplitStage {
    /// Nothing has told the format yet.
    #[default]
    Undecided,
    Positions,
    BetweenGames,
    Tags,
    Moves,
}

#[derive(Default)]
struct SplitState {
    file: String,
    stage: SplitStage,
    /// How much text of positions makes an excerpt. With 0, each line is one.
    positions_bytes: usize,
    /// The line on which a comment began that is still open.
    open_comment: Option<usize>,
    open_variations: usize,
    /// The name of the tag with which the game began. It begins the next one too.
    first_tag: String,
    /// The game so far, and the line on which it began.
    text: String,
    first_line: usize,
    bytes_since_game: usize,
    ready: VecDeque<Result<Source, InputError>>,
    skipped: SkippedText,
}

impl PgnSplitter {
    pub(super) fn new(lines: Lines) -> Self {
        let state = SplitState { file: lines.name().to_owned(), ..SplitState::default() };
        Self { lines: Some(lines.with_limit(PGN_GAME_BYTES)), state }
    }

    /// As [`new`](Self::new), but with many positions to an excerpt.
    pub(super) fn of_book(lines: Lines) -> Self {
        let mut splitter = Self::new(lines);
        splitter.state.positions_bytes = BOOK_PART_BYTES;
        splitter
    }
}

impl Iterator for PgnSplitter {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.state.ready.is_empty() {
            let lines = self.lines.as_mut()?;
            let number = lines.number() + 1;
            let fed = match lines.next_line() {
                Ok(Some(line)) => self.state.feed(&line, number),
                Ok(None) => {
                    self.state.end_file();
                    self.lines = None;
                    break;
                }
                Err(error) => Err(error),
            };
            if let Err(error) = fed {
                self.state.fail(error);
                self.lines = None;
            }
        }
        self.state.ready.pop_front()
    }
}

impl SplitState {
    fn feed(&mut self, line: &str, number: usize) -> Result<(), InputError> {
        self.bytes_since_game += line.len() + 1;
        if self.bytes_since_game > PGN_GAME_BYTES {
            let cause = format!("no game ends within the limit of {} MiB", PGN_GAME_BYTES >> 20);
            return Err(InputError::new(cause).in_file(&self.file).on_line(number));
        }
        // Files that were joined keep their byte-order marks.
        let unmarked = line.trim_start_matches('\u{feff}');
        match self.stage {
            SplitStage::Undecided | SplitStage::Positions if fen::is_blank_or_comment(unmarked) => {
                self.finish_positions()
            }
            SplitStage::Undecided if !fen::is_position(&self.file, line) => {
                self.stage = SplitStage::BetweenGames;
                self.split_line(line, number);
            }
            SplitStage::Undecided | SplitStage::Positions => self.add_position(unmarked, number),
            _ => self.split_line(line, number),
        }
        Ok(())
    }

    fn end_file(&mut self) {
        self.abandon_comment();
        self.finish_game();
        self.finish_positions();
        self.skipped.finish(&self.file);
    }

    fn fail(&mut self, error: InputError) {
        self.finish_positions();
        self.ready.push_back(Err(error));
        self.skipped.finish(&self.file);
    }

    fn add_position(&mut self, line: &str, number: usize) {
        self.stage = SplitStage::Positions;
        self.bytes_since_game = 0;
        if self.text.is_empty() {
            self.first_line = number;
        } else {
            self.text.push('\n');
        }
        self.text.push_str(line);
        if self.text.len() > self.positions_bytes {
            self.finish_positions();
        }
    }

    fn split_line(&mut self, line: &str, number: usize) {
        let mut tokens = PgnTokens::new(line, self.leave_comment(line));
        // How much of the line has gone to earlier games.
        let mut taken = 0;
        while let Some((start, token)) = tokens.next() {
            match token {
                PgnToken::OpenComment => self.open_comment = Some(number),
                PgnToken::Tag { name, .. }
                    if self.stage == SplitStage::Tags && name != self.first_tag => {}
                PgnToken::Tag { name, .. } => {
                    taken = self.begin_game(line, taken..start, number);
                    self.stage = SplitStage::Tags;
                    name.clone_into(&mut self.first_tag);
                }
                _ if self.stage == SplitStage::BetweenGames => {
                    if !opens_moves(&line[start..]) {
                        self.skipped.check_prose(&self.file, number, line, start);
                        break;
                    }
                    taken = self.begin_game(line, taken..start, number);
                    self.stage = SplitStage::Moves;
                }
                // Stray text among the tags makes their game fail, but must not split it in two.
                PgnToken::Word(_)
                    if self.stage == SplitStage::Tags && !opens_moves(&line[start..]) => {}
                PgnToken::Result(_) if self.open_variations == 0 => {
                    self.text.push_str(&line[taken..tokens.offset()]);
                    taken = tokens.offset();
                    self.finish_game();
                }
                PgnToken::VariationStart => self.open_variations += 1,
                PgnToken::VariationEnd => {
                    self.open_variations = self.open_variations.saturating_sub(1)
                }
                _ => {
                    self.stage = SplitStage::Moves;
                    tokens.skip_moves();
                }
            }
        }
        if self.stage != SplitStage::BetweenGames {
            self.text.push_str(&line[taken..]);
            self.text.push('\n');
        }
    }

    /// Where in `line` the comment from an earlier line ends. One that was never closed ends at
    /// the next game's first tag, so that it spoils only its own game.
    fn leave_comment(&mut self, line: &str) -> usize {
        if self.open_comment.is_none() {
            return 0;
        }
        if let Some((_, PgnToken::Tag { name, .. })) = PgnTokens::new(line, 0).next()
            && line.trim_start().starts_with('[')
            && (name == "Event" || name == self.first_tag)
        {
            self.abandon_comment();
            return 0;
        }
        let Some(end) = line.find('}') else { return line.len() };
        self.open_comment = None;
        end + 1
    }

    /// Ends a comment that was never closed. Inside a game that is the game's fault, but between
    /// games only a warning can tell that the comment may have hidden some.
    fn abandon_comment(&mut self) {
        if let Some(number) = self.open_comment.take()
            && self.stage == SplitStage::BetweenGames
        {
            self.skipped.unclosed_comment(&self.file, number);
        }
    }

    /// Ends the game before, if any, with the part of `line` that lies `before` the new one.
    /// Gives the offset at which the new game's text starts.
    fn begin_game(&mut self, line: &str, before: Range<usize>, number: usize) -> usize {
        let earlier = &line[before.clone()];
        if self.stage != SplitStage::BetweenGames {
            self.text.push_str(earlier);
            self.finish_game();
        }
        self.first_line = number;
        // Keeping the indentation keeps the columns of errors true.
        if earlier.trim_ascii().is_empty() { before.start } else { before.end }
    }

    fn finish_positions(&mut self) {
        if self.stage == SplitStage::Positions && !self.text.is_empty() {
            self.hand_on();
        }
    }

    fn hand_on(&mut self) {
        let excerpt = Source::new(&self.file, self.text.as_str()).starting_at(self.first_line);
        self.ready.push_back(Ok(excerpt));
        self.text.clear();
    }

    fn finish_game(&mut self) {
        if matches!(self.stage, SplitStage::Tags | SplitStage::Moves) {
            self.hand_on();
            self.stage = SplitStage::BetweenGames;
            self.open_variations = 0;
            self.bytes_since_game = 0;
        }
    }
}

/// Whether text between games begins a game without tags. Anything else there is prose.
fn opens_moves(text: &str) -> bool {
    let mut tokens = PgnTokens::new(text, 0).map(|(_, token)| token);
    match (tokens.next(), tokens.next()) {
        (Some(PgnToken::Word(word)), _) => is_move(word),
        (Some(PgnToken::MoveNumber), Some(PgnToken::Word(word))) => {
            is_move(word) || word.ends_with(|last: char| last.is_ascii_digit())
        }
        _ => false,
    }
}
