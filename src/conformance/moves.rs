//! Holding the list of legal moves to the move check and to the notation.

use std::collections::HashSet;

use super::{alike, legal_moves, require};
use crate::game::{Game, Seat};

pub(super) fn check_listed<G: Game>(game: &G, seat: Seat, moves: &[G::Move]) -> Result<(), String> {
    let mut texts = HashSet::new();
    for &legal in moves {
        let text = G::action_text(legal);
        require(fits_action_file(&text), || format!("`{text}` cannot stand in an action file"))?;
        for spelling in [&text, &game.move_label(legal)] {
            let action =
                game.parse_action(spelling).map_err(|why| format!("`{spelling}`: {why}"))?;
            let played = game.clone().play(seat, action).ok();
            require(played == Some(legal), || {
                format!("`{spelling}` is listed as legal but does not play as that move")
            })?;
        }
        require(texts.insert(text), || format!("{legal:?} is listed or spelt twice"))?;
    }
    Ok(())
}

/// An action file reads `E` as its exit, and `#` as the start of a comment.
fn fits_action_file(text: &str) -> bool {
    let is_plain = |letter: char| matches!(letter, ' '..='~') && !"#\"\\".contains(letter);
    text.chars().all(is_plain) && !text.eq_ignore_ascii_case("E")
}

pub(super) fn check_unlisted<G: Game>(
    game: &G,
    seat: Seat,
    unlisted: G::Move,
) -> Result<(), String> {
    let mut clone = game.clone();
    match clone.play(seat, unlisted.into()) {
        Ok(played) => require(legal_moves(game, seat).contains(&played), || {
            format!("`{}` is accepted but not listed", G::action_text(unlisted))
        }),
        Err(_) => require(alike(game, &clone), || {
            format!("the rejected `{}` changed the state", G::action_text(unlisted))
        }),
    }
}
