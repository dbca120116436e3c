//! Games that are other programs. `docs/outside-games.md` has their contract.
//!
//! A `rules:` program is a referee, which knows only the rules. A `match:` program plays a whole game,
//! and starts the bots itself. Either stands behind the same traits as a built-in game.

mod check;
mod game;
mod hello;
mod match_command;
mod match_result;
mod match_table;
mod position;
mod random;
mod referee;
mod rules_table;
mod state;
mod stored;

pub use self::check::{GameCheck, GameReport};
pub(super) use self::game::OutsideGame;

/// Reads `text` as all that either program might say, and gives whether any of it is an answer.
#[cfg(any(test, feature = "_fuzzing"))]
pub(crate) fn read_anything(text: &str) -> bool {
    let mut has_answer = match_result::read(text, 3).is_ok();
    for line in text.lines() {
        has_answer |= hello::Hello::read(line).is_ok();
        for is_hidden in [false, true] {
            if let Ok(position::Reply::Position(position)) = position::read(line, 3, is_hidden) {
                position.hash();
                has_answer = true;
            }
        }
    }
    has_answer
}
