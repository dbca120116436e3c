//! What a game of PGN says without being played, so that one of any variant can be rated.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::read;
use super::result::PgnResult;
use super::tags::PgnTags;
use super::tokens::{PgnToken, PgnTokens};
use super::write::EVENT;
use crate::game::{Digest, Notation, Outcome};
use crate::games::chess::Chess;
use crate::support::text::{InputError, Source};

/// Without a `FEN`, games that share so many plies count as having one opening.
const OPENING_PLIES: usize = 4;

/// One game, by its tags and the words of its main line.
pub(crate) struct PgnOutline {
    /// White and Black, if both are named.
    pub(crate) players: Option<[String; 2]>,
    /// Unfinished for a forfeit, which says nothing of the players' strength.
    pub(crate) outcome: Outcome,
    pub(crate) has_round: bool,
    pub(crate) has_event_and_day: bool,
    pub(crate) plies: usize,
    /// Equal for equal tags, whatever the `Result`.
    pub(crate) tags: u64,
    /// Equal for equal openings. It is not known of a game with neither a `FEN` nor moves.
    pub(crate) opening: Option<u64>,
    /// Equal for equal starts and moves.
    pub(crate) moves: u64,
}

/// A game that one of our tournaments has exported, as its record has it.
pub(crate) struct ExportedGame {
    pub(crate) index: u64,
    pub(crate) start: String,
    pub(crate) moves: Vec<String>,
}

/// What the words after the tags amount to.
struct MainLine {
    plies: usize,
    opening: Option<Digest>,
    moves: Digest,
    /// The last result among them. It is unfinished if there is none.
    outcome: Outcome,
    /// Where that result stands.
    result_offset: usize,
}

impl PgnOutline {
    /// It is refused if its `Result` tag and the result after its moves contradict each other.
    pub(crate) fn read(excerpt: &Source) -> Result<Self, InputError> {
        let text = excerpt.text();
        let tags = PgnTags::read(text);
        let line = MainLine::read(text, tags.end, tags.fen);
        let tagged = tags.result.and_then(PgnResult::leading).map(|(result, _)| result);
        let outcome = match tagged {
            Some(tagged) if tagged.contradicts(PgnResult::Played(line.outcome)) => {
                let cause = "its Result tag contradicts the result after its moves";
                return Err(excerpt.error_at(&text[line.result_offset..], cause));
            }
            Some(tagged) if tagged.is_forfeit() => Outcome::Unfinished,
            Some(PgnResult::Played(outcome)) if outcome != Outcome::Unfinished => outcome,
            _ => line.outcome,
        };
        let tag_text = text[..tags.end].trim_start();
        Ok(Self {
            players: tags.players(),
            outcome,
            has_round: tags.round.is_some_and(|round| round != "-"),
            has_event_and_day: tags.event.is_some() && has_day(tag_text),
            plies: line.plies,
            tags: digest_without(tag_text, tags.result),
            opening: line.opening.map(|opening| opening.finish().into()),
            moves: line.moves.finish().into(),
        })
    }
}

impl MainLine {
    fn read(text: &str, offset: usize, fen: Option<&str>) -> Self {
        let mut moves = Digest::new();
        moves.bytes(fen.unwrap_or_default().as_bytes());
        let opening = if fen.is_some() { Some(moves) } else { None };
        let mut line =
            Self { plies: 0, opening, moves, outcome: Outcome::Unfinished, result_offset: offset };
        let mut depth = 0_usize;
        for (at, token) in PgnTokens::new(text, offset) {
            match token {
                PgnToken::VariationStart => depth += 1,
                PgnToken::VariationEnd => depth = depth.saturating_sub(1),
                PgnToken::Word(word) if depth == 0 => line.add(word),
                PgnToken::Result(outcome) if depth == 0 => {
                    line.outcome = outcome;
                    line.result_offset = at;
                }
                _ => {}
            }
        }
        line
    }

    fn add(&mut self, word: &str) {
        self.moves.word(FxBuildHasher.hash_one(word));
        self.plies += 1;
        if self.plies == OPENING_PLIES {
            self.opening.get_or_insert(self.moves);
        }
    }
}

/// Whether there is a `Date` without a question mark.
fn has_day(tags: &str) -> bool {
    let Some((_, rest)) = tags.split_once("[Date \"") else { return false };
    let Some((date, _)) = rest.split_once('"') else { return false };
    !date.is_empty() && !date.contains('?')
}

/// A digest of `text` without `part`, which is a slice of it.
fn digest_without(text: &str, part: Option<&str>) -> u64 {
    let Some(part) = part else { return FxBuildHasher.hash_one(text) };
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    FxBuildHasher.hash_one([&text[..start], &text[start + part.len()..]])
}

impl ExportedGame {
    /// Plays the game, if it is one of ours.
    pub(crate) fn read(excerpt: &Source) -> Option<Self> {
        let tags = PgnTags::read(excerpt.text());
        if tags.event != Some(EVENT) {
            return None;
        }
        let round: u64 = tags.round?.parse().ok()?;
        let game = read::game(excerpt, 1);
        let moves = game.moves.into_iter().map(Chess::action_text).collect();
        Some(Self { index: round.checked_sub(1)?, start: game.start?.start_text(), moves })
    }
}
