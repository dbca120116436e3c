//! Playing the main line of one game.

use std::ops::Range;

use super::result::{PgnResult, StatedResult};
use super::tokens::{PgnToken, PgnTokens};
use crate::game::{Ending, Outcome, Rules, Transcript};
use crate::games::chess::{Chess, ChessAction, ChessMove, InvalidMove, chess960, fen};
use crate::support::limits::PGN_NESTING;
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source};

/// Values of the `Variant` tag under which the rules are the usual ones.
const ORDINARY_VARIANTS: [&str; 5] =
    ["standard", "chess", "normal", "from position", "fromposition"];
/// Words that say something about the move before: en passant, or a novelty.
const MOVE_NOTES: [&str; 3] = ["e.p.", "ep", "N"];
/// Room for most games' moves.
const USUAL_PLIES: usize = 160;

/// The tags that matter here, as slices of the game's text.
#[derive(Default)]
pub(super) struct PgnTags<'a> {
    pub(super) event: Option<&'a str>,
    pub(super) round: Option<&'a str>,
    pub(super) white: Option<&'a str>,
    pub(super) black: Option<&'a str>,
    opening: Option<&'a str>,
    pub(super) result: Option<&'a str>,
    pub(super) fen: Option<&'a str>,
    variant: Option<&'a str>,
}

/// Plays the game in `excerpt`, the `number`th of its file, as far as it is legal.
pub(super) fn game(excerpt: &Source, number: usize) -> Transcript<Chess> {
    let (tags, moves_offset) = PgnTags::read(excerpt.text());
    let start = match tags.start(excerpt) {
        Ok(start) => start,
        Err(fault) => {
            let fault = fault.within(format!("game {number}"));
            return Transcript { title: tags.title(), ..Transcript::unreadable(fault) };
        }
    };
    let mut line =
        MainLine { excerpt, game: start.clone(), moves: Vec::with_capacity(USUAL_PLIES) };
    let played = match closing_forfeit(excerpt.text(), moves_offset, &tags) {
        Some((end, forfeit)) => line.play(moves_offset..end).map(|first| first.or(Some(forfeit))),
        None => line.play(moves_offset..excerpt.text().len()),
    };
    let checked =
        played.and_then(|after_moves| line.checked_ending(after_moves, tags.stated_result()));
    let MainLine { game, moves, .. } = line;
    let ending = match checked {
        Ok(ending) => ending,
        Err(_) => game.forced_ending().unwrap_or(Ending::UNFINISHED),
    };
    let fault = checked.err().map(|fault| {
        let (move_number, side) = (game.counters.move_number, game.position.turn);
        fault.within(format!("game {number}, move {move_number} ({side})"))
    });
    let (start, end) = (Some(start), Some(game));
    let players =
        tags.white.zip(tags.black).map(|(white, black)| [white, black].map(unescaped).into());
    Transcript {
        title: tags.title(),
        players: players.unwrap_or_default(),
        level: None,
        start,
        moves,
        end,
        ending,
        fault,
    }
}

impl<'a> PgnTags<'a> {
    /// The tags, and the offset at which they end.
    pub(super) fn read(text: &'a str) -> (Self, usize) {
        let (mut tags, mut tokens, mut end) = (Self::default(), PgnTokens::new(text, 0), 0);
        while let Some((_, PgnToken::Tag { name, value })) = tokens.next() {
            end = tokens.offset();
            let slots = [
                ("Event", &mut tags.event),
                ("Round", &mut tags.round),
                ("White", &mut tags.white),
                ("Black", &mut tags.black),
                ("Opening", &mut tags.opening),
                ("Result", &mut tags.result),
                ("FEN", &mut tags.fen),
                ("Variant", &mut tags.variant),
            ];
            if let Some((_, slot)) =
                slots.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
            {
                *slot = Some(value.trim()).filter(|value| !matches!(*value, "" | "?"));
            }
        }
        (tags, end)
    }

    fn stated_result(&self) -> Option<StatedResult<'a>> {
        self.result.and_then(StatedResult::read)
    }

    fn start(&self, excerpt: &Source) -> Result<Chess, InputError> {
        let is_ordinary = |variant| ORDINARY_VARIANTS.iter().any(|name| same_name(name, variant));
        if let Some(variant) =
            self.variant.filter(|variant| !is_ordinary(variant) && !chess960::is_named(variant))
        {
            let cause =
                format!("only standard chess and Chess960 are played, not the variant `{variant}`");
            return Err(excerpt.error_at(variant, cause));
        }
        self.fen.map_or_else(|| Ok(Chess::new()), |text| Ok(fen::read(excerpt, text)?.game))
    }

    fn title(&self) -> Option<String> {
        let title = match (self.white, self.black) {
            (None, None) => self.opening?.to_owned(),
            (white, black) => [white.unwrap_or("?"), black.unwrap_or("?")].join(" - "),
        };
        Some(unescaped(title))
    }
}

pub(super) fn unescaped(value: impl Into<String>) -> String {
    let value = value.into();
    if value.contains('\\') { value.replace("\\\"", "\"").replace("\\\\", "\\") } else { value }
}

/// The forfeit that ends the moves from `offset` on, and the offset at which it stands.
///
/// `0-0` is also castling, and `+/-` a judgement of the position. So such a word is a result only if
/// it comes last, and if either the `Result` tag says the same or the game has nothing else.
fn closing_forfeit<'a>(
    text: &'a str,
    offset: usize,
    tags: &PgnTags,
) -> Option<(usize, StatedResult<'a>)> {
    let closing_at = |start: usize| {
        let stated = StatedResult::read(&text[start..]).filter(|it| it.meaning.is_forfeit())?;
        let is_last = PgnTokens::new(text, start + stated.text.len()).next().is_none();
        let ends_word = !text[start + stated.text.len()..].starts_with(['+', '#', '!', '?']);
        (is_last && ends_word).then_some((start, stated))
    };
    // From a set-up position, castling can be a game's only move.
    if tags.fen.is_none()
        && let Some(alone) = closing_at(text.len() - text[offset..].trim_start().len())
    {
        return Some(alone);
    }
    let tag = tags.stated_result().filter(|tag| tag.meaning.is_forfeit())?;
    let mut follows_number = false;
    for (start, token) in PgnTokens::new(text, offset) {
        let closing = closing_at(start).filter(|(_, stated)| stated.meaning == tag.meaning);
        if closing.is_some() && !follows_number {
            return closing;
        }
        follows_number = token == PgnToken::MoveNumber;
    }
    None
}

struct MainLine<'a> {
    excerpt: &'a Source,
    game: Chess,
    moves: Vec<ChessMove>,
}

impl<'a> MainLine<'a> {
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
        if let Some(forced) = self.game.forced_ending().filter(|_| forfeit.is_none()) {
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
        let claimed_draw = self.game.claimable_draw().filter(|_| ending.outcome() == Outcome::Draw);
        Ok(claimed_draw.unwrap_or(ending))
    }
}
