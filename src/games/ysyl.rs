//! YSYL (You Stack You Lose): two players stack pieces on a 5 × 5 board, and the first to join
//! its left edge to its right with a road of their own pieces wins.
//!
//! ```
//! use replay::games::ysyl::Ysyl;
//! use replay::prelude::*;
//!
//! let position = "ply = 10
//!     b     . . . .
//!     wwwww . . . .
//!     .     . B . .
//!     .     . . b .
//!     .     . . . bB";
//! let mut game = Ysyl::parse(&Source::new("stack.ysyl", position))?;
//! let spread = game.parse_action("M 4 a2 b2 c2 d2 e2 F")?;
//! game.play(Seat::WHITE, spread)?;
//! assert_eq!(game.board()[1], "w w w w w");
//! assert_eq!(game.ending(), Some(Ending::new(Outcome::White, "road")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod contents;
mod encoding;
mod json;
mod moves;
mod narration;
mod notation;
mod piece;
mod players;
mod position;
mod road;
mod rules;
mod square;
#[cfg(test)]
mod testing;
mod view;

pub use contents::BoardArray;
pub use moves::{Move, Orientation};
pub use piece::StackPiece;
pub use rules::{Rejection, Ysyl};
pub use square::Square;

use crate::game::player::PlayerKind;
use crate::game::{Encoding, Game, Outcome};
use crate::support::settings::Settings;
use crate::support::text::InputError;

impl Game for Ysyl {
    const NAME: &'static str = "ysyl";
    const TITLE: &'static str = "YSYL";
    const EXTENSIONS: &'static [&'static str] = &["ysyl"];
    const IS_FREE_OF_CHANCE: bool = true;
    const AT_PLY_LIMIT: Outcome = Outcome::Draw;
    const ENCODING: Option<&'static dyn Encoding<Self>> = Some(&encoding::StackPlanes);

    fn standard(_settings: &Settings) -> Result<Self, InputError> {
        Ok(Self::default())
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }

    fn max_plies(&self) -> u32 {
        self.ply_limit - self.ply
    }

    fn set_max_plies(&mut self, plies: u32) {
        // A position file cannot spell a start that is already at its limit.
        self.ply_limit = self.ply.saturating_add(plies.max(1));
    }
}
