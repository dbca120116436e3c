//! Sokoban for 1 to 26 players, who own their boxes and share one undo.
//!
//! ```
//! use replay::games::sokoban::{Action, Rejection, Sokoban};
//! use replay::prelude::*;
//!
//! let mut game = Sokoban::parse(&Source::new("tiny.map", "0\n#####\n#Aa@#\n#####\n"))?;
//! let player = Seat::new(0);
//! assert_eq!(game.play(player, Action::Up), Err(Rejection::Wall));
//! assert_eq!(game.play(player, Action::Right), Ok(Action::Right));
//! assert_eq!(game.board()[1], "#.Aa#");
//! assert_eq!(game.ending().map(Ending::outcome), Some(Outcome::Won));
//! # Ok::<(), InputError>(())
//! ```

mod action;
mod archive;
mod board;
mod collection;
mod course;
mod history;
mod lurd;
mod notation;
mod players;
mod rules;
mod run_length;
mod tile;
mod view;
mod xsb;

pub use action::{Action, Rejection};
pub use rules::Sokoban;

use crate::game::{Archive, Game, Notation};
use crate::player::PlayerKind;
use crate::settings::Settings;
use crate::text::{InputError, Source};

const STANDARD_MAP: &str = "\
-1
########
#...#..#
#.a...@#
#.#a#..#
#.A.a.@#
##..#.@#
 #######
";

impl Game for Sokoban {
    const NAME: &'static str = "sokoban";
    const TITLE: &'static str = "Sokoban";
    const EXTENSIONS: &'static [&'static str] = &["map", "sok", "xsb"];
    const ARCHIVE: Option<&'static dyn Archive<Self>> = Some(&archive::Solutions);

    fn standard(_settings: &Settings) -> Result<Self, InputError> {
        Self::parse(&Source::new("standard.map", STANDARD_MAP))
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }
}
