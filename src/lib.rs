//! Plays games in bulk and gives the same answer every time.
//!
//! | to | see |
//! |---|---|
//! | replay action files, inline or on live threads, or explore a race | [`mod@replay`] |
//! | run a tournament or one match, with outside bots, gates, shards and resume | [`tournament`] |
//! | tune a player's numbers, and check what that has gained | [`tuning`] |
//! | run scenarios from TOML files, with their expectations | [`scenario`] |
//! | grade a class's submissions, with points and feedback | [`grading`] |
//! | fit one rating list to many runs, or follow win rates from run to run | [`ratings`] |
//! | read, verify or write a record | [`record`] |
//! | look a game up by name, and play it through text | [`Registry`] and [`erased`] |
//! | use the rules of Sokoban, Jeson Mor, chess, PacMan or YSYL | [`games`] |
//! | step many games by action ids, for an agent that learns | [`environment`] |
//! | write a player | [`player::Player`] |
//! | write a game | [`game::Game`], [`conformance`] and `examples/tic_tac_toe.rs` |
//!
//! The default feature `cli` adds the whole command line, for any registry of games. Without
//! it, the crate has no dependency on a terminal.
//!
//! ```
//! use replay::games::chess::Chess;
//! use replay::prelude::*;
//!
//! let mut game = Chess::standard(&Settings::new())?;
//! for text in ["f3", "e5", "g4", "Qh4"] {
//!     game.play(game.to_move(), game.parse_action(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::new(Outcome::Black, "checkmate")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Many modules have a few items that only the commands and their views call. The default build
// compiles all the same code, and finds whatever is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bots;
#[cfg(feature = "cli")]
pub mod cli;
pub mod conformance;
pub mod environment;
pub mod erased;
pub mod game;
pub mod games;
pub mod grading;
mod matches;
pub mod races;
pub mod ratings;
pub mod record;
pub mod replay;
mod report;
pub mod scenario;
mod statistics;
mod submissions;
mod support;
#[cfg(feature = "cli")]
mod terminal;
pub mod tournament;
pub mod tuning;

pub use self::game::player;
pub use self::games::Registry;
pub use self::report::Format;
pub use self::support::cancel::CancelToken;
pub use self::support::rng::Rng;
pub use self::support::settings::Settings;
pub use self::support::text::{InputError, Lines, NotationError, Source};

/// The traits and types that a game or a player is written with.
pub mod prelude {
    pub use crate::game::player::{Decision, Player, PlayerKind, PlayerOptions, Turn};
    pub use crate::game::{
        Cell, Ending, Figures, Game, Grid, Ground, Notation, Outcome, Piece, Point, Rules, Seat,
        Seating, Shape, StateHash, Tint, View,
    };
    pub use crate::{InputError, NotationError, Rng, Settings, Source};
}
