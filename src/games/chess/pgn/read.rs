//! Playing the main line of one game.

use super::tokens::{PgnToken, PgnTokens, leading_result};
use crate::game::{Ending, Outcome, Rules, Transcript};
use crate::games::chess::{Chess, ChessAction, ChessMove, InvalidMove, chess960, fen};
use crate::limits::PGN_NESTING;
use crate::settings::same_name;
use crate::text::{InputError, Source};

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

/// A result as a file states it, with the text that says so.
#[derive(Clone, Copy)]
struct StatedResult<'a> {
    outcome: Outcome,
    text: &'a str,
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
    let tag = tags.result.and_then(StatedResult::read);
    let checked =
        line.play(moves_offset).and_then(|after_moves| line.checked_ending(after_moves, tag));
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

impl<'a> StatedResult<'a> {
    /// The result at the start of `text`, unless that is `*`.
    fn read(text: &'a str) -> Option<Self> {
        let (outcome, length) = leading_result(text)?;
        (outcome != Outcome::Unfinished).then(|| Self { outcome, text: &text[..length] })
    }
}

struct MainLine<'a> {
    excerpt: &'a Source,
    game: Chess,
    moves: Vec<ChessMove>,
}

impl<'a> MainLine<'a> {
    /// Plays the moves from `offset` on, and gives the result that follows them.
    fn play(&mut self, offset: usize) -> Result<Option<StatedResult<'a>>, InputError> {
        let excerpt = self.excerpt;
        let text = excerpt.text();
        let refuse = |start: usize, cause: &str| Err(excerpt.error_at(&text[start..], cause));
        let mut variation_starts = Vec::new();
        for (start, token) in PgnTokens::new(text, offset) {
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

    /// How the game ended: by the rules, or else as stated. The result after the moves and the
    /// `Result` tag must agree with the rules, and with each other.
    fn checked_ending(
        &self,
        after_moves: Option<StatedResult<'a>>,
        tag: Option<StatedResult<'a>>,
    ) -> Result<Ending, InputError> {
        let mut results = [after_moves, tag].into_iter().flatten();
        if let Some(forced) = self.game.forced_ending() {
            return match results.find(|stated| stated.outcome != forced.outcome()) {
                Some(StatedResult { text, .. }) => {
                    let cause =
                        format!("the stated result is {text}, but the moves end in {forced}");
                    Err(self.excerpt.error_at(text, cause))
                }
                None => Ok(forced),
            };
        }
        let Some(StatedResult { outcome, text }) = results.next() else {
            return Ok(Ending::UNFINISHED);
        };
        if let Some(StatedResult { text: tagged, .. }) = results.find(|tag| tag.outcome != outcome)
        {
            let cause =
                format!("the Result tag says {tagged}, but the moves are followed by {text}");
            return Err(self.excerpt.error_at(text, cause));
        }
        let claimed_draw = self.game.claimable_draw().filter(|_| outcome == Outcome::Draw);
        Ok(claimed_draw.unwrap_or(Ending::new(outcome, "stated-result")))
    }
}
