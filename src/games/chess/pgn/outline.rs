//! What a game of PGN says without being played, so that one of any variant can be rated.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::read::{self, PgnTags, unescaped};
use super::tokens::{PgnToken, PgnTokens, leading_result};
use super::write::EVENT;
use crate::game::{Digest, Notation, Outcome};
use crate::games::chess::Chess;
use crate::text::Source;

/// Without a `FEN`, games that share so many plies count as having one opening.
const OPENING_PLIES: usize = 4;

/// One game, by its tags and the words of its main line.
pub(crate) struct PgnOutline {
    /// White and Black, if both are named.
    pub(crate) players: Option<[String; 2]>,
    pub(crate) outcome: Outcome,
    pub(crate) has_round: bool,
    pub(crate) plies: usize,
    /// Equal for equal tags.
    pub(crate) tags: u64,
    /// Equal for equal openings.
    pub(crate) opening: u64,
    /// Equal for equal starts and moves.
    pub(crate) moves: u64,
}

/// A game that one of our tournaments has exported, as its record has it.
pub(crate) struct ExportedGame {
    pub(crate) index: u64,
    pub(crate) start: String,
    pub(crate) moves: Vec<String>,
}

impl PgnOutline {
    pub(crate) fn read(excerpt: &Source) -> Self {
        let (text, (tags, offset)) = (excerpt.text(), PgnTags::read(excerpt.text()));
        let (mut moves, mut plies, mut depth, mut stated) = (Digest::new(), 0, 0_usize, None);
        moves.bytes(tags.fen.unwrap_or_default().as_bytes());
        let mut opening = moves;
        for (_, token) in PgnTokens::new(text, offset) {
            match token {
                PgnToken::VariationStart => depth += 1,
                PgnToken::VariationEnd => depth = depth.saturating_sub(1),
                PgnToken::Word(word) if depth == 0 => {
                    moves.word(FxBuildHasher.hash_one(word));
                    plies += 1;
                    if plies <= OPENING_PLIES && tags.fen.is_none() {
                        opening = moves;
                    }
                }
                PgnToken::Result(outcome) if depth == 0 => stated = Some(outcome),
                _ => {}
            }
        }
        let tagged = tags.result.and_then(leading_result).map(|(outcome, _)| outcome);
        Self {
            players: tags.white.zip(tags.black).map(|(white, black)| [white, black].map(unescaped)),
            outcome: tagged
                .filter(|&it| it != Outcome::Unfinished)
                .or(stated)
                .unwrap_or(Outcome::Unfinished),
            has_round: tags.round.is_some_and(|round| round != "-"),
            plies,
            tags: FxBuildHasher.hash_one(text[..offset].trim_start()),
            opening: opening.finish().into(),
            moves: moves.finish().into(),
        }
    }
}

impl ExportedGame {
    /// Plays the game, if it is one of ours.
    pub(crate) fn read(excerpt: &Source) -> Option<Self> {
        let (tags, _) = PgnTags::read(excerpt.text());
        let round: u64 = tags.round.filter(|_| tags.event == Some(EVENT))?.parse().ok()?;
        let game = read::game(excerpt, 1);
        let moves = game.moves.into_iter().map(Chess::action_text).collect();
        Some(Self { index: round.checked_sub(1)?, start: game.start?.start_text(), moves })
    }
}
