//! PacMan with portals and wormholes, in which a seed gives the game that `java.util.Random` gives.
//!
//! ```
//! use replay::games::pacman::{Action, Direction, PacMan};
//! use replay::prelude::*;
//!
//! let mut game = PacMan::parse(&Source::new("tiny.maze", "wormhole = 0 0\n#PD#A.#\n"))?;
//! game.play_unchecked(Seat::new(0), Action::Go(Direction::Right));
//! assert_eq!(game.board(), ["# D#P.#"]);
//! game.play_unchecked(Seat::new(0), Action::Go(Direction::Right));
//! assert_eq!(game.ending().map(Ending::outcome), Some(Outcome::Won));
//! # Ok::<(), InputError>(())
//! ```

mod action;
mod encoding;
mod ghost;
mod java_random;
mod layout;
mod maze;
mod narration;
mod notation;
mod observe;
mod players;
mod rules;
mod start_file;
#[cfg(test)]
mod tests;
mod view;
pub mod wormholes;

pub use action::{Action, Direction, Rejection};
pub use maze::MazeError;
pub use rules::PacMan;

use crate::game::player::PlayerKind;
use crate::game::{Encoding, Game, Notation, Progress};
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source};

const STANDARD_MAZE: &str = include_str!("../../maps/classic.maze");

impl Game for PacMan {
    const NAME: &'static str = "pacman";
    const TITLE: &'static str = "PacMan";
    const EXTENSIONS: &'static [&'static str] = &["maze"];
    const PROGRESS: &'static str = "food eaten";
    const ENCODING: Option<&'static dyn Encoding<Self>> = Some(&encoding::MazePlanes);

    fn standard(_settings: &Settings) -> Result<Self, InputError> {
        Self::parse(&Source::new("classic.maze", STANDARD_MAZE))
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }

    fn progress(&self, start: &Self) -> Option<Progress> {
        let eaten = start.food_left().saturating_sub(self.food_left());
        Some(Progress::new(eaten.into(), start.food_left().into()))
    }

    fn reseed(&mut self, seed: u64) {
        self.start_from(seed.cast_signed());
    }

    fn restore(&mut self, words: &[u64]) -> bool {
        let Some(restored) = self.with_identity(words) else { return false };
        *self = restored;
        true
    }

    fn observe(&mut self, earlier: &Self, board: &[String], state: &serde_json::Value) {
        self.scene.observe(&earlier.scene, board, state);
    }
}
