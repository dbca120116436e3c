//! Jeson Mor: knights and archers, and a race to step on the centre and off it again.
//!
//! ```
//! use replay::games::jeson_mor::JesonMor;
//! use replay::prelude::*;
//!
//! let mut game = JesonMor::standard(&JesonMor::settings_for_people())?;
//! for text in ["b1->b4", "d5->d4", "c1->a2", "d4->e4", "a2->c3", "e4->d4", "c3->b5"] {
//!     game.play(game.to_move(), game.parse_action(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::new(Outcome::White, "left-centre")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archer;
mod board;
mod encoding;
mod knight;
mod narration;
mod notation;
mod players;
mod rejection;
mod rules;
mod setup;
mod square;
mod start_file;
#[cfg(test)]
mod tests;
mod view;

pub use players::{Behaviour, Computer, Strategy};
pub use rejection::Rejection;
pub use rules::JesonMor;
pub use square::{Move, Square};

use self::setup::BoardSetup;
use crate::game::player::PlayerKind;
use crate::game::{Encoding, Game};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::InputError;

impl Game for JesonMor {
    const NAME: &'static str = "jeson-mor";
    const TITLE: &'static str = "Jeson Mor";
    const EXTENSIONS: &'static [&'static str] = &["jm"];
    const IS_FREE_OF_CHANCE: bool = true;
    const SETTINGS: &'static [&'static str] = &BoardSetup::KEYS;
    const ENCODING: Option<&'static dyn Encoding<Self>> = Some(&encoding::BoardPlanes);

    fn standard(settings: &Settings) -> Result<Self, InputError> {
        let setup = BoardSetup::read(settings).map_err(|bad| bad.error)?;
        Ok(Self::new(setup, 0, setup.standard_pieces()))
    }

    fn settings(&self) -> Settings {
        self.setup().settings()
    }

    fn settings_for_people() -> Settings {
        BoardSetup::FOR_PEOPLE.settings()
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }

    #[inline]
    fn quick_random_move(&self, rng: &mut Rng) -> Option<Move> {
        players::quick_move(self, rng)
    }
}
