//! Sokoban for 1 to 26 players, who own their boxes and share one undo.
//!
//! These are the rules of an assignment in COMP 3021 at HKUST (Fall 2022), which is "the course"
//! below. Published levels for one player, in XSB notation, are read too.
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
mod book;
mod collection;
mod course_map;
mod covered_goals;
mod detect;
mod dialect;
mod encoding;
mod lurd;
mod narration;
mod notation;
mod players;
mod rules;
mod run_length;
mod slc;
mod tile;
mod undo_stack;
mod view;
mod wording;
mod xsb;

pub use action::{Action, Rejection};
pub use rules::Sokoban;

use self::rules::SokobanLanes;
use crate::game::lanes::LanePlays;
use crate::game::player::PlayerKind;
use crate::game::{Archive, Book, Encoding, Game, Notation, Progress, Seat};
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source};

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
    const EXTENSIONS: &'static [&'static str] = &["map", "sok", "xsb", "slc"];
    const IS_FREE_OF_CHANCE: bool = true;
    const PROGRESS: &'static str = "boxes placed";
    const ARCHIVE: Option<&'static dyn Archive<Self>> = Some(&archive::SolutionArchive);
    const BOOK: Option<&'static dyn Book<Self>> = Some(&book::Collections);
    const ENCODING: Option<&'static dyn Encoding<Self>> = Some(&encoding::Boxoban);

    fn standard(_settings: &Settings) -> Result<Self, InputError> {
        Self::parse(&Source::new("standard.map", STANDARD_MAP))
    }

    fn progress(&self, _start: &Self) -> Option<Progress> {
        let goals = u64::from(self.goals());
        Some(Progress::new(goals - u64::from(self.empty_goals()), goals))
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }

    fn in_lanes(&self, actions: &[(Seat, Action)]) -> Option<Box<dyn LanePlays>> {
        Some(Box::new(SokobanLanes::new(self, actions)?))
    }
}
