//! Playing the main line of one game.

use std::ops::Range;

use super::result::{PgnResult, StatedResult};
use super::tags::PgnTags;
use super::tokens::{PgnToken, PgnTokens};
use crate::game::{Annotations, Ending, Outcome, Rules, Transcript};
use crate::games::chess::{Chess, ChessAction, ChessMove, InvalidMove};
use crate::support::limits::PGN_NESTING;
use crate::support::text::{InputError, Source};

/// Words that say something about the move before: en passant, or a novelty.
pub(super) const MOVE_NOTES: [&str; 3] = ["e.p.", "ep", "N"];
/// Room for most games' moves.
const USUAL_PLIES: usize = 160;

/// Plays the game in `excerpt`, the `number`th of its file, as far as it is legal.
pub(super) fn game(excerpt: &Source, number: usize) -> Transcript<Chess> {
    let tags = PgnTags::read(excerpt.text());
    let start = match tags.start(excerpt) {
        Ok(start) => start,
        Err(fault) => {
            let fault = fault.within(format!("game {number}"));
            return Transcript { title: tags.title(), ..Transcript::unreadable(fault) };
        }
    };
    let mut line =
        MainLine { excerpt, game: start.clone(), moves: Vec::with_capacity(USUAL_PLIES) };
    let checked = line.play_and_check(&tags);
    let MainLine { game, moves, .. } = line;
    let ending = match checked {
        Ok(ending) => ending,
        Err(_) => game.forced_ending().unwrap_or(Ending::UNFINISHED),
    };
    let fault = checked.err().map(|fault| {
        let move_number = game.counters.move_number;
        let side = game.position.turn;
        fault.within(format!("game {number}, move {move_number} ({side})"))
    });
    Transcript {
        title: tags.title(),
        players: tags.known_players(),
        annotations: Annotations::default(),
        level: None,
        start: Some(start),
        moves,
        end: Some(game),
        ending,
        fault,
    }
}

/// A forfeit that is the last word of a game.
struct ClosingForfeit<'a> {
    offset: usize,
    result: StatedResult<'a>,
}

impl<'a> ClosingForfeit<'a> {
    /// `0-0` is also castling, and `+/-` a judgement of the position. So such a word is a result only
    /// if it comes last, and if either the `Result` tag says the same or the game has nothing else.
    fn find(text: &'a str, tags: &PgnTags) -> Option<Self> {
        let first_word = text.len() - text[tags.end..].trim_start().len();
        // From a set-up position, castling can be a game's only move.
        if tags.fen.is_none()
            && let Some(alone) = Self::at(text, first_word)
        {
            return Some(alone);
        }
        let tag = tags.stated_result().filter(|tag| tag.meaning.is_forfeit())?;
        let mut follows_number = false;
        for (offset, token) in PgnTokens::new(text, tags.end) {
            if !follows_number
                && let Some(closing) = Self::at(text, offset)
                && closing.result.meaning == tag.meaning
            {
                return Some(closing);
            }
            follows_number = token == PgnToken::MoveNumber;
        }
        None
    }

    fn at(text: &'a str, offset: usize) -> Option<Self> {
        let result = StatedResult::read(&text[offset..])?;
        if !result.meaning.is_forfeit() {
            return None;
        }
        let end = offset + result.text.len();
        let is_last = PgnTokens::new(text, end).next().is_none();
        let ends_word = !text[end..].starts_with(['+', '#', '!', '?']);
        if is_last && ends_word { Some(Self { offset, result }) } else { None }
    }
}

struct MainLine<'a> {
    excerpt: &'a Source,
    game: Chess,
    moves: Vec<ChessMove>,
}

impl<'a> MainLine<'a> {
    /// Plays all moves after the `tags`, and gives how the game ended.
    fn play_and_check(&mut self, tags: &PgnTags<'a>) -> Result<Ending, InputError> {
        let text = self.excerpt.text();
        let after_moves = match ClosingForfeit::find(text, tags) {
            Some(forfeit) => self.play(tags.end..forfeit.offset)?.or(Some(forfeit.result)),
            None => self.play(tags.end..text.len())?,
        };
        self.checked_ending(after_moves, tags.stated_result())
    }

    /// Plays the moves in this `span` of the text, and gives the result that follows them there.
    fn play(&mut self, span: Range<usize>) -> Result<Option<StatedResult<'a>>, InputError> {
        let excerpt = self.excerpt;
        let text = &excerpt.text()[..span.end];
        let refuse = |start: usize, cause: &str| Err(excerpt.error_at(&text[start..], cause));
        let mut variation_starts = Vec::new();
        for (start, token) in PgnTokens::new(text, span.start) {
            match token {
                PgnToken::OpenComment => return refuse(start, "this comment is never closed"),
                PgnToken::VariationStart if variation_starts.len() == PGN_NESTING => {
                    let cause = format!("variations nest deeper than the limit of {PGN_NESTING}");
                    return refuse(start, &cause);
                }
                PgnToken::VariationStart => variation_starts.push(start),
                PgnToken::VariationEnd if variation_starts.pop().is_none() => {
                    return refuse(start, "this `)` closes no variation");
                }
                _ if !variation_starts.is_empty() => {}
                PgnToken::Word(word) => self.play_word(word)?,
                PgnToken::Result(_) => return Ok(StatedResult::read(&text[start..])),
                PgnToken::Tag { .. } | PgnToken::MoveNumber | PgnToken::VariationEnd => {}
            }
        }
        match variation_starts.last() {
            Some(&start) => refuse(start, "this variation is never closed"),
            None => Ok(None),
        }
    }

    #[inline(always)]
    fn play_word(&mut self, word: &str) -> Result<(), InputError> {
        let action = match ChessAction::parse(word) {
            Ok(action) => action,
            Err(_) if MOVE_NOTES.contains(&word) => return Ok(()),
            Err(error) => return Err(self.excerpt.locate(word, &error)),
        };
        let seat = self.game.to_move();
        let played = match self.game.play(seat, action) {
            Ok(legal) => legal,
            Err(InvalidMove::Pass) if !self.game.is_in_check() => {
                self.game.play_unchecked(seat, ChessMove::NULL);
                ChessMove::NULL
            }
            Err(why) => {
                return Err(self.excerpt.error_at(word, format!("cannot play `{word}`: {why}")));
            }
        };
        self.moves.push(played);
        Ok(())
    }

    /// How the game ended. The result after the moves and the `Result` tag must agree with each
    /// other, and with the rules unless they state a forfeit.
    fn checked_ending(
        &self,
        after_moves: Option<StatedResult<'a>>,
        tag: Option<StatedResult<'a>>,
    ) -> Result<Ending, InputError> {
        let results = || [after_moves, tag].into_iter().flatten();
        let forfeit = results().find(|stated| stated.meaning.is_forfeit());
        if let Some(forced) = self.game.forced_ending()
            && forfeit.is_none()
        {
            let played = PgnResult::Played(forced.outcome());
            let Some(wrong) = results().find(|stated| stated.meaning != played) else {
                return Ok(forced);
            };
            let cause = format!("the stated result is {wrong}, but the moves end in {forced}");
            return Err(self.excerpt.error_at(wrong.text, cause));
        }
        if let (Some(last), Some(tag)) = (after_moves, tag)
            && last.meaning.contradicts(tag.meaning)
        {
            let cause = format!("the Result tag says {tag}, but the moves are followed by {last}");
            return Err(self.excerpt.error_at(last.text, cause));
        }
        let stated = forfeit.or(after_moves).or(tag);
        let ending = stated.map_or(Ending::UNFINISHED, |stated| stated.meaning.ending());
        if ending.outcome() == Outcome::Draw
            && let Some(claimed) = self.game.claimable_draw()
        {
            return Ok(claimed);
        }
        Ok(ending)
    }
}
